"""What is read when. Any stretch of the run has a fair share of every source."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np
from tokenizers import Tokenizer

from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.lessons import LazyLesson, Lesson, Material, one_pass
from recipes.large.sparse_corpora import books, follow_ups
from recipes.large.speakers import speaker_names
from recipes.paths import DATA
from recipes.resolver.model_labels import PROMPTED, model_labelled
from recipes.resolver.short_texts import written
from recipes.resolver.trees import reparsed

SEED = 1
GOLD_ONLY = 0.9  # the progress from which model labels are left out


@dataclass(frozen=True, slots=True)
class Source:
    share: float  # of the tokens
    passes: list[Material]  # taken in turn
    until: float = np.inf


def sources() -> dict[str, Source]:
    gum = DATA / "gum-train.conllu.zst"
    gold_trees, spacy_trees = read_corpus(gum), read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst")
    dialogue = read_corpus(DATA / "dialogue-train.spacy.conllu.zst")
    litbank = read_corpus(DATA / "litbank-train.spacy.conllu.zst", partial=True)
    tales = read_corpus(DATA / "tales-train.spacy.conllu.zst", partial=True)
    prompted = {corpus.name: corpus for corpus in model_labelled(PROMPTED)}
    talk = Material(dialogue, others=0.6, kept=0.9, speakers=speaker_names(dialogue.batch))

    def half_of_gum(half: int, *parses: GoldCorpus) -> Source:
        """The halves take the parses in opposite order, so that both parses are in use at any time."""
        documents = np.arange(half, len(gold_trees.document_ids), 2)
        first, second = (
            Material(corpus.select(documents), speakers=speaker_names(corpus.batch)) for corpus in parses
        )
        return Source(21, [first, replace(second, kept=0.9)])

    def model_labels(share: float, name: str, kept: float) -> Source:
        return Source(share, [Material(prompted[name], 0.7, others=0, kept=kept)], GOLD_ONLY)

    return {
        "gum-even": half_of_gum(0, gold_trees, spacy_trees),
        "gum-odd": half_of_gum(1, spacy_trees, gold_trees),
        "dialogue": Source(11, [talk, replace(talk, corpus=reparsed(dialogue))]),
        "litbank": Source(11, [Material(litbank, 0.6, others=0.7, kept=0.7, partial=True)]),
        "tales": Source(4, [Material(tales, 0.6, others=0.6, partial=True)]),
        "gap": Source(11, [Material(read_corpus(DATA / "gap-development.tsv"), 2.5, others=0)]),
        "books": Source(4, [Material(book, 0.6, others=0.3, kept=0.03, sparse=True) for book in books()]),
        "follow-ups": Source(2, [Material(follow_ups(), others=0, sparse=True)]),
        "written": Source(1, [Material(written(), 0.7, others=0)]),
        "slate": model_labels(11, "slate.conllu.zst", 0.5),
        "news": model_labels(2, "news.conllu.zst", 0.6),
        "biographies": model_labels(3, "wikipedia-biographies.conllu.zst", 0.2),
    }


class Curriculum:
    """`read` has the windows and the tokens taken from each source so far, which is all its state."""

    def __init__(self, tokenizer: Tokenizer, read: dict[str, list[int]]) -> None:
        self._sources = sources()
        self.read = {name: read.get(name, [0, 0]) for name in self._sources}
        self._windows = {
            name: islice(_windows(source, tokenizer, seed), self.read[name][0], None)
            for seed, (name, source) in enumerate(self._sources.items())
        }

    def skip(self, tokens: int) -> None:
        """Counts as read what an earlier run has read, in fair shares."""
        shares = sum(source.share for source in self._sources.values())
        for name, source in self._sources.items():
            self.read[name][1] += int(tokens * source.share / shares)

    def next(self, progress: float) -> tuple[str, Lesson]:
        """From the source that is furthest behind its share."""
        in_use = [name for name, source in self._sources.items() if progress < source.until]
        name = min(in_use, key=lambda name: self.read[name][1] / self._sources[name].share)
        while True:
            self.read[name][0] += 1
            if lesson := next(self._windows[name])():
                self.read[name][1] += len(lesson.inputs.tokens)
                return name, lesson


def _windows(source: Source, tokenizer: Tokenizer, seed: int) -> Iterator[LazyLesson]:
    for number in count():
        material = source.passes[number % len(source.passes)]
        yield from one_pass(material, tokenizer, np.random.default_rng([SEED, seed, number]))
