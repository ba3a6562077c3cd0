"""A resolved document, with offsets into its text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from fastcoref.corpus.text.page import INPUT_PREFIX, free_name
from fastcoref.writers.page.marks import Said
from fastcoref.writers.page.notebook import fragment

Span = tuple[int, int]  # characters, the end left out

FIRST_FIELDS = ("id", "text", "clusters", "links", "resolved_text", "replacements")
OUR_PREFIX = "coref_"  # of our fields after the first six, where the input has one of the same name


class Link(NamedTuple):
    """A pronoun, what it refers to, and the probability that this is right."""

    pronoun: Span
    antecedent: Span
    confidence: float


class Replacement(NamedTuple):
    """Words of `text`, and what stands for them in `resolved_text`."""

    original: Span
    resolved: Span


class Entity(NamedTuple):
    """Who or what a cluster is."""

    name: str  # its best name, or else its first description
    aliases: list[str]  # its other names, the most used first
    type: str  # "person", "organization", "place" or "other"
    gender: str | None
    main: int  # the index in the cluster of the mention that `name` comes from


class _Pair(NamedTuple):
    span: Span
    speaker: int | None


class Quote(_Pair):
    """A direct quotation or a turn, and the index in `clusters` of whoever says it.

    As a tuple it is `(span, speaker)`. The other fields are read by name.
    """

    addressee: int | None = None  # an index into `clusters`
    confidence: float = 1.0  # that the likeliest speaker is the right one
    evidence: str = "label"  # how the speaker was found: "label", "name", "pronoun", "description" or "turn"
    chapter: int | None = None  # counted from 1 through the document; None before the first heading

    def __new__(
        cls,
        span: Span,
        speaker: int | None,
        addressee: int | None = None,
        confidence: float = 1.0,
        evidence: str = "label",
        chapter: int | None = None,
    ) -> Self:
        quote = super().__new__(cls, span, speaker)
        quote.addressee, quote.confidence = addressee, confidence
        quote.evidence, quote.chapter = evidence, chapter
        return quote

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)

    __replace__ = _replace

    def __repr__(self) -> str:
        return f"Quote({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what its pronouns refer to. A span is a `(start, end)` with which to slice the text."""

    id: Any
    text: str
    clusters: list[list[Span]]
    links: list[Link]
    resolved_text: str
    replacements: list[Replacement]
    fields: Mapping[str, Any] = field(default_factory=dict)  # the other fields of a JSON line
    lang: str = "en"
    token_clusters: list[list[Span]] | None = None  # `clusters` by token, if tokens were given
    entities: list[Entity] = field(default_factory=list)  # one for each cluster
    quotes: list[Quote] | None = None  # with all mentions
    is_from_file: bool = field(default=True, repr=False, compare=False)

    def cluster_strings(self) -> list[list[str]]:
        """The clusters with each mention's words in place of its span."""
        return [[self.text[start:end] for start, end in cluster] for cluster in self.clusters]

    def to_dict(self) -> dict[str, Any]:
        """What `resolve --to jsonl` prints for the document.

        A text that a program gave without an id gets none: the result may update a row that has one.
        """
        own = {
            "id": self.id,
            "text": self.text,
            "clusters": [[list(span) for span in cluster] for cluster in self.clusters],
            "links": [
                {"pronoun": list(pronoun), "antecedent": list(antecedent), "confidence": confidence}
                for pronoun, antecedent, confidence in self.links
            ],
            "resolved_text": self.resolved_text,
            "replacements": [
                {"original": list(old), "resolved": list(new)} for old, new in self.replacements
            ],
        }
        later: dict[str, Any] = {"entities": [entity._asdict() for entity in self.entities]}
        if self.quotes is not None:
            later["quotes"] = list(map(quote_fields, self.quotes))
        if self.token_clusters is not None:
            later["token_clusters"] = [[list(span) for span in cluster] for cluster in self.token_clusters]
        carried = carried_fields(self.fields)
        if self.id is None and not self.is_from_file:
            del own["id"]
        return own | {our_name(name, carried): value for name, value in later.items()} | carried

    def _repr_html_(self) -> str:
        quotes = [
            Said(each.span, each.speaker, each.addressee, each.confidence, each.evidence == "label")
            for each in self.quotes or ()
        ]
        return fragment(self.id, self.lang, self.text, self.clusters, self.links, self.entities, quotes)


def quote_fields(quote: Quote) -> dict[str, Any]:
    """A quotation as JSON has it."""
    return quote._asdict() | {"span": list(quote.span)}


def carried_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An input's fields, of which those that are named like one of our first six get a prefix."""
    carried = dict(fields)
    for name in filter(fields.__contains__, FIRST_FIELDS):
        carried[free_name(name, INPUT_PREFIX, carried)] = fields[name]
        del carried[name]
    return carried


def our_name(name: str, fields: Mapping[str, Any]) -> str:
    """What one of our later fields is called beside an input's `fields`, which keep their names."""
    return free_name(name, OUR_PREFIX, fields)
