"""Training data for "it" and "they" that a language model labelled, following GUM's conventions.

`model-labels.tsv` has a line for each document: its file, its number there, and items `PRONOUN:WORD,WORD`.
The numbers count the document's words from 0, and each WORD is in a mention of the pronoun's entity; with
none, the pronoun has no antecedent. Pronouns that are not listed are not labelled.
"""

import csv
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import scipy.sparse
from scipy.sparse.csgraph import connected_components

from fastcoref.corpus.conllu import parse_whole
from fastcoref.corpus.gold import Gold, read_gold
from fastcoref.corpus.sources import find_sources
from fastcoref.corpus.tags import pos, rel
from fastcoref.languages.english import ENGLISH
from fastcoref.languages.language import PLURAL
from fastcoref.resolver.analysis import analyse
from fastcoref.resolver.resolution import COORDINATION
from fastcoref.training.gold_corpus import GoldCorpus

LABELS = Path(__file__).with_name("model-labels.tsv")

Items = list[tuple[int, list[int]]]


def model_labelled(data: Path, labels: Path = LABELS) -> dict[str, GoldCorpus]:
    """A corpus for each file that has labels."""
    files: dict[str, dict[int, Items]] = defaultdict(dict)
    with labels.open(newline="") as lines:
        for file, document, items in csv.reader(lines, delimiter="\t"):
            pairs = (item.split(":") for item in items.split())
            files[file][int(document)] = [
                (int(at), [int(w) for w in words.split(",") if w]) for at, words in pairs
            ]
    return {
        file: _labelled(_documents(data / file, sorted(documents)), documents)
        for file, documents in files.items()
    }


def _documents(path: Path, numbers: list[int]) -> GoldCorpus:
    (source,) = find_sources([path])
    with source.open() as stream:
        batch = parse_whole(stream.read(), path.name)
    ids = tuple(f"{path.name}#{number}" for number in range(len(batch.document_starts) - 1))
    unjudged = np.zeros(len(batch), bool)
    return GoldCorpus(
        path.name, batch, read_gold(batch), batch.pos, unjudged, ids, (path.name,) * len(ids)
    ).select(numbers)


def _labelled(corpus: GoldCorpus, documents: dict[int, Items]) -> GoldCorpus:
    judged, pairs = corpus.judged.copy(), []
    for start, number in zip(corpus.document_rows, sorted(documents), strict=False):
        for pronoun, words in documents[number]:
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
    """The phrase that each labelled word heads, or whose name it is part of. "They" takes a whole coordination."""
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
