"""The gender estimator's posteriors for each distinct noun and name, a byte each."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import numpy as np

from fastcoref.gender.estimator import estimate
from fastcoref.gender.stated import stated_genders
from fastcoref.jit import kernel
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.knowledge.memo import Memo
from fastcoref.resolver.scales import CERTAIN, CERTAIN_SEX, IMPOSSIBLE, at_most, log_odds_step, step_at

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
HE, SHE, IT, THEY = (1 << gender for gender in range(len(GENDERS)))
_STATED = np.array(
    [
        (CERTAIN, IMPOSSIBLE, IMPOSSIBLE, CERTAIN, CERTAIN, BEST_EVIDENCE, -CERTAIN_SEX, HE),
        (CERTAIN, IMPOSSIBLE, IMPOSSIBLE, CERTAIN, CERTAIN, BEST_EVIDENCE, CERTAIN_SEX, SHE),
        (IMPOSSIBLE, CERTAIN, IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE, BEST_EVIDENCE, 0, IT),
        (IMPOSSIBLE, IMPOSSIBLE, CERTAIN, IMPOSSIBLE, IMPOSSIBLE, BEST_EVIDENCE, 0, THEY),
    ],
    BELIEF,
)
_UNDECIDED = step_at(0.35)
_NO_NOUN = (_UNDECIDED, _UNDECIDED, _UNDECIDED, IMPOSSIBLE, IMPOSSIBLE, 0, 0, 0)

COUNTS_A_LEVEL, FIRST_LEVEL_HEAD_START = 6, 5.1  # of `evidence`, so that a single count makes level 1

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


def forget_animacy(beliefs: np.ndarray) -> None:
    """Where gender is grammatical, the pronouns that a lexicon has counted do not tell people from things."""
    counted = beliefs[:-1]["stated"] == 0
    for field in ("person", "thing", "first_word_person", "last_word_person"):
        beliefs[:-1][field][counted] = _UNDECIDED


def _look_up(types: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    whole, given, last = (np.ascontiguousarray(types[field]) for field in ("whole", "given", "last"))
    beliefs = np.zeros(len(types), BELIEF)
    _believe(estimate(whole, given, last, types["is_name"] != 0, lexicon), beliefs)
    return beliefs


@kernel
def _believe(estimates: np.ndarray, beliefs: np.ndarray) -> None:
    for index in range(len(estimates)):
        found, belief = estimates[index], beliefs[index]
        belief.person = log_odds_step(found.person)
        belief.thing = log_odds_step(found.thing)
        belief.plural = log_odds_step(found.plural)
        belief.first_word_person = log_odds_step(found.first_word_person)
        belief.last_word_person = log_odds_step(found.last_word_person)
        belief.evidence = at_most(
            int((found.counted + FIRST_LEVEL_HEAD_START) / COUNTS_A_LEVEL), BEST_EVIDENCE
        )
        belief.sex = int(
            (CERTAIN_SEX - 1) * (2 * found.feminine - 1)
        )  # CERTAIN_SEX is for titles and words such as "aunt"
