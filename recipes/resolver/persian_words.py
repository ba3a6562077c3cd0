"""What the bundled Persian data knows of single words: small vectors, and whether a word names a person.

Both start from the input embeddings of a multilingual model, whose vocabulary reaches far past the corpora.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from fastcoref.corpus.keys import fold, keys_of
from fastcoref.io.sources import find_sources
from fastcoref.languages import word_class
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.knowledge.vectors import UNIT, WordVectors, word_vectors

EMBEDDINGS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMPONENTS = 14
PASSAGE = 400  # words
# A word of one passage alone is left out, so that training meets unknown words as a user does.
LEAST_PASSAGES = 2
PREDICTION_WEIGHT = 1.0  # in sightings

_PERSIAN_WORD = re.compile("[ءآأؤئابت-غفقل-وپچژکگی]{2,}")
_ENDINGS = "ان انی ین ات ها های هایی گان یان ی ای ه ر گر نده ست ور دار کار مند زاده پور نژاد یه ستان".split()  # noqa: SIM905
_THINGS = (word_class.COLLECTIVE, word_class.TIME, word_class.DATE, word_class.MONEY, word_class.MEASURE)

Answers = dict[str, list[int]]  # for a word, how often the answer was no and how often yes


@dataclass(frozen=True)
class Words:
    forms: list[str]  # folded
    embeddings: NDArray[np.float32]
    counts: NDArray[np.int64]
    person_noun: NDArray[np.float64]  # probabilities
    person_name: NDArray[np.float64]
    plural: NDArray[np.float64]


def study_words(paths: Iterable[Path]) -> Words:
    rows = list(_rows(paths))
    counts = Counter(fold(row[1]) for row in rows)
    passages = Counter(form for form, _ in {(fold(row[1]), at // PASSAGE) for at, row in enumerate(rows)})
    spellings = {fold(row[1]): row[1] for row in rows}
    spellings |= {
        form: form for members in PERSIAN.classes.values() for form in members if form not in spellings
    }
    forms, embeddings, listed = _embed(spellings)
    endings = [[form.endswith(ending) for ending in _ENDINGS] for form in forms]
    inputs = np.hstack([3 * embeddings, endings, np.ones((len(forms), 1))])
    columns = [embeddings, np.array([counts[form] for form in forms])]
    columns += [_predict(inputs, forms, answers) for answers in _answers(rows)]
    kept = [
        at
        for at, form in enumerate(forms)
        if _PERSIAN_WORD.fullmatch(form)
        and (form in listed or passages[form] >= LEAST_PASSAGES or not counts[form])
    ]
    return Words([forms[at] for at in kept], *(column[kept] for column in columns))


def word_genders(words: Words) -> NDArray[np.uint64]:
    """The rows of the `word-gender` table, per mille."""
    table = np.zeros((len(words.forms), 2, 4))
    for use, person in enumerate((words.person_noun, words.person_name)):
        plural = words.plural * (0.3 if use else 1)  # many surnames and places end as plurals do
        table[:, use, MASCULINE], table[:, use, NEUTRAL] = person * (1 - plural), (1 - person) * (1 - plural)
        table[:, use, PLURAL] = plural
    return np.round(1000 * table).astype(np.uint64).reshape(-1, 8)


def distil_vectors(words: Words) -> WordVectors:
    """The first principal components, and the odds of being a person."""
    weights = words.counts.clip(1, 50) ** 0.75
    centred = words.embeddings - np.average(words.embeddings, axis=0, weights=weights)
    _, axes = np.linalg.eigh((centred.T * weights) @ centred)
    small = centred @ axes[:, ::-1][:, :COMPONENTS]
    small /= 2 * np.sqrt(np.average(small**2, axis=0, weights=weights))
    small = np.column_stack([small, 4 * words.person_noun - 1, 4 * words.plural - 1])
    return word_vectors(keys_of(words.forms), np.round(small * UNIT).clip(-127, 127).astype(np.int8))


def _rows(paths: Iterable[Path]) -> Iterator[list[str]]:
    for source in find_sources(paths):
        with source.open() as stream:
            fields = (line.split("\t") for line in stream.read().decode().splitlines())
            yield from (row for row in fields if row[0].isdigit())


def _embed(spellings: dict[str, str]) -> tuple[list[str], NDArray[np.float32], set[str]]:
    """These words and the model's own Persian ones, each one's mean piece, and the model's own again."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDINGS, "tokenizer.json"))
    with safe_open(hf_hub_download(EMBEDDINGS, "model.safetensors"), "numpy") as weights:
        pieces = weights.get_tensor("embeddings.word_embeddings.weight")
    own = {
        piece[1:] for piece in tokenizer.get_vocab() if piece[0] == "▁" and _PERSIAN_WORD.fullmatch(piece[1:])
    }
    spellings = dict(sorted((spellings | {form: form for form in own}).items()))
    encoded = (tokenizer.encode(text, add_special_tokens=False).ids or [0] for text in spellings.values())
    embeddings = np.array([pieces[ids].mean(axis=0) for ids in encoded])
    return list(spellings), embeddings / np.linalg.norm(embeddings, axis=1, keepdims=True), own


def _answers(rows: list[list[str]]) -> tuple[Answers, Answers, Answers]:
    """Is a noun a person, is a name, is either plural? From PerDT's animacy, Mehr's tagger and our lists."""
    nouns, names, plurals = (defaultdict[str, list[int]](lambda: [0, 0]) for _ in range(3))
    for _, text, _, tag, own_tag, features, *_, misc in rows:
        form = fold(text)
        if own_tag in ("N_ANM", "N_IANM"):
            (names if tag == "PROPN" else nouns)[form][own_tag == "N_ANM"] += 1
        elif tag == "PROPN" and "NER=" in misc:
            names[form]["-PER" in misc] += 1
        if tag in ("NOUN", "PROPN") and "Number=" in features:
            plurals[form]["Number=Plur" in features] += 1
    for form in PERSIAN.classes[word_class.PERSON]:
        nouns[form] = [0, 20]
    for form in (form for bit in _THINGS for form in PERSIAN.classes[bit]):
        nouns[form] = [20, 0]
    return nouns, names, plurals


def _predict(inputs: np.ndarray, forms: list[str], answers: Answers) -> NDArray[np.float64]:
    """A word's own answers, smoothed toward a logistic regression over all words."""
    seen = np.array([answers.get(form, (0, 0)) for form in forms])
    total = seen.sum(axis=1)
    known, share = inputs[total > 0], seen[total > 0, 1] / total[total > 0]
    weights = np.zeros(inputs.shape[1])
    for _ in range(8):  # Newton's method, under a standard normal prior
        chance = expit(known @ weights)
        curvature = (known.T * (chance * (1 - chance))) @ known + np.eye(len(weights))
        weights += np.linalg.solve(curvature, known.T @ (share - chance) - weights)
    return (seen[:, 1] + PREDICTION_WEIGHT * expit(inputs @ weights)) / (total + PREDICTION_WEIGHT)
