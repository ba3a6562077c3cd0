"""Small word vectors for the network, distilled from spaCy's `en_core_web_lg`."""

from collections import Counter

import numpy as np

from fastcoref.corpus.keys import fold, keys_of
from fastcoref.resolver.vectors import UNIT, WordVectors, word_vectors

WORDS = 40_000
DIMENSIONS = 32


def distil_vectors(counts: Counter[str]) -> WordVectors:
    """The most frequent words' vectors, on their first principal components, a byte a number."""
    import spacy

    vocabulary = spacy.load("en_core_web_lg", exclude=["tagger", "parser", "ner", "lemmatizer"]).vocab
    spellings: dict[str, str] = {}
    for form, _ in counts.most_common():
        if vocabulary.has_vector(form) and len(spellings) < WORDS:
            spellings.setdefault(fold(form), form)
    full = np.array([vocabulary.get_vector(form) for form in spellings.values()], np.float64)
    full /= np.linalg.norm(full, axis=1, keepdims=True)
    # Rare words are mostly names; the components should tell common words apart.
    weights = np.array([counts[form] for form in spellings.values()]).clip(max=3000) ** 0.75
    full -= np.average(full, axis=0, weights=weights)
    _, axes = np.linalg.eigh((full.T * weights) @ full)
    small = full @ axes[:, ::-1][:, :DIMENSIONS]
    small /= np.sqrt(np.average(small**2, axis=0, weights=weights))
    return word_vectors(keys_of(spellings), np.round(small * UNIT).clip(-127, 127).astype(np.int8))
