"""Made-up system output, so that scoring can be tested with no resolver."""

from types import SimpleNamespace

import numpy as np

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.resolver.entities.written import RESOLVED


def as_resolution(data, confidence=0.5):
    """The entities of a CoNLL-U file, as if each of their mentions were a linked pronoun."""
    batch = parse_whole(data)
    gold = read_gold(batch)
    mentions = np.zeros(len(gold.first), RESOLVED)
    mentions["first"], mentions["last"], mentions["entity"] = gold.first, gold.last, gold.entity
    mentions["head"] = gold.head_of(gold.first, gold.last)
    mentions["kind"], mentions["confidence"] = PRONOUN, confidence
    return SimpleNamespace(batch=batch, mentions=mentions[np.lexsort((-gold.last, gold.first))])


def with_random_entities(data, corpus, seed):
    """The file with its entities replaced: gold mentions and single words, many in the wrong entity."""
    chance = np.random.default_rng(seed)
    gold, batch = corpus.gold, parse_whole(data)
    spans = {(row, row): -1 for row in np.flatnonzero(chance.random(len(batch)) < 0.1).tolist()}
    for first, last, entity in zip(
        gold.first.tolist(), gold.last.tolist(), gold.entity.tolist(), strict=True
    ):
        if chance.random() < 0.9:
            spans[first, last] = entity if chance.random() < 0.8 else -1
    marks = [[] for _ in range(len(batch))]
    end = []
    for (first, last), entity in sorted(spans.items(), key=lambda item: (item[0][0], -item[0][1])):
        end = [row for row in end if row >= first]
        if end and last > end[-1]:
            continue  # it would cross another
        end.append(last)
        name = f"e{entity}" if entity >= 0 else f"r{chance.integers(4)}"
        marks[first].append(f"({name}" if first < last else f"({name})")
        if first < last:
            marks[last].insert(0, f"{name})")
    words, lines = iter(marks), []
    for line in data.decode().split("\n"):
        fields = line.split("\t")
        if len(fields) == 10:
            mark = next(words) if fields[0].isdigit() else []
            mark.sort(key=lambda bracket: not bracket.startswith("("))
            misc = [item for item in fields[9].split("|") if not item.startswith("Entity=") and item != "_"]
            fields[9] = "|".join(misc + ["Entity=" + "".join(mark)] * bool(mark)) or "_"
        lines.append("\t".join(fields))
    return "\n".join(lines).encode()
