"""Training pronouns that models labelled: a prompted language model, and a fine-tuned encoder.

Each file has a line for each passage: its file, its first sentence there, its number of sentences,
and items `PRONOUN:WORD,WORD`. Those count the passage's words from 0. Each WORD is in a mention of the
pronoun's entity; with none, the pronoun has no antecedent. A pronoun that is not listed is not labelled.
"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import scipy.sparse
from scipy.sparse.csgraph import connected_components
from xopen import xopen

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import COORDINATION
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.gold.corefud import Gold, read_gold
from fastcoref.corpus.tags import pos, rel
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import PLURAL
from fastcoref.training.corpora import read_whole
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA

PROMPTED = Path(__file__).with_name("model-labels.tsv")
TAUGHT = Path(__file__).with_name("teacher-labels.tsv.xz")

Labels = list[tuple[int, list[int]]]  # each pronoun, with words of its entity
Passages = dict[tuple[int, int], Labels]  # by first and end sentence


def model_labelled(labels: Path) -> list[GoldCorpus]:
    """A corpus for each file that has labels, with each passage as a document."""
    files: dict[str, Passages] = defaultdict(dict)
    with xopen(labels, newline="") as lines:
        for file, first, count, items in csv.reader(lines, delimiter="\t"):
            pairs = (item.split(":") for item in items.split())
            files[file][int(first), int(first) + int(count)] = [
                (int(pronoun), [int(word) for word in words.split(",") if word]) for pronoun, words in pairs
            ]
    return [
        with_labels(_passages(DATA / file, passages), [passages[span] for span in sorted(passages)])
        for file, passages in files.items()
    ]


def unlabelled(batch: ConlluBatch) -> GoldCorpus:
    name = Path(batch.place.source).name
    ids = (name,) * (len(batch.document_starts) - 1)
    return GoldCorpus(name, batch, read_gold(batch), batch.pos, np.zeros(len(batch), bool), ids, ids)


@cache
def _read(path: Path) -> GoldCorpus:
    (source,) = find_sources([path])
    return unlabelled(read_whole(source))


def _passages(path: Path, passages: Passages) -> GoldCorpus:
    whole = _read(path)
    cuts = np.unique([0, *np.ravel(list(passages)), len(whole.batch.speaker)]).astype(np.int32)
    ids = (path.name,) * (len(cuts) - 1)
    corpus = replace(whole, batch=replace(whole.batch, document_starts=cuts), document_ids=ids, genres=ids)
    return corpus.select(np.searchsorted(cuts, [first for first, _ in passages]))


def with_labels(corpus: GoldCorpus, documents: Sequence[Labels]) -> GoldCorpus:
    judged, pairs = corpus.judged.copy(), []
    for start, labels in zip(corpus.document_rows[:-1], documents, strict=True):
        for pronoun, words in labels:
            judged[start + pronoun] = True
            pairs += [(start + pronoun, start + word) for word in words]
    pronouns, rows = np.array(pairs).T
    spans = np.concatenate([np.column_stack([pronouns, pronouns]), _spans(corpus, pronouns, rows)])
    spans, numbers = np.unique(spans, axis=0, return_inverse=True)
    links = scipy.sparse.coo_array(
        (np.ones(len(rows)), tuple(numbers.reshape(2, -1))), (len(spans), len(spans))
    )
    first, last = spans.T.astype(np.int32)
    entities = connected_components(links, directed=False)[1]
    return replace(corpus, gold=Gold(first, last, entities, corpus.gold.rank), judged=judged)


def _spans(corpus: GoldCorpus, pronouns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The phrase that each word heads, or whose name it is in. "They" takes a whole coordination."""
    analysis = analyse(corpus.batch, ENGLISH)
    words, mentions = analysis.words, analysis.mentions
    for _ in range(3):
        is_part = np.isin(words["rel"][rows], (rel.FLAT, rel.COMPOUND, rel.COP)) & (
            words["mention"][rows] < 0
        )
        rows = np.where(is_part & (words["pos"][rows] != pos.NOUN), words["head"][rows], rows)
    found = words["mention"][rows]
    found = found + ((mentions["kind"][found] == COORDINATION) & (words["gender"][pronouns] != PLURAL))
    return np.column_stack([np.where(found >= 0, mentions[edge][found], rows) for edge in ("first", "last")])
