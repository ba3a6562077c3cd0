"""The names behind a gold file's speaker keys."""

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import ConlluBatch


def speaker_names(batch: Batch) -> dict[int, str]:
    if not isinstance(batch, ConlluBatch):
        return {}
    keys, firsts = np.unique(batch.speaker, return_index=True)
    return {int(key): batch.comments(at)["speaker"] for key, at in zip(keys, firsts, strict=True) if key}
