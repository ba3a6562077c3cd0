"""A table with a row for each link."""

from itertools import accumulate

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.io.cells import to_cell
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.excerpts import laid_out, linked_pronouns
from fastcoref.writers.spelling import cells, probabilities
from fastcoref.writers.strings import Strings, concatenated, strings_of

HEADER = (
    b"document\tsentence\tword\tpronoun\tantecedent_sentence\tantecedent_first\tantecedent_last\tantecedent_head\t"
    b"antecedent\tentity\tconfidence\n"
)


def format_tsv(resolution: Resolution, earlier_name: str | None) -> tuple[bytes, str]:
    """The rows, and the name of the last document."""
    (_, layout), batch = laid_out(resolution), resolution.batch
    names = [given or str(number) for number, given in enumerate(layout.ids, batch.place.document + 1)]
    if earlier_name is not None:
        names[0] = earlier_name

    pronouns = resolution.mentions[linked_pronouns(resolution)]
    antecedents = resolution.mentions[pronouns["antecedent"]]
    rows, sentences = pronouns["head"], resolution.analysis.words["sentence"]
    sentence, other = sentences[rows], sentences[antecedents["head"]]
    ids = _sentence_ids(batch, np.concatenate([sentence, other]))
    columns = [
        strings_of(map(to_cell, names)).take(resolution.cast.summaries["document"][pronouns["summary"]]),
        ids.take(slice(len(rows))),
        rows + 1 - batch.sentence_starts[sentence],
        cells(layout.text, layout.start[rows], layout.end[rows]),
        ids.take(slice(len(rows), None)),
        *(antecedents[edge] + 1 - batch.sentence_starts[other] for edge in ("first", "last", "head")),
        cells(layout.text, layout.start[antecedents["first"]], layout.end[antecedents["last"]]),
        pronouns["entity"],
        probabilities(pronouns["confidence"], padded=True),
    ]
    with_tabs = [each for column in columns for each in (b"\t", column)]
    return concatenated(*with_tabs[1:], b"\n").tobytes(), names[-1] if names else ""


def _sentence_ids(batch: Batch, sentences: np.ndarray) -> Strings:
    distinct, places = np.unique(sentences, return_inverse=True)
    ids = list(batch.sentence_ids(distinct).values())
    offsets = np.array([*accumulate(map(len, ids), initial=0)])
    return cells("".join(ids), offsets[:-1], offsets[1:]).take(places)
