"""Lists the entities that a pronoun may refer to, each by its latest mention."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE
from fastcoref.analysis.relations import OBJECTS, SUBJECTS, bits
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages.language import FEMININE, REFLEXIVE
from fastcoref.resolver.entities.discourse import FAR, TAKEN, Discourse
from fastcoref.resolver.features.pair import agreement, sex_agreement

MOST_CANDIDATES = 20
ENOUGH_CANDIDATES = 7  # with so many, only what has been called by the same pronoun is fetched from afar
NEAR_SENTENCES = 2  # before the pronoun's own
NEAR_MENTIONS = 40
FAR_MENTIONS = 200

_FOREGROUND = SUBJECTS | bits(rel.ROOT)


@part
def _excluded(text: Discourse, setting: np.record) -> int:
    """The entity that principle B rules out beyond doubt: the spoken subject, for a plain object pronoun."""
    word = text.words[setting.row]
    is_plain_object = among(word.rel, OBJECTS) and setting.case != REFLEXIVE and word.head == setting.clause
    return setting.subject if is_plain_object and np.int64(text.words[word.head].children) & SUBJECTS else -1


@part
def _is_hopeless(text: Discourse, setting: np.record, index: int) -> bool:
    """Whether a mention in the background of an earlier sentence agrees badly, or is a clause."""
    mention = text.mentions[index]
    if among(mention.role, _FOREGROUND) or not text.has_gender:
        return False
    return mention.kind == CLAUSE or agreement(text.entities[text.entities[index].root], setting.gender) <= 5


@part
def _drop_other_sex(text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int) -> int:
    """A clearly male name is no candidate for "she" where somebody nearby fits, and the reverse.

    Training has too few such pairs to outweigh a subject's salience.
    """
    kept, somebody_fits = 0, False
    for place in range(count):
        entity = text.entities[text.entities[candidates[place]].root]
        is_near = text.mentions[setting.pronoun].sentence - text.mentions[entity.last].sentence <= 1
        somebody_fits |= is_near and entity.person >= 10 and sex_agreement(entity, setting.gender) >= 5
    for place in range(count):
        entity = text.entities[text.entities[candidates[place]].root]
        candidates[kept] = candidates[place]
        clashes = sex_agreement(entity, setting.gender) <= 2 and not entity.pronouns[setting.gender]
        kept += not (somebody_fits and clashes)
    return kept


@part
def list_candidates(text: Discourse, setting: np.record, candidates: NDArray[np.int32]) -> int:
    """Fill in the candidates, nearest first and any that lies ahead last, and return their number."""
    mentions, pronoun = text.mentions, text.mentions[setting.pronoun]
    excluded, wanted = _excluded(text, setting), 1 << setting.gender
    floor = (
        setting.pronoun - FAR_MENTIONS
        if setting.pronoun - FAR_MENTIONS > pronoun.opening
        else pronoun.opening
    )
    count, bit = 0, wanted
    for index in range(setting.pronoun - 1, floor - 1, -1):
        reach = text.reach[index]
        if not reach & bit:
            continue
        mention = mentions[index]
        sentences = pronoun.sentence - mention.sentence
        if sentences > NEAR_SENTENCES or setting.pronoun - index > NEAR_MENTIONS:
            bit = wanted << (FAR if count < ENOUGH_CANDIDATES or not text.has_gender else TAKEN)
        if not reach & bit or text.entities[index].root == excluded:
            continue
        if mention.kind == CLAUSE and (mention.last >= setting.row or sentences > 1):
            continue
        if sentences and not reach & wanted << TAKEN and _is_hopeless(text, setting, index):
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
    if text.has_gender and setting.gender <= FEMININE:
        return _drop_other_sex(text, setting, candidates, count)
    return count
