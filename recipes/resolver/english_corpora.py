"""What the English models train on, with the weight of a pronoun in each corpus."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from fastcoref.corpus.keys import keys_of
from fastcoref.languages.en.language import ENGLISH
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.large.shards import read_shard, shard_paths
from recipes.large.taught import taught
from recipes.paths import DATA
from recipes.resolver.model_labels import PROMPTED, TAUGHT, model_labelled
from recipes.resolver.short_texts import excerpts, expletives, written
from recipes.resolver.trees import reparsed, reparsed_by_folds, without_speakers

Weighted = dict[str, tuple[GoldCorpus, float]]


def fiction(name: str) -> GoldCorpus:
    """These label "it" and "they" only for people and places, which would teach that they mean those."""
    corpus = read_corpus(DATA / f"{name}.spacy.conllu.zst", partial=True)
    people = keys_of(form for form, pronoun in ENGLISH.pronouns.items() if pronoun.group in ("he", "she"))
    return replace(corpus, judged=corpus.judged & np.isin(corpus.batch.key, people))


def gold_corpora() -> Weighted:
    """Each with spaCy's trees and with the built-in parser's, and GUM with its own too."""
    gum = DATA / "gum-train.conllu.zst"
    corpora = {
        "GUM": (read_corpus(gum), 0.8),
        "GUM, spaCy": (read_corpus(gum, parsed=DATA / "gum-train.spacy.conllu.zst"), 0.4),
        "GUM, built-in": (without_speakers(reparsed_by_folds()), 0.7),
    }
    others = {
        "LitBank": (fiction("litbank-train"), 0.3),
        "tales": (fiction("tales-train"), 0.5),
        "dialogue": (read_corpus(DATA / "dialogue-train.spacy.conllu.zst"), 0.6),
        "GAP": (read_corpus(DATA / "gap-development.tsv"), 0.9),
    }
    for name, (corpus, weight) in others.items():
        corpora[f"{name}, spaCy"] = (corpus, weight)
        corpora[f"{name}, built-in"] = (without_speakers(reparsed(corpus)), weight)
    return corpora


def short_corpora(gold: Weighted) -> Weighted:
    return {
        "excerpts": (excerpts(gold["GUM, built-in"][0]), 0.4),
        "expletives": (expletives(), 0.3),
        "written": (written(), 0.5),
    }


def passages(labels: Path, weight: float) -> Weighted:
    """Model-labelled passages, with spaCy's trees and the built-in parser's by turns."""
    corpora = {}
    for corpus in model_labelled(labels):
        name, is_even = f"{labels.name}, {corpus.name}", np.arange(len(corpus.document_ids)) % 2 == 0
        corpora[f"{name}, spaCy"] = (corpus.select(is_even), weight)
        corpora[f"{name}, built-in"] = (reparsed(corpus.select(~is_even)), weight)
    return corpora


def first_pass_corpora() -> Weighted:
    gold = gold_corpora()
    return gold | short_corpora(gold) | passages(PROMPTED, 0.3)


def teacher_corpora() -> Weighted:
    """For the network alone: the linear ranker gains nothing from them."""
    soft = {f"large model, {path.stem}": (taught(read_shard(path)), 0.6) for path in shard_paths()}
    return passages(TAUGHT, 0.4) | soft
