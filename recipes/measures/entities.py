"""Prints the figures of docs/entities.md, and the largest entities of five novels to be read.

python -m recipes.measures.entities
"""

from heapq import nlargest

import fastcoref
from fastcoref.evaluation.entities import score_entities
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.loading import load_engine
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.passages import documents_of
from recipes.measures.model_card import dev_corpora, print_table
from recipes.paths import DATA

MEASURES = ("conll", "name", "nominal", "who")
NOVELS, ENTITIES = 5, 20


def _row(name: str, engine: Engine, corpus: GoldCorpus) -> list[str]:
    scores = score_entities(corpus, engine.resolve(corpus.batch), engine.language)
    return [name, *(f"{scores[measure].f1:.1f}" if scores[measure].due else "" for measure in MEASURES)]


def main() -> None:
    english, persian = (load_engine(lang=lang, mentions="all") for lang in ("en", "fa"))
    rows = [_row(name, english, corpus) for name, corpus in dev_corpora().items() if corpus.cases is None]
    rows.append(_row("Mehr", persian, read_corpus(DATA / "mehr-dev.conllu.zst")))
    print_table(["F1", "CoNLL", *MEASURES[1:]], rows)
    resolver = fastcoref.Resolver(mentions="all")
    for number, text in enumerate(documents_of("novels")[:NOVELS], 1):
        document = resolver.resolve(text)
        print(f"Novel {number}")
        for cluster, entity in nlargest(
            ENTITIES, zip(document.clusters, document.entities, strict=True), key=lambda each: len(each[0])
        ):
            aliases = "; ".join(entity.aliases)
            print(f"  {len(cluster):6,} {entity.name} ({entity.type}, {entity.gender}): {aliases}")


if __name__ == "__main__":
    main()
