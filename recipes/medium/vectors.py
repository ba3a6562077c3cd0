"""The medium model's words, each with the static vector that its row starts from."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from fastcoref.corpus.keys import key_of
from fastcoref.resolver.scorers.encoder.base import TOKENIZER, WEIGHTS, base_file
from fastcoref.resolver.scorers.encoder.loading import read_tokenizer
from recipes.large.model import BASE
from recipes.large.passages import SOURCES, documents_of
from recipes.parser.names import spacy_model
from recipes.parser.treebanks import CACHE
from recipes.parser.vectors import reduced

WORDS = 48_000
_TOKEN = re.compile(r"\w+(?=n['’]t)|n['’]t|['’](?:s|d|m|ll|re|ve)\b|(?:Mrs?|Ms|Dr)\.|\w+|--|\.\.\.|\S")


def static_vectors() -> tuple[NDArray[np.uint64], NDArray[np.float32]]:
    """The keys, rising, and a vector for each after that of the unknown word."""
    path = CACHE / "medium.vectors.npz"
    if not path.exists():
        forms = _commonest_forms()
        vectors = np.hstack([reduced(_of_spacy(forms)), reduced(_of_roberta(forms))])
        keys = np.fromiter(map(key_of, forms), np.uint64)
        order = keys.argsort()
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(path, keys=keys[order], vectors=np.pad(vectors[order], ((1, 0), (0, 0))).astype(np.float16))
    with np.load(path) as saved:
        return saved["keys"], saved["vectors"].astype(np.float32)


def _commonest_forms() -> list[str]:
    """By the documents that have them. Keys ignore case, so each goes by its usual spelling."""
    documents: Counter[str] = Counter()
    for source in SOURCES:
        for text in documents_of(source):
            documents.update(set(_TOKEN.findall(text)))
    usual: dict[int, str] = {}
    for form in sorted(documents, key=lambda form: (-documents[form], form)):
        usual.setdefault(key_of(form), form)
    return list(usual.values())[:WORDS]


def _of_spacy(forms: list[str]) -> np.ndarray:
    vocab = spacy_model().vocab
    return np.array([vocab.get_vector(form) for form in forms])


def _of_roberta(forms: list[str]) -> np.ndarray:
    """The mean of the input embeddings of a word's pieces."""
    tokenizer = read_tokenizer(base_file(BASE, TOKENIZER))
    with safe_open(base_file(BASE, WEIGHTS), "numpy") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = (tokenizer.encode(f" {form}", add_special_tokens=False).ids for form in forms)
    return np.array([table[ids].mean(axis=0) for ids in pieces])
