"""How many replacements name the right entity at each threshold, and how many pronouns they cover.

    python -m recipes.measures.rewriting

Each dev file is resolved from its raw text. The thresholds in use are in each language's rewriting.py.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from fastcoref.api.texts import as_page
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally
from fastcoref.languages.language import REFLEXIVE, Language
from fastcoref.languages.rewriting_rules import rewriting_rules
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import page_part
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.writers.excerpts import laid_out
from fastcoref.writers.rewriting.naming import Namer
from fastcoref.writers.rewriting.rewriter import Rewriter
from recipes.paths import DATA

TARGET = 93  # percent right, on a language's first corpus
STEPS = [step / 100 for step in range(50, 96)]


class Resolved(NamedTuple):
    resolution: Resolution
    layout: Layout
    gold_rows: np.ndarray  # for each of its rows


def from_raw_text(corpus: GoldCorpus, engine: Engine) -> Iterator[Resolved]:
    gold, parser = lay_out(cast(ConlluBatch, corpus.batch)), choose_parser(None, engine.language.code)
    parts = (page_part(as_page(gold.text[start:end]), "") for start, end in pairwise(gold.bounds))
    for resolution in engine.resolve_all(parser.blocks(parser.tokenise(parts), blanks=True), parser.batch):
        (_, layout), batch = laid_out(resolution), resolution.batch
        shifts = np.subtract(gold.bounds[batch.place.document :][: len(layout.bounds)], layout.bounds)[:-1]
        starts = layout.start + shifts.repeat(np.diff(batch.sentence_starts[batch.document_starts]))
        yield Resolved(resolution, layout, gold.start.searchsorted(starts, side="right") - 1)


def verdicts(corpus: GoldCorpus, gold_rows: np.ndarray, namer: Namer, mentions: np.ndarray) -> np.ndarray:
    """1 if a mention's name comes from one of its gold entity, 0 if not, and -1 if nobody knows."""
    sources = [namer.naming(mention)[0] for mention in mentions.tolist()]
    heads, labels = namer.resolution.mentions["head"][mentions], namer.resolution.labels[sources]
    found = corpus.coreferent(gold_rows[heads], gold_rows[labels["first"]], gold_rows[labels["last"]])
    for at in np.flatnonzero(found == 1):  # "Marta's son" is wrong if "her" was not Marta
        inside = (labels["first"][at] <= heads[:at]) & (heads[:at] <= labels["last"][at])
        found[at] = not (found[:at][inside] == 0).any()
    return found


def tally(corpus: GoldCorpus, batches: list[Resolved], language: Language, threshold: float) -> Tally:
    """A replacement is due if the pronoun is not reflexive and its entity has a noun phrase."""
    rewriter, edits, right, said = Rewriter(language, threshold), None, 0, 0
    for resolution, layout, gold_rows in batches:
        edits = rewriter.edits(resolution, layout, edits)
        found = verdicts(corpus, gold_rows, edits.namer, np.unique(edits.records["mention"]))
        right, said = right + int((found == 1).sum()), said + int((found >= 0).sum())
    forms = keys_of(form for form, pronoun in language.pronouns.items() if pronoun.case != REFLEXIVE)
    pronouns = np.flatnonzero(np.isin(corpus.batch.key, forms) & (corpus.pos == pos.PRON) & corpus.judged)
    nouns = corpus.chains.where(corpus.pos != pos.PRON)
    due = (nouns.before(pronouns) >= 0) | (nouns.after(pronouns) >= 0)
    return Tally(right, said, int(due.sum()))


def table(lang: str, corpora: dict[str, GoldCorpus]) -> None:
    engine = load_engine(lang=lang)
    inputs = [(corpus, list(from_raw_text(corpus, engine))) for corpus in corpora.values()]
    print("| threshold |", *(f"{name}: right | covered |" for name in corpora))
    print("|---|" + "---:|" * 2 * len(corpora))
    chosen = None
    for threshold in STEPS:
        tallies = [tally(*given, engine.language, threshold) for given in inputs]
        print(f"| {threshold:.2f} |", *(f"{t.p:.1f} | {100 * t.said / t.due:.1f} |" for t in tallies))
        if chosen is None and tallies[0].p >= TARGET:
            chosen = threshold
    print("\nPronouns that could be replaced:", ", ".join(f"{t.due:,}" for t in tallies))
    in_use = rewriting_rules(engine.language).threshold
    print(f"Lowest threshold with {TARGET}% right: {chosen} (in use: {in_use})\n")


def main() -> None:
    english = {
        "GUM": read_corpus(DATA / "gum-dev.conllu.zst"),
        "LitBank": read_corpus(DATA / "litbank-dev.spacy.conllu.zst", partial=True),
    }
    table("en", english)
    table("fa", {"Mehr": read_corpus(DATA / "mehr-dev.conllu.zst")})


if __name__ == "__main__":
    main()
