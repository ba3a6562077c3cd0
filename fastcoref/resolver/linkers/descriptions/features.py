"""The `nominal` feature set: the mention, its choice, a candidate's mention, and the two together."""

from dataclasses import replace

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.analysis.binding import among
from fastcoref.analysis.value_names import KIND, NAME_CLASS, RELATION, TAG, TOKEN
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.learn.features.declaration import Feature, FeatureGroup, FeatureSet
from fastcoref.learn.features.values import NUMBER, crossed, flags, named, up_to
from fastcoref.resolver.knowledge import nouns
from fastcoref.resolver.linkers.descriptions.candidates import BY_HEAD, MOST_CANDIDATES, ROUTE, Shortlist
from fastcoref.resolver.linkers.descriptions.history import is_full_name, pronoun_sex, root_of
from fastcoref.resolver.linkers.descriptions.phrases import bit_of
from fastcoref.resolver.linkers.descriptions.records import FORM, LIKELY_PERSON, TIE, Text
from fastcoref.resolver.mentions.labels import TYPES
from fastcoref.resolver.scales import CERTAIN_SEX, PROBABILITY, SCALED, at_most, scale

_CALLED = named("no pronoun", "he or she", "it", "they")
_SHARED = named("there are none", "all", "some", "none")
_BOTH = named("neither has one", "only the mention has", "only the candidate has", "the same", "different")
_AGREEMENT = named("unknown", "opposite", "perhaps opposite", "perhaps the same", "the same")
_NEXT_USE = named("no such use", "other words", "the same words")
_TYPE = named("none", *TYPES)

# "{}" is the mention in one group and the candidate in another.
PROFILE = FeatureGroup(
    "profile",
    {
        "kind": Feature("the kind of {}", crossed(KIND, named("singular", "plural"))),
        "form": Feature("{} is", FORM),
        "determiner": Feature("the determiner of {}", TOKEN),
        "tag": Feature("the word class of {}", TAG),
        "name_class": Feature("the name tagger's class for {}", NAME_CLASS),
        "name_type": Feature("the type of the name of {}", _TYPE),
        "noun_class": Feature("the class of the noun of {}", nouns.CLASS),
        "adjective_class": Feature("the class of an adjective in {}", nouns.CLASS),
        "cluster": Feature("the cluster of the noun of {}", NUMBER),
        "role": Feature("the role of {}", RELATION),
        "preposition": Feature("the preposition of {}", TOKEN),
        "token_before": Feature("the word before {}", TOKEN),
        "token_after": Feature("the word after {}", TOKEN),
        "modifiers": Feature("{} has", flags("an adjective", "a compound", "a noun", "a clause", "a number")),
        "spelling": Feature("{} has", flags("a capital", "a title", "several names", "only capitals")),
        "setting": Feature("{} is", flags("quoted", "a conjunct", "negated", "without a verb")),
        "tie": Feature("the syntactic tie of {} to an earlier phrase", TIE),
        "called": Feature("{} is next called", _CALLED),
        "n_words": Feature("words in {}", SCALED),
        "n_person": Feature("the chance that {} is a person", PROBABILITY),
    },
)

CHOICE = FeatureGroup(
    "choice",
    {
        "n_candidates": Feature("candidates", up_to(MOST_CANDIDATES)),
        "best_route": Feature("the first candidate was found by", ROUTE),
        "n_repeats": Feature("earlier uses of the mention's head", SCALED),
        "recurs": Feature("the mention's head is used again"),
        "recurs_as": Feature("the next use of the mention's head has", _NEXT_USE),
        "n_sentences_read": Feature("sentences before the mention", SCALED),
        "head_token": Feature("the mention's head", TOKEN),
        "governor_token": Feature("the mention's governor", TOKEN),
    },
)

PAIR = FeatureGroup(
    "pair",
    {
        "route": Feature("the candidate was found by", ROUTE),
        "tied_by": Feature("the syntactic tie between the two", TIE),
        "n_place": Feature("candidates before this one", up_to(MOST_CANDIDATES)),
        "same": Feature("the two have the same", flags("head", "words", "determiner", "number")),
        "same_setting": Feature("the two have the same", flags("role", "preposition", "governing word")),
        "titles": Feature("titles", _BOTH),
        "numbers": Feature("numerals", _BOTH),
        "possessors": Feature("possessors", _BOTH.plus(5, "one possesses the other")),
        "own_modifiers": Feature("of the mention's modifiers, the entity has", _SHARED),
        "own_other_words": Feature("of the mention's other words, the entity has", _SHARED),
        "own_name_words": Feature("of the words of the name, the entity has", _SHARED),
        "its_modifiers": Feature("of the candidate's modifiers, the mention has", _SHARED),
        "its_other_words": Feature("of the candidate's other words, the mention has", _SHARED),
        "heads_within": Feature(
            "a head among the other's words", flags("the mention's", "the candidate's", none="neither")
        ),
        "n_similarity": Feature("the likeness of the two nouns, from 1 to 16; 0 if unknown", NUMBER),
        "same_class": Feature("the classes of the two nouns", _BOTH),
        "syntax": Feature(
            "the entity's last noun and the mention",
            named("are unrelated", "nest", "share a governor", "are conjuncts", "share a sentence"),
        ),
        "n_sentences": Feature("sentences since the candidate", SCALED),
        "n_entity_sentences": Feature("sentences since the entity's last mention", SCALED),
        "n_entity_mentions": Feature("mentions since the entity's last", SCALED),
        "n_paragraphs": Feature("paragraphs since the entity's last mention", up_to(4)),
        "n_head_rivals": Feature("later mentions of other entities with this head", up_to(3)),
        "same_speaker": Feature("the two have one speaker"),
        "sexes": Feature("the sexes, by their words", _AGREEMENT),
        "pronoun_sexes": Feature("the sexes, by their pronouns too", _AGREEMENT),
        "is_between": Feature("the mention stands between a pronoun of the entity and its antecedent"),
        "entity_called": Feature("the entity is mostly called", _CALLED),
        "entity_is": Feature("the entity has", flags("a name", "a full name", "a title")),
        "entity_form": Feature("the entity's first mention is", FORM),
        "entity_class": Feature("the class of the entity's nouns", nouns.CLASS),
        "entity_name_class": Feature("the name tagger's class for the entity", NAME_CLASS),
        "entity_type": Feature("the type of the entity's name", _TYPE),
        "entity_role": Feature("the role of the entity's last mention", RELATION),
        "n_entity_person": Feature("the chance that the entity is a person", PROBABILITY),
        "n_entity_size": Feature("the entity's mentions so far", SCALED),
        "n_entity_opening": Feature("sentences before the entity's first mention", SCALED),
    },
)


def _profile_of(who: str) -> FeatureGroup:
    return FeatureGroup(
        who,
        {
            f"{name}_of_{who}": replace(feature, description=feature.description.format(f"the {who}"))
            for name, feature in PROFILE.features.items()
        },
    )


NOMINAL_FEATURES = FeatureSet(_profile_of("mention"), CHOICE, _profile_of("candidate"), PAIR)
CHOICE_AT, CANDIDATE_AT, PAIR_AT = map(NOMINAL_FEATURES.start, ("choice", "candidate", "pair"))


@part
def _called(pronouns: np.ndarray) -> int:
    people, things = np.int64(pronouns[MASCULINE]) + pronouns[FEMININE], np.int64(pronouns[NEUTRAL])
    if pronouns[PLURAL] > max(people, things):
        return 3
    return 2 if things > people else int(people > 0)


@part
def _is_personal_name(text: Text, index: int) -> bool:
    """Its vector would tell a woman's name from a man's, and let stereotypes in."""
    return text.mentions[index].kind == kinds.NAME and text.phrases[index].person >= LIKELY_PERSON


@part
def describe_profile(text: Text, index: int, row: np.record) -> None:
    mention, phrase = text.mentions[index], text.phrases[index]
    word, before, after = (
        text.words[mention.head],
        text.words[mention.first - 1],
        text.words[mention.last + 1],
    )
    row.kind, row.form = 2 * mention.kind + phrase.plural, phrase.form
    row.determiner, row.tag, row.name_class = word.determiner, word.pos, word.ner
    row.noun_class, row.adjective_class = phrase.noun_class, phrase.adjective_class
    row.cluster = 0 if _is_personal_name(text, index) else text.nouns.traits.values[phrase.word, 0]
    row.role, row.preposition = word.rel, word.marker
    row.token_before = before.token if before.sentence == mention.sentence else 0
    row.token_after = after.token if after.sentence == mention.sentence else 0
    row.modifiers = (
        among(rel.AMOD, word.children)
        + 2 * among(rel.COMPOUND, word.children)
        + 4 * among(rel.NMOD, word.children)
        + 8 * (among(rel.ACL, word.children) or among(rel.ACL_RELCL, word.children))
        + 16 * among(rel.NUMMOD, word.children)
    )
    row.spelling = (
        (word.flags & flag.CAPITAL != 0)
        + 2 * (phrase.title != 0)
        + 4 * is_full_name(text, index)
        + 8 * phrase.is_acronym
    )
    row.setting = (
        (word.quoted != 0)
        + 2 * (mention.conjunct != 0)
        + 4 * (before.sentence == mention.sentence and before.classes & word_class.NEGATION != 0)
        + 8 * (word.rel == rel.ROOT and not among(rel.COP, word.children))
    )
    row.name_type = phrase.name_type
    row.tie, row.called = phrase.tie, _called(phrase.pronouns)
    row.n_words, row.n_person = scale(mention.last - mention.first), phrase.person


@part
def describe_choice(text: Text, found: Shortlist, index: int, count: int, row: np.record) -> None:
    mention = text.mentions[index]
    word = text.words[mention.head]
    row.n_candidates, row.best_route = count, found.routes[0]
    row.n_repeats, row.recurs = scale(mention.repeats), mention.next_same >= 0
    row.recurs_as = row.recurs * (1 + (text.phrases[mention.next_same].text == text.phrases[index].text))
    row.n_sentences_read = scale(mention.sentence - text.mentions[mention.opening].sentence)
    row.head_token, row.governor_token = word.token, text.words[word.head].token if word.head >= 0 else 0


@part
def _shared(own: np.uint64, theirs: np.uint64) -> int:
    return 0 if not own else 1 if not own & ~theirs else 2 if own & theirs else 3


@part
def _both(own: int, theirs: int) -> int:
    return 3 + (own != theirs) if own and theirs else (own != 0) + 2 * (theirs != 0)


@part
def _agreement(own: int, theirs: int) -> int:
    product, firm = int(own) * theirs, CERTAIN_SEX * CERTAIN_SEX // 3
    if abs(product) < firm // 8:
        return 0
    return 1 + (product > -firm) + (product > 0) + (product > firm)


@part
def _possessors(text: Text, index: int, other: int, root: int) -> int:
    own, theirs = text.phrases[index].possessor, text.phrases[other].possessor
    if own >= 0 and root_of(text, own) == root:
        return 5
    if own < 0 or theirs < 0:
        return (own >= 0) + 2 * (theirs >= 0)
    is_speaker = text.mentions[own].kind == kinds.PARTICIPANT
    is_same = is_speaker and text.phrases[own].head == text.phrases[theirs].head
    return 3 if is_same or root_of(text, own) == root_of(text, theirs) else 4


@part
def _syntax(text: Text, mention: np.record, other: np.record) -> int:
    if mention.sentence != other.sentence:
        return 0
    if mention.first <= other.head <= mention.last or other.first <= mention.head <= other.last:
        return 1
    word, its = text.words[mention.head], text.words[other.head]
    if word.rel == rel.CONJ and word.head in (other.head, its.head):
        return 3
    return 2 if word.head == its.head else 4


@part
def describe_pair(text: Text, found: Shortlist, index: int, place: int, count: int, row: np.record) -> None:
    other, root = found.mentions[place], found.roots[place]
    mention, phrase, own = text.mentions[index], text.phrases[index], text.entities[root_of(text, index)]
    candidate, its, entity = text.mentions[other], text.phrases[other], text.entities[root]
    word, its_word, latest = (
        text.words[mention.head],
        text.words[candidate.head],
        text.mentions[entity.latest],
    )
    row.route, row.n_place = found.routes[place], place
    row.tied_by = phrase.tie if phrase.partner == other else 0
    row.same = (
        (phrase.head == its.head)
        + 2 * (phrase.text == its.text)
        + 4 * (word.determiner == its_word.determiner)
        + 8 * (phrase.plural == its.plural)
    )
    row.same_setting = (
        (word.rel == its_word.rel)
        + 2 * (word.marker == its_word.marker)
        + 4 * (text.words[word.head].key == text.words[its_word.head].key)
    )
    row.titles = _both(phrase.title, its.title if its.title else entity.title)
    row.numbers, row.possessors = _both(phrase.numbers, its.numbers), _possessors(text, index, other, root)

    # The set of a large entity's words is nearly full, and would seem to hold any word.
    known = entity.words if entity.size < 8 else its.near | its.far | entity.name_words | bit_of(its.head)
    row.own_modifiers, row.own_other_words = _shared(phrase.near, known), _shared(phrase.far, known)
    row.own_name_words = _shared(phrase.name, known)
    row.its_modifiers, row.its_other_words = _shared(its.near, own.words), _shared(its.far, own.words)
    row.heads_within = (bit_of(phrase.head) & known != 0) + 2 * (bit_of(its.head) & own.words != 0)
    row.n_similarity = 0
    if min(phrase.word, its.word) >= 0 and not (
        _is_personal_name(text, index) or _is_personal_name(text, other)
    ):
        row.n_similarity = 1 + at_most((nouns.similarity(text.nouns, phrase.word, its.word) + 5) // 7, 15)
    row.same_class = _both(phrase.noun_class, entity.noun_class)

    row.syntax = _syntax(text, mention, text.mentions[entity.noun])
    row.n_sentences = scale(mention.sentence - candidate.sentence)
    row.n_entity_sentences = scale(mention.sentence - latest.sentence)
    row.n_entity_mentions = scale(index - entity.latest)
    row.n_paragraphs = at_most(int(np.uint8(word.paragraph - text.words[latest.head].paragraph)), 4)
    rivals = 0
    for rival in range(count):
        rivals += 0 < found.routes[rival] <= BY_HEAD and found.mentions[rival] > other
    row.n_head_rivals = at_most(rivals, 3)
    row.same_speaker = text.speakers[mention.sentence] == text.speakers[candidate.sentence]

    row.sexes = _agreement(phrase.sex, entity.sex)
    row.pronoun_sexes = _agreement(pronoun_sex(own) or own.sex, pronoun_sex(entity) or entity.sex)
    row.is_between = entity.next_pronoun > index
    row.entity_called = _called(entity.pronouns)
    row.entity_is = (entity.name >= 0) + 2 * is_full_name(text, entity.name) + 4 * (entity.title != 0)
    row.entity_form, row.entity_class = text.phrases[root].form, entity.noun_class
    row.entity_name_class, row.entity_role = entity.name_class, latest.role
    row.entity_type = text.phrases[entity.name].name_type
    row.n_entity_person, row.n_entity_size = entity.person, scale(entity.size)
    row.n_entity_opening = scale(text.mentions[root].sentence - text.mentions[mention.opening].sentence)
