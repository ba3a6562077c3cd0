"""Rebuilds the bundled rankers of names and descriptions, on the links of the bundled pronoun models.

python -m recipes.resolver.nominals
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fastcoref.languages import LANGUAGES
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.linkers.descriptions.ranker import Ranker, bundled_ranker_path
from fastcoref.resolver.models import load_model
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.nominals import fit_ranker, link_pronouns
from recipes.paths import DATA
from recipes.resolver.noun_table import noun_table
from recipes.resolver.persian import without_tagger
from recipes.resolver.short_texts import descriptions
from recipes.resolver.trees import reparsed, reparsed_by_folds, without_speakers

# Several candidates can be right and share their chance, so a link need only come near a new entity's.
MARGIN = -0.8

Weighted = Iterator[tuple[GoldCorpus, float]]


def english_corpora() -> Weighted:
    gum = DATA / "gum-train.conllu.zst"
    yield read_corpus(gum), 1.0
    yield read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"), 0.4
    yield without_speakers(reparsed_by_folds()), 0.7
    yield read_corpus(DATA / "dialogue-train.spacy.conllu.zst"), 0.4
    yield descriptions(), 0.7
    for name in ("litbank", "tales"):
        corpus = read_corpus(DATA / f"{name}-train.spacy.conllu.zst", partial=True)
        is_even = np.arange(len(corpus.document_ids)) % 2 == 0
        yield corpus.select(is_even), 0.7
        yield reparsed(corpus.select(~is_even)), 0.7


def persian_corpora() -> Weighted:
    mehr = read_corpus(DATA / "mehr-train.conllu.zst")
    yield mehr, 1.0
    yield without_tagger(mehr), 0.5
    yield reparsed_by_folds("fa"), 0.5


def main() -> None:
    for lang, corpora in (("en", english_corpora()), ("fa", persian_corpora())):
        language, model, lexicon = LANGUAGES[lang], load_model("default", lang), open_lexicon(lang=lang)
        linked = [link_pronouns(corpus, model, lexicon, weight) for corpus, weight in corpora]
        ranker = fit_ranker(linked, Ranker.untrained(noun_table(language)))
        replace(ranker, margins=np.full_like(ranker.margins, MARGIN)).save(
            bundled_ranker_path(language), language
        )


if __name__ == "__main__":
    main()
