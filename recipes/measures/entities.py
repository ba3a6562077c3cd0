"""Prints the figures of docs/entities.md: `python -m recipes.measures.entities`."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

import fastcoref
from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.evaluation.entities import score_entities
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.loading import load_engine
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.labels import documents_of
from recipes.measures.model_card import dev_corpora, print_table
from recipes.paths import DATA

MEASURES = ("conll", "name", "nominal", "who")
NOVELS, CHARACTERS = 5, 8
_NO_NAMES = {*ENGLISH.pronouns, *ENGLISH.first_person, *ENGLISH.second_person}


class SameHead(Engine):
    """The same pronouns' links, and each noun or name joined to the last with its head."""

    def link(self, analysis: Analysis) -> np.ndarray:
        links, mentions = self.model.linker.link(analysis, self.lexicon, None), analysis.mentions
        nouns = np.isin(mentions["kind"], (NOUN, NAME))
        links["antecedent"][nouns], links["confidence"][nouns] = mentions["same_last"][nouns], 1
        return links


def _row(name: str, engine: Engine, corpus: GoldCorpus) -> list[str]:
    scores = score_entities(corpus, engine.resolve(corpus.batch), engine.language)
    return [name, *(f"{scores[measure].f1:.1f}" if scores[measure].due else "" for measure in MEASURES)]


def main_characters(document: fastcoref.Document) -> Iterator[tuple[str, float, str | None]]:
    """The most used names of people, with the share of their uses in one entity, and its gender."""
    uses = Counter(
        (" ".join(mention.split()), number)
        for number, (entity, mentions) in enumerate(
            zip(document.entities, document.cluster_strings(), strict=True)
        )
        for mention in mentions
        if mention in (entity.name, *entity.aliases)
        and mention.istitle()
        and mention.lower() not in _NO_NAMES
    )
    totals: Counter[str] = Counter()
    largest: dict[str, int] = {}
    for (name, number), count in uses.most_common():
        totals[name] += count
        largest.setdefault(name, number)
    people = (name for name, _ in totals.most_common() if document.entities[largest[name]].type == "person")
    for name in islice(people, CHARACTERS):
        yield name, uses[name, largest[name]] / totals[name], document.entities[largest[name]].gender


def main() -> None:
    english, persian = (load_engine(lang=lang, mentions="all") for lang in ("en", "fa"))
    rows = [_row(name, english, corpus) for name, corpus in dev_corpora().items() if corpus.cases is None]
    mehr, baseline = (
        read_corpus(DATA / "mehr-dev.conllu.zst"),
        SameHead(persian.model, persian.lexicon, mentions="all"),
    )
    rows += [_row("Mehr", persian, mehr), _row("Mehr, joining nouns with the same head", baseline, mehr)]
    print_table(["F1", "CoNLL", *MEASURES[1:]], rows)
    resolver = fastcoref.Resolver(mentions="all")
    for title, text in islice(documents_of("novels"), NOVELS):
        found = main_characters(resolver.resolve(text))
        print(title, "; ".join(f"{name} {share:.0%} {gender}" for name, share, gender in found))


if __name__ == "__main__":
    main()
