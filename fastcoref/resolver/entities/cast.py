"""The cast of a batch: its finished entities, each with its name, other names, type and gender."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fastcoref.languages.language import GENDERS
from fastcoref.resolver.mentions.labels import TYPES

# One for each entity that is written, by document and then by first mention. A lead-in is not counted.
SUMMARY = np.dtype(
    [
        ("number", np.int64),  # in its document, from 1
        ("document", np.int32),
        ("root", np.int32),  # in the table
        ("mentions", np.int32),  # with the speaker's labels that are written in the text
        ("names", np.int32),
        ("pronouns", np.int32),
        ("main", np.int32),  # the index among its mentions of the one that gave its name
        ("main_mention", np.int32),  # the same as an index of the Resolution's; -1 if it is a label
        ("first_wording", np.int32),  # its name, and then its aliases with the most used first
        ("stop_wording", np.int32),
        ("worth", np.uint8),  # of its name; see `summary`
        ("type", np.uint8),
        ("gender", np.uint8),  # labels.UNKNOWN for none
        ("is_topic", np.bool_),
    ],
    align=True,
)

_GENDERS = (*GENDERS, None)


class Member(NamedTuple):
    """A finished entity, as a Python object."""

    number: int  # in its document, from 1
    name: str
    aliases: list[str]
    type: str
    gender: str | None
    main: int
    mentions: int
    names: int
    pronouns: int


class Cast(NamedTuple):
    summaries: np.ndarray  # of SUMMARY
    text: bytes  # the UTF-8 of every wording, one after another
    bounds: np.ndarray  # where each wording starts in it, and where the last ends

    def of_document(self, document: int) -> slice:
        """Its summaries."""
        return slice(*self.summaries["document"].searchsorted([document, document + 1]).tolist())

    def members(self, chosen: slice | np.ndarray | list[int]) -> Iterator[Member]:
        fields = [
            "number",
            "first_wording",
            "stop_wording",
            "type",
            "gender",
            "main",
            "mentions",
            "names",
            "pronouns",
        ]
        text, bounds = self.text, self.bounds.data
        for number, first, stop, its_type, gender, *counts in self.summaries[chosen][fields].tolist():
            name, *others = (
                text[bounds[at] : bounds[at + 1]].decode(errors="surrogatepass") for at in range(first, stop)
            )
            aliases = others and [other for other in dict.fromkeys(others) if other != name]
            yield Member(number, name, aliases, TYPES[its_type], _GENDERS[gender], *counts)
