"""The gender estimator behind both `gender` and `resolve`: Beta posteriors, as in Bergsma's section 3.3.

The paper starts each noun from a uniform prior. Here the prior is what the `word-gender` table knows of the
noun's words, and the noun's own counts move it. One posterior says whether it is a person, one each whether
it is a thing or plural, and one of which sex.
"""

import numpy as np
from numpy.typing import NDArray

from fastcoref.gender.beta import moments_of
from fastcoref.jit import kernel, part
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE, NEUTRAL, PLURAL
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.lexicon.schema import KINDS, PATTERNS

Keys = NDArray[np.uint64]
Counts = NDArray[np.float32]
Four = tuple[float, float, float, float]

ESTIMATE = np.dtype(
    [
        ("person", np.float64),  # these three posterior means sum to 1
        ("thing", np.float64),
        ("plural", np.float64),
        ("feminine", np.float64),  # if it is a person
        ("first_word_person", np.float64),  # the priors of a name's first and last words
        ("last_word_person", np.float64),
        ("counted", np.float64),  # the noun's own counts, which stay under MOST_COUNTS
    ]
)

PRIOR_WEIGHT = 6.0  # in counts
MOST_COUNTS = 24.0  # patterns err at a steady rate, so a huge corpus must not make its counts certain
FEMININE_WEIGHT = 2.5  # corpora lean masculine, and so do the patterns' errors
FIRST_WORD_SHARE, LAST_WORD_SHARE = 0.4, 0.6  # of the prior
ONE_SIDED = 0.08  # the share of counts that may dissent on whether it is a person
MIXED_WEIGHT = 0.15  # of counts with more dissent than that
STRAY_SEX = 0.5  # the most weight of errors that goes with each count of the right sex
SEX_DOUBT = 0.25  # counts that each sex starts with

# The shares of the four genders for a word that the lexicon lacks.
UNKNOWN_NAME, UNKNOWN_NOUN = (0.3, 0.3, 0.35, 0.05), (0.12, 0.12, 0.66, 0.1)

_AS_THEY_ARE = np.eye(len(GENDERS), dtype=np.float32)
_AS_NOUN_AND_NAME = np.eye(len(KINDS) * len(GENDERS), dtype=np.float32)
_SEXES = np.eye(2, dtype=np.float32)
_PARSED = np.tile(_AS_THEY_ARE, (len(PATTERNS), 1))
_POOLED = np.vstack([_PARSED, _PARSED / 10])  # the surface patterns are far noisier
_BY_KIND = np.kron(np.eye(len(KINDS), dtype=np.float32), _PARSED)


def estimate(
    whole: Keys, given: Keys, last: Keys, is_name: NDArray[np.bool_], lexicon: Lexicon
) -> np.ndarray:
    """An ESTIMATE for each noun. For a common noun or a name of one word, the three keys are the same."""
    names, long_names = np.flatnonzero(is_name), np.flatnonzero(given != last)
    # A name backs off to other names that begin or end alike.
    ends = np.zeros((2, len(whole), len(GENDERS)), np.float32)
    ends[0, names] = _project(lexicon, "given-names", given[names], _AS_THEY_ARE)
    ends[1, names] = _project(lexicon, "last-words", last[names], _AS_THEY_ARE)
    last_priors = _project(lexicon, "word-gender", last, _AS_NOUN_AND_NAME)
    first_priors = last_priors.copy()
    first_priors[long_names] = _project(lexicon, "word-gender", given[long_names], _AS_NOUN_AND_NAME)
    meanings = _project(lexicon, "sexed-nouns", last, _SEXES)

    estimates = np.zeros(len(whole), ESTIMATE)
    counts = _own_counts(whole, is_name, lexicon)
    # The models of version 0.1, whose lexicon lacks this table, were trained on counts as they are.
    stray = STRAY_SEX if "sexed-nouns" in lexicon else 0.0
    _estimate(is_name, counts, ends, first_priors, last_priors, meanings, stray, estimates)
    return estimates


def _own_counts(keys: Keys, is_name: NDArray[np.bool_], lexicon: Lexicon) -> Counts:
    """All but those of the other kind: Mr. Baker says nothing of bakers."""
    as_common, as_name = np.hsplit(_project(lexicon, "kinds", keys, _BY_KIND), len(KINDS))
    other = np.where(is_name[:, None], as_common, as_name)
    return np.maximum(_project(lexicon, "gender", keys, _POOLED) - other, 0)


def _project(lexicon: Lexicon, table: str, keys: Keys, weights: np.ndarray) -> Counts:
    if table not in lexicon:
        return np.zeros((len(keys), weights.shape[1]), np.float32)
    return lexicon.table(table).project(keys, weights)


@part
def _shrunk(counts: np.ndarray, most: float) -> Four:
    """Counts scaled smoothly so that they sum to less than `most`."""
    share = most / (most + counts[0] + counts[1] + counts[2] + counts[3])
    return counts[0] * share, counts[1] * share, counts[2] * share, counts[3] * share


@part
def _prior(priors: np.ndarray, is_name: bool) -> Four:
    own = priors[4:] if is_name else priors[:4]
    total = np.float64(own[0] + own[1] + own[2] + own[3])
    if not total:
        return UNKNOWN_NAME if is_name else UNKNOWN_NOUN
    return own[0] / total, own[1] / total, own[2] / total, own[3] / total


@part
def _plus(one: Four, other: Four, weight: float) -> Four:
    return (
        one[0] + weight * other[0],
        one[1] + weight * other[1],
        one[2] + weight * other[2],
        one[3] + weight * other[3],
    )


@part
def _trust(counts: Four) -> float:
    """The priors have learnt from such counts without their noise, so only one-sided ones weigh much."""
    people, others = counts[MASCULINE] + counts[FEMININE], counts[NEUTRAL] + counts[PLURAL]
    doubt = (people if people < others else others) + 1.0
    return 1.0 if doubt < ONE_SIDED * (people + others) else MIXED_WEIGHT


@part
def _mean(alpha: float, total: float) -> float:
    return moments_of(alpha, total - alpha)[0]


@part
def _feminine(men: float, women: float) -> float:
    return moments_of(women + SEX_DOUBT, men + SEX_DOUBT)[0]


@part
def _counted_sex(prior: Four, counts: Four, stray: float) -> float:
    """Where the prior leans to one sex, a few counts of the other are errors: "Tom took her hand"."""
    lean = (prior[MASCULINE] - prior[FEMININE]) / (prior[MASCULINE] + prior[FEMININE] + 1e-6)
    men, women = counts[MASCULINE], FEMININE_WEIGHT * counts[FEMININE]
    if lean > 0:
        women = max(women - stray * lean * men, 0.0)
    else:
        men = max(men + stray * lean * women, 0.0)
    return _feminine(PRIOR_WEIGHT * prior[MASCULINE] + men, PRIOR_WEIGHT * prior[FEMININE] + women)


@kernel
def _estimate(
    names: NDArray[np.bool_],
    counts: Counts,
    ends: Counts,
    first_priors: Counts,
    last_priors: Counts,
    meanings: Counts,
    stray: float,
    estimates: np.ndarray,
) -> None:
    for index in range(len(names)):
        found, is_name = estimates[index], names[index]
        first, last = _prior(first_priors[index], is_name), _prior(last_priors[index], is_name)
        own = _shrunk(counts[index], MOST_COUNTS)
        by_first = _plus(own, _shrunk(ends[0, index], PRIOR_WEIGHT), 1.0)
        pooled = _plus(by_first, _shrunk(ends[1, index], PRIOR_WEIGHT), 1.0)
        is_new = not last_priors[index, NEUTRAL] + last_priors[index, MASCULINE] + last_priors[index, PLURAL]
        pooled = _plus((0.0, 0.0, 0.0, 0.0), pooled, 1.0 if is_new else _trust(pooled))
        pooled = _plus(
            _plus(pooled, first, FIRST_WORD_SHARE * PRIOR_WEIGHT), last, LAST_WORD_SHARE * PRIOR_WEIGHT
        )
        total = pooled[0] + pooled[1] + pooled[2] + pooled[3]
        found.person = _mean(pooled[MASCULINE] + pooled[FEMININE], total)
        found.thing, found.plural = _mean(pooled[NEUTRAL], total), _mean(pooled[PLURAL], total)
        found.first_word_person = first[MASCULINE] + first[FEMININE]
        found.last_word_person = last[MASCULINE] + last[FEMININE]
        found.counted = own[0] + own[1] + own[2] + own[3]

        # Counts of a common noun measure a stereotype, so they speak only for a word that is new to us.
        if is_name or is_new:
            found.feminine = _counted_sex(first, by_first, stray)
        else:
            found.feminine = _feminine(meanings[index, MASCULINE], meanings[index, FEMININE])
