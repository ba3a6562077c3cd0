"""Scores `rewrite_last` against people's rewrites of follow-up questions, at each threshold.

A turn counts if the person replaced a third-person pronoun in it. Our rewrite is right if it adds at least
half of the person's new words and at most one other, and wrong if most of what it adds is not the person's.
The fitted threshold is the lowest at which at most MOST_WRONG of the train file's turns are wrong.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from fastcoref import Resolver
from fastcoref.io.sources import find_sources
from recipes.paths import DATA

TRAIN, DEV = "canard-train", "cast-dev"
THRESHOLDS = (0.5, 0.6, 0.7, 0.8)  # a replacement must at least be likelier right than wrong
MOST_WRONG = 0.15

_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)
_STOP_WORDS = """the a an of in on to for and or is was are were be by with as at from that what which who
    when where how why did does do it its this s"""


def _terms(text: str) -> set[str]:
    words = set(re.findall(r"\w+", text.lower())).difference(_STOP_WORDS.split())
    return {re.sub(r"(?<=\w\w\w)(ing|ed|es|s)$", "", word) for word in words}


def _cases(name: str) -> Iterator[tuple[list[dict[str, Any]], set[str]]]:
    """The turns, and the words that the person added to the last."""
    (source,) = find_sources(DATA / "follow-ups" / f"{name}.jsonl.zst")
    with source.open() as stream:
        for case in map(json.loads, stream.read().splitlines()):
            last, rewrite = case["turns"][-1]["text"], case["rewrite"]
            due = _terms(rewrite) - _terms(last)
            if due and len(_PRONOUN.findall(rewrite)) < len(_PRONOUN.findall(last)):
                yield case["turns"], due


def score(name: str, threshold: float) -> tuple[float, float]:
    """The shares that are right and wrong."""
    resolver, cases = Resolver(replace_threshold=threshold), list(_cases(name))
    right = wrong = 0
    for turns, due in cases:
        added = _terms(resolver.rewrite_last(turns)) - _terms(turns[-1]["text"])
        right += 2 * len(added & due) >= len(due) and len(added - due) <= 1
        wrong += 2 * len(added & due) < len(added)
    return right / len(cases), wrong / len(cases)


def main() -> None:
    safe = []
    for threshold in THRESHOLDS:
        scores = {name: score(name, threshold) for name in (TRAIN, DEV)}
        shown = (f"{name} {right:.1%} right, {wrong:.1%} wrong" for name, (right, wrong) in scores.items())
        print(threshold, *shown, sep="\t", flush=True)
        if scores[TRAIN][1] <= MOST_WRONG:
            safe.append(threshold)
    print("fitted:", min(safe, default=None))


if __name__ == "__main__":
    main()
