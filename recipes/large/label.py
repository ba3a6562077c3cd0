"""The large model as a teacher: `python -m recipes.large.label [OUTPUT]` writes what `labels` reads.

The sources take turns, so a shorter run writes the first lines of a longer one.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from xopen import xopen

from fastcoref.languages.language import FEMININE
from fastcoref.resolver.engine import Engine, decoded
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.ranking import rank_blended
from recipes.large.labels import LABELS, SOURCES, documents_of, parse

PASSAGES = 2500
TURNS = ("novels", "meetings", "novels", "meetings", "articles")
MOST_DOCUMENTS = 1500  # of a source
CHARACTERS = range(1100, 1800)  # of a passage, which then is about one window
RIVALS = 6  # passages drawn for each that is taken: the one with the most pronouns for its length
LEAST_PERCENT = 2
OPENING = 50  # words, in which a pronoun with no antecedent may have one before the passage

_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)


class Passage(NamedTuple):
    document: str
    start: int
    text: str


def _runs_of_lines(document: str, text: str) -> Iterator[Passage]:
    start = 0
    while (end := text.find("\n", start + CHARACTERS.start)) >= 0:
        if end - start in CHARACTERS:
            yield Passage(document, start, text[start:end])
        start = end + 1


def dense_passages(source: str) -> Iterator[Passage]:
    runs = [run for each in islice(documents_of(source), MOST_DOCUMENTS) for run in _runs_of_lines(*each)]
    order = np.random.default_rng(0).permutation(len(runs))
    for first in range(0, len(order), RIVALS):
        rivals = (runs[at] for at in order[first : first + RIVALS])
        yield max(rivals, key=lambda run: len(_PRONOUN.findall(run.text)) / len(run.text))


def labels_of(engine: Engine, text: str) -> dict[str, Any]:
    batch, offsets = parse([text])
    evidence = engine.evidence(batch)
    analysis, (piece, named) = evidence.analysis, engine.propose(evidence)
    mentions, ranking = analysis.mentions, rank_blended(piece.others[0])
    entities = decoded(named, piece.others[:2], threshold=0).roots()[: len(mentions)]

    shares: dict[int, Counter[int]] = defaultdict(Counter)  # by a pronoun's row, and by entity
    for pronoun, candidate, probability in zip(
        ranking.anaphors, ranking.candidates, ranking.probabilities, strict=True
    ):
        shares[mentions["head"][pronoun]][NOBODY if candidate == NOBODY else entities[candidate]] += (
            probability
        )
    numbers: dict[int, int] = {}
    pronouns = {
        row: [
            (NOBODY if entity == NOBODY else numbers.setdefault(entity, len(numbers)), round(100 * share))
            for entity, share in own.most_common()
            if round(100 * share) >= LEAST_PERCENT
        ]
        for row, own in shares.items()
    }
    spans = np.column_stack([offsets[mentions["first"], 0], offsets[mentions["last"], 1]])
    return {
        "entities": [spans[entities == entity].tolist() for entity in numbers],
        "pronouns": [
            (int(offsets[row, 0]), options)
            for row, options in pronouns.items()
            if options[0][0] != NOBODY or (row >= OPENING and analysis.words["gender"][row] > FEMININE)
        ],
    }


@click.command(help=__doc__)
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default=LABELS)
@click.option("--passages", default=PASSAGES, show_default=True)
def main(output: Path, passages: int) -> None:
    engine = load_engine("large", mentions="all")
    found = {source: dense_passages(source) for source in SOURCES}
    with xopen(output, "w") as lines:
        for source in islice(cycle(TURNS), passages):
            document, start, text = next(found[source])
            place = {"source": source, "document": document, "start": start, "end": start + len(text)}
            print(json.dumps(place | labels_of(engine, text), separators=(",", ":")), file=lines, flush=True)


if __name__ == "__main__":
    main()
