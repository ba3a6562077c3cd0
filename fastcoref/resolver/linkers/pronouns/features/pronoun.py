"""Features of the pronoun. They tell mostly whether it has an antecedent at all."""

import numpy as np

from fastcoref.analysis.binding import MOST_STEPS, among
from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import SUBJECTS, SUBORDINATE_CLAUSES
from fastcoref.analysis.value_names import (
    CASE,
    RELATION,
    TAG,
    TOKEN,
    VERB_AGREEMENT,
)
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.linkers.pronouns.discourse import PRONOUN_RANK, Discourse
from fastcoref.resolver.scales import (
    PROBABILITY,
    SCALED,
    at_most,
    scale,
    scaled_up_to,
)

LATER_CLAUSE_WORDS = 24  # how far ahead a clause is looked for
PARTICIPANT_MENTIONS = 24  # how far back "I" and "you" are counted
NEXT_PRONOUN_MENTIONS = 7  # how far ahead the next pronoun is looked for
MOST_WORDS_BEFORE = 12
OPENING_WORDS = 8  # of a paragraph

ITSELF = 255  # in place of a token
NEVER = 15  # in place of a scaled distance
PREDICATE_CLASS = named("no listed class", "saying", "thinking", "seeming", "judging", "weather")

FEATURES = FeatureGroup(
    "pronoun",
    {
        "pronoun_token": Feature("the pronoun is", TOKEN),
        "pronoun_case": Feature("the pronoun's case", CASE),
        "pronoun_role": Feature("the pronoun's role", RELATION),
        "pronoun_preposition": Feature("the pronoun's preposition", TOKEN),
        "pronoun_is_clitic": Feature("the pronoun is a clitic"),
        "token_before": Feature("the word before the pronoun", TOKEN),
        "token_after": Feature("the word after the pronoun", TOKEN),
        "second_token_before": Feature("the second word before the pronoun", TOKEN),
        "second_token_after": Feature("the second word after the pronoun", TOKEN),
        "tag_before": Feature("the word class before the pronoun", TAG),
        "tag_after": Feature("the word class after the pronoun", TAG),
        "second_tag_after": Feature("the word class two after the pronoun", TAG),
        "pronoun_governor_tag": Feature("the word class of the pronoun's governor", TAG),
        "pronoun_governor_role": Feature("the role of the pronoun's governor", RELATION),
        "pronoun_governor_token": Feature("the pronoun's governor", TOKEN),
        "pronoun_governor_class": Feature("the meaning of the pronoun's governor", PREDICATE_CLASS),
        "ambient_predicate": Feature(
            "a word of time or weather is said of the pronoun",
            named("no", "a verb", "a noun", "another word"),
        ),
        "pronoun_governor_marker": Feature("the word that introduces the pronoun's governor", TOKEN),
        "pronoun_governor_determiner": Feature("the determiner of the pronoun's governor", TOKEN),
        "pronoun_governor_has_copula": Feature("the pronoun's governor has a copula"),
        "pronoun_governor_has_object": Feature("the pronoun's governor has an object"),
        "pronoun_governor_is_past": Feature("the pronoun's governor is in the past tense"),
        "n_pronoun_governor_person": Feature(
            "the chance that the pronoun's governor is a person", PROBABILITY
        ),
        "pronoun_clause_role": Feature("the role of the pronoun's clause", RELATION),
        "pronoun_clause_marker": Feature("the subordinator of the pronoun's clause", TOKEN),
        "pronoun_clause_subject": Feature(
            "the subject of the pronoun's clause", TOKEN.plus(ITSELF, "the pronoun")
        ),
        "later_clause_role": Feature("the role of a clause that follows the pronoun", RELATION),
        "later_clause_marker": Feature("the subordinator of a clause that follows the pronoun", TOKEN),
        "later_clause_after_class": Feature(
            "what follows the pronoun, and its governor's meaning",
            crossed(named("no clause", "a clause"), PREDICATE_CLASS),
        ),
        "n_pronoun_depth": Feature("the pronoun's depth in the tree", up_to(6)),
        "n_sentences_so_far": Feature("sentences before the pronoun's", SCALED),
        "n_since_alike": Feature(
            "sentences since a pronoun of this gender", SCALED.plus(NEVER, "there was none")
        ),
        "pronoun_is_quoted": Feature("the pronoun is in a quotation"),
        "in_dialogue": Feature("the sentence has a stated speaker"),
        "n_participants": Feature("first- and second-person pronouns lately", up_to(7)),
        "n_words_before": Feature("words before the pronoun in its sentence", scaled_up_to(8)),
        "next_pronoun": Feature(
            "the next pronoun", named("none soon", "of this gender", "of another gender")
        ),
        "last_alike_had_noun": Feature(
            "the last pronoun of this gender", named("had no noun", "had a noun", "there was none")
        ),
        "pronoun_clause_number": Feature("the agreement of the pronoun's verb", VERB_AGREEMENT),
        "pronoun_clause_object": Feature("the object of the pronoun's clause", TOKEN),
        "n_words_to_phrase_end": Feature("words from the pronoun to the end of its phrase", scaled_up_to(9)),
        "awaits_subject": Feature('the pronoun precedes the subject, as in "In her book, Ann ..."'),
        "opens_paragraph": Feature("the pronoun is among the first words of a paragraph"),
        "n_persons_apart": Feature('single people just mentioned, for "they"', up_to(3)),
        "ends_with": Feature("the last word of the pronoun's sentence", TOKEN),
        "pronoun_governor_children": Feature(
            "the pronoun's governor has",
            flags("an adverb", "an oblique", "a numeral", "a passive auxiliary", "a conjunct", none="none"),
        ),
    },
)


@part
def neighbour(words: np.ndarray, row: int, offset: int) -> int:
    """The row of a nearby word, or -1 past either end of the sentence."""
    other = row + offset
    return other if 0 <= other < len(words) and words[other].sentence == words[row].sentence else -1


@part
def opens_paragraph(text: Discourse, setting: np.record) -> bool:
    """A document's first paragraph does not count."""
    before, first = setting.row - OPENING_WORDS, text.mentions[text.mentions[setting.pronoun].opening].first
    return before >= first and text.words[before].paragraph != text.words[setting.row].paragraph


@part
def predicate_class(classes: int) -> int:
    """A value of PREDICATE_CLASS."""
    if classes & (word_class.SPEECH | word_class.THOUGHT):
        return 1 if classes & word_class.SPEECH else 2
    if classes & word_class.RAISING:
        return 3
    return 4 if classes & word_class.EVALUATIVE else 5 if classes & word_class.WEATHER else 0


@part
def _ambient_predicate(word: np.record, governor: np.record) -> int:
    """ "It was snowing" and "it was noon" are about nothing, while "it was cold" may be about the soup."""
    is_ambient = governor.classes & (word_class.WEATHER | word_class.TIME | word_class.DATE) != 0
    if not is_ambient or not (among(word.rel, SUBJECTS) or word.rel == rel.EXPL):
        return 0
    return 1 if governor.pos == pos.VERB else 2 if governor.pos in (pos.NOUN, pos.PROPN) else 3


@part
def _later_clause(words: np.ndarray, row: int, governor: int) -> int:
    """The first clause after the pronoun that hangs on its governor or on that one's complement."""
    end = words[governor].right
    for other in range(row + 1, 1 + (end if end < row + LATER_CLAUSE_WORDS else row + LATER_CLAUSE_WORDS)):
        word = words[other]
        if among(word.rel, SUBORDINATE_CLAUSES) and governor in (word.head, words[word.head].head):
            return other
    return -1


@part
def _main_predicate(words: np.ndarray, row: int) -> int:
    for _ in range(MOST_STEPS):
        if words[row].head < 0:
            break
        row = words[row].head
    return row


@part
def _participants(text: Discourse, index: int) -> int:
    """The "I"s and "you"s among the last mentions, which tell talk from prose."""
    opening, count = text.mentions[index].opening, 0
    first = index - PARTICIPANT_MENTIONS
    for earlier in range(first if first > opening else opening, index):
        count += text.mentions[earlier].kind == PARTICIPANT
    return at_most(count, 7)


@part
def _words_before(words: np.ndarray, row: int) -> int:
    count = 0
    while count < MOST_WORDS_BEFORE and neighbour(words, row, -count - 1) >= 0:
        count += 1
    return count


@part
def _next_pronoun(text: Discourse, setting: np.record) -> int:
    """1 if the next third-person pronoun, should one come soon, has this one's gender; 2 if another."""
    for later in range(setting.pronoun + 1, setting.pronoun + 1 + NEXT_PRONOUN_MENTIONS):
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
    governor, clause = words[word.head], words[setting.clause]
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
    row.ambient_predicate = _ambient_predicate(word, governor)
    row.pronoun_governor_marker = governor.marker
    row.pronoun_governor_determiner = governor.determiner
    row.pronoun_governor_has_copula = among(rel.COP, governor.children)
    row.pronoun_governor_has_object = governor.object >= 0
    row.pronoun_governor_is_past = governor.flags & flag.PAST != 0
    row.n_pronoun_governor_person = text.beliefs[text.mentions[governor.mention].type].person
    row.pronoun_clause_role = clause.rel
    row.pronoun_clause_marker = clause.marker
    row.pronoun_clause_subject = words[clause.subject].token if clause.subject != setting.row else ITSELF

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
        else NEVER
    )
    row.pronoun_is_quoted = word.quoted
    row.in_dialogue = text.speakers[mention.sentence] != 0
    row.n_participants = _participants(text, setting.pronoun)
    row.n_words_before = scale(_words_before(words, setting.row))
    row.next_pronoun = _next_pronoun(text, setting)
    row.last_alike_had_noun = (
        2
        if setting.last_alike < 0
        else text.entities[text.entities[setting.last_alike].root].rank != PRONOUN_RANK
    )
    row.pronoun_clause_number = clause.agrees
    row.pronoun_clause_object = words[clause.object].token
    row.n_words_to_phrase_end = at_most(scale(governor.right - setting.row), 9)
    row.awaits_subject = setting.awaited >= 0
    row.opens_paragraph = opens_paragraph(text, setting)
    row.n_persons_apart = at_most(setting.persons, 3)
    row.ends_with = words[words[_main_predicate(words, setting.row)].right].token
    row.pronoun_governor_children = (
        among(rel.ADVMOD, governor.children)
        + 2 * among(rel.OBL, governor.children)
        + 4 * among(rel.NUMMOD, governor.children)
        + 8 * among(rel.AUX_PASS, governor.children)
        + 16 * among(rel.CONJ, governor.children)
    )
