"""The spaCy component, `nlp.add_pipe("fastcoref")`.

spaCy imports this module for every pipeline on the machine, so it imports nothing else until it is used.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

if TYPE_CHECKING:
    from fastcoref.api.resolver import Resolver

CLUSTER_PREFIX = "coref_clusters_"  # as spaCy's own coreference component names its groups
QUOTES = "coref_quotes"

# A span in the bytes of a SpanGroup: its id, kb_id and label, and its edges in tokens and in characters.
_SAVED_SPAN = struct.Struct(">QQQllll")


class AnchoredSpans(SpanGroup):
    """Spans that keep to their characters when a later component merges or splits tokens.

    spaCy's own groups keep token indices, which then point at other words. A span inside a merged token
    becomes that token.
    """

    def __init__(self, doc: Doc, **settings: Any) -> None:
        super().__init__(doc, **settings)
        self._length = len(doc)  # when the spans were last anchored

    def __getitem__(self, index: int) -> Span:
        if self._length != len(self.doc):
            self._anchor()
        return super().__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        self._anchor()  # merges and splits may have left the number of tokens as it was
        return map(self.__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        self._anchor()
        return super().to_bytes()

    def _anchor(self) -> None:
        """Only its bytes tell a span's characters: spaCy refuses to make a Span of tokens that are gone."""
        for index, saved in enumerate(srsly.msgpack_loads(super().to_bytes())["spans"]):
            span_id, kb_id, label, _, _, start, end = _SAVED_SPAN.unpack(saved)
            span = self.doc.char_span(start, end, label, kb_id, alignment_mode="expand", span_id=span_id)
            if span is not None:
                self[index] = span  # type: ignore[index]
        self._length = len(self.doc)


class Component:
    def __init__(self, resolver: "Resolver") -> None:
        self._resolver = resolver

    def __call__(self, doc: Doc) -> Doc:
        document = self._resolver.resolve(doc)
        for name in [name for name in doc.spans if name.startswith(CLUSTER_PREFIX)]:
            del doc.spans[name]
        links = {link.pronoun: link for link in document.links}
        for number, cluster in enumerate(document.clusters, 1):
            index = {span: at for at, span in enumerate(cluster)}
            own = [
                {"pronoun": at, "antecedent": index[link.antecedent], "confidence": link.confidence}
                for at, span in enumerate(cluster)
                if (link := links.get(span))
            ]
            spans = [cast(Span, doc.char_span(start, end)) for start, end in cluster]
            name = f"{CLUSTER_PREFIX}{number}"
            attrs = {"links": own, **document.entities[number - 1]._asdict()}
            doc.spans[name] = AnchoredSpans(doc, name=name, attrs=attrs, spans=spans)
        if document.quotes is not None:
            spans = [cast(Span, doc.char_span(*quote.span)) for quote in document.quotes]
            attrs = {
                "speakers": [_group_name(quote.speaker) for quote in document.quotes],
                "addressees": [_group_name(quote.addressee) for quote in document.quotes],
                "confidences": [quote.confidence for quote in document.quotes],
                "evidence": [quote.evidence for quote in document.quotes],
                "chapters": [quote.chapter for quote in document.quotes],
            }
            doc.spans[QUOTES] = AnchoredSpans(doc, name=QUOTES, attrs=attrs, spans=spans)
        _declare_extension()  # a worker process gets the component without its factory
        doc._.resolved_text = document.resolved_text
        return doc


def _group_name(cluster: int | None) -> str | None:
    return None if cluster is None else f"{CLUSTER_PREFIX}{cluster + 1}"


def _declare_extension() -> None:
    if not Doc.has_extension("resolved_text"):
        Doc.set_extension("resolved_text", default=None)


@Language.factory(
    "fastcoref",
    default_config={
        "model": None,
        "lexicons": [],
        "threshold": None,
        "genders": None,
        "speakers": False,
        "mentions": "pronouns",
        "aliases": None,
        "replace": "every",
        "replace_threshold": None,
        "keep_quotes": False,
    },
    requires=["token.dep", "token.head", "token.pos"],
    assigns=["doc.spans", "doc._.resolved_text"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    lexicons: Sequence[str],
    threshold: float | None,
    genders: str | dict[str, str] | None,
    speakers: bool,
    mentions: str,
    aliases: str | dict[str, list[str]] | None,
    replace: str,
    replace_threshold: float | None,
    keep_quotes: bool,
) -> Component:
    from fastcoref.api.resolver import Resolver

    _declare_extension()
    lang = str(nlp.lang)
    return Component(
        Resolver(
            model,
            lang=lang,
            lexicons=lexicons,
            threshold=threshold,
            genders=genders,
            speakers=speakers,
            mentions=mentions,
            aliases=aliases,
            replace=replace,
            replace_threshold=replace_threshold,
            keep_quotes=keep_quotes,
        )
    )
