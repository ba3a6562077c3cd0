"""Persian's agreement, and features of its own. Most read word order, as a second opinion on the tree."""

from typing import Self

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, PRONOUN
from fastcoref.analysis.relations import NOUNS_AND_NAMES, SUBJECTS
from fastcoref.analysis.value_names import (
    CASE,
    VERB_AGREEMENT,
)
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import method, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.fa import landmarks
from fastcoref.languages.language import MASCULINE, NEUTRAL, NOMINATIVE, PLURAL, POSSESSIVE, REFLEXIVE
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.linkers.pronouns.accessibility import HE, IT, SELF, SHE, THEY, near_and_far, only_if
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.rules import Rules, is_prominent
from fastcoref.resolver.scales import (
    CERTAIN,
    EVEN_ODDS,
    SCALED,
    at_most,
    scale,
    step_at,
)

_SPEAKER, _HONORIFIC, _THEY_PEOPLE = keys_of(["وی", "ایشان", "آنان"])

# The least probability that a noun is a person, for او to take it:
PERSON_NEARBY = step_at(0.14)
PERSON_FROM_AFAR = step_at(0.65)
SPEAKER_FROM_AFAR = step_at(0.05)  # a subject or a name outside quotations
PLURAL_FROM_AFAR = step_at(0.5)  # and that it is plural, for آنها

_FORM = named("وی", "او", "آن", "این", "آنها", "آنان", "ایشان", "خود", "خودشان", "ش", "شان", "unused")
_NUMBER = named("a thing", "a person", "things", "persons", "a group", "a list", "I or we", "you", "unknown")
FORMS, NUMBERS = _FORM.size, _NUMBER.size
_A_THING, _A_PERSON, _THINGS, _PERSONS, _GROUP, _LIST, _I_OR_WE, _YOU, _UNKNOWN = range(NUMBERS)
_NO_VERB = 255

_OPENERS = ("the sentence's start", "a colon", "که", "اینکه", "a subordinator", "a verb")
_OPENER = named(*(f"after {name}" for name in _OPENERS))
_LEAD = named(*(f"after {name}" for name in (*_OPENERS, "a preposition", "و", "a comma", "another word")))
_PLACE = named("after a preposition", "first phrase", "second phrase", "later phrase", "inside a phrase")
_VERBS = named(
    "no verb between", "1 verb between", "2 verbs between", "more verbs between", "another sentence"
)
_VERB_AND_NUMBER = crossed(VERB_AGREEMENT, _NUMBER)

FEATURES = FeatureGroup(
    "language",
    {
        "fa_form_and_number": Feature("the pronoun, and what the entity is", crossed(_FORM, _NUMBER)),
        "fa_form_and_voices": Feature(
            "the pronoun, and quotation",
            crossed(
                _FORM,
                flags("candidate quoted", "pronoun quoted", "one sentence", none="two unquoted sentences"),
            ),
        ),
        "fa_form_and_subject": Feature(
            "the pronoun, verbs between, and the candidate's role",
            crossed(crossed(_FORM, up_to(3)), named("no subject", "subject")),
        ),
        "fa_form_and_binder": Feature(
            "the pronoun, and its clause",
            crossed(
                _FORM,
                flags(
                    "the entity is subject",
                    "the pronoun is object",
                    "the pronoun is subject",
                    none="other roles",
                ),
            ),
        ),
        "fa_next_verb_agrees": Feature("the next verb's agreement, and what the entity is", _VERB_AND_NUMBER),
        "fa_clause_verb_agrees": Feature(
            "the agreement of the pronoun's verb, and what the entity is", _VERB_AND_NUMBER
        ),
        "fa_subject_of_next_verb": Feature(
            "the entity is the subject of",
            flags("the next verb", "the pronoun's clause", none="no verb of the pronoun's"),
        ),
        "fa_own_verb_agrees": Feature(
            "the agreement of the candidate's verb, and what the entity is",
            _VERB_AND_NUMBER.plus(_NO_VERB, "it cannot be a subject"),
        ),
        "n_fa_verbs_between": Feature("back to the candidate", _VERBS),
        "n_fa_chains_between": Feature("noun phrases back to the candidate", SCALED),
        "n_fa_subjects_between": Feature("subjects since the candidate", up_to(5)),
        "n_fa_speakers_between": Feature("sentence-opening subjects since the candidate", up_to(4)),
        "fa_subordinators_between": Feature(
            "subordinators since the candidate, and verbs", crossed(up_to(2), _VERBS)
        ),
        "fa_place_and_verbs": Feature(
            "the candidate's place in its clause, and verbs", crossed(_PLACE, _VERBS)
        ),
        "fa_place_and_opener": Feature(
            "the candidate's place, and where its clause opens", crossed(_PLACE, _OPENER)
        ),
        "fa_place_and_subject": Feature(
            "the candidate's place and marking", crossed(_PLACE, flags("subject", "with را", none="unmarked"))
        ),
        "fa_place_and_number": Feature(
            "the candidate's place, and what the entity is", crossed(_PLACE, _NUMBER)
        ),
        "fa_lead": Feature(
            "the candidate's noun phrase stands", crossed(_LEAD, named("with another head", "as its own"))
        ),
        "fa_place_in_chain": Feature(
            "in its noun phrase the candidate is",
            flags("first", "last", "marked by را", none="in the middle"),
        ),
        "fa_pronoun_lead": Feature(
            "where the pronoun's phrase stands, and phrases back to the candidate",
            crossed(_LEAD, up_to(5).plus(6, "another sentence")),
        ),
        "fa_pronoun_opener": Feature("where the pronoun's clause opens, and verbs", crossed(_OPENER, _VERBS)),
        "fa_pronoun_chain": Feature(
            "words before the pronoun in its phrase, and phrases back to the candidate",
            crossed(up_to(2), up_to(2)),
        ),
        "fa_leads_up_to_speech": Feature(
            "signs that the candidate speaks",
            flags("a quotation follows", "first clause", "bare phrase", "a person", none="none"),
        ),
        "fa_relative_clause": Feature("a که clause follows the candidate", _VERBS.after("no")),
        "fa_pronoun_heads_phrase": Feature(
            "the pronoun stresses what follows, as in خود دولت", CASE.after("no")
        ),
        "fa_candidate_form": Feature(
            "the candidate as a pronoun",
            crossed(named("in another sentence", "in this sentence"), _FORM).after("it is none"),
        ),
    },
)


@part
def _form(word: np.record) -> int:
    """A value of _FORM."""
    if word.case == REFLEXIVE or word.case == POSSESSIVE:
        return 7 + 2 * (word.case == POSSESSIVE) + (word.gender == PLURAL)
    if word.gender == PLURAL:
        return 4 + (word.key == _THEY_PEOPLE) + 2 * (word.key == _HONORIFIC)
    return 2 + (word.case != NOMINATIVE) if word.gender == NEUTRAL else int(word.key != _SPEAKER)


@part
def _number(text: Discourse, index: int, entity: np.record) -> int:
    mention = text.mentions[entity.noun if entity.noun >= 0 else index]
    word, latest = text.words[mention.head], text.words[text.mentions[index].head]
    if word.token == vocabulary.FIRST_TOKEN or word.token == vocabulary.SECOND_TOKEN:
        return _YOU if word.token == vocabulary.SECOND_TOKEN else _I_OR_WE
    if mention.kind == COORDINATION:
        return _LIST
    if word.classes & word_class.PLURAL_WORD or latest.token == vocabulary.PLURAL_TOKEN:
        return _PERSONS
    if word.flags & flag.PLURAL and entity.person < CERTAIN:
        return _PERSONS if entity.person >= entity.thing else _THINGS
    if entity.pronouns[MASCULINE] or (among(mention.kind, NOUNS_AND_NAMES) and entity.person >= EVEN_ODDS):
        return _A_PERSON
    if word.classes & (word_class.COLLECTIVE | word_class.PARTITIVE) or among(rel.NUMMOD, word.children):
        return _GROUP
    return _A_THING if among(mention.kind, NOUNS_AND_NAMES) or entity.pronouns[NEUTRAL] else _UNKNOWN


@part
def _place(mark: np.record) -> int:
    """0 after a preposition; else whether a chain is the first, second or a later one of its stretch."""
    return 0 if mark.lead == landmarks.PREPOSITION else at_most(mark.bare, 3)


@part
def _describe(text: Discourse, marks: np.ndarray, setting: np.record, index: int, row: np.record) -> None:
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
    row.fa_own_verb_agrees = (
        NUMBERS * words[there.verb].agrees + number if is_bare or is_subject else _NO_VERB
    )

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
        there.before_speech
        + 2 * (there.opener == landmarks.SENTENCE)
        + 4 * is_bare
        + 8 * (number == _A_PERSON)
    )
    # کتابی که آن را خواندم
    after = marks[mention.last + 2] if mention.last + 2 < len(marks) else here
    row.fa_relative_clause = 1 + verbs if after.lead == landmarks.THAT and mention.kind != CLAUSE else 0
    # خود دولت, خود او: the pronoun stresses what follows
    row.fa_pronoun_heads_phrase = 1 + own.case if not here.ends_chain else 0
    row.fa_candidate_form = 1 + _form(word) + FORMS * same if mention.kind == PRONOUN else 0


class PersianRules(Rules):
    """No pronoun shows sex, and number is no hard constraint. The notes are each word's landmarks."""

    features = FEATURES

    @classmethod
    def for_batch(cls, analysis: Analysis) -> Self:
        return cls(landmarks.find_landmarks(analysis.words))

    @method
    def describe(self, text: Discourse, setting: np.record, index: int, row: np.record) -> None:
        _describe(text, self.notes, setting, index, row)

    @method
    def noun_accessibility(self, text: Discourse, mention: np.record, entity: np.record) -> int:
        is_narrated = not text.words[mention.head].quoted
        speaks = is_narrated and (among(mention.role, SUBJECTS) or mention.kind == NAME)
        may_be_person = speaks or entity.person >= PERSON_NEARBY or (is_narrated and is_prominent(mention))
        is_person = entity.person >= (SPEAKER_FROM_AFAR if speaks else PERSON_FROM_AFAR)
        return near_and_far(
            IT | THEY | SELF | only_if(may_be_person, HE),
            only_if(is_person, HE) | only_if(entity.plural >= PLURAL_FROM_AFAR, THEY),
        )

    @method
    def stated_pronouns(self, pronouns: int) -> int:
        """او, which is listed as masculine, serves a woman too."""
        return pronouns | only_if(pronouns == SHE, HE) | SELF
