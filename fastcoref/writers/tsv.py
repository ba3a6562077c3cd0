"""A table with a row for each link."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.corpus.layout import Layout
from fastcoref.io.cells import to_cell
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.excerpts import Laid

HEADER = (
    b"document\tsentence\tword\tpronoun\tantecedent_sentence\tantecedent_first\tantecedent_last\tantecedent_head\t"
    b"antecedent\tentity\tconfidence\n"
)
_ROW = "%s\t%s\t%d\t%s\t%s\t%d\t%d\t%d\t%s\t%d\t%.4f\n"
_PLAIN = re.compile(r"\w[\w'.,-]*(?: [\w'.,-]+)*")  # a cell as it stands


def write_tsv(batches: Iterable[Laid]) -> Iterator[bytes]:
    name = ""
    for resolution, layout in batches:
        batch, names = resolution.batch, []
        for document in range(len(batch.document_starts) - 1):
            if batch.opens_document(document):
                name = to_cell(layout.ids[document] or str(batch.place.document + document + 1))
            own = resolution.mentions_in(document)
            names += [name] * (own.stop - own.start)
        yield "".join(_rows(resolution, layout, names)).encode(errors="replace")


def _rows(resolution: Resolution, layout: Layout, documents: list[str]) -> Iterator[str]:
    """`documents` are those of the mentions after the lead-in."""
    batch, own = resolution.batch, resolution.mentions[len(resolution.mentions) - len(documents) :]
    linked = np.flatnonzero((own["antecedent"] >= 0) & np.isin(own["kind"], (PRONOUN, PARTICIPANT)))
    rows, antecedents = own["head"][linked], own["antecedent"][linked]
    first, last, head = (resolution.mentions[field][antecedents] for field in ("first", "last", "head"))
    sentence, other = batch.sentence_starts.searchsorted([rows, head], side="right") - 1
    ids = {at: _cell(id) for at, id in batch.sentence_ids(np.union1d(sentence, other)).items()}

    def words(first: np.ndarray, last: np.ndarray) -> list[str]:
        spans = zip(layout.start[first].tolist(), layout.end[last].tolist(), strict=True)
        texts = [layout.text[start:end] for start, end in spans]
        return [text if _PLAIN.fullmatch(text) else to_cell(" ".join(text.split())) for text in texts]

    columns = (
        map(documents.__getitem__, linked.tolist()),
        map(ids.__getitem__, sentence.tolist()),
        (rows + 1 - batch.sentence_starts[sentence]).tolist(),
        words(rows, rows),
        map(ids.__getitem__, other.tolist()),
        *(np.stack([first, last, head]) + 1 - batch.sentence_starts[other]).tolist(),
        words(first, last),
        own["entity"][linked].tolist(),
        own["confidence"][linked].tolist(),
    )
    return map(_ROW.__mod__, zip(*columns, strict=True))


def _cell(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else to_cell(text)
