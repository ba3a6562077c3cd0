"""Agreement in a language that is read from UD. Gender is grammatical, and subjects may be dropped."""

import functools
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among, has_any
from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, OTHER_PRONOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import ANY_SUBJECT, OBJECTS, OBLIQUES, SUBJECTS, VERBS
from fastcoref.analysis.value_names import TOKEN, VERB_AGREEMENT
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag, ner, rel
from fastcoref.jit import kernel, method, part
from fastcoref.languages import agreement, word_class
from fastcoref.languages.grammar import THIRD
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, OBJECTIVE, PLURAL, POSSESSIVE, Language
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.entities.table import root_of
from fastcoref.resolver.linkers.pronouns.accessibility import HE, IT, SELF, SHE, THEY, near_and_far, only_if
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.rules import Rules, is_prominent
from fastcoref.resolver.scales import CERTAIN, at_most

NOTE = np.dtype(
    [
        ("verbs", np.int32),  # finite verbs up to this word
        ("subjects", np.int32),
        ("agreement", np.uint8),
        ("form", np.uint8),  # of a pronoun: a value of _FORM
    ],
    align=True,
)
DOUBLE_REACH = 8  # words after a clitic in which a phrase may repeat it
FORMS = 20  # the commonest pronouns have weights of their own

_FORM = named("a rare pronoun", *(f"pronoun {rank} by frequency" for rank in range(1, FORMS)))
_CLASS = named(
    *("masculine", "feminine", "neuter", "singular", "masculine plural", "feminine plural", "plural"),
    *("a list", "I or you", "unmarked"),
)
_MASCULINE, _FEMININE, _NEUTER, _SINGULAR, _MEN, _WOMEN, _PLURAL, _LIST, _PARTICIPANT, _UNMARKED = range(10)
CLASSES = _CLASS.size
_FIT = named("unmarked", "open to the pronoun", "agrees", "clashes")
_UNKNOWN, _LEFT_OPEN, _AGREES, _CLASHES = range(_FIT.size)
_NUMBER_AND_GENDER = crossed(_FIT, _FIT)
_SORT = named("a common noun", "a noun for a person", "a person's name", "another name", "no noun")
_NO_NOUN = 4
_VERBS = up_to(3).plus(4, "the last sentence").plus(5, "further back")
_ROLE = named("no argument", "subject", "object")
_SUBJECT_IS = named("the entity", "another", "dropped", "dropped, and understood as the entity")
_HOST = named("other", "subject", "object", "oblique", "noun modifier", "conjunct")
_DOUBLE = named("none", "another entity", "the entity")

FEATURES = FeatureGroup(
    "language",
    {
        "ud_noun_fits": Feature("the number and the gender of the entity's noun", _NUMBER_AND_GENDER),
        "ud_latest_fits": Feature("the number and the gender of the candidate", _NUMBER_AND_GENDER),
        "ud_sort_and_fit": Feature(
            "the entity's noun, its number and its gender", crossed(_SORT, _NUMBER_AND_GENDER)
        ),
        "ud_pronouns_fit": Feature(
            "the entity's pronouns so far", flags("one agrees", "one clashes", none="tell nothing")
        ),
        "ud_form_and_class": Feature("the pronoun, and the entity's noun", crossed(_FORM, _CLASS)),
        "ud_form_and_sort": Feature("the pronoun, and what names the entity", crossed(_FORM, _SORT)),
        "ud_form_and_verbs": Feature("the pronoun, and verbs since the candidate", crossed(_FORM, _VERBS)),
        "ud_form_and_subject": Feature(
            "the pronoun, and the subject of its clause", crossed(_FORM, _SUBJECT_IS)
        ),
        "ud_form_and_role": Feature(
            "the pronoun, and the candidate",
            crossed(_FORM, crossed(named("no pronoun", "another pronoun", "the same pronoun"), _ROLE)),
        ),
        "ud_verbs_and_role": Feature("verbs since the candidate, and its role", crossed(_VERBS, _ROLE)),
        "ud_subjects_and_role": Feature(
            "subjects since the candidate, and its role", crossed(up_to(3), _ROLE)
        ),
        "ud_host_and_subject": Feature(
            "the role of the pronoun's phrase, its clause's subject, and the candidate's role",
            crossed(_HOST, crossed(_SUBJECT_IS, _ROLE)),
        ),
        "ud_host_and_verbs": Feature(
            "the role of the pronoun's phrase, verbs since the candidate, and its role",
            crossed(_HOST, crossed(_VERBS, _ROLE)),
        ),
        "ud_form_and_double": Feature(
            "the pronoun, and a later object that agrees with it", crossed(_FORM, _DOUBLE)
        ),
        "ud_double_marker": Feature(
            "the preposition of a later object that agrees, and is another entity", TOKEN
        ),
        "ud_verb_and_number": Feature(
            "the subject of the pronoun's clause, its verb, and the entity's noun",
            crossed(_SUBJECT_IS, crossed(VERB_AGREEMENT, _CLASS)),
        ),
    },
)


@functools.cache
def _commonest_pronouns(language: Language) -> NDArray[np.uint64]:
    readings = language.grammar.readings if language.grammar else ()
    forms = dict.fromkeys(reading.form for reading in readings if reading.use == THIRD)
    return keys_of(list(forms)[: FORMS - 1])


@kernel
def _take_notes(
    words: np.ndarray,
    keys: NDArray[np.uint64],
    agreements: NDArray[np.uint8],
    commonest: NDArray[np.uint64],
    mentions: np.ndarray,
    notes: np.ndarray,
) -> None:
    verbs = subjects = 0
    for row in range(len(keys)):
        word, note = words[row], notes[row]
        verbs += among(word.pos, VERBS) and word.flags & flag.FINITE != 0
        subjects += among(word.rel, SUBJECTS)
        note.verbs, note.subjects, note.agreement = verbs, subjects, agreements[row]
    notes[-1].agreement = agreement.OPEN
    for mention in mentions:
        for rank in range(len(commonest) * (mention.kind == PRONOUN)):
            if keys[mention.head] == commonest[rank]:
                notes[mention.head].form = rank + 1


@part
def _classes_of(notes: np.ndarray, mention: np.record) -> int:
    return agreement.PLURAL if mention.kind == COORDINATION else int(np.int64(notes[mention.head].agreement))


@part
def _numbers(classes: int) -> int:
    """A bit for each number in a set of classes."""
    return (classes & agreement.SINGULAR != 0) + 2 * (classes & agreement.PLURAL != 0)


@part
def _genders(classes: int) -> int:
    """A bit for each gender in a set of classes."""
    return (classes | classes >> 3) & agreement.SINGULAR


@part
def _fit(own: int, theirs: int, every: int) -> int:
    if theirs == every:
        return _UNKNOWN
    return _CLASHES if not own & theirs else _LEFT_OPEN if own == every else _AGREES


@part
def _number_and_gender(own: int, theirs: int) -> int:
    number = _fit(_numbers(own), _numbers(theirs), _numbers(agreement.OPEN))
    gender = _fit(_genders(own), _genders(theirs), _genders(agreement.OPEN))
    if number != _CLASHES and not own & theirs:  # each of the pronoun's readings fails in one of the two
        gender = _CLASHES
    return 4 * number + gender


@part
def _class(mention: np.record, classes: int) -> int:
    """A value of _CLASS."""
    if mention.kind in (COORDINATION, PARTICIPANT):
        return _LIST if mention.kind == COORDINATION else _PARTICIPANT
    is_plural = not classes & agreement.SINGULAR
    if not classes & ~agreement.MASCULINE:
        return _MEN if is_plural else _MASCULINE
    if not classes & ~agreement.FEMININE:
        return _WOMEN if is_plural else _FEMININE
    if is_plural:
        return _PLURAL
    if not classes & ~agreement.NEUTER:
        return _NEUTER
    return _UNMARKED if classes & agreement.PLURAL else _SINGULAR


@part
def _sort(text: Discourse, entity: np.record) -> int:
    """A value of _SORT."""
    if entity.name >= 0:
        return 2 + (text.words[text.mentions[entity.name].head].ner != ner.PERSON)
    return _NO_NOUN if entity.noun < 0 else int(entity.person == CERTAIN)


@part
def _pronouns_fit(entity: np.record, own: int) -> int:
    agrees = clashes = False
    for gender in (MASCULINE, FEMININE, NEUTRAL, PLURAL):
        classes = agreement.PLURAL if gender == PLURAL else 1 << gender
        if entity.pronouns[gender]:
            agrees, clashes = agrees or own & classes != 0, clashes or not own & classes
    return agrees + 2 * clashes


@part
def _host(words: np.ndarray, setting: np.record) -> int:
    """A value of _HOST, for the pronoun or for the noun that it possesses."""
    role = words[words[setting.row].head if setting.case == POSSESSIVE else setting.row].rel
    if among(role, SUBJECTS | OBJECTS):
        return 1 if among(role, SUBJECTS) else 2
    return 3 if among(role, OBLIQUES) else 4 if role == rel.NMOD else 5 if role == rel.CONJ else 0


@part
def _double(words: np.ndarray, notes: np.ndarray, setting: np.record) -> int:
    """The row of a later phrase that may repeat an object clitic: "Ann" in "her-gave it to Ann". Or -1."""
    pronoun = words[setting.row]
    if setting.case != OBJECTIVE or pronoun.marker:
        return -1
    for row in range(setting.row + 1, min(words[pronoun.head].right, setting.row + DOUBLE_REACH) + 1):
        word = words[row]
        is_object = word.head == pronoun.head and among(word.rel, OBJECTS | OBLIQUES) and word.marker != 0
        if is_object and word.mention >= 0 and notes[row].agreement & notes[setting.row].agreement:
            return row
    return -1


@part
def _is_same_entity(text: Discourse, later: int, entity: np.record) -> bool:
    """For a mention that has not been read yet: by its name, or by its noun."""
    if entity.name >= 0 and root_of(text.table, later) == root_of(text.table, entity.name):
        return True
    return entity.noun >= 0 and text.mentions[later].type == text.mentions[entity.noun].type


@part
def _describe(text: Discourse, notes: np.ndarray, setting: np.record, index: int, row: np.record) -> None:
    mention, root = text.mentions[index], text.entities[index].root
    entity, clause = text.entities[root], text.words[setting.clause]
    noun = text.mentions[entity.noun if entity.noun >= 0 else index]
    here, there = notes[setting.row], notes[mention.head]
    own, form = int(np.int64(here.agreement)), np.int64(here.form)
    classes, sort = _classes_of(notes, noun), _sort(text, entity)
    its_class, fit = _class(noun, classes), _number_and_gender(own, classes)

    sentences = text.mentions[setting.pronoun].sentence - mention.sentence
    verbs = 3 + at_most(sentences, 2) if sentences else at_most(here.verbs - there.verbs, 3)
    role = among(mention.role, SUBJECTS) + 2 * among(mention.role, OBJECTS)
    is_spoken = has_any(clause.children, ANY_SUBJECT)
    subject_is = int(root != setting.subject) if is_spoken else 2 + (root == setting.subject)
    as_pronoun = (mention.kind == PRONOUN) * (1 + (there.form == form))
    host, double = _host(text.words, setting), text.words[_double(text.words, notes, setting)]
    is_doubled = 0 if double.mention < 0 else 1 + _is_same_entity(text, double.mention, entity)

    row.ud_noun_fits = fit
    row.ud_latest_fits = _number_and_gender(own, _classes_of(notes, mention))
    row.ud_sort_and_fit = 16 * sort + fit
    row.ud_pronouns_fit = _pronouns_fit(entity, own)
    row.ud_form_and_class = CLASSES * form + its_class
    row.ud_form_and_sort = 5 * form + sort
    row.ud_form_and_verbs = 6 * form + verbs
    row.ud_form_and_subject = 4 * form + subject_is
    row.ud_form_and_role = 9 * form + 3 * as_pronoun + role
    row.ud_verbs_and_role = 3 * verbs + role
    row.ud_subjects_and_role = 3 * at_most(here.subjects - there.subjects, 3) + role
    row.ud_host_and_subject = 12 * host + 3 * subject_is + role
    row.ud_host_and_verbs = 18 * host + 3 * verbs + role
    row.ud_form_and_double = 3 * form + is_doubled
    row.ud_double_marker = double.marker if is_doubled == 1 else 0
    row.ud_verb_and_number = CLASSES * (5 * subject_is + clause.agrees) + its_class


@part
def _pronouns_for(classes: int) -> int:
    return (
        only_if(classes & agreement.SINGULAR & agreement.MASCULINE != 0, HE)
        | only_if(classes & agreement.SINGULAR & agreement.FEMININE != 0, SHE)
        | only_if(classes & agreement.SINGULAR & agreement.NEUTER != 0, IT)
        | only_if(classes & agreement.PLURAL != 0, THEY)
        | SELF
    )


class UniversalRules(Rules):
    """The notes are a NOTE for each word."""

    features = FEATURES

    @classmethod
    def for_batch(cls, analysis: Analysis) -> Self:
        notes, commonest = np.zeros(len(analysis.words), NOTE), _commonest_pronouns(analysis.language)
        keys = analysis.batch.key.copy()  # some sources' arrays are read-only, which would be another kernel
        _take_notes(analysis.words, keys, analysis.agreement, commonest, analysis.mentions, notes)
        return cls(notes)

    @method
    def describe(self, text: Discourse, setting: np.record, index: int, row: np.record) -> None:
        _describe(text, self.notes, setting, index, row)

    @method
    def noun_accessibility(self, text: Discourse, mention: np.record, entity: np.record) -> int:
        """Taggers err, and a group may be "they", so a prominent noun nearby need not agree."""
        if mention.kind == OTHER_PRONOUN and text.words[mention.head].classes & word_class.RELATIVE:
            return 0
        agreeing = _pronouns_for(_classes_of(self.notes, mention))
        is_lasting = mention.kind == NAME or is_prominent(mention) or entity.person == CERTAIN
        return near_and_far(
            agreeing | only_if(is_lasting, HE | SHE | IT | THEY), only_if(is_lasting, agreeing)
        )

    @method
    def is_hopeless(self, text: Discourse, setting: np.record, index: int) -> bool:
        """A possessive agrees with nearly everything, and seldom goes back to a thing in the background."""
        mention = text.mentions[index]
        is_background = mention.kind == NOUN and not is_prominent(mention)
        return is_background and setting.case == POSSESSIVE and text.entities[index].person < CERTAIN
