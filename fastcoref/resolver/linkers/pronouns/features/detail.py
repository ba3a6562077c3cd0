"""Costlier features of a pair, for the few candidates that the first pass keeps."""

import numpy as np

from fastcoref.analysis.binding import (
    MOST_STEPS,
    among,
    governing_clause,
    principle_a,
    violates_b,
    violates_c,
)
from fastcoref.analysis.relations import OBJECTS, OBLIQUES, SUBJECTS
from fastcoref.analysis.value_names import (
    CASE,
    KIND,
    NAME_CLASS,
    RELATION,
    TOKEN,
)
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages.vocabulary import CONTENT_TOKEN
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.entities.table import root_of
from fastcoref.resolver.linkers.pronouns.discourse import Discourse
from fastcoref.resolver.linkers.pronouns.features.mention import NOUN_CLASS, noun_class
from fastcoref.resolver.linkers.pronouns.features.pronoun import ITSELF, neighbour
from fastcoref.resolver.scales import (
    PROBABILITY,
    SCALED,
    at_most,
    scale,
    scaled_up_to,
)

WORDS_AFTER_PRONOUN, WORDS_AROUND_CANDIDATE = 6, 5  # the windows in which shared words are looked for

_LONG_AGO, _NEVER = 9, 10  # steps of `scale`
_SINCE = scaled_up_to(_LONG_AGO).plus(_NEVER, "it never was")
_ROLE_CLASS = named("other", "subject", "object", "oblique", "possessor", "noun modifier")
_OTHER_SENTENCE, _NO_PRONOUN, _NO_NOUN = 4, CASE.size, KIND.size  # in place of commas, a case and a kind

FEATURES = FeatureGroup(
    "detail",
    {
        "binding": Feature(
            "binding theory",
            flags("may bind a reflexive", "breaks principle B", "breaks principle C", none="has no say"),
        ),
        "n_steps_up": Feature("steps up from the candidate to a phrase with the pronoun", up_to(6)),
        "last_step_up": Feature("the last step up from the candidate", RELATION),
        "n_steps_down": Feature("steps up from the pronoun to a phrase with the candidate", up_to(6)),
        "first_step_down": Feature("the last step up from the pronoun", RELATION),
        "n_commas_between": Feature(
            "commas between the two", up_to(3).plus(_OTHER_SENTENCE, "another sentence")
        ),
        "n_words_from_end": Feature("words from the candidate's end to the pronoun", SCALED),
        "n_mentions_between": Feature("mentions back to the candidate", SCALED),
        "same_preposition": Feature("the two have the same preposition"),
        "same_predicate": Feature("the two clauses have the same predicate"),
        "same_subject": Feature("the two clauses have the same entity as subject"),
        "clause_subject": Feature(
            "the subject of the candidate's clause", TOKEN.plus(ITSELF, "the candidate")
        ),
        "clause_marker": Feature("the subordinator of the candidate's clause", TOKEN),
        "token_before_phrase": Feature("the word before the candidate", TOKEN),
        "candidate_case": Feature("the candidate's case", CASE.plus(_NO_PRONOUN, "it is no pronoun")),
        "n_thing": Feature("the chance that the entity is a thing", PROBABILITY),
        "n_plural": Feature("the chance that the entity is plural", PROBABILITY),
        "n_subjects": Feature("times that the entity was a subject", SCALED),
        "n_since_subject": Feature("sentences since the entity was a subject", _SINCE),
        "n_since_speech": Feature("sentences since the entity was said to speak", _SINCE),
        "n_since_same_voice": Feature(
            "sentences since the entity was quoted, or not, as the pronoun is", _SINCE
        ),
        "n_since_previous": Feature("sentences since the entity was mentioned before the candidate", _SINCE),
        "n_since_noun": Feature("sentences since the entity was a noun", _SINCE),
        "n_since_first": Feature("sentences since the entity was first mentioned", _SINCE),
        "n_entity_order": Feature("mentions in the document before the entity's first", SCALED),
        "n_weakest_link": Feature("the least sure link since the entity's noun", PROBABILITY),
        "previous_role": Feature("the role of the entity's mention before the candidate", RELATION),
        "previous_kind": Feature(
            "the kind of the entity's mention before the candidate (a clause if none)", KIND
        ),
        "first_role": Feature("the role of the entity's first mention", RELATION),
        "noun_kind": Feature("the kind of the entity's latest noun", KIND.plus(_NO_NOUN, "it has none")),
        "noun_role": Feature("the role of the entity's latest noun", RELATION),
        "noun_determiner": Feature("the determiner of the entity's latest noun", TOKEN),
        "entity_class": Feature("the class of the entity's latest noun", NOUN_CLASS),
        "entity_name_class": Feature("the name tagger's class for the entity's latest noun", NAME_CLASS),
        "noun_is_predicate": Feature("the entity's noun is also the pronoun's predicate"),
        "roles": Feature("the roles of the candidate and the pronoun", crossed(_ROLE_CLASS, _ROLE_CLASS)),
        "governor_token": Feature("the candidate's governor", TOKEN),
        "same_tense": Feature("the two clauses have the same tense"),
        "n_words_to_sentence_end": Feature("words after the candidate in its sentence", up_to(4)),
        "n_name_uses": Feature("the uses of the entity's names in all the document", SCALED),
        "same_next_word": Feature("the same word follows both"),
        "n_shared_words": Feature(
            "content words after the pronoun that are also near the candidate", up_to(2)
        ),
    },
)


@part
def _climb(words: np.ndarray, row: int, other: int) -> tuple[int, int]:
    """The steps from a word up to the first that spans `other`, and the relation of the last step."""
    steps = relation = 0
    while steps < MOST_STEPS and row >= 0 and not words[row].left <= other <= words[row].right:
        steps, relation, row = steps + 1, words[row].rel, words[row].head
    return steps, relation


@part
def _since(text: Discourse, sentence: int, index: int) -> int:
    return at_most(scale(sentence - text.mentions[index].sentence), _LONG_AGO) if index >= 0 else _NEVER


@part
def _role_class(role: int) -> int:
    if among(role, SUBJECTS | OBJECTS):
        return 1 if among(role, SUBJECTS) else 2
    return 3 if among(role, OBLIQUES) else 4 if role == rel.NMOD_POSS else 5 if role == rel.NMOD else 0


@part
def _words_after(words: np.ndarray, row: int) -> int:
    count = 0
    while count < 4 and neighbour(words, row, count + 1) >= 0:
        count += 1
    return count


@part
def _shared_words(words: np.ndarray, mention: np.record, pronoun: np.record) -> int:
    """Content words that follow the pronoun and also stand near the candidate, up to 2."""
    count = 0
    for later in range(pronoun.right + 1, pronoun.right + 1 + WORDS_AFTER_PRONOUN):
        word = words[later]
        if word.sentence != pronoun.sentence:
            break
        if word.token == CONTENT_TOKEN:
            for offset in range(-WORDS_AROUND_CANDIDATE, WORDS_AROUND_CANDIDATE + 1):
                near = neighbour(words, mention.head, offset)
                count += words[near].key == word.key and near < pronoun.left
    return at_most(count, 2)


@part
def describe_detail(text: Discourse, setting: np.record, index: int, row: np.record) -> None:
    words, pronoun, mention = text.words, text.mentions[setting.pronoun], text.mentions[index]
    own, word = words[setting.row], words[mention.head]
    root = text.entities[index].root
    entity = text.entities[root]
    noun, previous = text.mentions[entity.noun], text.mentions[entity.previous]
    clause = words[governing_clause(words, mention.head)]

    row.binding = (
        principle_a(words, setting.row, mention.head)
        + 2 * violates_b(words, setting.row, mention.head)
        + 4 * violates_c(words, setting.row, mention.head)
    )
    steps_up, last_step_up = _climb(words, mention.head, setting.row)
    steps_down, first_step_down = _climb(words, setting.row, mention.head)
    row.n_steps_up = at_most(steps_up, 6)
    row.last_step_up = last_step_up
    row.n_steps_down = at_most(steps_down, 6)
    row.first_step_down = first_step_down
    row.n_commas_between = (
        at_most(own.commas - word.commas, 3) if own.sentence == word.sentence else _OTHER_SENTENCE
    )
    row.n_words_from_end = scale(setting.row - mention.last)
    row.n_mentions_between = scale(setting.pronoun - index)
    row.same_preposition = (own.marker != 0) & (own.marker == word.marker)
    row.same_predicate = clause.key == words[setting.clause].key
    row.same_subject = (setting.subject >= 0) & (
        setting.subject == text.entities[words[clause.subject].mention].root
    )
    row.clause_subject = words[clause.subject].token if clause.subject != mention.head else ITSELF
    row.clause_marker = clause.marker
    row.token_before_phrase = (
        words[mention.first - 1].token if words[mention.first - 1].sentence == word.sentence else 0
    )
    row.candidate_case = word.case if entity.noun != index else _NO_PRONOUN

    row.n_thing = entity.thing
    row.n_plural = entity.plural
    row.n_subjects = scale(entity.subjects)
    row.n_since_subject = _since(text, pronoun.sentence, entity.subject)
    row.n_since_speech = _since(text, pronoun.sentence, entity.speech)
    row.n_since_same_voice = _since(text, pronoun.sentence, entity.by_voice[own.quoted])
    row.n_since_previous = _since(text, pronoun.sentence, entity.previous)
    row.n_since_noun = _since(text, pronoun.sentence, entity.noun)
    row.n_since_first = _since(text, pronoun.sentence, root)
    row.n_entity_order = scale(root - pronoun.opening)
    row.n_weakest_link = entity.weakest
    row.previous_role = previous.role
    row.previous_kind = previous.kind
    row.first_role = text.mentions[root].role
    row.noun_kind = noun.kind if entity.noun >= 0 else _NO_NOUN
    row.noun_role = noun.role
    row.noun_determiner = words[noun.head].determiner
    row.entity_class = noun_class(words[noun.head].classes)
    row.entity_name_class = words[noun.head].ner
    row.noun_is_predicate = words[noun.head].key == words[setting.clause].key
    row.roles = 6 * _role_class(mention.role) + _role_class(pronoun.role)
    row.governor_token = words[word.head].token
    row.same_tense = (clause.flags ^ words[setting.clause].flags) & flag.PAST == 0
    row.n_words_to_sentence_end = _words_after(words, mention.last)
    row.same_next_word = (
        words[neighbour(words, mention.last, 1)].key == words[neighbour(words, setting.row, 1)].key
    )
    row.n_name_uses = scale(text.table.entities[root_of(text.table, entity.name)].size * (entity.name >= 0))
    row.n_shared_words = _shared_words(words, mention, own)
