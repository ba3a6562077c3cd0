"""How often the pronoun of a match means its noun, by pattern and by shape, in GUM train and LitBank train.

python -m recipes.lexicon.precision

The trees are the built-in parser's. LitBank labels only people, so only its "he" and "she" are judged.
Neither corpus links a predicate noun as a rule, so that pattern cannot be judged.
"""

import numpy as np

from fastcoref.corpus.tags import rel
from fastcoref.counting.parsed.patterns import shaped_matches
from fastcoref.counting.parsed.shapes import SHAPES
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, PLURAL
from fastcoref.lexicon.schema import PATTERNS, PREDICATE
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.trees import reparsed, reparsed_by_folds

NAME_REACH = 3
NAME_PARTS = (rel.FLAT, rel.COMPOUND, rel.NMOD_DESC)


def is_right(corpus: GoldCorpus, matches: np.ndarray) -> np.ndarray:
    """The gold mention of a name may have another of its words for a head."""
    batch, right = corpus.batch, np.zeros(len(matches), bool)
    for offset in range(-NAME_REACH, NAME_REACH + 1):
        rows = (matches["noun"] + offset).clip(0, len(batch) - 1)
        in_name = (batch.head[rows] == matches["noun"]) & np.isin(batch.rel[rows], NAME_PARTS)
        right |= (in_name | (offset == 0)) & (corpus.coreferent(matches["cue"], rows, rows) == 1)
    return right


def judged(corpus: GoldCorpus, last_gender: int) -> np.ndarray:
    """For each match, a column of its pattern, its shape and whether it is right."""
    matches, shapes = shaped_matches(corpus.batch, ENGLISH)
    right = is_right(corpus, matches)
    chosen = (matches["pattern"] < PREDICATE) & (matches["gender"] <= last_gender)
    return np.stack([matches["pattern"], shapes, right])[:, chosen]


def main() -> None:
    litbank = reparsed(read_corpus(DATA / "litbank-train.spacy.conllu.zst"))
    pattern, shape, right = np.hstack([judged(reparsed_by_folds(), PLURAL), judged(litbank, FEMININE)])
    groups = {name: shape == index for index, name in enumerate(SHAPES)}
    for index, name in enumerate(PATTERNS[:PREDICATE]):
        groups[f"{name}, all"] = pattern == index
        groups[f"{name}, counted"] = (pattern == index) & (shape == 0)
    for name, chosen in groups.items():
        print(f"| {name} | {right[chosen].sum()} of {chosen.sum()} | {right[chosen].mean():.0%} |")


if __name__ == "__main__":
    main()
