"""Rebuild the bundled `bergsma` model, against the bundled lexicon."""

from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.models import bundled_path
from fastcoref.training.corpora import read_corpus
from fastcoref.training.train import train
from recipes.paths import DATA


def main() -> None:
    gold = DATA / "gum-train.conllu.zst"
    # Only the automatic parse has `NER=`, and users bring either kind.
    corpora = [read_corpus(gold), read_corpus(gold, parsed=DATA / "gum-train.spacy.conllu.zst")]
    train(corpora, "svm", "bergsma", ENGLISH, open_lexicon()).save(bundled_path("bergsma", "en"))


if __name__ == "__main__":
    main()
