"""The distinct names of each document, taken apart and counted.

    Dr. Ann M. Lee Jr.        title: doctor    words: ann m. lee     suffix: junior
    Mrs. John Dashwood        title: mistress john    words: dashwood
    Zenith, Inc.              words: zenith    suffix: a company's

Uses that differ only in an abbreviation, such as "Belmar Corp." and "Belmar Corporation", are one spelling.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import name_rules, word_class
from fastcoref.languages.language import FEMININE, MASCULINE
from fastcoref.resolver.knowledge.key_table import mixed, new_key_table, slot_of
from fastcoref.resolver.knowledge.vectors import WordVectors
from fastcoref.resolver.mentions import entity_types
from fastcoref.resolver.mentions.entity_types import Text
from fastcoref.resolver.mentions.labels import PERSON, TYPES, UNKNOWN, label_mentions, measure_name
from fastcoref.resolver.mentions.name_spans import INNER, is_hyphen
from fastcoref.resolver.mentions.name_words import is_title, key_in_full, name_words, role_of
from fastcoref.resolver.mentions.traits import ANIMATE, FEMALE, MALE, ONE
from fastcoref.resolver.scales import CERTAIN_SEX, at_most

MOST_WORDS = 6  # of a longer name, the last word takes the last place
TYPED_USES = 6  # that are enough to tell a spelling's type
FAMILIAR_USES = 3  # of a name on its own, after which it is known without its neighbour
SURELY_PERSON = 0.95  # the probability from which "it" cannot stand for a name
SOME_SEX, CLEAR_SEX = 50, 80  # on the scale of `sex`; the second is that of a well-known given name

# The lexicon alone never settles a name's sex, since Andrea may be a man. It takes a vote or two more.
LEXICON_WEIGHT, VOTES_WEIGHT, SETTLED_SEX = 3.0, 1.3, 3.8

APPOSITION, BRACKETS = 1, 2  # how syntax ties two names: "Clemens, Mark Twain", "Mumbai (Bombay)"
_TIE_REACH = 5  # words between them
_LONGEST_ACRONYM = 6
_COMPANY = np.uint64(1)  # the key of every company's suffix

USE = np.dtype([("mention", np.int32), ("spelling", np.int32), ("next", np.int32)])  # `next` of that spelling

SPELLING = np.dtype(
    [
        ("key", np.uint64),  # the same in every document
        ("words", np.uint64, (MOST_WORDS,)),  # keys, without titles, suffixes and function words
        ("title_key", np.uint64),
        ("suffix", np.uint64),
        ("type_scores", np.float32, (len(TYPES),)),
        ("person", np.float32),  # a probability
        ("opening", np.int32),  # the first mention of its document
        ("first_use", np.int32),
        ("last_use", np.int32),
        ("uses", np.int32),  # 0 if it has turned out to be two names
        ("narrated", np.int32),  # uses outside quotations
        ("with_article", np.int32),
        ("tied_to", np.int32),  # a spelling, or -1
        ("acronym", np.uint32),  # its initials, or its letters if it `is_acronym`
        ("letters", np.uint8, (MOST_WORDS,)),  # the first of each word
        ("roles", np.uint8, (MOST_WORDS,)),
        ("initials", np.uint8),  # a bit for each word that is only an initial
        ("length", np.uint8),
        ("title", np.uint8),  # a role
        ("tie", np.uint8),
        ("type", np.uint8),
        ("sex", np.int8),
        ("is_acronym", np.bool_),
        ("has_number", np.bool_),
        ("has_preposition", np.bool_),  # "Bank of England"
        ("is_pointed_at", np.bool_),  # "this Agreement" is the document itself, and no name in it
    ],
    align=True,
)
_ENTRY = np.dtype([("key", np.uint64), ("spelling", np.int32)], align=True)


class Names(NamedTuple):
    uses: np.ndarray  # of USE, in the order of the text
    labels: np.ndarray  # of LABEL, by use
    spellings: np.ndarray  # of SPELLING, in the order of their first uses
    use_of: NDArray[np.int32]  # by mention, if it is a name


class _Work(NamedTuple):
    text: Text
    listed: np.ndarray  # of NAME_WORD
    has_gender: bool
    entries: np.ndarray  # of _ENTRY, by document and spelling
    keys: NDArray[np.uint64]  # scratch for the classifier of types


def read_names(analysis: Analysis, text: Text, traits: np.ndarray) -> Names:
    """Also narrows the `traits` of each name by what all the uses of its spelling show."""
    mentions = np.flatnonzero(analysis.mentions["kind"] == NAME).astype(np.int32)
    names = Names(
        np.empty(len(mentions), USE),
        label_mentions(analysis, mentions),
        np.zeros(len(mentions) + 1, SPELLING),
        np.empty(len(analysis.mentions), np.int32),
    )
    language, keys = analysis.language, np.empty(entity_types.FEATURES, np.uint64)
    work = _Work(text, name_words(language), language.has_gender, new_key_table(_ENTRY, len(mentions)), keys)
    count = _read(work, mentions, names, entity_types.bundled_types(), traits)
    return names._replace(spellings=names.spellings[:count])


@kernel
def _read(
    work: _Work, mentions: NDArray[np.int32], names: Names, model: WordVectors, traits: np.ndarray
) -> int:
    count = 0
    for use in range(len(mentions)):
        names.uses[use].mention, names.use_of[mentions[use]] = mentions[use], use
        _drop_epithets(work, work.text.mentions[mentions[use]], names.labels[use])
        count = _enter(work, names, use, count)
        spelling = names.spellings[names.uses[use].spelling]
        if spelling.uses <= TYPED_USES:
            entity_types.add_scores(
                work.text, model, mentions[use], names.labels[use], work.keys, spelling.type_scores
            )
        if use:
            _tie(work.text, names, use)
    for number in range(count):
        _part_neighbours(work, names, names.spellings[number])
    for number in range(count):
        if names.spellings[number].uses:
            _conclude(work, names, names.spellings[number], traits)
    return count


@part
def _drop_epithets(work: _Work, mention: np.record, label: np.record) -> None:
    """A parser may join one to a name: "Good God", "Poor Silas". But "the Old Vic" is no person."""
    words, head = work.text.words, work.text.words[mention.head]
    if head.ner not in (ner.NONE, ner.PERSON) or words[mention.first].classes & word_class.DEFINITE:
        return
    while label.first < label.last and role_of(work.listed, words[label.first]) == name_rules.EPITHET:
        if is_hyphen(words, label.first + 1):
            break
        label.first += 1
        measure_name(words, work.listed, work.has_gender, label)


@part
def _standing_alone(work: _Work, spelling: np.record, place: int) -> int:
    """The spelling that is one word of another and no more, or -1."""
    entry = work.entries[
        slot_of(work.entries, mixed(mixed(np.uint64(0), spelling.words[place]), spelling.opening))
    ]
    return entry.spelling if entry.key else -1


@part
def _part_neighbours(work: _Work, names: Names, spelling: np.record) -> None:
    """Two names in a row can pass for one: "In London Lydia sang", "he showed Margaret Oniton".

    Where they stand so only once, and elsewhere apart as a person and as none, the use goes to the person.
    """
    use, label = spelling.first_use, names.labels[spelling.first_use]
    if spelling.uses != 1 or spelling.length != 2 or label.last != label.first + 1:
        return
    for place in range(2):
        own, other = _standing_alone(work, spelling, place), _standing_alone(work, spelling, 1 - place)
        if min(own, other) < 0 or names.spellings[own].uses < FAMILIAR_USES:
            continue
        person = names.spellings[own]
        if np.argmax(person.type_scores) == PERSON != np.argmax(names.spellings[other].type_scores):
            label.first = label.last = label.first + place
            measure_name(work.text.words, work.listed, work.has_gender, label)
            names.uses[person.last_use].next = person.last_use = use
            names.uses[use].spelling, spelling.uses = own, 0
            return


@part
def _enter(work: _Work, names: Names, use: int, count: int) -> int:
    """Count a use. Its parts go into the first free record, which is kept if its spelling is new."""
    text, label = work.text, names.labels[use]
    mention = text.mentions[names.uses[use].mention]
    _take_apart(work, mention, label, names.spellings[count])
    key = mixed(names.spellings[count].key, mention.opening)
    entry = work.entries[slot_of(work.entries, key)]
    if not entry.key:
        entry.key, entry.spelling = key, count
        new = names.spellings[count]
        new.opening, new.first_use, new.last_use, new.tied_to = mention.opening, use, use, -1
        count += 1
    spelling = names.spellings[entry.spelling]
    names.uses[spelling.last_use].next = spelling.last_use = use
    names.uses[use].spelling, names.uses[use].next = entry.spelling, -1
    spelling.uses += 1
    spelling.narrated += not text.words[mention.head].quoted
    spelling.with_article += text.words[mention.first].classes & word_class.DEFINITE != 0
    return count


@part
def _take_apart(work: _Work, mention: np.record, label: np.record, name: np.record) -> None:
    text, words = work.text, work.text.words
    start = label.last + 1 - label.length
    name.length = name.initials = name.acronym = name.title = name.title_key = name.suffix = name.key = 0
    name.has_number = name.has_preposition = False
    for row in range(label.first, start):
        role = role_of(work.listed, words[row])
        if is_title(role):
            name.title, name.title_key = role, key_in_full(work.listed, words[row])
    is_husbands_name = text.beliefs[mention.type].sex <= -CLEAR_SEX and label.parts > 1
    if name.title == name_rules.MISTRESS and is_husbands_name:
        name.title_key, start = mixed(name.title_key, words[start].key), label.last
    for row in range(start, label.last + 1):
        role = role_of(work.listed, words[row])
        if row > start and role == name_rules.COMPANY:
            name.suffix = _COMPANY
        elif row > start and role == name_rules.GENERATION:
            name.suffix = key_in_full(work.listed, words[row])
        elif role == name_rules.PARTICLE and row < label.last and _is_particle(text, mention, name, row):
            continue
        elif row == start or not among(words[row].pos, INNER):
            _add_word(work, row, role, name.length > 0 and is_hyphen(words, row - 1), name)
        else:
            name.has_preposition |= words[row].pos == pos.ADP
    letters = _capitals(text, start) if name.length == 1 else 0
    name.is_acronym, name.acronym = letters != 0, letters or name.acronym * (name.length > 1)
    name.is_pointed_at = words[label.first - 1].classes & word_class.DEMONSTRATIVE != 0 and (
        label.first > mention.first and words[mention.head].pos == pos.NOUN
    )
    if name.title_key or name.suffix or name.is_pointed_at:
        name.key = mixed(mixed(mixed(name.key, name.title_key), name.suffix), name.is_pointed_at)


@part
def _is_particle(text: Text, mention: np.record, name: np.record, row: int) -> bool:
    """As in "Miss De Bourgh" and "van Gogh", but not in "Ben Jonson" or "El Salvador"."""
    if name.length or not text.words[row].flags & flag.CAPITAL:
        return not is_hyphen(text.words, row - 1)
    is_person = name.title != 0 or text.words[mention.head].ner == ner.PERSON
    return bool(is_person and abs(text.beliefs[mention.type].sex) < CLEAR_SEX)


@part
def _add_word(work: _Work, row: int, role: int, is_joined: bool, name: np.record) -> None:
    text, word = work.text, work.text.words[row]
    key = key_in_full(work.listed, word)
    name.key = mixed(name.key, key)
    name.has_number |= word.pos == pos.NUM
    if is_joined:
        name.words[name.length - 1] = mixed(name.words[name.length - 1], key)
        return
    place = at_most(name.length, MOST_WORDS - 1)
    letter, size = int(text.data[text.starts[row]]), np.int64(text.ends[row]) - text.starts[row]
    name.words[place], name.roles[place], name.letters[place], name.length = key, role, letter, place + 1
    if ord("A") <= letter <= ord("Z"):
        name.acronym = 32 * name.acronym + letter - ord("A") + 1
        name.initials |= (size == 1 or (size == 2 and text.data[text.ends[row] - 1] == ord("."))) << place


@part
def _capitals(text: Text, row: int) -> int:
    """A code for the letters of a word in capitals, such as "U.S."; 0 for any other."""
    code = count = 0
    for at in range(text.starts[row], text.ends[row]):
        letter = int(text.data[at])
        if ord("A") <= letter <= ord("Z") and count < _LONGEST_ACRONYM:
            code, count = 32 * code + letter - ord("A") + 1, count + 1
        elif letter != ord("."):
            return 0
    return code if count > 1 else 0


@part
def _tie(text: Text, names: Names, use: int) -> None:
    """Note where syntax says that a name may be another for the one before it."""
    mention, before = text.mentions[names.uses[use].mention], text.mentions[names.uses[use - 1].mention]
    word, gap_start = text.words[mention.head], names.labels[use - 1].last + 1
    if mention.sentence != before.sentence or not 0 < names.labels[use].first - gap_start <= _TIE_REACH:
        return
    tie = APPOSITION if word.rel == rel.APPOS and word.head == before.head else 0
    closing = names.labels[use].last + 1
    closing += text.words[closing].classes & word_class.CLOSE_QUOTE != 0
    is_opened = text.words[gap_start].classes & word_class.OPEN_BRACKET != 0
    if is_opened and text.words[closing].classes & word_class.CLOSE_BRACKET:
        tie = BRACKETS
    one, other = names.uses[use].spelling, names.uses[use - 1].spelling
    for own, partner in ((one, other), (other, one)):
        if tie > names.spellings[own].tie and own != partner:
            names.spellings[own].tie, names.spellings[own].tied_to = tie, partner


@part
def _conclude(work: _Work, names: Names, spelling: np.record, traits: np.ndarray) -> None:
    """Settle a spelling's type and sex, and pass on to its uses what is beyond doubt."""
    scores, total = spelling.type_scores, 0.0
    for its_type in range(len(scores)):
        scores[its_type] /= min(spelling.uses, TYPED_USES)
    for its_type in range(len(scores)):
        total += np.exp(scores[its_type] - scores[PERSON])
    spelling.type, spelling.person = np.argmax(scores), 1 / total
    spelling.sex = _sex(work, names, spelling) if work.has_gender else 0
    if spelling.type != PERSON and spelling.length == 1:
        spelling.sex = 0
    elif spelling.type != PERSON:  # it may yet be a person's, and then its first word tells the sex
        spelling.sex = max(-CLEAR_SEX, min(CLEAR_SEX, spelling.sex))

    # A lone word that tells no sex may be a product's name, whatever the tagger says: "Docker".
    is_surely_person = spelling.person >= SURELY_PERSON and (
        spelling.length > 1 or spelling.title != 0 or abs(spelling.sex) >= SOME_SEX
    )
    use = spelling.first_use
    while use >= 0:
        label, own = names.labels[use], traits[names.uses[use].mention]
        label.type = spelling.type
        if spelling.type != PERSON:
            label.gender = UNKNOWN  # "Queen Street"
        if not own.stated and work.has_gender:
            if abs(spelling.sex) == CERTAIN_SEX:
                own.genders = FEMALE if spelling.sex > 0 else MALE
            if abs(spelling.sex) == CERTAIN_SEX or is_surely_person:
                own.animacies, own.numbers = ANIMATE, ONE
        use = names.uses[use].next


@part
def _sex(work: _Work, names: Names, spelling: np.record) -> int:
    """A title decides. Else the lexicon and the document's votes have their say together."""
    index, gender = names.uses[spelling.first_use].mention, names.labels[spelling.first_use].gender
    belief, votes = work.text.beliefs[work.text.mentions[index].type], work.text.votes[index]
    if belief.stated:
        return int(belief.sex)
    if gender != UNKNOWN:
        return CERTAIN_SEX if gender == FEMININE else -CERTAIN_SEX
    women, men = np.int64(votes[FEMININE]), np.int64(votes[MASCULINE])
    lead = LEXICON_WEIGHT * belief.sex / CERTAIN_SEX + VOTES_WEIGHT * (women - men) / np.sqrt(women + men + 1)
    return int(CERTAIN_SEX * max(-1.0, min(1.0, lead / SETTLED_SEX)))
