"""Windows of labelled text, with the right and wrong antecedents of their mentions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from fastcoref.analysis import kinds
from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.corpus.tags import pos
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE
from fastcoref.resolver.scorers.encoder.inputs import Inputs, mentions_in, window_inputs
from fastcoref.resolver.scorers.encoder.text import Text
from fastcoref.resolver.scorers.encoder.windows import SIZE, plan_windows
from fastcoref.resolver.scorers.pair_features import Indices
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.sexes import with_sexes_swapped

# In the loss, against a third-person pronoun. Nouns are five times as many.
KIND_WEIGHTS = {
    kinds.PARTICIPANT: 0.4,
    kinds.OTHER_PRONOUN: 0.4,
    kinds.NOUN: 0.33,
    kinds.NAME: 0.33,
    kinds.COORDINATION: 0.33,
}
EXTRA_MENTIONS = 0.2  # the share of the other nouns and pronouns that become mentions, as another parse's may
SWAPPED = 0.4  # the share of the windows that are read with the sexes swapped
NAMED_SPEAKERS = 0.7  # the rest go by letters
MOST_TOKENS = 512  # that RoBERTa takes
DENSITY_NOISE = 0.3  # so that each pass leaves out other windows


@dataclass(frozen=True, slots=True)
class Lesson:
    """Rows are anaphors. Columns are the window's mentions, and a last one for none."""

    inputs: Inputs
    anaphors: Indices
    right: NDArray[np.bool_]
    known: NDArray[np.bool_]
    weights: NDArray[np.float32]


LazyLesson = Callable[[], Lesson | None]  # a resumed run skips those that it has read


@dataclass(frozen=True, slots=True)
class Material:
    corpus: GoldCorpus
    weight: float = 1  # of its third-person pronouns
    others: float = 1  # of its other mentions, times KIND_WEIGHTS
    kept: float = 1  # the share of its windows that a pass reads: those with the most labels for their length
    partial: bool = False  # only people and a few other things are labelled
    sparse: bool = False  # nothing is known of a mention that has no label
    speakers: Mapping[int, str] = field(default_factory=dict)


def one_pass(material: Material, tokenizer: Tokenizer, random: np.random.Generator) -> Iterator[LazyLesson]:
    """The windows in random order. Every pass cuts the documents at other places."""
    corpus = material.corpus
    analysis = _with_extra_mentions(analyse(corpus.batch, ENGLISH, in_compounds=True), random)
    names = {key: name for key, name in material.speakers.items() if random.random() < NAMED_SPEAKERS}
    text = Text(corpus.batch, tokenizer, names)
    swapped = Text(with_sexes_swapped(analysis, random), tokenizer, names)
    labels = Labels(material, analysis)
    if corpus.cases is None:
        every_row, first_size = np.arange(len(corpus.batch)), int(random.integers(SIZE // 3, SIZE))
        planned = plan_windows(corpus.batch, text.offsets, every_row, 0, first_size)
        windows = [window.rows for window in planned]
    else:
        windows = _around_cases(corpus)
    totals = np.cumulative_sum(labels.weights, include_initial=True)
    spans = np.array([(rows.start, rows.stop) for rows in windows])
    weights = np.diff(totals[np.searchsorted(analysis.mentions["head"][:-1], spans)])[:, 0]
    density = weights / np.diff(text.offsets[spans])[:, 0] * random.lognormal(0, DENSITY_NOISE, len(spans))
    densest = np.argsort(-density)[: int(material.kept * np.count_nonzero(density))]
    for at in random.permutation(densest):
        yield partial(labels.lesson, swapped if random.random() < SWAPPED else text, windows[at])


def _around_cases(corpus: GoldCorpus) -> list[range]:
    """GAP has one label a snippet, so only the sentences from its first mention to its last are read."""
    assert corpus.cases is not None
    rows = np.column_stack([corpus.cases[end] for end in ("pronoun", "first", "last")])
    starts = corpus.batch.sentence_starts
    first, last = (np.searchsorted(starts, edge, "right") for edge in (rows.min(axis=1), rows.max(axis=1)))
    return list(map(range, starts[first - 1], starts[last]))


def _with_extra_mentions(analysis: Analysis, random: np.random.Generator) -> Analysis:
    words = analysis.words[:-1]
    others = np.flatnonzero(np.isin(words["pos"], (pos.NOUN, pos.PRON)) & (words["mention"] < 0))
    rows = others[random.random(len(others)) < EXTRA_MENTIONS]
    extra = np.zeros(len(rows), analysis.mentions.dtype)
    extra["head"] = extra["first"] = extra["last"] = rows
    extra["sentence"] = words["sentence"][rows]
    extra["kind"] = np.where(words["pos"][rows] == pos.PRON, kinds.OTHER_PRONOUN, kinds.NOUN)
    places = np.searchsorted(analysis.mentions["head"][:-1], rows)
    return replace(analysis, mentions=np.insert(analysis.mentions, places, extra))


class Labels:
    def __init__(self, material: Material, analysis: Analysis) -> None:
        self._material, self._analysis = material, analysis
        corpus, mentions = material.corpus, analysis.mentions[:-1]
        is_pronoun = mentions["kind"] == kinds.PRONOUN
        gold_heads = corpus.gold.head_of(mentions["first"], mentions["last"])
        self._heads = np.where(mentions["kind"] == kinds.CLAUSE, mentions["head"], gold_heads)
        self._is_thing = is_pronoun & (analysis.words["gender"][mentions["head"]] > FEMININE)  # "it", "they"

        # "John and Mary" and "John" have one head. A gold mention there goes to the one that ends nearer.
        self._twins = np.arange(len(mentions))
        wholes = np.flatnonzero(np.diff(mentions["head"]) == 0)
        self._twins[wholes], self._twins[wholes + 1] = wholes + 1, wholes

        self.weights = np.where(is_pronoun, material.weight, 0).astype(np.float32)
        for kind, weight in KIND_WEIGHTS.items():
            self.weights[mentions["kind"] == kind] = weight * material.others
        self.weights *= corpus.judged[self._heads]

    def lesson(self, text: Text, rows: range) -> Lesson | None:
        inside = np.array(mentions_in(self._analysis, rows), np.int64)
        anaphors = np.flatnonzero(self.weights[inside])
        answers = self.answers(inside, anaphors)
        useful = (answers > 0).any(axis=1) & (answers == 0).any(axis=1)
        if not useful.any():
            return None
        anaphors, answers = anaphors[useful], answers[useful]
        inputs = window_inputs(self._analysis, text, rows, anaphors)
        if len(inputs.tokens) > MOST_TOKENS:  # the swapped names are longer
            return None
        return Lesson(inputs, anaphors, answers > 0, answers >= 0, self.weights[inside[anaphors]])

    def answers(self, inside: Indices, anaphors: Indices) -> NDArray[np.int8]:
        """1 for a right answer, 0 for a wrong one and -1 where nobody knows."""
        corpus, mentions, heads = self._material.corpus, self._analysis.mentions, self._heads
        is_earlier = np.arange(len(inside)) < anaphors[:, None]
        rows, columns = np.nonzero(is_earlier)
        later, earlier = inside[anaphors[rows]], inside[columns]
        answers = np.full((len(anaphors), len(inside) + 1), -1, np.int8)
        if not len(rows):
            return answers
        if corpus.cases is not None:
            first, last = mentions["first"][earlier], mentions["last"][earlier]
            answers[rows, columns] = corpus.coreferent(heads[later], first, last)
            # GAP names one mention of each person. The others with its head word are taken to be the same.
            keys = self._analysis.words["key"][mentions["head"][inside]]
            named = answers[:, :-1]
            right, wrong = ((named == answer) @ (keys[:, None] == keys) & is_earlier for answer in (1, 0))
            answers[:, :-1] = np.where((named < 0) & (right != wrong), right, named)
            return answers

        chains = corpus.chains
        entities = self._entities(inside)
        found = chains.mention(heads[later], heads[earlier])
        has_twin = (self._twins[later] != later) | (self._twins[earlier] != earlier)
        same = (entities[anaphors[rows]] == entities[columns]) & (entities[columns] >= 0)
        by_head = (found >= 0) & (self._twins[later] == later) & self._is_nearer(earlier, chains.last[found])
        verdicts = (same & has_twin | by_head).astype(np.int8)
        verdicts[(heads[later] == heads[earlier]) & ~has_twin] = -1
        if self._material.partial:
            # A labelled "they" or "it" would teach that these words mean people, so things are left out.
            verdicts[self._is_thing[later] & (chains.entity_at[heads[earlier]] < 0)] = -1
        if self._material.sparse:
            verdicts[chains.entity_at[heads[earlier]] < 0] = -1
        answers[rows, columns] = verdicts
        # Nor is "Tom and Mary" labelled, so that a "they" for them seems to have no antecedent.
        may_seem_alone = self._material.sparse | (self._material.partial & self._is_thing[inside[anaphors]])
        answers[:, -1] = np.where((answers > 0).any(axis=1), 0, np.where(may_seem_alone, -1, 1))
        return answers

    def _entities(self, inside: Indices) -> Indices:
        """Each mention's gold entity, or -1."""
        chains = self._material.corpus.chains
        near = np.flatnonzero(np.isin(chains.head, self._heads[inside]))
        fits = chains.head[near] == self._heads[inside, None]
        fits &= self._is_nearer(inside[:, None], chains.last[near])
        return np.append(chains.entity[near], -1)[np.column_stack([fits, ~fits.any(axis=1)]).argmax(axis=1)]

    def _is_nearer(self, mentions: Indices, ends: np.ndarray) -> NDArray[np.bool_]:
        last = self._analysis.mentions["last"]
        return np.abs(last[mentions] - ends) <= np.abs(last[self._twins[mentions]] - ends)
