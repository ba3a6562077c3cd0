"""Cross-validation by document."""

from collections.abc import Iterator, Sequence

import numpy as np
from tqdm import tqdm

from fastcoref.errors import UsageError
from fastcoref.training.gold_corpus import GoldCorpus

Split = tuple[list[GoldCorpus], list[GoldCorpus]]


def folds(corpora: Sequence[GoldCorpus], count: int, seed: int = 0) -> Iterator[Split]:
    """The corpora to train on and those held out, `count` times, with a progress bar on a terminal.

    Documents with the same words share a fold, so that two parses of one text cannot leak into each other.
    """
    numbers: dict[bytes, int] = {}
    texts = [[numbers.setdefault(text, len(numbers)) for text in _texts(corpus)] for corpus in corpora]
    if count < 2:
        raise UsageError("cross-validation needs at least 2 folds")
    if count > len(numbers):
        raise UsageError(
            f"more folds ({count}) than documents ({len(numbers)}); folds are made of whole documents, "
            "which `# newdoc` marks"
        )
    fold_of = np.random.default_rng(seed).permutation(len(numbers)) % count
    for fold in tqdm(range(count), unit="fold", disable=None, leave=False):
        held_out = [fold_of[documents] == fold for documents in texts]
        yield _select(corpora, [~chosen for chosen in held_out]), _select(corpora, held_out)


def _texts(corpus: GoldCorpus) -> Iterator[bytes]:
    return (keys.tobytes() for keys in np.split(corpus.batch.key, corpus.document_rows[1:-1]))


def _select(corpora: Sequence[GoldCorpus], choices: list[np.ndarray]) -> list[GoldCorpus]:
    return [corpus.select(chosen) for corpus, chosen in zip(corpora, choices, strict=True) if chosen.any()]
