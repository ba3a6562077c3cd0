"""Reads a batch left to right, ranking each pronoun's candidates against the entities so far."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.jit import kernel, part
from fastcoref.resolver.entities.callings import count_callings
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.entities.growth import extend, introduce
from fastcoref.resolver.entities.joins import read_noun
from fastcoref.resolver.features.entity_set import context_of
from fastcoref.resolver.features.scales import log_odds_step
from fastcoref.resolver.search.candidates import list_candidates
from fastcoref.resolver.search.first_pass import score_candidates
from fastcoref.resolver.search.scratch import Scratch
from fastcoref.resolver.search.second_pass import SecondPass, rescore
from fastcoref.resolver.search.setting import find_setting, note_subject
from fastcoref.resolver.search.trace import record

SETTLED = 0.95  # a first pass this sure is not worth a second
# Several candidates can be right and share their chance, so the best one need only come near NOBODY's.
NOBODY_DISCOUNT = 0.67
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


@kernel
def search(
    text: Discourse,
    scratch: Scratch,
    weights: NDArray[np.float32],
    net: SecondPass,
    links: np.ndarray,
    trace: np.ndarray | None,
) -> int:
    """Fill in `links`, and `trace` if there is one. Returns the rows of `trace` that were used."""
    setting, traced = scratch.setting[0], 0
    for index in range(len(text.mentions) - 1):
        mention = text.mentions[index]
        if mention.opening == index:
            scratch.subjects[0] = scratch.subjects[1] = scratch.subjects[2] = -1
            for gender in range(len(scratch.last_alike)):
                scratch.last_alike[gender] = -1
            if text.is_revised:
                count_callings(text, index)
        if text.entities[index].root < 0:
            introduce(text, index)
        if mention.kind != PRONOUN:
            read_noun(text, index, links)
            note_subject(text, index, scratch.subjects)
            continue

        gender = text.words[mention.head].gender
        find_setting(text, index, scratch.last_alike[gender], scratch.subjects, setting)
        count = list_candidates(text, setting, scratch.candidates)
        context = context_of(gender, setting.case)
        best = _choose(text, scratch, weights[context], net, count)
        if trace is not None:  # settled when it compiles
            for place in range(count + 1):
                record(text, scratch, place, context, trace[traced])
                traced += 1

        root = index
        text.entities[index].weakest = log_odds_step(scratch.chances[count])
        if best < count:
            link = links[index]
            link.antecedent, link.confidence = scratch.candidates[best], scratch.chances[best]
            root = text.entities[link.antecedent].root
            entity, step = text.entities[root], log_odds_step(link.confidence)
            entity.weakest = step if step < entity.weakest else entity.weakest
        extend(text, root, index)
        note_subject(text, index, scratch.subjects)
        scratch.last_alike[gender] = index
    return traced
