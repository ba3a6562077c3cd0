"""Where the labels of speakers stand in a batch's text."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.text.batch import TextBatch


def find_written_labels(batch: Batch, sentences: NDArray[np.int32]) -> NDArray[np.int64]:
    """For each sentence, the start and end in the layout's text of the label in the gap before it.

    Both are -1 where the label is no part of the text, as with `# speaker` in CoNLL-U.
    """
    spans = np.full((len(sentences), 2), -1)
    if not len(sentences) or not isinstance(batch, TextBatch | ConlluBatch):
        return spans
    layout = batch.layout() if isinstance(batch, TextBatch) else lay_out(batch)
    for place, sentence in enumerate(sentences.tolist()):
        row, label = int(batch.sentence_starts[sentence]), batch.speaker_name(sentence)
        gap = max(int(layout.end[row - 1]) if row else 0, layout.bounds[batch.document_of(sentence)])
        if (start := layout.text.rfind(label, gap, int(layout.start[row]))) >= 0:
            spans[place] = start, start + len(label)
    return spans
