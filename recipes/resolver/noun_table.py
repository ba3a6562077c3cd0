"""The words that a ranker of names and descriptions knows, with their vectors, clusters and classes."""

from collections import Counter
from itertools import islice

import numpy as np
from scipy.cluster.vq import kmeans2

from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import pos
from fastcoref.io.sources import find_sources
from fastcoref.languages.language import Language
from fastcoref.resolver.knowledge.nouns import DIMENSIONS, LENGTH, Nouns, new_nouns, nominal_rules
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.resolver.models import load_model
from recipes.paths import DATA

ENGLISH_WORDS = 16_000
BATCHES = 12  # of each parsed file, in which nouns are counted
CLUSTERS = {"en": 100, "fa": 60}
CLUSTERED = 5000  # the commonest words place the centres


def _english_vectors() -> tuple[np.ndarray, np.ndarray]:
    """Those of spaCy's `en_core_web_md` for the commonest nouns and names, commonest first."""
    import spacy

    counts: Counter[int] = Counter()
    spellings: dict[int, str] = {}
    for source in find_sources([DATA / "parsed", DATA / "litbank-train.spacy.conllu.zst"]):
        with source.open() as stream:
            for batch in islice(read_conllu(stream), BATCHES):
                rows = np.flatnonzero(np.isin(batch.pos, (pos.NOUN, pos.PROPN)))
                keys, firsts, numbers = np.unique(batch.key[rows], return_index=True, return_counts=True)
                counts.update(dict(zip(keys.tolist(), numbers.tolist(), strict=True)))
                for key, row in zip(keys.tolist(), rows[firsts].tolist(), strict=True):
                    if key not in spellings or (batch.pos[row] == pos.NOUN and not spellings[key].islower()):
                        spellings[key] = batch.form(row)
    vocabulary = spacy.load(
        "en_core_web_md", exclude=["tok2vec", "tagger", "parser", "ner", "lemmatizer"]
    ).vocab
    known = (key for key, _ in counts.most_common() if vocabulary.has_vector(spellings[key]))
    chosen = list(islice(known, ENGLISH_WORDS))
    return np.array(chosen, np.uint64), np.array([vocabulary.get_vector(spellings[key]) for key in chosen])


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def noun_table(language: Language) -> Nouns:
    if language.code == "en":
        keys, vectors = _english_vectors()
    else:
        linker = load_model("default", language.code).linker
        assert isinstance(linker, EntityModel)
        keys, vectors = linker.vectors.keys, linker.vectors.values
    vectors = _unit(vectors.astype(np.float64))
    vectors -= vectors[:CLUSTERED].mean(axis=0)
    axes = np.linalg.svd(vectors[:CLUSTERED], full_matrices=False)[2][:DIMENSIONS]
    vectors = np.pad(_unit(vectors @ axes.T), ((0, 0), (0, DIMENSIONS - len(axes))))
    centres, _ = kmeans2(vectors[:CLUSTERED], CLUSTERS[language.code], iter=20, minit="points", seed=0)
    clusters = 1 + (vectors @ _unit(centres).T).argmax(axis=1)

    listed = nominal_rules(language).classes
    classes = {key_of(form): number for number, forms in listed.items() for form in forms}
    missing = np.setdiff1d(keys_of(form for forms in listed.values() for form in forms), keys)
    keys = np.append(keys, missing)
    traits = np.column_stack(
        [np.pad(clusters, (0, len(missing))), [classes.get(key, 0) for key in keys.tolist()]]
    )
    stored = np.pad(np.round(vectors * LENGTH), ((0, len(missing)), (0, 0)))
    return new_nouns(keys, traits.astype(np.int8), stored.astype(np.int8))
