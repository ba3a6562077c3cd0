"""A record's title as the antecedent of pronouns that its text does not explain.

    {"title": "Marie Curie", "text": "She was born in Warsaw."}  ─►  Marie Curie was born in Warsaw.

The title is no part of the text, so no link can point at it. A text that seems to need it is resolved once
more with the title as its heading, and the rewriter takes from that reading the edits that name the title.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.tags import rel
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.resolution import Resolution

if TYPE_CHECKING:
    from fastcoref.writers.rewriting.naming import Namer

TITLE_FIELD = "title"
OPENING = 3  # sentences in which a pronoun that lacks a name calls for the title
REACH = 200  # sentences that are read again
LONGEST_TITLE = 200  # characters

_QUALIFIER = re.compile(r" \([^()]*\)$")  # as in "Mercury (planet)"
_GAP = "\n\n"


class Titled(NamedTuple):
    """A document that was resolved with its title before it."""

    resolution: Resolution
    layout: Layout
    title_rows: int
    shift: int  # from an offset of this layout to one of the batch that holds the document

    def are_of_title(self, indices: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Which of these mentions are pronouns of the text that stand for the title as a whole."""
        mentions, words = self.resolution.mentions, self.resolution.analysis.words
        in_title = mentions[mentions["head"] < self.title_rows]
        entities = in_title["summary"][words["rel"][in_title["head"]] == rel.ROOT]
        asked = mentions[indices]
        is_own_pronoun = (asked["kind"] == PRONOUN) & (asked["head"] >= self.title_rows)
        return is_own_pronoun & np.isin(asked["summary"], entities)


@dataclass(frozen=True, slots=True)
class Titles:
    engine: Engine
    field: str | None = None  # in place of the one that a saved parse names, or of TITLE_FIELD; "" for none

    def reread(self, namer: "Namer", layout: Layout) -> Iterator[Titled]:
        """Those documents of the namer's batch that need their titles."""
        batch = namer.resolution.batch
        for document, origin in enumerate(layout.origins):
            title = self._title_in(origin)
            if not title or not batch.opens_document(document):
                continue
            first, stop = batch.document_starts[document : document + 2].tolist()
            rows = batch.sentence_starts[[first, min(first + OPENING, stop), min(first + REACH, stop)]]
            first_row, opening_end, reach_end = rows.tolist()
            pronoun = _first_without_name(namer, first_row, opening_end)
            if pronoun is None:
                continue
            start = int(layout.start[first_row])
            if not _is_named_in(layout.text[start : layout.start[pronoun]], title):
                yield from self._under_title(title, layout.text[start : layout.end[reach_end - 1]], start)

    def _title_in(self, origin: Origin) -> str:
        if not origin.fields or self.field == "":
            return ""
        name = self.field or origin.title_field or TITLE_FIELD
        alike = (value for key, value in origin.fields.items() if str(key).casefold() == name.casefold())
        title = origin.fields[name] if name in origin.fields else next(alike, None)
        if not isinstance(title, str) or len(title) > LONGEST_TITLE:
            return ""
        return _QUALIFIER.sub("", " ".join(title.encode(errors="replace").decode().split()))

    def _under_title(self, title: str, text: str, start: int) -> Iterator[Titled]:
        """Always by the built-in parser, so that a saved parse gives what its raw text gives."""
        from fastcoref.parsing.builtin.network import bundled_path
        from fastcoref.parsing.parser import choose_parser
        from fastcoref.parsing.parts import Part

        lang = self.engine.language.code
        if not bundled_path(lang).exists():
            return
        parser = choose_parser(None, lang)
        part = Part("", Origin(), (title + _GAP + text).encode(errors="surrogatepass"))
        for block in islice(parser.blocks(parser.tokenise([part])), 1):
            batch = parser.batch(block, self.engine.sentences_to_parse)
            layout = batch.layout()
            title_rows = int(layout.start.searchsorted(len(title)))
            yield Titled(self.engine.resolve(batch), layout, title_rows, start - len(title + _GAP))


def _first_without_name(namer: "Namer", first_row: int, stop_row: int) -> int | None:
    """The row of the first pronoun among these for which the text has no sure antecedent."""
    words = namer.resolution.analysis.words
    mentions = namer.resolution.analysis.mentions[:-1]
    resolved = namer.resolution.mentions
    own = slice(*resolved["first"].searchsorted([first_row, stop_row]).tolist())
    places = {head: own.start + at for at, head in enumerate(resolved["head"][own].tolist())}
    indices = words["mention"][first_row:stop_row]
    indices = indices[indices >= 0]
    for row in mentions["head"][indices[mentions["kind"][indices] == PRONOUN]].tolist():
        if words["rel"][row] != rel.EXPL and (row not in places or namer.naming(places[row])[0] < 0):
            return int(row)
    return None


def _is_named_in(text: str, title: str) -> bool:
    """The title's last word is enough: "Curie" for "Marie Curie"."""
    return re.search(rf"(?<!\w){re.escape(title.split()[-1])}(?!\w)", text, re.IGNORECASE) is not None
