"""Lessons from the large model's labels, and from the gold corpora."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.scorers.distilled.candidates import Pairs
from fastcoref.resolver.scorers.distilled.vocabulary import Vocabulary
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.lessons import Labels, Material
from recipes.large.passages import parse
from recipes.large.shards import Shard, entities_of, links_among
from recipes.medium.lessons import UNKNOWN, Answers, Lesson, Reading
from recipes.paths import DATA
from recipes.resolver.model_labels import PROMPTED, TAUGHT, model_labelled
from recipes.resolver.short_texts import descriptions, written
from recipes.resolver.trees import reparsed

DESCRIPTION_WEIGHT = 0.33  # against a pronoun
UNLISTED = 0.03  # the usual sum of the links that were too unlikely to be kept in a shard
PASSAGE_WORDS = 300  # of gold text


def taught_lessons(shard: Shard, engine: Engine, vocabulary: Vocabulary) -> list[Lesson]:
    batch, offsets = parse(passage.text for passage in shard.passages)
    reading = Reading(engine, batch)
    pairs, mentions = reading.pairs, reading.analysis.mentions
    links = links_among(shard, reading.analysis, offsets[:, 0])
    entities = np.append(1 + entities_of(links, len(mentions) - 1), 0)  # NOBODY's is 0
    weights = np.where(mentions["kind"][pairs.anaphors] == PRONOUN, 1, DESCRIPTION_WEIGHT)
    answers = Answers(
        _targets(pairs, links, entities), entities[pairs.candidates], weights.astype(np.float32)
    )
    return list(reading.lessons(answers, vocabulary, is_soft=True))


def _targets(pairs: Pairs, links: np.ndarray, entities: np.ndarray) -> np.ndarray:
    """A link to a mention that is no candidate goes to the latest candidate of that mention's entity."""
    size, groups = len(entities) + 1, pairs.groups
    places = np.full(len(links), -1)
    for names in (entities, np.arange(1, size) % (size - 1)):  # the second, where it is found, prevails
        codes = pairs.anaphors * size + names[pairs.candidates]
        wanted = links["anaphor"] * size + names[links["antecedent"]]
        order = codes.argsort(kind="stable")
        found = order[codes.searchsorted(wanted, "right", sorter=order) - 1]
        places = np.where(codes[found] == wanted, found, places)
    targets = np.bincount(places[places >= 0], links["percent"][places >= 0] / 100, len(groups))

    # The teacher only looks back. What it leaves is shared with later mentions as the linker would share it.
    left = (1 - UNLISTED - np.bincount(groups, targets)).clip(0)
    shares = pairs.probabilities * (pairs.candidates > pairs.anaphors)
    shares[pairs.starts] = pairs.probabilities[pairs.starts] + 1e-3
    targets += shares * (left / np.bincount(groups, shares))[groups]
    return (targets / np.bincount(groups, targets)[groups]).astype(np.float32)


def gold_lessons(vocabulary: Vocabulary) -> list[Lesson]:
    """The default model has learnt these by heart. The linear one cannot, so its opinions stand in."""
    return _lessons(_gold(), load_engine("linear", mentions="all"), vocabulary)


def pronoun_lessons(engine: Engine, vocabulary: Vocabulary) -> list[Lesson]:
    """Of the pronouns that other models have labelled."""
    corpora = (corpus for labels in (PROMPTED, TAUGHT) for corpus in model_labelled(labels))
    return _lessons((Material(corpus, 0.8, others=0) for corpus in corpora), engine, vocabulary)


def _lessons(materials: Iterable[Material], engine: Engine, vocabulary: Vocabulary) -> list[Lesson]:
    lessons: list[Lesson] = []
    for material in materials:
        material = replace(material, corpus=_in_passages(material.corpus))
        reading = Reading(engine, material.corpus.batch)
        answers = _gold_answers(Labels(material, reading.analysis), reading)
        lessons += reading.lessons(answers, vocabulary, is_soft=False)
    return lessons


def _gold() -> Iterator[Material]:
    gum = DATA / "gum-train.conllu.zst"
    yield Material(read_corpus(gum))
    yield Material(read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"))
    dialogue = read_corpus(DATA / "dialogue-train.spacy.conllu.zst")
    yield from (Material(corpus, others=0.6) for corpus in (dialogue, reparsed(dialogue)))
    for name in ("litbank", "tales"):
        corpus = read_corpus(DATA / f"{name}-train.spacy.conllu.zst", partial=True)
        yield Material(corpus, 0.8, others=0.7, partial=True)
    yield Material(read_corpus(DATA / "gap-development.tsv"), 2, others=0)
    yield Material(written(), 0.5, others=0)
    yield Material(descriptions(), 0.5, others=0.5)


def _in_passages(corpus: GoldCorpus) -> GoldCorpus:
    if corpus.cases is not None:  # GAP's snippets are short
        return corpus
    batch, cuts = corpus.batch, [corpus.batch.document_starts]
    for start, end in pairwise(corpus.document_rows):
        edges = np.linspace(start, end, max(round((end - start) / PASSAGE_WORDS), 1), endpoint=False)
        cuts.append(batch.sentence_starts.searchsorted(edges).astype(np.int32))
    starts = np.unique(np.concatenate(cuts))
    ids = (corpus.name,) * (len(starts) - 1)
    return replace(corpus, batch=replace(batch, document_starts=starts), document_ids=ids, genres=ids)


def _gold_answers(labels: Labels, reading: Reading) -> Answers:
    """An anaphor has two answers, the right candidates and the wrong."""
    pairs, openings = reading.pairs, reading.analysis.mentions["opening"][:-1]
    verdicts = np.full(len(pairs.anaphors), UNKNOWN)
    for first, stop in pairwise([*np.unique(openings), len(openings)]):
        own = slice(*pairs.anaphors.searchsorted([first, stop]))
        anaphors, rows = np.unique(pairs.anaphors[own] - first, return_inverse=True)
        columns = np.maximum(pairs.candidates[own] - first, NOBODY)
        verdicts[own] = labels.answers(np.arange(first, stop), anaphors)[rows, columns]
    is_right = verdicts > 0
    targets = is_right / np.bincount(pairs.groups, is_right).clip(1)[pairs.groups]
    return Answers(targets.astype(np.float32), verdicts, labels.weights[pairs.anaphors])
