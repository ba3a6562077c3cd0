"""Training sentences, as our own reader gives them."""

import os
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from xopen import xopen

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import ConlluBatch, parse_whole
from fastcoref.corpus.tags import flag
from recipes.paths import DATA

CACHE = Path(os.environ.get("FASTCOREF_PARSER_CACHE", Path(__file__).parents[2] / "build" / "parser"))
FOLDS = 2
UNLABELLED = -100
MORPHOLOGY = 0xFF  # the flags from SINGULAR to SECOND_PERSON
# The columns of `Sentence.labels`. HEAD counts from 0, and a root is its own head.
HEAD, REL, POS, FLAGS, NAME, EZAFE = range(6)


@dataclass(frozen=True)
class Source:
    file: str
    convention: int  # the network is told whose it is, and parses by number 0
    share: float = 1.0  # how much of it one pass reads
    names_only: float = 0.0  # the share of its sentences that teach only names, under the main convention


SOURCES = {
    "en": (
        Source("gum-train", 0),
        Source("treebanks/ewt-train", 0),
        Source("treebanks/lines", 1, 0.5),
        Source("gap-development.spacy", 2, 0.25, names_only=0.3),
        Source("litbank-train.spacy", 2, 0.1, names_only=0.3),
        Source("tales-train.spacy", 2, 0.2, names_only=0.3),
        Source("dialogue-train.spacy", 2, 0.1, names_only=0.15),
        Source("parsed/news", 2, 0.25, names_only=0.6),
    ),
    "fa": (
        Source("mehr-train", 2, 1.0, names_only=0.25),
        Source("treebanks/perdt-more", 0, 2.0),
        Source("treebanks/seraji-more", 1),
    ),
}
CONVENTIONS = 3
OPENINGS = {"parsed/news": 7 << 20}  # bytes, of the files that are not read whole
COREFERENCE = {"en": "gum-train", "fa": "mehr-train"}  # what the resolver trains on
DEV = {"en": ("gum-dev", "treebanks/ewt-dev"), "fa": ("persian-ud/perdt-dev", "mehr-dev")}


@dataclass
class Sentence:
    forms: list[str]
    labels: np.ndarray  # a row per word
    convention: int = 0
    fold: int = 0


def read(file: str) -> ConlluBatch:
    with xopen(DATA / f"{file}.conllu.zst", "rb", threads=0) as stream:
        data = stream.read(OPENINGS.get(file, -1))
    return parse_whole(data[: data.rindex(b"# newdoc")] if file in OPENINGS else data, file)


def forms_of(batch: Batch) -> list[str]:
    data = batch.data.tobytes()
    return [
        data[a:b].decode() for a, b in zip(batch.form_start.tolist(), batch.form_end.tolist(), strict=True)
    ]


def name_tags(batch: Batch) -> np.ndarray:
    """0 outside a name, 2c - 1 on the first word of one of class c, and 2c on its other words."""
    return 2 * batch.ner.astype(np.int64) - (batch.flags & flag.NAME_START != 0)


def folds_of(batch: Batch) -> np.ndarray:
    """Each sentence's fold: documents take turns."""
    sizes = np.diff(batch.document_starts)
    return np.repeat(np.arange(len(sizes)) % FOLDS, sizes)


def sentences_of(batch: Batch, names: np.ndarray, convention: int = 0) -> list[Sentence]:
    rows, starts = np.arange(len(batch)), batch.sentence_starts
    head = np.where(batch.head < 0, rows, batch.head) - np.repeat(starts[:-1], np.diff(starts))
    ezafe = batch.flags & flag.EZAFE != 0
    columns = [
        head,
        batch.rel,
        batch.pos,
        batch.flags,
        names,
        ezafe if ezafe.any() else rows * 0 + UNLABELLED,
    ]
    labels, forms = np.stack(columns, axis=1).astype(np.int64), forms_of(batch)
    return [
        Sentence(forms[a:b], labels[a:b], convention, fold)
        for (a, b), fold in zip(pairwise(starts.tolist()), folds_of(batch).tolist(), strict=True)
    ]
