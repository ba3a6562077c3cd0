"""What the lexicon makes of the gender and number of each distinct noun and name."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from fastcoref.gender.stated import stated_genders
from fastcoref.jit import kernel, part
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE, NEUTRAL, PLURAL
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.entities.accessibility import HE, IT, SHE, THEY
from fastcoref.resolver.entities.discourse import SURE
from fastcoref.resolver.features.scales import (
    CERTAIN,
    IMPOSSIBLE,
    at_most,
    log_odds_step,
    step_at,
)
from fastcoref.resolver.knowledge.memo import Memo

BELIEF = np.dtype(
    [
        ("person", np.uint8),  # probabilities, in steps of log odds
        ("thing", np.uint8),
        ("plural", np.uint8),
        ("first_word_person", np.uint8),  # the same from a name's first and last words, counts aside
        ("last_word_person", np.uint8),
        ("evidence", np.uint8),  # how often it was counted: 0 for never, up to 3
        ("sex", np.int8),
        ("stated", np.uint8),  # a bit for the gender that the user gave
    ]
)
BEST_EVIDENCE = 3
_STATED = np.array(
    [
        (CERTAIN, IMPOSSIBLE, IMPOSSIBLE, CERTAIN, CERTAIN, BEST_EVIDENCE, -SURE, HE),
        (CERTAIN, IMPOSSIBLE, IMPOSSIBLE, CERTAIN, CERTAIN, BEST_EVIDENCE, SURE, SHE),
        (IMPOSSIBLE, CERTAIN, IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE, BEST_EVIDENCE, 0, IT),
        (IMPOSSIBLE, IMPOSSIBLE, CERTAIN, IMPOSSIBLE, IMPOSSIBLE, BEST_EVIDENCE, 0, THEY),
    ],
    BELIEF,
)
_UNDECIDED = step_at(0.35)
_NO_NOUN = (_UNDECIDED, _UNDECIDED, _UNDECIDED, IMPOSSIBLE, IMPOSSIBLE, 0, 0, 0)

PRIOR_WEIGHT = 6.0  # in counts
MOST_COUNTS = 24.0  # patterns err at a steady rate, so a huge corpus must not make its counts certain
FEMININE_WEIGHT = 2.5  # corpora lean masculine, and so do the patterns' errors
FIRST_WORD_SHARE, LAST_WORD_SHARE = 0.4, 0.6  # of the prior
ONE_SIDED = 0.08  # the share of counts that may dissent on whether it is a person
MIXED_WEIGHT = 0.15  # of counts with more dissent than that
SEX_DOUBT = 0.5  # counts that speak for neither sex
COUNTS_A_LEVEL, FIRST_LEVEL_HEAD_START = 6, 5.1  # of `evidence`, so that a single count makes level 1

# The shares of the four genders for a word that the lexicon lacks.
UNKNOWN_NAME, UNKNOWN_NOUN = (0.3, 0.3, 0.35, 0.05), (0.12, 0.12, 0.66, 0.1)

_AS_THEY_ARE = np.eye(len(GENDERS), dtype=np.float32)
_AS_NOUN_AND_NAME = np.eye(2 * len(GENDERS), dtype=np.float32)
_POOLED = np.vstack([_AS_THEY_ARE] * 5 + [_AS_THEY_ARE / 10] * 5)  # the surface patterns are far noisier

_memos: WeakKeyDictionary[Lexicon, Memo] = WeakKeyDictionary()


def find_beliefs(types: np.ndarray, lexicon: Lexicon, genders: Mapping[str, int]) -> np.ndarray:
    """A BELIEF for each type, from the lexicon and from the genders that the user stated."""
    if lexicon not in _memos:
        _memos[lexicon] = Memo()
    keys = types["whole"] + types["is_name"]
    packed, missing = _memos[lexicon].recall(keys)
    if len(missing):
        packed[missing] = _look_up(types.take(missing), lexicon).view(np.uint64)
        _memos[lexicon].remember(keys[missing], packed[missing])
    beliefs = packed.view(BELIEF)
    if genders:
        stated = stated_genders(genders, np.column_stack([types["whole"], types["given"], types["last"]]))
        beliefs[stated >= 0] = _STATED[stated[stated >= 0]]
    beliefs[-1] = _NO_NOUN
    return beliefs


def _look_up(types: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    whole, given, last = (np.ascontiguousarray(types[field]) for field in ("whole", "given", "last"))
    names, long_names = np.flatnonzero(types["is_name"]), np.flatnonzero(given != last)
    # A name backs off to other names that begin or end alike.
    ends = np.zeros((2, len(types), len(GENDERS)), np.float32)
    ends[0, names] = _project(lexicon, "given-names", given[names], _AS_THEY_ARE)
    ends[1, names] = _project(lexicon, "last-words", last[names], _AS_THEY_ARE)
    last_priors = _project(lexicon, "word-gender", last, _AS_NOUN_AND_NAME)
    first_priors = last_priors.copy()
    first_priors[long_names] = _project(lexicon, "word-gender", given[long_names], _AS_NOUN_AND_NAME)

    beliefs = np.zeros(len(types), BELIEF)
    _believe(types, _project(lexicon, "gender", whole, _POOLED), ends, first_priors, last_priors, beliefs)
    return beliefs


def _project(
    lexicon: Lexicon, table: str, keys: NDArray[np.uint64], weights: np.ndarray
) -> NDArray[np.float32]:
    if table not in lexicon:
        return np.zeros((len(keys), weights.shape[1]), np.float32)
    return lexicon.table(table).project(keys, weights)


Four = tuple[float, float, float, float]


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
def _sex(prior: Four, counts: Four) -> int:
    """Short of SURE, which is kept for titles and words such as "aunt"."""
    women = PRIOR_WEIGHT * prior[FEMININE] + FEMININE_WEIGHT * counts[FEMININE]
    men = PRIOR_WEIGHT * prior[MASCULINE] + counts[MASCULINE]
    return int((SURE - 1) * (women - men) / (women + men + SEX_DOUBT))


@kernel
def _believe(
    types: np.ndarray,
    counts: np.ndarray,
    ends: np.ndarray,
    first_priors: np.ndarray,
    last_priors: np.ndarray,
    beliefs: np.ndarray,
) -> None:
    for index in range(len(types)):
        belief, is_name = beliefs[index], types[index].is_name != 0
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
        belief.person = log_odds_step((pooled[MASCULINE] + pooled[FEMININE]) / total)
        belief.thing, belief.plural = (
            log_odds_step(pooled[NEUTRAL] / total),
            log_odds_step(pooled[PLURAL] / total),
        )
        belief.first_word_person = log_odds_step(first[MASCULINE] + first[FEMININE])
        belief.last_word_person = log_odds_step(last[MASCULINE] + last[FEMININE])
        counted = own[0] + own[1] + own[2] + own[3]
        belief.evidence = at_most(int((counted + FIRST_LEVEL_HEAD_START) / COUNTS_A_LEVEL), BEST_EVIDENCE)

        # Counts of a common noun measure a stereotype, so they speak only for a word that is new to us.
        if is_name:
            belief.sex = _sex(first, by_first)
        elif is_new:
            belief.sex = _sex(first, own)
