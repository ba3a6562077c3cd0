"""Rebuild the bundled Persian lexicon and models, and print their scores.

    python -m recipes.resolver.persian

The first run downloads the embeddings that `persian_words` starts from.
"""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.evaluation import metrics
from fastcoref.evaluation.folds import folds
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.learn.network import Settings
from fastcoref.lexicon import lexicon as lexicons
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.knowledge.vectors import WordVectors
from fastcoref.resolver.linkers.pronouns.model import LINEAR, NETWORK, EntityModel
from fastcoref.resolver.models import ENTITY_FEATURES, Model, bundled_path
from fastcoref.runs.counting import count
from fastcoref.training.corpora import read_corpus
from fastcoref.training.entity import WEIGHT, TrainingSet, add_network, calibrate, fit_linear
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.persian_words import Words, distil_vectors, study_words, word_genders
from recipes.resolver.trees import reparsed, reparsed_by_folds

TEXTS = [DATA / "mehr-train.conllu.zst", DATA / "persian-ud"]

# The corpus is small: heavy dropout and decay did best in cross-validation on its training documents.
SETTINGS = Settings(epochs=10, groups_per_step=48, feature_dropout=0.5, decay=0.5)
BLEND, THRESHOLD = 0.5, 0.3
FOLDS = 4

_MEASURES = ("link", "noun", "span", "link:personal", "link:reflexive", "link:demonstrative")


def without_tagger(corpus: GoldCorpus) -> GoldCorpus:
    """As if MISC had no `NER=` and no `Ezafe=`."""
    batch = corpus.batch
    flags = batch.flags & ~np.uint16(flag.NAME_START | flag.EZAFE)
    return replace(corpus, batch=replace(batch, ner=np.zeros_like(batch.ner), flags=flags))


def with_clitics(corpus: GoldCorpus) -> GoldCorpus:
    """Mehr splits off no clitic, so genitive and object pronouns become the matching clitics."""
    batch, rows = corpus.batch, np.arange(len(corpus.batch))
    follows_noun = np.isin(np.roll(batch.pos, 1), [pos.NOUN, pos.PROPN, pos.ADJ])
    fits = (batch.pos == pos.PRON) & (((batch.rel == rel.NMOD) & follows_noun) | (batch.rel == rel.OBJ))
    noun = corpus.chains.where(batch.pos != pos.PRON).before(rows)
    reflexive = fits & (batch.key == np.uint64(key_of("خود"))) & (noun >= 0) & (batch.rel == rel.NMOD)
    plural = batch.flags[noun] & flag.PLURAL != 0
    key = batch.key.copy()
    key[(fits & np.isin(batch.key, keys_of(["او", "وی", "آن"]))) | (reflexive & ~plural)] = key_of("ش")
    key[(fits & np.isin(batch.key, keys_of(["آنها", "آنان"]))) | (reflexive & plural)] = key_of("شان")
    return replace(corpus, batch=replace(batch, key=key))


def train_models(
    parses: Sequence[GoldCorpus], lexicon: lexicons.Lexicon, vectors: WordVectors
) -> dict[str, Model]:
    """`parses` are the same documents with Mehr's own trees and with the built-in parser's."""
    given, built_in = parses
    corpora = [given, built_in, without_tagger(given), with_clitics(built_in)]
    training = TrainingSet(corpora, PERSIAN, lexicon, [WEIGHT / len(corpora)] * len(corpora))
    linear = fit_linear(training)
    default = replace(add_network(linear, training.label(linear), vectors, SETTINGS, members=2), blend=BLEND)
    return {
        name: Model("fa", ENTITY_FEATURES, learner, lexicon.description, linker, THRESHOLD)
        for name, learner, linker in (("default", NETWORK, default), ("linear", LINEAR, linear))
    }


def build_lexicon(words: Words) -> lexicons.Lexicon:
    table = Counter(PERSIAN)
    table.add_counts("word-gender", words.forms, word_genders(words))
    with tempfile.TemporaryDirectory() as folder:
        counted = Path(folder, "counted.lex")
        count(TEXTS, counted, lang="fa")
        counts = lexicons.find_file(counted)
        del counts.sections["kinds"]  # released models were trained without it
        write_lexicon(lexicons.bundled_path("fa"), [counts, table])
    return lexicons.open_lexicon(lang="fa")


def print_scores(
    name: str, tests: list[tuple[dict[str, Model], GoldCorpus]], lexicon: lexicons.Lexicon
) -> None:
    for model, misc in (("default", "kept"), ("default", "removed"), ("linear", "kept")):
        scores = []
        for models, whole in tests:
            corpus = whole if misc == "kept" else without_tagger(whole)
            scores.append(
                metrics.score(corpus, Engine(models[model], lexicon).resolve(corpus.batch), PERSIAN)
            )
        total = metrics.total(scores)
        print(f"| {name} | {model} | {misc} |", *(f"{total[key].f1:.1f} |" for key in _MEASURES), flush=True)


def main() -> None:
    words = study_words(TEXTS)
    lexicon, vectors = build_lexicon(words), distil_vectors(words)
    train, dev = (read_corpus(DATA / f"mehr-{split}.conllu.zst") for split in ("train", "dev"))
    parses = train, reparsed_by_folds("fa")
    models = train_models(parses, lexicon, vectors)
    tests = [(train_models(rest, lexicon, vectors), held[0]) for rest, held in folds(parses, FOLDS)]
    twins, held_out = tests[0]
    for name, model in models.items():
        linker, twin = model.linker, twins[name].linker
        assert isinstance(linker, EntityModel)
        assert isinstance(twin, EntityModel)
        models[name] = replace(
            model, linker=calibrate(linker, twin, TrainingSet([held_out], PERSIAN, lexicon))
        )
        models[name].save(bundled_path(name, "fa"))

    print("| documents | model | MISC |", *(f"{key.removeprefix('link:')} |" for key in _MEASURES))
    print("|---" * (3 + len(_MEASURES)) + "|")
    print_scores("dev", [(models, dev)], lexicon)
    print_scores("dev, built-in trees", [(models, reparsed(dev, "fa"))], lexicon)
    print_scores(f"train, {FOLDS} folds", tests, lexicon)


if __name__ == "__main__":
    main()
