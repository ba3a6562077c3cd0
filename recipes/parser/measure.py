"""Accuracy and speed of a file of weights, given the dev files' words and sentences."""

import time
from dataclasses import replace
from typing import TypeVar

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import flag, ner
from fastcoref.parsing.builtin.network import Network
from recipes.parser.names import names_of, spans
from recipes.parser.treebanks import DEV, name_tags, read

_B = TypeVar("_B", bound=Batch)
_FROM_TOKENISER = flag.CAPITAL | flag.NO_SPACE | flag.JOINED | flag.PARAGRAPH
_NAMED = {"person": ner.PERSON, "organisation": ner.ORG, "place": ner.PLACE}
_HAVE_NAMES = ("gum-dev", "mehr-dev")


def parsed(network: Network, gold: _B) -> _B:
    blank = {column: np.zeros_like(getattr(gold, column)) for column in ("head", "pos", "rel", "ner")}
    batch = replace(gold, flags=gold.flags & np.uint16(_FROM_TOKENISER), **blank)
    network.annotate(batch)
    return batch


def report(lang: str, network: Network) -> None:
    for file in DEV[lang]:
        gold = read(file)
        start = time.process_time()
        ours = parsed(network, gold)
        seconds = time.process_time() - start
        heads = ours.head == gold.head
        figures = {"UPOS": ours.pos == gold.pos, "UAS": heads, "LAS": heads & (ours.rel == gold.rel)}
        line = [f"{name} {right.mean():.1%}" for name, right in figures.items()]
        if file in _HAVE_NAMES:
            line += _name_scores(names_of(lang, file, gold), name_tags(ours))
        print(f"{file}: {', '.join(line)}, {seconds / len(gold) * 1e6:.2f} µs a word")


def _name_scores(wanted_tags: np.ndarray, found_tags: np.ndarray) -> list[str]:
    """F1 of whole spans. Those that start on a word with no label do not count."""
    scores = []
    for name, name_class in _NAMED.items():
        wanted, found = (
            {span for span in spans(tags) if span[2] == name_class and wanted_tags[span[0]] >= 0}
            for tags in (wanted_tags, found_tags)
        )
        scores.append(f"{name} {2 * len(wanted & found) / (len(wanted) + len(found)):.1%}")
    return scores
