"""Precision, recall and F1 of pronoun resolution. docs/training.md defines the measures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains, Rows
from fastcoref.training.gold_corpus import GoldCorpus

Flags = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Tally:
    """Links that were `right`, of those that the system `said` and those that were `due`."""

    right: int = 0
    said: int = 0
    due: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.said + other.said, self.due + other.due)

    @property
    def p(self) -> float:
        return 100 * self.right / max(self.said, 1)

    @property
    def r(self) -> float:
        return 100 * self.right / max(self.due, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.said + self.due, 1)


@dataclass(frozen=True, slots=True)
class Verdicts:
    """One measure, pronoun by pronoun. `said` and `due` are the heads of antecedents, or -1 for none."""

    said: Rows
    due: Rows
    right: Flags

    def tally(self, chosen: Flags | slice = slice(None)) -> Tally:
        return _count(self.right[chosen], self.said[chosen] >= 0, self.due[chosen] >= 0)


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdicts on every pronoun of a corpus."""

    rows: Rows
    groups: NDArray[np.str_]  # "he", "she" and so on
    measures: Mapping[str, Verdicts]  # link, noun, span, ahead


def score(corpus: GoldCorpus, resolution: Resolution, language: Language) -> dict[str, Tally]:
    """The tallies of `link`, `link:he` and so on; for GAP, of `gap`, `gap:he` and `gap:she`."""
    if corpus.cases is not None:
        return _score_gap(corpus, corpus.cases, resolution, language)
    judgement = judge(corpus, resolution, language)
    tallies = {name: verdicts.tally() for name, verdicts in judgement.measures.items()}
    for name in ("link", "noun"):
        for group in np.unique(judgement.groups):
            tallies[f"{name}:{group}"] = judgement.measures[name].tally(judgement.groups == group)
    return tallies


def total(scores: Iterable[Mapping[str, Tally]]) -> dict[str, Tally]:
    """Add up the scores of several corpora or folds."""
    sums: dict[str, Tally] = {}
    for tallies in scores:
        for name, tally in tallies.items():
            sums[name] = sums[name] + tally if name in sums else tally
    return sums


def judge(corpus: GoldCorpus, resolution: Resolution, language: Language) -> Judgement:
    rows = corpus.pronoun_rows(language)
    truth, guess = corpus.chains, chains_of(corpus, resolution)
    is_noun = (corpus.pos != pos.PRON) & (corpus.read_as(language).pos != pos.PRON)
    true_nouns, guessed_nouns = truth.where(is_noun), guess.where(is_noun)

    def verdicts(said: Rows, due: Rows) -> Verdicts:
        return Verdicts(said, due, (due >= 0) & (truth.mention(rows, said) >= 0))

    link = verdicts(guess.before(rows), truth.before(rows))
    noun = verdicts(guessed_nouns.before(rows), true_nouns.before(rows))
    ahead = verdicts(
        np.where(link.said < 0, guessed_nouns.after(rows), -1),
        np.where(link.due < 0, true_nouns.after(rows), -1),
    )
    exact = noun.right.copy()
    pronouns, heads = rows[exact], noun.said[exact]
    exact[noun.right] = _edges(corpus, truth, pronouns, heads) == _edges(corpus, guess, pronouns, heads)
    measures = {"link": link, "noun": noun, "span": Verdicts(noun.said, noun.due, exact), "ahead": ahead}
    return Judgement(rows, _groups(corpus, rows, language), measures)


def chains_of(corpus: GoldCorpus, resolution: Resolution) -> Chains:
    """A system's entities, with heads from the gold tree."""
    mentions = resolution.mentions
    mentions = mentions[np.lexsort((-mentions["first"], mentions["last"]))]
    first, last = mentions["first"], mentions["last"]
    _, entity = np.unique(mentions["entity"], return_inverse=True)
    entity = entity * len(corpus.document_ids) + corpus.document_of(first)
    return Chains(first, last, corpus.gold.head_of(first, last), entity, len(corpus.batch))


def choose_names(corpus: GoldCorpus, cases: np.ndarray, resolution: Resolution) -> Flags:
    """For each of GAP's cases, whether the system puts A and whether it puts B in the pronoun's entity."""
    return chains_of(corpus, resolution).within(cases["pronoun"][:, None], cases["first"], cases["last"])


def _score_gap(
    corpus: GoldCorpus, cases: np.ndarray, resolution: Resolution, language: Language
) -> dict[str, Tally]:
    said, due = choose_names(corpus, cases, resolution), cases["coreferent"]
    groups = _groups(corpus, cases["pronoun"], language)
    tallies = {"gap": _count(said & due, said, due)}
    for group in np.unique(groups):
        chosen = groups == group
        tallies[f"gap:{group}"] = _count((said & due)[chosen], said[chosen], due[chosen])
    return tallies


def _count(right: Flags, said: Flags, due: Flags) -> Tally:
    return Tally(int(right.sum()), int(said.sum()), int(due.sum()))


def _groups(corpus: GoldCorpus, rows: Rows, language: Language) -> NDArray[np.str_]:
    groups = (pronoun.group for pronoun in language.pronouns.values())
    by_key = dict(zip(keys_of(language.pronouns).tolist(), groups, strict=True))
    keys = corpus.read_as(language).key[rows].tolist()
    return np.array([by_key.get(key, "other") for key in keys], dtype=str)


def _edges(corpus: GoldCorpus, chains: Chains, pronouns: Rows, heads: Rows) -> Rows:
    """A number for the first and last word of each antecedent, leaving out punctuation and "'s"."""
    mention = chains.mention(pronouns, heads)
    words = np.flatnonzero((corpus.pos != pos.PUNCT) & (corpus.pos != pos.PART))
    start = np.searchsorted(words, chains.first[mention])
    end = np.searchsorted(words, chains.last[mention], side="right")
    return np.where(start < end, start * (len(words) + 1) + end, -1)
