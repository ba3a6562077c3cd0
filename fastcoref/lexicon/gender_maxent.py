"""The default gender model: maximum entropy over a noun's counts and over what its words are known to be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.archive import checked
from fastcoref.corpus.keys import keys_of
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.gender_spelling import BUCKETS, spelling_buckets
from fastcoref.lexicon.gender_svms import counts_by_part, normalise
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SURFACE, Layout

FEATURES = 23
WORD_GENDER = Layout(tuple(f"{use}:{gender}" for use in ("noun", "name") for gender in GENDERS))


class Clues(NamedTuple):
    """What is known of each noun. For one word, the first and the last are the same."""

    counts: NDArray[np.uint64]  # see `counts_by_part`
    first: NDArray[np.float64]  # [noun, gender]: by `word-gender`, or by spelling where that lacks the word
    last: NDArray[np.float64]
    listed: NDArray[np.bool_]  # [noun, first or last]: whether `word-gender` has the word
    is_name: NDArray[np.bool_]
    is_long: NDArray[np.bool_]


def gather_clues(nouns: Sequence[str], lexicon: Lexicon, spelling: NDArray[np.floating]) -> Clues:
    words = [word for noun in nouns for word in (noun.split()[0], noun.split()[-1])]
    is_name = np.array([not word.islower() for word in words[1::2]], bool)
    table = lexicon.table("word-gender").lookup(keys_of(words)).reshape(-1, 2, 4) + 1.0
    listed = table.sum(axis=(1, 2)) > 8
    guessed = normalise(spelling[spelling_buckets(words)].sum(axis=1, dtype=np.float64))
    shares = np.where(listed[:, None, None], table / table.sum(axis=2, keepdims=True), guessed)
    shares = shares[np.arange(len(words)), np.repeat(is_name, 2).astype(int)]
    is_long = np.array([len(noun.split()) > 1 for noun in nouns], bool)
    counts = counts_by_part(text_keys(nouns), lexicon)
    return Clues(counts, shares[::2], shares[1::2], listed.reshape(-1, 2), is_name, is_long)


def maxent_features(clues: Clues) -> NDArray[np.float64]:
    """[noun, gender, feature]."""
    noun, long_name = ~clues.is_name, clues.is_name & clues.is_long
    short_name = clues.is_name & ~clues.is_long
    cases = [
        (noun, np.ones((len(noun), 4))),
        (short_name, np.ones((len(noun), 4))),
        (long_name, np.ones((len(noun), 4))),
    ]
    for where, shares in (
        (noun, clues.last),
        (short_name, clues.last),
        (long_name, clues.first),
        (long_name, clues.last),
    ):
        # Whether it is a person is one question, and which person or thing another.
        kind = np.repeat(shares.reshape(-1, 2, 2).sum(axis=2), 2, axis=1)
        cases += [(where, np.log(kind)), (where, np.log(shares / kind))]
    for sources in (slice(SURFACE), slice(SURFACE, None)):
        for counts in clues.counts[:, :, sources].sum(axis=2, dtype=float).transpose(1, 0, 2):
            others = counts.sum(axis=1, keepdims=True) - counts
            cases.append((True, np.log1p(counts) - np.log1p(counts.max(axis=1, keepdims=True))))
            cases.append((True, np.maximum(np.log((counts + 1) / (others + 2)), 0)))
    return np.stack([np.reshape(where, (-1, 1)) * values for where, values in cases], axis=2)


@dataclass(frozen=True, slots=True)
class GenderMaxent:
    name: ClassVar[str] = "default"

    weights: NDArray[np.float64]  # [gender, feature]
    spelling: NDArray[np.float16]  # [bucket, noun or name, gender]

    def probabilities(self, nouns: Sequence[str], lexicon: Lexicon) -> NDArray[np.float64]:
        features = maxent_features(gather_clues(nouns, lexicon, self.spelling))
        return normalise((features * self.weights).sum(axis=2))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "GenderMaxent":
        weights = checked(arrays, "weights", np.float64, 4, FEATURES)
        return cls(weights, checked(arrays, "spelling", np.float16, BUCKETS, 2, 4))
