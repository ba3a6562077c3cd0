"""How well `resolve --speakers` links "I", "we" and "you", and what it does to the third person.

    python -m recipes.measures.participants [dev|train]

On the training splits, the last table gives `CONFIDENCE` in fastcoref/resolver/participants.py.
"""

import sys
from collections import defaultdict

import numpy as np

from fastcoref.analysis.kinds import PARTICIPANT
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally, score
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.engine import load_engine
from fastcoref.resolver.participants import CONFIDENCE
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA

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


def by_rule(corpus: GoldCorpus, resolution: Resolution) -> dict[str, Tally]:
    """Each rule's links, known by their confidence."""
    mentions = resolution.mentions
    links = mentions[(mentions["kind"] == PARTICIPANT) & (mentions["antecedent"] >= 0)]
    antecedents = mentions[links["antecedent"]]
    right = (
        corpus.chains.mention(links["head"], corpus.gold.head_of(antecedents["first"], antecedents["last"]))
        >= 0
    )
    made = {rule: links["confidence"] == np.float32(confidence) for rule, confidence in CONFIDENCE.items()}
    return {rule: Tally(int(right[own].sum()), int(own.sum())) for rule, own in made.items()}


def main(split: str = "dev") -> None:
    gum = DATA / f"gum-{split}.conllu.zst"
    corpora = {
        "GUM": read_corpus(gum),
        "GUM, spaCy's trees, no `# speaker`": read_corpus(gum, parsed=DATA / f"gum-{split}.spacy.conllu.zst"),
        "LitBank": read_corpus(DATA / f"litbank-{split}.spacy.conllu.zst", partial=True),
    }
    engines = load_engine(), load_engine(speakers=True)
    rules: dict[str, Tally] = defaultdict(Tally)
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
        for rule, tally in by_rule(corpus, linked).items():
            rules[rule] += tally
    print("\n| rule | links | right | confidence |\n|---|---:|---:|---:|")
    for rule, tally in rules.items():
        print(f"| {rule} | {tally.said:,} | {tally.p:.1f} | {CONFIDENCE[rule]} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
