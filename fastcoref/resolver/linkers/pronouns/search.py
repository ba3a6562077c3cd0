"""Reads a batch left to right, ranking each pronoun's candidates against the entities so far."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.jit import kernel, part
from fastcoref.resolver.linkers.pronouns.candidates import list_candidates
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.entity_set import context_of
from fastcoref.resolver.linkers.pronouns.features.pair import CLEARLY_OTHER_SEX
from fastcoref.resolver.linkers.pronouns.first_pass import score_candidates
from fastcoref.resolver.linkers.pronouns.history import extend, introduce
from fastcoref.resolver.linkers.pronouns.nouns import read_noun
from fastcoref.resolver.linkers.pronouns.scratch import Scratch
from fastcoref.resolver.linkers.pronouns.second_pass import SecondPass, rescore
from fastcoref.resolver.linkers.pronouns.setting import find_setting, note_subject
from fastcoref.resolver.linkers.pronouns.trace import record
from fastcoref.resolver.scales import log_odds_step

SETTLED = 0.95  # a first pass this sure is not worth a second
# Several candidates can be right and share their chance, so the best one need only come near NOBODY's.
NOBODY_DISCOUNT = 0.67
LEAST_PROPOSED = 0.002  # the probability from which a candidate is passed on to the decoder
TOSS_UP = 0.5
NEGLIGIBLE = 10  # log odds behind the best, at which a probability is 0


@part
def _normalise(scores: NDArray[np.float32], count: int) -> int:
    """Turn scores into probabilities, and return the place of the first of the best."""
    best = 0
    for place in range(count):
        best = place if scores[place] > scores[best] else best
    top, total = scores[best], np.float32(0)
    for place in range(count):
        scores[place] = np.exp(scores[place] - top) if scores[place] > top - NEGLIGIBLE else 0
        total += scores[place]
    for place in range(count):
        scores[place] /= total
    return best


@part
def _choose(
    text: Discourse, scratch: Scratch, weights: NDArray[np.float32], net: SecondPass, count: int
) -> int:
    score_candidates(text, scratch, weights, count)
    best = _normalise(scratch.first_pass, count + 1)
    if len(net.network.output) and scratch.first_pass[best] < SETTLED:
        rescore(text, scratch, net, count)
        _normalise(scratch.chances, count + 1)
    else:
        for place in range(count + 1):
            scratch.chances[place] = scratch.first_pass[place]
    best = 0
    for place in range(count):
        best = place if scratch.chances[place] > scratch.chances[best] else best
    return best if scratch.chances[best] >= NOBODY_DISCOUNT * scratch.chances[count] else count


@part
def _trust(pair: np.record) -> float:
    """Training hardly meets "Tom won. She left", so a model cannot know how sure to be of such a link."""
    return TOSS_UP if pair.n_sex_agreement <= CLEARLY_OTHER_SEX and not pair.n_alike_pronouns else 1.0


@part
def _propose(text: Discourse, mention: int, candidate: int, probability: float, row: np.record) -> None:
    row.mention, row.candidate, row.probability, row.second_opinion = mention, candidate, probability, 0
    row.gender = text.words[text.mentions[mention].head].gender


@part
def _open_document(scratch: Scratch) -> None:
    scratch.subjects[0] = scratch.subjects[1] = -1
    for gender in range(len(scratch.last_alike)):
        scratch.last_alike[gender] = -1


@part
def _follow_guess(text: Discourse, scratch: Scratch, index: int, best: int, count: int) -> None:
    """Add a pronoun to the history of its best candidate, which is NOBODY if `best` is `count`."""
    root = index
    text.entities[index].weakest = log_odds_step(scratch.chances[count])
    if best < count:
        root = text.entities[scratch.candidates[best]].root
        entity = text.entities[root]
        entity.weakest = min(entity.weakest, log_odds_step(scratch.chances[best]))
    extend(text, root, index)


@kernel
def search(
    text: Discourse,
    scratch: Scratch,
    weights: NDArray[np.float32],
    net: SecondPass,
    pronouns: np.ndarray,
    nouns: np.ndarray,
    trace: np.ndarray | None,
) -> tuple[int, int, int]:
    """Fill in the PROPOSALs for `pronouns` and `nouns`, and `trace` if there is one. Returns their rows."""
    setting, for_pronouns, for_nouns, traced = scratch.setting[0], 0, 0, 0
    for index in range(len(text.mentions) - 1):
        mention = text.mentions[index]
        if mention.opening == index:
            _open_document(scratch)
        if text.entities[index].root < 0:
            introduce(text, index)
        if mention.kind != PRONOUN:
            antecedent, probability = read_noun(text, index)
            if antecedent >= 0:
                _propose(text, index, antecedent, probability, nouns[for_nouns])
                for_nouns += 1
            note_subject(text, index, scratch.subjects)
            continue

        gender = text.words[mention.head].gender
        find_setting(text, index, scratch.last_alike[gender], scratch.subjects, setting)
        count = list_candidates(text, setting, scratch.candidates)
        context = context_of(gender, setting.case)
        best = _choose(text, scratch, weights[context], net, count)
        for place in range(count):
            if scratch.chances[place] >= LEAST_PROPOSED:
                chance = scratch.chances[place] * _trust(scratch.pair_rows[place])
                _propose(text, index, scratch.candidates[place], chance, pronouns[for_pronouns])
                for_pronouns += 1
        if trace is not None:  # settled when it compiles
            for place in range(count + 1):
                record(text, scratch, place, context, trace[traced])
                traced += 1

        _follow_guess(text, scratch, index, best, count)
        note_subject(text, index, scratch.subjects)
        scratch.last_alike[gender] = index
    return for_pronouns, for_nouns, traced
