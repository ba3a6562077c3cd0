"""Error analysis: the pronouns that the `link` measure counts as wrong, by kind and in context."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import flag, pos
from fastcoref.evaluation.calibration import confidences
from fastcoref.evaluation.metrics import chains_of, choose_names, judge
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains, Rows
from fastcoref.training.gold_corpus import GoldCorpus

KINDS = ("antecedent not among the candidates", "wrong candidate", "wrongly linked", "wrongly left alone")
NO_CANDIDATE, WRONG_CANDIDATE, WRONGLY_LINKED, LEFT_ALONE = KINDS

# Words shown around a pronoun, and of a phrase.
_BEFORE, _AFTER, _PHRASE = 30, 8, 12


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: str
    genre: str
    document: str
    sentence: int  # of the document, from 1
    pronoun: str
    chosen: str | None
    expected: str | None
    confidence: float | None
    context: str  # with the pronoun in [[ ]]


def mistakes(
    corpus: GoldCorpus, resolution: Resolution, language: Language, candidates: tuple[Rows, Rows, Rows]
) -> Iterator[Mistake]:
    """`candidates` are the pronoun, first word and last word of each pair that the resolver considered."""
    batch = corpus.batch
    guess, confidence = chains_of(corpus, resolution), confidences(resolution)
    reachable = np.zeros(len(batch), bool)
    reachable[candidates[0][corpus.coreferent(*candidates) == 1]] = True
    if corpus.cases is None:
        wrong = _wrong_links(corpus, resolution, language)
    else:
        wrong = _wrong_cases(corpus, corpus.cases, resolution)
    for row, said, due in wrong.tolist():
        document = int(corpus.document_of(row))
        start, end = corpus.document_rows[document : document + 2].tolist()
        sentence = np.searchsorted(batch.sentence_starts, row, side="right")
        yield Mistake(
            kind=_kind(said >= 0, due >= 0, reachable[row]),
            genre=corpus.genres[document],
            document=corpus.document_ids[document],
            sentence=int(sentence - batch.document_starts[document]),
            pronoun=batch.form(row),
            chosen=_phrase(batch, guess, row, said),
            expected=_phrase(batch, corpus.chains, row, due),
            confidence=None if np.isnan(confidence[row]) else float(confidence[row]),
            context=_text(batch, max(start, row - _BEFORE), min(end, row + _AFTER + 1), marked=row),
        )


def _wrong_links(corpus: GoldCorpus, resolution: Resolution, language: Language) -> Rows:
    """A row for each: the pronoun, the head that was chosen and the one that was due."""
    judgement = judge(corpus, resolution, language)
    link = judgement.measures["link"]
    wrong = corpus.judged[judgement.rows] & ~link.right & ((link.said >= 0) | (link.due >= 0))
    return np.column_stack((judgement.rows, link.said, link.due))[wrong]


def _wrong_cases(corpus: GoldCorpus, cases: np.ndarray, resolution: Resolution) -> Rows:
    wrong = (choose_names(corpus, cases, resolution) != cases["coreferent"]).any(axis=1)
    rows = cases["pronoun"][wrong]
    heads = (
        np.where(chains.before(rows) >= 0, chains.before(rows), chains.after(rows))
        for chains in (chains_of(corpus, resolution).where(corpus.pos != pos.PRON), corpus.chains)
    )
    return np.column_stack((rows, *heads))


def _kind(said: bool, due: bool, reachable: bool) -> str:
    if not due:
        return WRONGLY_LINKED
    if not reachable:
        return NO_CANDIDATE
    return WRONG_CANDIDATE if said else LEFT_ALONE


def _phrase(batch: Batch, chains: Chains, pronoun: int, head: int) -> str | None:
    if head < 0:
        return None
    mention = chains.mention(np.array(pronoun), np.array(head))
    start, end = int(chains.first[mention]), int(chains.last[mention]) + 1
    return _text(batch, start, min(end, start + _PHRASE)) + (" ..." if end > start + _PHRASE else "")


def _text(batch: Batch, start: int, end: int, marked: int = -1) -> str:
    words = []
    for row in range(start, end):
        joined = row + 1 == end or batch.flags[row] & flag.NO_SPACE or batch.flags[row + 1] & flag.JOINED
        words += [f"[[{batch.form(row)}]]" if row == marked else batch.form(row), "" if joined else " "]
    return "".join(words)
