"""A table with a row for each link."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.corpus.layout import Layout
from fastcoref.io.cells import to_cell
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.excerpts import Laid
from fastcoref.writers.numbering import Numbering, opens_document

HEADER = (
    b"document\tsentence\tword\tpronoun\tantecedent_sentence\tantecedent_first\tantecedent_last\tantecedent_head\t"
    b"antecedent\tentity\tconfidence\n"
)


def write_tsv(batches: Iterable[Laid]) -> Iterator[bytes]:
    numbering, name = Numbering(), ""
    for resolution, layout in batches:
        table = _Table(resolution, layout)
        lines: list[str] = []
        for document, (own, entities) in enumerate(numbering.documents(resolution)):
            if opens_document(resolution.batch, document):
                name = to_cell(layout.ids[document] or str(resolution.batch.place.document + document + 1))
            lines += table.lines(name, own, entities)
        yield "".join(lines).encode(errors="replace")


class _Table:
    def __init__(self, resolution: Resolution, layout: Layout) -> None:
        self._batch, self._layout = resolution.batch, layout
        self._starts = self._batch.sentence_starts.data
        self._mentions = resolution.mentions[
            ["first", "last", "head", "antecedent", "confidence", "kind"]
        ].tolist()
        self._sentence_ids: dict[int, str] = {}

    def lines(self, document: str, own: slice, entities: list[int]) -> Iterator[str]:
        for (row, _, _, antecedent, confidence, kind), entity in zip(
            self._mentions[own], entities, strict=True
        ):
            if antecedent < 0 or kind not in (PRONOUN, PARTICIPANT):
                continue
            first, last, head, *_ = self._mentions[antecedent]
            (sentence, base), (other, other_base) = self._sentence(row), self._sentence(head)
            yield (
                f"{document}\t{sentence}\t{row - base}\t{self._words(row, row)}\t"
                f"{other}\t{first - other_base}\t{last - other_base}\t{head - other_base}\t"
                f"{self._words(first, last)}\t{entity + 1}\t{confidence:.4f}\n"
            )

    def _sentence(self, row: int) -> tuple[str, int]:
        """The id of a word's sentence, and the row from which its words count."""
        at = bisect_right(self._starts, row) - 1
        if at not in self._sentence_ids:
            self._sentence_ids[at] = to_cell(self._batch.sent_id(at) or str(self._batch.sentence_number(at)))
        return self._sentence_ids[at], self._starts[at] - 1

    def _words(self, first: int, last: int) -> str:
        return to_cell(
            " ".join(self._layout.text[self._layout.start[first] : self._layout.end[last]].split())
        )
