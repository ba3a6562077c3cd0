"""Version 0.1's default gender model, a maximum-entropy classifier. Its files still open; none is trained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import keys_of
from fastcoref.gender.spelling import BUCKETS, spelling_buckets
from fastcoref.gender.svms import counts_by_part, normalise
from fastcoref.io.archive import checked
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SURFACE

FEATURES = 27


class Clues(NamedTuple):
    """What is known of each noun. Of a single word, the first and the last word are the same."""

    counts: NDArray[np.uint64]  # see `counts_by_part`
    # [noun, as a noun or as a name, gender]: by `word-gender`, or by spelling where that lacks the word.
    first: NDArray[np.float64]
    last: NDArray[np.float64]
    is_name: NDArray[np.bool_]
    is_long: NDArray[np.bool_]
    is_acronym: NDArray[np.bool_]
    is_unlisted: NDArray[np.bool_]


def gather_clues(nouns: Sequence[str], lexicon: Lexicon, spelling: NDArray[np.floating]) -> Clues:
    phrases = [noun.split() for noun in nouns]
    # "veteran Cyd Ho" opens with "Cyd".
    firsts = [next((word for word in phrase if not word.islower()), phrase[0]) for phrase in phrases]
    lasts = [phrase[-1] for phrase in phrases]
    first, _ = _word_shares(firsts, lexicon, spelling)
    last, listed = _word_shares(lasts, lexicon, spelling)
    is_long = np.array([len(phrase) > 1 for phrase in phrases], bool)
    is_name = np.array([not word.islower() for word in lasts], bool)
    # A user who types "ada lovelace" means a name all the same.
    is_name |= (
        is_long & (np.abs(first[:, 0] - first[:, 1]).sum(axis=1) < 0.02) & (first[:, 1, :2].max(axis=1) > 0.9)
    )
    is_acronym = np.array([sum(map(str.isupper, word)) > len(word) / 2 for word in lasts], bool)
    counts = counts_by_part(text_keys(nouns), lexicon)
    return Clues(counts, first, last, is_name, is_long, is_acronym, ~listed)


def _word_shares(
    words: list[str], lexicon: Lexicon, spelling: NDArray[np.floating]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    rows = lexicon.table("word-gender").lookup(keys_of(words)).reshape(-1, 2, 4)
    listed = rows.sum(axis=(1, 2)) > 0
    shares = normalise(spelling[spelling_buckets(words)].sum(axis=1, dtype=np.float64))
    shares[listed] = normalise(np.log(rows[listed] + 1.0))
    return np.maximum(shares, 1e-3), listed


def maxent_features(clues: Clues) -> NDArray[np.float64]:
    """[noun, gender, feature]. Each feature holds for some of the nouns and is 0 for the others."""
    noun, long_name, short_name = (
        ~clues.is_name,
        clues.is_name & clues.is_long,
        clues.is_name & ~clues.is_long,
    )
    shapes = (noun, short_name, long_name, short_name & clues.is_acronym, short_name & clues.is_unlisted)
    features = [where[:, None] * np.ones(4) for where in shapes]
    for where, shares in (
        (noun, clues.last[:, 0]),
        (short_name, clues.last[:, 0]),
        (short_name, clues.last[:, 1]),
        (long_name, clues.first[:, 1]),
        (long_name, clues.last[:, 1]),
    ):
        # Whether it is a person is one question; which kind of person or thing is another.
        kind = np.repeat(shares.reshape(-1, 2, 2).sum(axis=2), 2, axis=1)
        features += [where[:, None] * np.log(kind), where[:, None] * np.log(shares / kind)]
    for sources in (slice(SURFACE), slice(SURFACE, None)):
        for counts in clues.counts[:, :, sources].sum(axis=2, dtype=float).transpose(1, 0, 2):
            features.append(np.log((counts + 1) / (counts.max(axis=1, keepdims=True) + 1)))
            # Noise spreads over the genders. Counts that are nearly all of one are worth more, without limit.
            others = counts.sum(axis=1, keepdims=True) - counts
            features.append(np.maximum(np.log((counts + 1) / (3 * others + 2)), 0))
    return np.stack(features, axis=2)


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
