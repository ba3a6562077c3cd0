"""How many replacements name the right entity at each threshold, and how many pronouns they cover.

    python -m recipes.measures.rewriting

The default threshold, `threshold` in the language's rewriting.py, is the one printed last.
"""

from typing import cast

import numpy as np

from fastcoref.corpus.conllu.layout import Layout, lay_out
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally
from fastcoref.languages.language import REFLEXIVE, Language
from fastcoref.resolver.engine import load_engine
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.writers.rewriting.rewriter import Rewriter
from fastcoref.writers.rewriting.rules import rewriting_rules
from recipes.paths import DATA

TARGET = 90
STEPS = [step / 20 for step in range(4, 20)]


def tally(
    corpus: GoldCorpus, resolution: Resolution, layout: Layout, language: Language, threshold: float
) -> Tally:
    """A replacement is right if its name comes from a mention of the pronoun's gold entity.

    It is due if the pronoun is not reflexive and its entity has a noun phrase to take a name from.
    """
    rewriter = Rewriter(language, threshold)
    rewriter.edits(resolution, layout)
    rows = np.array(list(rewriter.replaced), int)
    first, last = np.array([rewriter.chains[row].rows for row in rows.tolist()], int).reshape(-1, 2).T
    verdicts = corpus.coreferent(rows, first, last)
    for at in range(len(rows)):  # "Marta's son" is wrong if "her" was not Marta
        inside = (first[at] <= rows[:at]) & (rows[:at] <= last[at])
        if verdicts[at] == 1 and (verdicts[:at][inside] == 0).any():
            verdicts[at] = 0

    forms = keys_of(form for form, pronoun in language.pronouns.items() if pronoun.case != REFLEXIVE)
    pronouns = np.flatnonzero(np.isin(corpus.batch.key, forms) & (corpus.pos == pos.PRON) & corpus.judged)
    nouns = corpus.chains.where(corpus.pos != pos.PRON)
    due = (nouns.before(pronouns) >= 0) | (nouns.after(pronouns) >= 0)
    return Tally(int((verdicts == 1).sum()), int((verdicts >= 0).sum()), int(due.sum()))


def table(lang: str, corpora: dict[str, GoldCorpus]) -> None:
    engine = load_engine(lang=lang)
    inputs = [(c, engine.resolve(c.batch), lay_out(cast(ConlluBatch, c.batch))) for c in corpora.values()]
    print("| threshold |", *(f"{name}: right | covered |" for name in corpora))
    print("|---|" + "---:|" * 2 * len(corpora))
    chosen = None
    for threshold in STEPS:
        tallies = [tally(*given, engine.language, threshold) for given in inputs]
        print(f"| {threshold:.2f} |", *(f"{t.p:.1f} | {100 * t.said / t.due:.1f} |" for t in tallies))
        if chosen is None and all(t.p >= TARGET for t in tallies):
            chosen = threshold
    print("\nPronouns that could be replaced:", ", ".join(f"{t.due:,}" for t in tallies))
    in_use = rewriting_rules(engine.language).threshold
    print(f"Lowest threshold with {TARGET}% right everywhere: {chosen} (in use: {in_use})\n")


def main() -> None:
    gum = DATA / "gum-dev.conllu.zst"
    english = {
        "GUM": read_corpus(gum),
        "GUM, spaCy's trees": read_corpus(gum, parsed=DATA / "gum-dev.spacy.conllu.zst"),
        "LitBank": read_corpus(DATA / "litbank-dev.spacy.conllu.zst", partial=True),
    }
    table("en", english)
    table("fa", {"Mehr": read_corpus(DATA / "mehr-dev.conllu.zst")})


if __name__ == "__main__":
    main()
