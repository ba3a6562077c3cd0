"""The spaCy component, `nlp.add_pipe("fastcoref")`.

spaCy imports this module for every pipeline on the machine, so it imports nothing else until it is used.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

if TYPE_CHECKING:
    from fastcoref.api.resolver import Resolver

CLUSTER_PREFIX = "coref_clusters_"  # as spaCy's own coreference component names its groups
QUOTES = "coref_quotes"


class AnchoredSpans(SpanGroup):
    """Spans that keep to their characters when a later component merges or splits tokens.

    spaCy's own groups keep token indices, which then point at other words. A span inside a merged token
    becomes that token.
    """

    def __getitem__(self, index: int) -> Span:
        span = super().__getitem__(index)
        found = self.doc.char_span(
            span.start_char, span.end_char, span.label, span.kb_id, alignment_mode="expand", span_id=span.id
        )
        return span if found is None else found

    def __iter__(self) -> Iterator[Span]:
        return map(self.__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        return SpanGroup(self.doc, name=self.name, attrs=self.attrs, spans=list(self)).to_bytes()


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
            speakers = [None if at is None else f"{CLUSTER_PREFIX}{at + 1}" for _, at in document.quotes]
            doc.spans[QUOTES] = AnchoredSpans(doc, name=QUOTES, attrs={"speakers": speakers}, spans=spans)
        _declare_extension()  # a worker process gets the component without its factory
        doc._.resolved_text = document.resolved_text
        return doc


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
        )
    )
