"""Lessons from the large model's labels, and from the gold corpora."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import COORDINATION, PRONOUN
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.scorers.distilled.candidates import NEAREST, Pairs
from fastcoref.resolver.scorers.distilled.vocabulary import Vocabulary
from fastcoref.resolver.scorers.pair_features import Indices
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.lessons import Labels, Material
from recipes.large.passages import parse
from recipes.large.shards import Shard, entities_of, links_among
from recipes.medium.lessons import UNKNOWN, Answers, Lesson, Reading
from recipes.paths import DATA
from recipes.resolver.model_labels import PROMPTED, TAUGHT, model_labelled
from recipes.resolver.short_texts import descriptions, excerpts, written
from recipes.resolver.trees import reparsed

DESCRIPTION_WEIGHT = 0.33  # against a pronoun
UNLISTED = 0.03  # the usual sum of the links that were too unlikely to be kept in a shard
RIVAL = 0.15  # the linker's probability from which a coordination is in the running
PASSAGE_WORDS = 300  # of gold text


def taught_lessons(shard: Shard, engine: Engine, vocabulary: Vocabulary) -> list[Lesson]:
    batch, offsets = parse(passage.text for passage in shard.passages)
    reading = Reading(engine, batch)
    pairs, mentions = reading.pairs, reading.analysis.mentions
    links = links_among(shard, reading.analysis, offsets[:, 0])
    entities = np.append(1 + entities_of(links, len(mentions) - 1), 0)  # NOBODY's is 0
    is_pronoun = mentions["kind"][pairs.anaphors] == PRONOUN
    weights = np.where(is_pronoun, ~_may_take_a_coordination(reading), DESCRIPTION_WEIGHT).astype(np.float32)
    answers = Answers(_targets(pairs, links, entities), entities[pairs.candidates], weights)
    # There, the teacher's "no antecedent" may mean one that was cut off. At a text's own start it does not.
    is_after_cut = _follows_a_cut(shard, reading.analysis)[pairs.anaphors]
    answers.entities[is_pronoun & is_after_cut & (pairs.candidates == NOBODY)] = UNKNOWN
    return list(reading.lessons(answers, vocabulary, is_soft=True))


def _may_take_a_coordination(reading: Reading) -> NDArray[np.bool_]:
    """By pair, of its anaphor. The teacher tells "Tom and Mary" from "Tom" less well than the linker does."""
    pairs = reading.pairs
    is_coordination = reading.analysis.mentions["kind"][pairs.candidates] == COORDINATION
    return (np.bincount(pairs.groups, pairs.probabilities * is_coordination) >= RIVAL)[pairs.groups]


def _follows_a_cut(shard: Shard, analysis: Analysis) -> NDArray[np.bool_]:
    """By mention: whether some of its nearest candidates in the whole text are missing from its passage."""
    mentions = analysis.mentions[:-1]
    passages = analysis.batch.document_starts.searchsorted(mentions["sentence"], "right") - 1
    is_cut = np.array([passage.start > 0 for passage in shard.passages])
    return is_cut[passages] & (np.arange(len(mentions)) - mentions["opening"] < NEAREST)


def _targets(pairs: Pairs, links: np.ndarray, entities: Indices) -> NDArray[np.float32]:
    """A link to a mention that is no candidate goes to the latest candidate of that mention's entity."""
    anaphors, antecedents, groups = links["anaphor"], links["antecedent"], pairs.groups
    exact = _last_pair(pairs, pairs.candidates - NOBODY, anaphors, antecedents - NOBODY)
    of_entity = _last_pair(pairs, entities[pairs.candidates], anaphors, entities[antecedents])
    places = np.where(exact >= 0, exact, of_entity)
    targets = np.bincount(places[places >= 0], links["percent"][places >= 0] / 100, len(groups))

    # The teacher only looks back. In "Before she left, Ada locked up" it links "Ada" to "she".
    is_ahead = (pairs.candidates > pairs.anaphors) & (entities[pairs.candidates] == entities[pairs.anaphors])
    takes_the_rest = pairs.starts
    takes_the_rest[groups[is_ahead]] = np.flatnonzero(is_ahead)
    targets[takes_the_rest] += (1 - UNLISTED - np.bincount(groups, targets)).clip(0)
    return (targets / np.bincount(groups, targets)[groups]).astype(np.float32)


def _last_pair(pairs: Pairs, values: Indices, anaphors: Indices, wanted: Indices) -> Indices:
    """For each of these anaphors, the place of its last pair that has the wanted value; else -1."""
    size = max(values.max(), wanted.max()) + 1
    codes, wanted_codes = pairs.anaphors * size + values, anaphors * size + wanted
    order = codes.argsort(kind="stable")
    found = order[codes.searchsorted(wanted_codes, "right", sorter=order) - 1]
    return np.where(codes[found] == wanted_codes, found, -1)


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
    yield Material(excerpts(read_corpus(gum)), 0.5, others=0)
    yield Material(written(), others=0)
    yield Material(descriptions(), 0.5, others=0.5)


def _in_passages(corpus: GoldCorpus) -> GoldCorpus:
    """A pronoun whose antecedent is cut off loses its label."""
    if corpus.cases is not None:  # GAP's snippets are short
        return corpus
    batch, cuts = corpus.batch, [corpus.batch.document_starts]
    for start, end in pairwise(corpus.document_rows):
        edges = np.linspace(start, end, max(round((end - start) / PASSAGE_WORDS), 1), endpoint=False)
        cuts.append(batch.sentence_starts.searchsorted(edges).astype(np.int32))
    starts = np.unique(np.concatenate(cuts))
    ids = (corpus.name,) * (len(starts) - 1)
    cut = replace(corpus, batch=replace(batch, document_starts=starts), document_ids=ids, genres=ids)
    pronouns = corpus.pronoun_rows(ENGLISH)
    antecedents, judged = corpus.chains.before(pronouns), corpus.judged.copy()
    judged[pronouns] &= (antecedents < 0) | (cut.document_of(antecedents) == cut.document_of(pronouns))
    return replace(cut, judged=judged)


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
