"""Features of the pronoun. They tell mostly whether it has an antecedent at all."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.features.rows import at_most, scale


@part
def neighbour(words: np.ndarray, row: int, offset: int) -> int:
    """The row of a nearby word, or -1 past either end of the sentence."""
    other = row + offset
    return other if 0 <= other < len(words) and words[other].sentence == words[row].sentence else -1


@part
def predicate_class(classes: int) -> int:
    """1 to 5 for a predicate of saying, thinking, seeming, judging or the weather; else 0."""
    if classes & (word_class.SPEECH | word_class.THOUGHT):
        return 1 if classes & word_class.SPEECH else 2
    if classes & word_class.RAISING:
        return 3
    return 4 if classes & word_class.EVALUATIVE else 5 if classes & word_class.WEATHER else 0


@part
def _later_clause(words: np.ndarray, row: int, governor: int) -> int:
    """The first clause after the pronoun that hangs on its governor or on that one's complement."""
    end = words[governor].right
    for other in range(row + 1, 1 + (end if end < row + 24 else row + 24)):
        word = words[other]
        if rel.CSUBJ <= word.rel <= rel.ACL_RELCL and governor in (word.head, words[word.head].head):
            return other
    return -1


@part
def _participants(text: Discourse, index: int) -> int:
    """The "I"s and "you"s among the last mentions, which tell talk from prose."""
    opening, count = text.mentions[index].opening, 0
    for earlier in range(index - 24 if index - 24 > opening else opening, index):
        count += text.mentions[earlier].kind == PARTICIPANT
    return at_most(count, 7)


@part
def _words_before(words: np.ndarray, row: int) -> int:
    count = 0
    while count < 12 and neighbour(words, row, -count - 1) >= 0:
        count += 1
    return count


@part
def _next_pronoun(text: Discourse, setting: np.record) -> int:
    """1 if the next third-person pronoun, should one come soon, has this one's gender; 2 if another."""
    for later in range(setting.pronoun + 1, setting.pronoun + 8):
        mention = text.mentions[later]
        if mention.opening != text.mentions[setting.pronoun].opening:
            break
        if mention.kind == PRONOUN:
            return 1 if text.words[mention.head].gender == setting.gender else 2
    return 0


@part
def describe_pronoun(text: Discourse, setting: np.record, row: np.record) -> None:
    words, mention = text.words, text.mentions[setting.pronoun]
    word = words[setting.row]
    governor, clause, usage = words[word.head], words[setting.clause], text.usage[setting.pronoun]
    before, after = words[neighbour(words, setting.row, -1)], words[neighbour(words, setting.row, 1)]
    second_after = words[neighbour(words, setting.row, 2)]

    row.pronoun_token = word.token
    row.pronoun_case = setting.case
    row.pronoun_role = mention.role
    row.pronoun_preposition = word.marker
    row.pronoun_is_clitic = word.flags & flag.JOINED != 0
    row.token_before = before.token
    row.token_after = after.token
    row.second_token_before = words[neighbour(words, setting.row, -2)].token
    row.second_token_after = second_after.token
    row.tag_before = before.pos
    row.tag_after = after.pos
    row.second_tag_after = second_after.pos

    row.pronoun_governor_tag = governor.pos
    row.pronoun_governor_role = governor.rel
    row.pronoun_governor_token = governor.token
    row.pronoun_governor_class = predicate_class(governor.classes)
    row.pronoun_governor_marker = governor.marker
    row.pronoun_governor_determiner = governor.determiner
    row.pronoun_governor_has_copula = among(rel.COP, governor.children)
    row.pronoun_governor_has_object = governor.object >= 0
    row.pronoun_governor_is_past = governor.flags & flag.PAST != 0
    row.n_pronoun_governor_person = text.beliefs[text.mentions[governor.mention].type].person
    row.pronoun_clause_role = clause.rel
    row.pronoun_clause_marker = clause.marker
    row.pronoun_clause_subject = words[clause.subject].token if clause.subject != setting.row else 255

    # "It is hard to say", "it seems that", "made it clear that"
    later = words[_later_clause(words, setting.row, word.head)]
    row.later_clause_role = later.rel
    row.later_clause_marker = later.marker
    row.later_clause_after_class = predicate_class(governor.classes) + 6 * (later.rel != 0)

    opening = text.mentions[mention.opening]
    row.n_pronoun_depth = at_most(word.depth, 6)
    row.n_sentences_so_far = scale(mention.sentence - opening.sentence)
    row.n_since_alike = (
        scale(mention.sentence - text.mentions[setting.last_alike].sentence)
        if setting.last_alike >= 0
        else 15
    )
    row.pronoun_is_quoted = word.quoted
    row.in_dialogue = text.speakers[mention.sentence] != 0
    row.n_participants = _participants(text, setting.pronoun)
    row.n_words_before = scale(_words_before(words, setting.row))
    row.next_pronoun = _next_pronoun(text, setting)
    row.last_alike_had_noun = (
        2 if setting.last_alike < 0 else text.entities[text.entities[setting.last_alike].root].rank > 0
    )
    row.pronoun_clause_number = clause.agrees
    row.pronoun_clause_object = words[clause.object].token
    row.n_words_to_phrase_end = at_most(scale(governor.right - setting.row), 9)
    row.awaits_subject = setting.awaited >= 0

    # What unlabelled text says of the pronoun's slot
    row.n_slot_takes_it = usage.it
    row.n_slot_takes_persons = usage.person
    row.n_slot_takes_nouns = usage.noun
    row.n_slot_takes_this = usage.demonstrative
