"""How close spaCy's parse of GUM comes to the gold UD trees once the reader has converted it.

python -m recipes.measures.conversion [dev|train]
"""

import sys
from pathlib import Path

import numpy as np
from xopen import xopen

from fastcoref.corpus.conllu.reader import ConlluBatch, parse, parse_whole
from fastcoref.corpus.tags import pos, rel
from recipes.paths import DATA

RELATIONS = ("nsubj", "obj", "obl", "nmod", "nmod:poss", "cop", "case", "conj", "cc", "xcomp", "flat", "expl")


def read_pair(folder: Path, split: str) -> tuple[ConlluBatch, ConlluBatch]:
    """The gold trees, and spaCy's for the same words."""
    with (
        xopen(folder / f"gum-{split}.conllu.zst", "rb") as gold,
        xopen(folder / f"gum-{split}.spacy.conllu.zst", "rb") as parsed,
    ):
        return parse_whole(gold.read()), parse_whole(parsed.read())


def agreement(gold: ConlluBatch, parsed: ConlluBatch) -> tuple[float, float]:
    """The percentages of words, punctuation aside, with the gold head, and with the gold relation as well."""
    judged, has_head = gold.pos != pos.PUNCT, gold.head == parsed.head
    return 100 * has_head[judged].mean(), 100 * (has_head & (gold.rel == parsed.rel))[judged].mean()


def main(split: str = "dev") -> None:
    gold, parsed = read_pair(DATA, split)
    before, _ = agreement(gold, parse(parsed.block, convert=False))
    heads, both = agreement(gold, parsed)
    print("| words with | as parsed | converted |\n|---|---|---|")
    print(f"| the gold head | {before:.1f} | {heads:.1f} |\n| the gold head and relation | | {both:.1f} |\n")
    print("| relation | gold words | precision | recall |\n|---|---|---|---|")
    for name in RELATIONS:
        due, said = (batch.rel == getattr(rel, name.upper().replace(":", "_")) for batch in (gold, parsed))
        right = 100 * np.count_nonzero(due & said & (gold.head == parsed.head))
        print(f"| `{name}` | {due.sum():,} | {right / said.sum():.1f} | {right / due.sum():.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
