"""Features of a pair that only Persian has. Most read word order, as a second opinion on the tree.

For any other language `Discourse.persian` is None, and Numba compiles nothing of this file but a stub.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, PRONOUN
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.fa import landmarks
from fastcoref.languages.language import MASCULINE, NEUTRAL, PLURAL, POSSESSIVE, REFLEXIVE
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.features.rows import at_most, row_type, scale
from fastcoref.resolver.search.candidates import MOST_CANDIDATES

_SPEAKER, _HONORIFIC, _THEY_PEOPLE = keys_of(["وی", "ایشان", "آنان"])
FORMS, NUMBERS = 12, 9


class PersianNotes(NamedTuple):
    marks: np.ndarray  # of landmarks.LANDMARK, by word
    rows: np.ndarray  # the features of each candidate of the pronoun being resolved


@part
def _form(word: np.record) -> int:
    """وی او, آن این, آنها آنان ایشان, خود خودشان, ش شان."""
    if word.case == REFLEXIVE or word.case == POSSESSIVE:
        return 7 + 2 * (word.case == POSSESSIVE) + (word.gender == PLURAL)
    if word.gender == PLURAL:
        return 4 + (word.key == _THEY_PEOPLE) + 2 * (word.key == _HONORIFIC)
    return 2 + (word.case != 0) if word.gender == NEUTRAL else int(word.key != _SPEAKER)


@part
def _number(text: Discourse, index: int, entity: np.record) -> int:
    """A singular thing or person, plural things or persons, a group, a list, I or we, you, or unknown."""
    mention = text.mentions[entity.noun if entity.noun >= 0 else index]
    word, latest = text.words[mention.head], text.words[text.mentions[index].head]
    if word.token == vocabulary.FIRST_TOKEN or word.token == vocabulary.SECOND_TOKEN:
        return 6 + (word.token == vocabulary.SECOND_TOKEN)
    if mention.kind == COORDINATION:
        return 5
    if word.classes & word_class.PLURAL_WORD or latest.token == vocabulary.PLURAL_TOKEN:
        return 3
    if word.flags & flag.PLURAL and entity.person < 15:
        return 2 + (entity.person >= entity.thing)
    if entity.pronouns[MASCULINE] or (mention.kind <= NAME and entity.person >= 8):
        return 1
    if word.classes & (word_class.COLLECTIVE | word_class.PARTITIVE) or among(rel.NUMMOD, word.children):
        return 4
    return 0 if mention.kind <= NAME or entity.pronouns[NEUTRAL] else 8


@part
def _place(mark: np.record) -> int:
    """0 after a preposition; else whether a chain is the first, second or a later one of its stretch."""
    return 0 if mark.lead == landmarks.PREPOSITION else at_most(mark.bare, 3)


@part
def describe_persian(
    text: Discourse, marks: np.ndarray, setting: np.record, index: int, row: np.record
) -> None:
    words, mention = text.words, text.mentions[index]
    own, word = words[setting.row], words[mention.head]
    here, there = marks[setting.row], marks[mention.head]
    root = text.entities[index].root
    entity, verb = text.entities[root], words[here.verb]
    form, number = _form(own), _number(text, index, entity)
    same, is_subject = own.sentence == word.sentence, among(mention.role, SUBJECTS)
    verbs = at_most(here.verbs - there.verbs, 3) if same else 4
    chains = at_most(here.chains - there.chains, 5) if same else 6
    heads_chain = there.chain >= mention.first
    place = _place(there) if heads_chain else 4
    is_bare = heads_chain and place != 0 and not there.has_object_marker

    row.fa_form_and_number = NUMBERS * form + number
    row.fa_form_and_voices = 8 * form + 4 * same + 2 * own.quoted + word.quoted
    row.fa_form_and_subject = 8 * form + 2 * at_most(verbs, 3) + is_subject
    row.fa_form_and_binder = (
        8 * form + 4 * among(own.rel, SUBJECTS) + 2 * (own.rel == rel.OBJ) + (root == setting.subject)
    )
    row.fa_next_verb_agrees = NUMBERS * verb.agrees + number
    row.fa_clause_verb_agrees = NUMBERS * words[setting.clause].agrees + number
    row.fa_subject_of_next_verb = (root == text.entities[words[verb.subject].mention].root) + 2 * (
        root == setting.subject
    )
    row.fa_own_verb_agrees = NUMBERS * words[there.verb].agrees + number if is_bare or is_subject else 255

    row.n_fa_verbs_between = verbs
    row.n_fa_chains_between = scale(here.chains - there.chains)
    row.n_fa_subjects_between = at_most(here.subjects - there.subjects, 5)
    row.n_fa_speakers_between = at_most(here.speakers - there.speakers - among(own.rel, SUBJECTS), 4)
    row.fa_subordinators_between = 5 * at_most(here.subordinators - there.subordinators, 2) + verbs
    row.fa_place_and_verbs = 5 * place + verbs
    row.fa_place_and_opener = 6 * place + there.opener
    row.fa_place_and_subject = 4 * place + 2 * there.has_object_marker + is_subject
    row.fa_place_and_number = NUMBERS * place + number
    row.fa_lead = 2 * there.lead + heads_chain
    row.fa_place_in_chain = heads_chain + 2 * there.ends_chain + 4 * there.has_object_marker
    row.fa_pronoun_lead = 7 * here.lead + chains
    row.fa_pronoun_opener = 5 * here.opener + verbs
    row.fa_pronoun_chain = 3 * at_most(setting.row - here.chain, 2) + at_most(chains, 2)
    row.fa_leads_up_to_speech = (
        there.before_speech + 2 * (there.opener == landmarks.SENTENCE) + 4 * is_bare + 8 * (number == 1)
    )
    # کتابی که آن را خواندم
    after = marks[mention.last + 2] if mention.last + 2 < len(marks) else here
    row.fa_relative_clause = 1 + verbs if after.lead == landmarks.THAT and mention.kind != CLAUSE else 0
    # خود دولت, خود او: the pronoun stresses what follows
    row.fa_pronoun_heads_phrase = 1 + own.case if not here.ends_chain else 0
    row.fa_candidate_form = 1 + _form(word) + FORMS * same if mention.kind == PRONOUN else 0


_ROW = row_type(describe_persian)


@part
def note_persian(
    notes: PersianNotes | None, text: Discourse, setting: np.record, index: int, place: int
) -> None:
    if notes is not None:
        describe_persian(text, notes.marks, setting, index, notes.rows[place])


def persian_notes(analysis: Analysis) -> tuple[PersianNotes | None, NDArray[np.uint8]]:
    """The two Persian fields of a Discourse."""
    if analysis.language.code != "fa":
        return None, np.zeros((MOST_CANDIDATES, 0), np.uint8)
    rows = np.zeros(MOST_CANDIDATES, _ROW)
    return PersianNotes(landmarks.find_landmarks(analysis.words), rows), rows["values"]
