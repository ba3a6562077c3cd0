"""Finds the clauses, subjects and objects around a pronoun, once for all its candidates."""

import numpy as np

from fastcoref.analysis.binding import MOST_STEPS, among, case_of, governing_clause, outer_clause
from fastcoref.analysis.relations import FULL_NOUN_PHRASES
from fastcoref.jit import part
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.history import introduce
from fastcoref.resolver.linkers.pronouns.nouns import earlier_mention
from fastcoref.resolver.mentions.topics import is_main_subject


@part
def _entity_at(text: Discourse, row: int) -> int:
    return text.entities[text.words[row].mention].root


@part
def _awaited(text: Discourse, index: int) -> int:
    """The noun that is subject of a later clause above the pronoun: "Before she left, Ada locked up"."""
    words, row = text.words, text.mentions[index].head
    clause = words[row].head
    for _ in range(MOST_STEPS):
        subject = words[clause].subject
        if clause < 0:
            break
        if words[subject].left > row and words[subject].mention > index:
            mention = words[subject].mention
            return mention if among(text.mentions[mention].kind, FULL_NOUN_PHRASES) else -1
        clause = words[clause].head
    return -1


@part
def note_subject(text: Discourse, index: int, subjects: np.ndarray) -> None:
    """Keep in `subjects` the main subjects of the latest two sentences that have one."""
    if is_main_subject(text.words, text.mentions, index):
        subjects[1], subjects[0] = subjects[0], index


@part
def find_setting(
    text: Discourse, index: int, last_alike: int, subjects: np.ndarray, setting: np.record
) -> None:
    words, mention = text.words, text.mentions[index]
    row = mention.head
    setting.pronoun, setting.row, setting.last_alike = index, row, last_alike
    setting.gender, setting.case = words[row].gender, case_of(words, row)

    clause = setting.clause = governing_clause(words, row)
    setting.subject, setting.object = (
        _entity_at(text, words[clause].subject),
        _entity_at(text, words[clause].object),
    )
    outer = outer_clause(words, clause)
    setting.outer_subject = _entity_at(text, words[outer].subject)
    setting.outer_object = _entity_at(text, words[outer].object)

    started = text.mentions[subjects[0]].sentence == mention.sentence
    setting.main_subject = text.entities[subjects[0]].root if started else -1
    setting.last_main_subject = text.entities[subjects[int(started)]].root
    setting.topic = text.entities[text.topics[index]].root if text.topics[index] < index else -1
    setting.persons = 0

    awaited = setting.awaited = _awaited(text, index)
    setting.awaited_entity = -1
    if awaited >= 0:
        if text.entities[awaited].root < 0:
            introduce(text, awaited)
        earlier = earlier_mention(text, awaited, index)
        setting.awaited_entity = text.entities[earlier].root if earlier >= 0 else awaited
