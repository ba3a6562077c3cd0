"""How well `resolve --speakers` links "I", "we" and "you", and what it does to the third person.

    python -m recipes.measures.participants [dev|train]

The last table shows how well the links' confidences are calibrated.
"""

import sys
from itertools import pairwise

import numpy as np

from fastcoref.analysis.kinds import PARTICIPANT
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally, score
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA

BANDS = (0, 0.5, 0.65, 0.8, 0.9, 1)
WE = ENGLISH.first_person_plural
PERSONS = {"I": ENGLISH.first_person - WE, "we": WE, "you": ENGLISH.second_person}


def tallies(corpus: GoldCorpus, resolution: Resolution) -> dict[str, Tally]:
    """The scorer's link measure: is the closest earlier mention of the pronoun's entity a right one?"""
    first, last, entity = (resolution.mentions[field] for field in ("first", "last", "entity"))
    entity = entity * len(corpus.document_ids) + corpus.document_of(first)
    system = Chains(first, last, corpus.gold.head_of(first, last), entity, len(corpus.batch))
    found = {}
    for person, forms in PERSONS.items():
        rows = np.flatnonzero(np.isin(corpus.batch.key, keys_of(forms)) & (corpus.pos == pos.PRON))
        said, due = system.before(rows), corpus.chains.before(rows)
        right = corpus.chains.mention(rows, said) >= 0
        found[person] = Tally(int(right.sum()), int((said >= 0).sum()), int((due >= 0).sum()))
    return found


def judged_links(corpus: GoldCorpus, resolution: Resolution) -> np.ndarray:
    """For each link, its confidence and whether it is right."""
    mentions = resolution.mentions
    links = mentions[(mentions["kind"] == PARTICIPANT) & (mentions["antecedent"] >= 0)]
    antecedents = mentions[links["antecedent"]]
    right = (
        corpus.chains.mention(links["head"], corpus.gold.head_of(antecedents["first"], antecedents["last"]))
        >= 0
    )
    return np.column_stack([links["confidence"], right])


def main(split: str = "dev") -> None:
    gum = DATA / f"gum-{split}.conllu.zst"
    corpora = {
        "GUM": read_corpus(gum),
        "GUM, spaCy's trees, no `# speaker`": read_corpus(gum, parsed=DATA / f"gum-{split}.spacy.conllu.zst"),
        "LitBank": read_corpus(DATA / f"litbank-{split}.spacy.conllu.zst", partial=True),
    }
    engines = load_engine(), load_engine(speakers=True)
    judged = []
    print(
        "| corpus | I: P / R | we: P / R | you: P / R | third-person link F1 | noun F1 |\n|---|" + "---:|" * 5
    )
    for name, corpus in corpora.items():
        plain, linked = (engine.resolve(corpus.batch) for engine in engines)
        before, after = (score(corpus, resolution, ENGLISH) for resolution in (plain, linked))
        print(
            f"| {name} |",
            *(f"{t.p:.1f} / {t.r:.1f} |" for t in tallies(corpus, linked).values()),
            *(f"{before[measure].f1:.1f} → {after[measure].f1:.1f} |" for measure in ("link", "noun")),
        )
        judged.append(judged_links(corpus, linked))
    confidence, right = np.concatenate(judged).T
    print("\n| confidence | links | mean | right |\n|---|---:|---:|---:|")
    for low, high in pairwise(BANDS):
        if (own := (low < confidence) & (confidence <= high)).any():
            means = (f"{column[own].mean():.2f} |" for column in (confidence, right))
            print(f"| {low} to {high} | {own.sum():,} |", *means)


if __name__ == "__main__":
    main(*sys.argv[1:])
