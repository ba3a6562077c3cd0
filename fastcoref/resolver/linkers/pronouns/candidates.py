"""Lists the entities that a pronoun may refer to, each by its latest mention."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among, has_any
from fastcoref.analysis.kinds import CLAUSE
from fastcoref.analysis.relations import OBJECTS, SUBJECTS
from fastcoref.jit import part
from fastcoref.languages.language import REFLEXIVE
from fastcoref.resolver.entities.table import can_merge, root_of
from fastcoref.resolver.linkers.pronouns.accessibility import FAR, NEAR, PRECEDENT, admits, pronouns_of
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.pronoun import opens_paragraph

MOST_CANDIDATES = 20
NEAR_SENTENCES = 2  # before the pronoun's own
NEAR_WORDS = 45  # or more sentences, if they are as short as those of talk
NEAR_MENTIONS = 40
FAR_MENTIONS = 200
CLAUSE_SENTENCES = 1  # how far back a clause may be


@part
def _excluded(text: Discourse, setting: np.record) -> int:
    """The entity that principle B rules out beyond doubt: the spoken subject, for a plain object pronoun."""
    word = text.words[setting.row]
    is_plain_object = among(word.rel, OBJECTS) and setting.case != REFLEXIVE and word.head == setting.clause
    return setting.subject if is_plain_object and has_any(text.words[word.head].children, SUBJECTS) else -1


@part
def _is_ruled_out(text: Discourse, setting: np.record, index: int) -> bool:
    """By what the table knows of a candidate's names. The decoder would refuse it, and it would mislead."""
    name = text.entities[text.entities[index].root].name
    table = text.table
    return name >= 0 and not can_merge(table, root_of(table, setting.pronoun), root_of(table, name))


@part
def _add_topic(text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int) -> int:
    """An article can go back to its subject from any distance, where a paragraph opens."""
    last = text.entities[setting.topic].last
    if setting.topic < 0 or not opens_paragraph(text, setting):
        return count
    if (count and last >= candidates[count - 1]) or _is_ruled_out(text, setting, last):
        return count
    candidates[count] = last
    return count + admits(text.accessibility[last], pronouns_of(setting.gender, FAR))


@part
def list_candidates(text: Discourse, setting: np.record, candidates: NDArray[np.int32]) -> int:
    """Fill in the candidates, nearest first and any that lies ahead last, and return their number."""
    mentions, pronoun = text.mentions, text.mentions[setting.pronoun]
    excluded, near = _excluded(text, setting), pronouns_of(setting.gender, NEAR)
    far, precedent = pronouns_of(setting.gender, FAR), pronouns_of(setting.gender, PRECEDENT)
    floor = (
        setting.pronoun - FAR_MENTIONS
        if setting.pronoun - FAR_MENTIONS > pronoun.opening
        else pronoun.opening
    )
    count, wanted = 0, near
    for index in range(setting.pronoun - 1, floor - 1, -1):
        accessibility = text.accessibility[index]
        if not admits(accessibility, wanted):
            continue
        mention = mentions[index]
        sentences = pronoun.sentence - mention.sentence
        is_close = setting.row - mention.head <= NEAR_WORDS
        if (sentences > NEAR_SENTENCES and not is_close) or setting.pronoun - index > NEAR_MENTIONS:
            wanted = precedent if text.rules.needs_precedent(count) else far
        if not admits(accessibility, wanted) or text.entities[index].root == excluded:
            continue
        if mention.kind == CLAUSE and (mention.last >= setting.row or sentences > CLAUSE_SENTENCES):
            continue
        if (
            sentences
            and not admits(accessibility, precedent)
            and text.rules.is_hopeless(text, setting, index)
        ):
            continue
        if _is_ruled_out(text, setting, index):
            continue
        candidates[count] = index
        count += 1
        if count == MOST_CANDIDATES - 1:
            break
    if setting.topic != excluded and count < MOST_CANDIDATES - 1:
        count = _add_topic(text, setting, candidates, count)
    awaited = setting.awaited
    if awaited >= 0 and setting.awaited_entity == awaited:
        entity = text.entities[awaited]
        if admits(entity.accessibility, near) and not entity.size:
            candidates[count] = awaited
            count += 1
    return text.rules.prune(text, setting, candidates, count)
