"""The large model's labels for pronouns, as corpora on the built-in parser's trees."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.gold.corefud import Gold, read_gold
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.passages import parse
from recipes.large.shards import Shard, entities_of, links_among

JUDGED = 0.6  # the least probability of a best answer that counts as known
OPENING = 50  # words, in which a pronoun with no antecedent may have one before the passage


@dataclass(frozen=True, eq=False, kw_only=True)
class TaughtCorpus(GoldCorpus):
    answers: csr_array  # probabilities, by a pronoun's row and by entity

    def chances(self, pronouns: np.ndarray, first: np.ndarray, last: np.ndarray) -> NDArray[np.float64]:
        cells, shape = (self.chains.head, self.gold.entity), (len(self.batch), self.answers.shape[1])
        members = csr_array((np.ones(len(self.gold.entity), bool), cells), shape)
        return (self.answers[pronouns] * members[self.gold.head_of(first, last)]).sum(axis=1).clip(0, 1)

    def select(self, documents: ArrayLike) -> "TaughtCorpus":
        chosen = np.arange(len(self.document_ids))[np.asarray(documents)]
        rows = np.flatnonzero(np.isin(self.document_of(np.arange(len(self.batch))), chosen))
        selected = super().select(documents)
        assert isinstance(selected, TaughtCorpus)
        return replace(selected, answers=self.answers[rows])


def taught(shard: Shard) -> TaughtCorpus:
    """Each passage is a document."""
    batch, offsets = parse(passage.text for passage in shard.passages)
    analysis = analyse(batch, ENGLISH, in_compounds=True)
    mentions, links = analysis.mentions[:-1], links_among(shard, analysis, offsets[:, 0])
    entities, is_pronoun = entities_of(links, len(mentions)), mentions["kind"] == PRONOUN
    links = links[is_pronoun[links["anaphor"]]]
    cells = mentions["head"][links["anaphor"]], entities[links["antecedent"]]
    answers = csr_array((links["percent"] / 100, cells), (len(batch), len(mentions)))

    members = np.flatnonzero(is_pronoun | np.isin(entities, cells[1]))
    members = members[np.lexsort((-mentions["first"][members], mentions["last"][members]))]
    spans = mentions["first"][members], mentions["last"][members]
    gold = Gold(*spans, entities[members].astype(np.int32), read_gold(batch).rank)

    rows, starts = np.arange(len(batch)), batch.sentence_starts[batch.document_starts]
    is_late = rows - starts[starts.searchsorted(rows, "right") - 1] >= OPENING
    may_be_alone = is_late & (analysis.words["gender"][rows] > FEMININE)
    is_alone = may_be_alone & (1 - answers.sum(axis=1) >= JUDGED)
    judged = is_alone | (answers.max(axis=1).toarray().ravel() >= JUDGED)
    ids = tuple(passage.source for passage in shard.passages)
    return TaughtCorpus("large model", batch, gold, batch.pos, judged, ids, ids, answers=answers)
