"""What a lexicon has counted for one noun."""

import re
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import keys_of
from fastcoref.gender.beta import beta_features
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SOURCES


class Estimate(TypedDict):
    count: int
    mean: float
    std: float


Evidence = dict[str, dict[str, Estimate]]  # by source, then by gender


def known_spelling(lexicon: Lexicon, noun: str) -> str:
    """The noun, or where only that is listed, Bergsma and Lin's spelling of it, with `#` for each number."""
    masked = re.sub(r"[0-9]+", "#", noun)
    as_written, as_masked = lexicon.table("gender").lookup(keys_of([noun, masked]))
    return masked if as_masked.any() and not as_written.any() else noun


def pattern_evidence(lexicon: Lexicon, noun: str) -> Evidence:
    """The count, Beta mean and standard deviation of each gender in each of the ten sources."""
    return _estimates(SOURCES, lexicon.table("gender").lookup(keys_of([known_spelling(lexicon, noun)])))


def back_off_evidence(lexicon: Lexicon, noun: str) -> Evidence:
    """The same for the names that share the noun's first word, and for those that share its last."""
    whole, given, last = text_keys([noun])[0]
    keys = {"given-names": given or whole, "last-words": last or whole}
    counts = {name: lexicon.table(name).lookup([key]) for name, key in keys.items() if name in lexicon}
    return _estimates(tuple(counts), np.hstack(list(counts.values()))) if counts else {}


def _estimates(sources: tuple[str, ...], counts: NDArray[np.uint64]) -> Evidence:
    moments = beta_features(counts, np.float64)[0].tolist()
    return {
        source: {
            gender: Estimate(count=count, mean=mean, std=std)
            for gender, count, (mean, std) in zip(GENDERS, by_gender, source_moments, strict=True)
        }
        for source, by_gender, source_moments in zip(
            sources, counts.reshape(-1, 4).tolist(), moments, strict=True
        )
    }
