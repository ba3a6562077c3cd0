"""The features of an utterance, and of a person who may say it or be addressed in it."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import OBJECTS, OBLIQUES, SUBJECTS
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.languages.language import FEMININE
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.linkers.speakers.conversation import CANDIDATES
from fastcoref.resolver.linkers.speakers.people import People
from fastcoref.resolver.linkers.speakers.script import (
    ADDRESS,
    ANY_ADDRESS,
    CONTINUING,
    DASH,
    ELDER,
    POLITE,
    REPLYING,
    THINKING,
    YOUNGER,
    Script,
    is_listed,
    says,
)
from fastcoref.resolver.linkers.speakers.utterances import Speech
from fastcoref.resolver.mentions.traits import OPEN
from fastcoref.resolver.scales import PROBABILITY, SCALED, at_most, log_odds_step, scale

FORMS = named("none", "a name", "the narrator's 'I'", "'he' or 'she'", "a description", "another")
NO_FORM, AS_NAME, AS_I, AS_PRONOUN, AS_DESCRIPTION, AS_OTHER = range(FORMS.size)
FORM_COUNT = FORMS.size

ROLES = named("none", "other", "possessor", "oblique", "object", "subject", "main subject")
NO_ROLE, OTHER_ROLE, POSSESSOR, OBLIQUE, OBJECT, SUBJECT, MAIN_SUBJECT = range(ROLES.size)

AGREEMENTS = named("does not show", "may be the same", "the same", "the other")
NOT_SHOWN, MAY_AGREE, AGREES, DISAGREES = range(AGREEMENTS.size)

_VERBS = named(
    "none", "not of saying", "of saying", "of replying", "of going on", "of thinking", "like 'went on'"
)
_NO_VERB, _ACTING, _SAYING, _REPLYING, _CONTINUING, _THINKING, _PHRASAL = range(_VERBS.size)

_NOUNS = named("none", "another", "a friend's or an equal's", "a polite one", "an elder's", "a younger's")
_NO_NOUN, _OTHER_NOUN, _FRIENDLY, _POLITE, _ELDER, _YOUNGER = range(_NOUNS.size)

_ENDINGS = named("otherwise", "a question mark", "an exclamation mark", "a dash")
_PLAIN_END, _QUESTION_END, _EXCLAMATION_END, _DASH_END = range(_ENDINGS.size)

_OPENINGS = named("otherwise", "an interjection", "a conjunction", "a small letter or a dash")
_PLAIN_START, _INTERJECTION_START, _CONJUNCTION_START, _BROKEN_START = range(_OPENINGS.size)

CLOSENESS = named("never", *reversed([*SCALED.names.values()]))
_CLOSEST = SCALED.size
MOST_RANKED = 6
_MOST_BREAKS = 4
_EXCLAMATION = np.uint64(key_of("!"))
_HOLDS = flags("'I'", "'you'", "a question")

UTTERANCE_FEATURES = FeatureGroup(
    "utterance",
    {
        "tag_kind": Feature(
            "the tag's subject", named("none", "acts before", "acts after", "says before", "says after")
        ),
        "tag_form": Feature("the tag's subject is", FORMS),
        "tag_noun": Feature("its noun is", _NOUNS),
        "tag_is_named": Feature("the draft has a name for it"),
        "tag_verb": Feature("the tag's verb is", _VERBS),
        "told_form": Feature("the tag gives an addressee by", FORMS),
        "address": Feature("the noun that it calls out is", _NOUNS),
        "previous_form": Feature("the subject of the tag before is", FORMS),
        "next_form": Feature("the subject of the next tag is", FORMS),
        "previous_sex": Feature("the sex of the tag before, compared with this one's", AGREEMENTS),
        "same_noun": Feature("the tag has the noun of the tag", flags("before", "two before")),
        "has_paragraphs": Feature("the document has paragraphs"),
        "n_named_share": Feature("the share of names in its tags, which is low in a fairy tale", PROBABILITY),
        "n_breaks": Feature("paragraphs that open since the utterance before", up_to(_MOST_BREAKS)),
        "n_stops": Feature("sentences that end since then", SCALED),
        "n_gap": Feature("words of narration since then", SCALED),
        "n_gap_apart": Feature("those in paragraphs of their own", SCALED),
        "n_lead": Feature("words before it in its paragraph", SCALED),
        "n_trail": Feature("words after it in its paragraph", SCALED),
        "n_previous_trail": Feature("the same for the utterance before", SCALED),
        "n_gap_after": Feature("words of narration before the next utterance", SCALED),
        "n_length": Feature("its words", SCALED),
        "n_previous_length": Feature("those of the utterance before", SCALED),
        "holds": Feature("it holds", _HOLDS),
        "previous_holds": Feature("the utterance before holds", _HOLDS),
        "opening": Feature("it opens with", _OPENINGS),
        "ending": Feature("it ends with", _ENDINGS),
        "previous_ending": Feature("the utterance before ends with", _ENDINGS),
    },
)

MENTIONED = crossed(ROLES, FORMS)
SPOKEN_OF = flags("by name", "otherwise")
_TITLES = named("none", "Mr.", "Mrs.", "Miss", "Ms.", "a noble's", "a relative's", "an office")
CANDIDATE_FEATURES = FeatureGroup(
    "candidate",
    {
        "is_unlisted": Feature("is somebody who is not among the candidates"),
        "is_tag": Feature("is the tag's subject in the draft, which is", FORMS),
        "n_tag_chance": Feature("the pronoun ranker's probability that the tag means them", PROBABILITY),
        "tag_sex": Feature("their sex, compared with the tag's", AGREEMENTS),
        "is_told": Feature("is the tag's addressee in the draft, which is", FORMS),
        "told_sex": Feature("their sex, compared with that addressee's", AGREEMENTS),
        "address_sex": Feature("their sex, compared with that of the noun that is called out", AGREEMENTS),
        "is_called": Feature("is called in the utterance by", FORMS),
        "spoken_of": Feature("is otherwise mentioned in it", SPOKEN_OF),
        "spoken_of_before": Feature("is so in the one before", SPOKEN_OF),
        "spoken_of_after": Feature("is so in the next", SPOKEN_OF),
        "n_named_tag_before": Feature("utterances since a tag named them", CLOSENESS),
        "n_named_tag_after": Feature("utterances until one does", CLOSENESS),
        "n_tag_before": Feature("utterances since another tag was theirs in the draft", CLOSENESS),
        "n_tag_after": Feature("utterances until one is", CLOSENESS),
        "n_called_before": Feature("utterances since they were called", CLOSENESS),
        "n_called_after": Feature("utterances until they are", CLOSENESS),
        "n_spoken_of": Feature("utterances to the nearest that speaks of them by name", CLOSENESS),
        "in_lead": Feature("before the utterance in its paragraph, they are", MENTIONED),
        "in_trail": Feature("later in its paragraph, they are", MENTIONED),
        "in_gap": Feature("in the paragraphs since the utterance before, they are last", MENTIONED),
        "in_next_gap": Feature("in those before the next, they are first", MENTIONED),
        "opens_gap": Feature("is the first subject of", flags("that narration", "its last paragraph")),
        "last_narrated": Feature("where the narration last had them, they were", MENTIONED),
        "last_verb": Feature("if that was as a subject since the utterance before, its verb is", _VERBS),
        "next_verb": Feature("the same for where the narration has them next", _VERBS),
        "n_rank": Feature("their place among the people last narrated", up_to(MOST_RANKED)),
        "n_rank_by_sex": Feature("among those who could be the tag's subject", up_to(MOST_RANKED)),
        "n_narrated_before": Feature("words since the narration had them", CLOSENESS),
        "n_subject_before": Feature("words since it had them as a subject", CLOSENESS),
        "n_name_before": Feature("words since it named them", CLOSENESS),
        "n_narrated_after": Feature("words until it has them", CLOSENESS),
        "n_name_after": Feature("words until it names them", CLOSENESS),
        "n_near_tags": Feature("their tags nearby", SCALED),
        "n_near_narrated": Feature("their other mentions in the narration nearby", SCALED),
        "n_near_quoted": Feature("their names in quotations nearby", SCALED),
        "n_salience": Feature("their place among the candidates", up_to(CANDIDATES - 1)),
        "nature": Feature("is", flags("human", "several", "named", "a voice")),
        "title": Feature("their title is", _TITLES),
        "n_tags": Feature("their tags in the document", SCALED),
        "n_mentions": Feature("their mentions in the document", SCALED),
        "n_narrated_share": Feature("the share of their names that are outside quotations", PROBABILITY),
    },
)


@part
def closeness(distance: int) -> int:
    """A value of CLOSENESS, which is the higher the smaller the distance."""
    return _CLOSEST - scale(distance)


@part
def form_of(script: Script, index: int) -> int:
    if index < 0:
        return NO_FORM
    mention = script.mentions[index]
    word = script.words[mention.head]
    if mention.kind == NAME:  # a bare "Sir" or "Mamma" is no more than a description
        is_bare = mention.first == mention.last and is_listed(script, mention.head, ANY_ADDRESS)
        return AS_DESCRIPTION if is_bare else AS_NAME
    if mention.kind == NOUN:
        return AS_DESCRIPTION
    if mention.kind == PRONOUN and word.gender <= FEMININE:
        return AS_PRONOUN
    return AS_I if mention.kind == PARTICIPANT and word.token == vocabulary.FIRST_TOKEN else AS_OTHER


@part
def role_of(script: Script, index: int) -> int:
    mention = script.mentions[index]
    if among(mention.role, SUBJECTS):
        return MAIN_SUBJECT if script.words[mention.head].depth <= 1 else SUBJECT
    if among(mention.role, OBJECTS):
        return OBJECT
    if among(mention.role, OBLIQUES):
        return OBLIQUE
    return POSSESSOR if mention.role == rel.NMOD_POSS else OTHER_ROLE


@part
def agreement(people: People, mention: int, genders: int) -> int:
    """How some genders, as in TRAITS, go with the one that a mention shows."""
    if mention < 0 or people.traits[mention].genders == OPEN:
        return NOT_SHOWN
    if genders == OPEN:
        return MAY_AGREE
    return AGREES if genders == people.traits[mention].genders else DISAGREES


@part
def verb_of(script: Script, row: int) -> int:
    if row < 0:
        return _NO_VERB
    if is_listed(script, row, REPLYING):
        return _REPLYING
    if is_listed(script, row, CONTINUING):
        return _CONTINUING
    if is_listed(script, row, THINKING):
        return _THINKING
    if says(script, row):
        return _SAYING
    return _PHRASAL if among(rel.COMPOUND_PRT, script.words[row].children) else _ACTING


@part
def _noun(script: Script, index: int) -> int:
    if form_of(script, index) != AS_DESCRIPTION:
        return _NO_NOUN
    row = script.mentions[index].head
    for listed, value in ((ADDRESS, _FRIENDLY), (POLITE, _POLITE), (ELDER, _ELDER), (YOUNGER, _YOUNGER)):
        if is_listed(script, row, listed):
            return value
    return _OTHER_NOUN


@part
def _have_one_noun(script: Script, one: int, other: int) -> bool:
    if form_of(script, one) != AS_DESCRIPTION or other < 0:
        return False
    return script.words[script.mentions[one].head].key == script.words[script.mentions[other].head].key


@part
def _opening(script: Script, row: int) -> int:
    word = script.words[row]
    if word.pos == pos.INTJ:
        return _INTERJECTION_START
    if word.pos == pos.CCONJ:
        return _CONJUNCTION_START
    is_small = script.words[row].flags & flag.CAPITAL == 0
    return _BROKEN_START if is_small else _PLAIN_START


@part
def _ending(script: Script, last: int) -> int:
    row = last - (script.words[last].classes & word_class.CLOSE_QUOTE != 0)
    if script.words[row].classes & word_class.QUESTION:
        return _QUESTION_END
    if script.words[row].key == _EXCLAMATION:
        return _EXCLAMATION_END
    return _DASH_END if is_listed(script, row, DASH) else _PLAIN_END


@part
def _describe_words(speech: Speech, utterance: np.record, row: np.record) -> None:
    has_i = has_you = asks = False
    length = 0
    for quotation in speech.quotations[utterance.first_quotation : utterance.last_quotation + 1]:
        length += quotation.last - quotation.first
        for word in speech.script.words[quotation.first : quotation.last + 1]:
            has_i |= word.token == vocabulary.FIRST_TOKEN
            has_you |= word.token == vocabulary.SECOND_TOKEN
            asks |= word.classes & word_class.QUESTION != 0
    row.holds, row.n_length = has_i + 2 * has_you + 4 * asks, scale(length)
    row.opening = _opening(speech.script, utterance.first + 1)
    row.ending = _ending(speech.script, utterance.last)


@kernel
def describe_utterances(speech: Speech, people: People, rows: np.ndarray) -> None:
    """Fill in blank rows of UTTERANCE_FEATURES."""
    script, utterances = speech.script, speech.utterances
    for index in range(len(utterances)):
        utterance, row = utterances[index], rows[index]
        row.tag_kind, row.tag_form = utterance.tag_kind, form_of(script, utterance.tag)
        row.tag_noun, row.tag_verb = _noun(script, utterance.tag), verb_of(script, utterance.verb)
        row.tag_is_named = people.records[people.of_mention[utterance.tag]].names > 0
        row.told_form, row.address = form_of(script, utterance.told), _noun(script, utterance.address)
        row.has_paragraphs, row.n_named_share = utterance.has_paragraphs, log_odds_step(utterance.named_share)
        row.n_lead = scale(utterance.first - utterance.lead)
        row.n_trail = scale(utterance.trail - utterance.last)
        row.n_breaks = at_most(utterance.breaks_before, _MOST_BREAKS)
        row.n_stops, row.n_gap = scale(utterance.stops_before), scale(utterance.words_before)
        row.n_gap_after = row.n_gap_apart = _CLOSEST - 1
        _describe_words(speech, utterance, row)
        if utterance.opens_document:
            continue
        before, previous = utterances[index - 1], rows[index - 1]
        previous.next_form, previous.n_gap_after = row.tag_form, row.n_gap
        row.n_gap_apart = scale(utterance.lead - before.trail - 1)
        row.previous_form, row.previous_holds = previous.tag_form, previous.holds
        row.n_previous_length, row.n_previous_trail = previous.n_length, previous.n_trail
        row.previous_ending = previous.ending
        if before.tag >= 0:
            row.previous_sex = agreement(people, utterance.tag, people.traits[before.tag].genders)
        row.same_noun = _have_one_noun(script, utterance.tag, before.tag)
        if not before.opens_document:
            row.same_noun += 2 * _have_one_noun(script, utterance.tag, utterances[index - 2].tag)
