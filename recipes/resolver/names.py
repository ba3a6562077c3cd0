"""Rebuilds the ranker of names, each round on the referents that the round before made.

    python -m recipes.resolver.names

A spelling is labelled with the gold entities that have a fair share of its uses. The pairs of given names and
their familiar forms are those of the `nicknames` package.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy.sparse
from nicknames import NickNamer

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.batch import Batch
from fastcoref.languages import LANGUAGES
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.maxent_ranker import fit_weights
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.linkers.names.features import NAME_FEATURES, PAIR_AT
from fastcoref.resolver.linkers.names.ranker import NameRanker
from fastcoref.resolver.linkers.names.records import NEW
from fastcoref.resolver.mentions.evidence import Evidence, gather_evidence
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.nominals import gold_entities
from recipes.paths import DATA
from recipes.resolver.books import Book, read_books
from recipes.resolver.short_texts import named_texts
from recipes.resolver.trees import reparsed, reparsed_by_folds

ROUNDS = 3
VARIANCE = 0.6  # of the weights' prior
FAIR_SHARE = 0.25  # of a spelling's labelled uses
USES_POWER = 0.25  # a spelling weighs more the more it is used


class Labelled(NamedTuple):
    evidence: Evidence
    entities: list[frozenset]  # by spelling; empty where nobody knows
    weight: float


def _evidence(batch: Batch, lang: str = "en") -> Evidence:
    return gather_evidence(analyse(batch, LANGUAGES[lang]), open_lexicon(lang=lang))


def by_chains(corpus: GoldCorpus, weight: float, lang: str = "en") -> Labelled:
    """Where every mention that corefers is labelled, a name with no label is an entity of its own."""
    evidence = _evidence(corpus.batch, lang)
    uses, found = evidence.names.uses, defaultdict(Counter)  # type: ignore[var-annotated]
    for spelling, entity in zip(
        uses["spelling"].tolist(),
        gold_entities(corpus, evidence.analysis)[uses["mention"]].tolist(),
        strict=True,
    ):
        found[spelling].update([entity] * (entity >= 0))
    entities = [
        frozenset(
            entity for entity, count in found[number].items() if count >= FAIR_SHARE * found[number].total()
        )
        or frozenset([~number] * bool(corpus.judged.all()))
        for number in range(len(evidence.names.spellings))
    ]
    return Labelled(evidence, entities, weight)


def by_aliases(book: Book, weight: float) -> Labelled:
    evidence = _evidence(book.batch)
    labels = evidence.names.labels[evidence.names.spellings["first_use"]]
    return Labelled(
        evidence, [book.characters_named(*span) for span in labels[["first", "last"]].tolist()], weight
    )


def corpora() -> Iterator[Labelled]:
    gum = DATA / "gum-train.conllu.zst"
    yield by_chains(read_corpus(gum), 0.5)
    yield by_chains(read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"), 0.3)
    yield by_chains(reparsed_by_folds(), 0.7)
    yield by_chains(named_texts(), 0.5)
    for name in ("litbank", "tales"):
        corpus = read_corpus(DATA / f"{name}-train.spacy.conllu.zst", partial=True)
        yield by_chains(corpus, 0.4)
        yield by_chains(reparsed(corpus), 0.6)
    yield by_chains(read_corpus(DATA / "mehr-train.conllu.zst"), 0.2, "fa")
    yield by_chains(reparsed_by_folds("fa"), 0.1, "fa")
    yield from (by_aliases(book, 0.7) for book in read_books("train"))


def label(corpus: Labelled, ranker: NameRanker) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of the spellings whose answer is known, which are right, and each spelling's weight."""
    cast, _, trace = ranker.decode(corpus.evidence, traced=True)
    uses = corpus.evidence.names.spellings["uses"]
    stands_for = list(
        corpus.entities
    )  # by referent: its fullest spelling's entities, or else its most used one's
    for number in np.argsort(-uses, kind="stable").tolist():
        referent = int(cast.readings["referents"][number, 0])
        stands_for[referent] = stands_for[referent] or corpus.entities[number]
    ends = np.flatnonzero(trace["referent"] == NEW) + 1
    is_kept, is_right = np.zeros((2, len(trace)), bool)
    for start, end in zip(np.append(0, ends[:-1]).tolist(), ends.tolist(), strict=False):
        own, referents = (
            corpus.entities[trace["spelling"][start]],
            trace["referent"][start : end - 1].tolist(),
        )
        is_right[start : end - 1] = [bool(own & stands_for[referent]) for referent in referents]
        is_right[end - 1] = not is_right[start : end - 1].any()
        # Where no candidate is known to be right, one that has no label may be.
        is_kept[start : end - 1] = [
            bool(own and (stands_for[each] or not is_right[end - 1])) for each in referents
        ]
        is_kept[end - 1] = is_kept[start : end - 1].any()
    trace = trace[is_kept]
    return (
        trace,
        is_right[is_kept],
        corpus.weight * uses[trace["spelling"][trace["referent"] == NEW]] ** USES_POWER,
    )


def fit(ranker: NameRanker, labelled: list[Labelled]) -> NameRanker:
    trace, is_right, weights = map(
        np.concatenate, zip(*(label(corpus, ranker) for corpus in labelled), strict=True)
    )
    coding, is_new = Coding.of(NAME_FEATURES, trace["features"]), trace["referent"] == NEW
    rows, columns = np.nonzero((np.arange(len(NAME_FEATURES.names)) < PAIR_AT) == is_new[:, None])
    slots = coding.slots(trace["features"])[rows, columns]
    indicators = scipy.sparse.csr_array((np.ones(len(rows)), (rows, slots)), (len(trace), coding.size))
    basis, starts = smoothing(coding.levels, coding.is_amount), np.append(0, np.flatnonzero(is_new) + 1)
    parameters = fit_weights(indicators, is_right, starts, VARIANCE, weights, basis=basis)
    print(f"{len(weights):,} spellings, of which {is_right[is_new].mean():.0%} are new", flush=True)
    return replace(ranker, coding=coding, weights=(basis @ parameters).astype(np.float32))


def main() -> None:
    pairs = sorted(
        (name, nickname) for name, others in NickNamer().nickname_lookup.items() for nickname in others
    )
    ranker, labelled = NameRanker.untrained(pairs), list(corpora())
    for _ in range(ROUNDS):
        ranker = fit(ranker, labelled)
    ranker.save()


if __name__ == "__main__":
    main()
