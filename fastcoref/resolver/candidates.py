"""Lists the entities that a pronoun may refer to, each by its latest mention."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part
from fastcoref.languages.language import REFLEXIVE
from fastcoref.resolver.binding import among
from fastcoref.resolver.discourse import FAR, Discourse
from fastcoref.resolver.relations import OBJECTS, SUBJECTS
from fastcoref.resolver.resolution import CLAUSE

MOST_CANDIDATES = 24
NEAR_SENTENCES = 2  # before the pronoun's own
NEAR_MENTIONS = 40
FAR_MENTIONS = 200


@part
def _excluded(text: Discourse, setting: np.record) -> int:
    """The entity that principle B rules out beyond doubt: the spoken subject, for a plain object pronoun."""
    word = text.words[setting.row]
    is_plain_object = among(word.rel, OBJECTS) and setting.case != REFLEXIVE and word.head == setting.clause
    return setting.subject if is_plain_object and np.int64(text.words[word.head].children) & SUBJECTS else -1


@part
def list_candidates(text: Discourse, setting: np.record, candidates: NDArray[np.int32]) -> int:
    """Fill in the candidates, nearest first and any that lies ahead last, and return their number."""
    mentions, pronoun = text.mentions, text.mentions[setting.pronoun]
    excluded, wanted = _excluded(text, setting), 1 << setting.gender
    floor = setting.pronoun - FAR_MENTIONS
    count = 0
    for index in range(setting.pronoun - 1, (floor if floor > pronoun.opening else pronoun.opening) - 1, -1):
        reach = text.reach[index]
        if not reach & wanted:
            continue
        mention = mentions[index]
        sentences = pronoun.sentence - mention.sentence
        is_near = (
            sentences <= NEAR_SENTENCES - (mention.kind == CLAUSE)
            and setting.pronoun - index <= NEAR_MENTIONS
        )
        if not (is_near or reach & wanted << FAR) or text.entities[index].root == excluded:
            continue
        if mention.kind == CLAUSE and mention.last >= setting.row:
            continue
        candidates[count] = index
        count += 1
        if count == MOST_CANDIDATES - 1:
            break
    awaited = setting.awaited
    if awaited >= 0 and setting.awaited_entity == awaited:
        entity = text.entities[awaited]
        if entity.genders & wanted and not entity.size:
            candidates[count] = awaited
            count += 1
    return count
