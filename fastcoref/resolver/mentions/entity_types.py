"""Whether a name or a noun stands for a person, an organisation, a place or something else.

It is a linear classifier. Each feature is a key, and each key that training met has a score for each type.
The keys of words belong to one language. The others, such as the name tagger's class, serve every language.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.knowledge.key_table import mixed
from fastcoref.resolver.knowledge.vectors import UNIT, WordVectors, find_word, no_vectors, word_vectors
from fastcoref.resolver.mentions.labels import TYPES
from fastcoref.resolver.mentions.topics import is_heading
from fastcoref.resolver.scales import at_most

BUNDLED = Path(__file__).parents[2] / "data" / "types.ranker"
_KIND = "classifier of entity types"

# The features, in the order of a row of keys. Those from LAST_WORD on are the language's own.
(
    TAGGER,
    TITLE,
    PERSON_BELIEF,
    THING_BELIEF,
    FIRST_WORD_BELIEF,
    LAST_WORD_BELIEF,
    VOTES,
    SHAPE,
    ROLE,
    WORD_CLASS,
    LAST_WORD,
    FIRST_WORD,
    DESCRIBED_AS,
    ENDING,
    DETERMINER,
    PREPOSITION,
    GOVERNOR,
) = range(17)
FEATURES = GOVERNOR + 1

_ENDING_LETTERS = 3
_DESCRIPTION_REACH = 8  # words after a name
_CLASSES = (1 << 10) - 1  # the bits of `word_class` for nouns
_LOWER_CASE = 0x20


class Text(NamedTuple):
    words: np.ndarray
    mentions: np.ndarray
    beliefs: np.ndarray  # by type
    votes: NDArray[np.uint8]  # by mention
    data: NDArray[np.uint8]  # the words' bytes, and where each starts and ends
    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]
    language: np.uint64  # the key of its code


def text_of(analysis: Analysis, beliefs: np.ndarray, votes: NDArray[np.uint8]) -> Text:
    batch = analysis.batch
    data, starts, ends = _read_only(batch.data), _read_only(batch.form_start), _read_only(batch.form_end)
    return Text(
        analysis.words, analysis.mentions, beliefs, votes, data, starts, ends, _key(analysis.language.code)
    )


@functools.cache
def _key(code: str) -> np.uint64:
    return np.uint64(key_of(code))


def _read_only(array: np.ndarray) -> np.ndarray:
    """Some sources' arrays are, and a kernel would be compiled for each sort."""
    view = array.view()
    view.flags.writeable = False
    return view


@functools.cache
def bundled_types() -> WordVectors:
    """The scores of each key, by type."""
    if not BUNDLED.exists():
        return no_vectors()
    _, arrays = read_archive(BUNDLED, _KIND)
    keys = checked(arrays, "keys", np.uint64, None)
    return word_vectors(keys, checked(arrays, "scores", np.int8, len(keys), len(TYPES)))


def save_types(scores: WordVectors) -> None:
    write_archive(BUNDLED, _KIND, {}, {"keys": scores.keys, "scores": scores.values})


@part
def feature_key(language: np.uint64, feature: int, is_name: bool, value: int) -> np.uint64:
    owner = language if feature >= LAST_WORD else np.uint64(0)
    return mixed(mixed(owner, 2 * feature + is_name), value)


@part
def describing_noun(text: Text, mention: np.record, label: np.record) -> int:
    """The row of "city" in "Darwin is a city", "Darwin, a city" and "the (port) city Darwin"; else -1."""
    words, word = text.words, text.words[mention.head]
    is_subject = among(word.rel, SUBJECTS) and among(rel.COP, words[word.head].children)
    if (is_subject or word.rel == rel.APPOS) and words[word.head].pos == pos.NOUN:
        return word.head
    if mention.kind == NAME and label.first > mention.first and words[label.first - 1].pos == pos.NOUN:
        return label.first - 1
    if among(rel.APPOS, word.children):
        for row in range(mention.head + 1, min(word.right, mention.last + _DESCRIPTION_REACH) + 1):
            if words[row].head == mention.head and words[row].rel == rel.APPOS and words[row].pos == pos.NOUN:
                return row
    return -1


@part
def main_words(text: Text, mention: np.record, label: np.record) -> tuple[int, int]:
    """The rows of a name's first word and of its last before any preposition; for a noun, its head twice."""
    if mention.kind != NAME:
        return mention.head, mention.head
    first = last = label.last + 1 - label.length
    while last < label.last and text.words[last + 1].pos not in (pos.ADP, pos.NUM):
        last += 1
    last -= text.words[last].pos == pos.PART and last > first  # "Macy's"
    return first, last


@part
def _ending(text: Text, row: int) -> int:
    code, end = 0, np.int64(text.ends[row])
    for at in range(max(np.int64(text.starts[row]), end - _ENDING_LETTERS), end):
        code = code << 8 | int(text.data[at]) | _LOWER_CASE
    return code


@part
def _shape(text: Text, mention: np.record, label: np.record, last: int) -> int:
    final = text.data[text.ends[last] - 1]
    signs = (
        ord("A") <= final <= ord("Z"),
        text.words[label.last].pos == pos.NUM or ord("0") <= final <= ord("9"),
        last < label.last,
        text.words[mention.head].flags & flag.PLURAL != 0,
        text.words[mention.head].pos == pos.PROPN,
        is_heading(text.words, mention),
    )
    code = at_most(label.parts, 3)
    for sign in signs:
        code = 2 * code + sign
    return code


@part
def _votes(votes: NDArray[np.uint8]) -> int:
    """The sort of pronoun with the most votes, and roughly by how many."""
    people, things, groups = (
        np.int64(votes[MASCULINE]) + np.int64(votes[FEMININE]),
        np.int64(votes[NEUTRAL]),
        np.int64(votes[PLURAL]),
    )
    most = max(people, things, groups)
    lead = most - (things if most == people else people)
    winner = 0 if most == people else 1 if most == things else 2
    return int(4 * winner + (lead > 0) + (lead > 1) + (lead > 5))


@part
def describe(text: Text, index: int, label: np.record, keys: NDArray[np.uint64]) -> None:
    """Fill in the keys of a mention's features."""
    mention = text.mentions[index]
    words, word, belief = text.words, text.words[mention.head], text.beliefs[mention.type]
    first, last = main_words(text, mention, label)
    keys[TAGGER] = 2 * word.ner + (word.ner == words[first].ner == words[last].ner)
    keys[TITLE] = 2 * (mention.title & (word_class.MALE | word_class.FEMALE) != 0) + (first > label.first)
    keys[PERSON_BELIEF] = 2 * belief.person + (belief.evidence > 1)
    keys[THING_BELIEF] = belief.thing
    keys[FIRST_WORD_BELIEF] = 2 * belief.first_word_person + (first < last)
    keys[LAST_WORD_BELIEF] = 2 * belief.last_word_person + (first < last)
    keys[VOTES] = _votes(text.votes[index])
    keys[SHAPE] = _shape(text, mention, label, last)
    keys[ROLE] = mention.role
    keys[WORD_CLASS] = words[last].classes & _CLASSES
    keys[LAST_WORD] = words[last].key
    keys[FIRST_WORD] = words[first].key if first < last else np.uint64(0)
    keys[ENDING] = _ending(text, last)
    keys[DETERMINER] = word.determiner
    keys[PREPOSITION] = word.marker
    keys[GOVERNOR] = mixed(words[word.head].key, word.rel)
    for feature in range(FEATURES):
        keys[feature] = feature_key(text.language, feature, mention.kind == NAME, keys[feature])
    # A noun that describes the mention counts as it does for itself.
    noun = words[describing_noun(text, mention, label)]
    keys[DESCRIBED_AS] = feature_key(text.language, LAST_WORD, False, noun.key)


@part
def add_scores(
    text: Text, model: WordVectors, index: int, label: np.record, keys: NDArray[np.uint64], scores: np.ndarray
) -> None:
    """Add a mention's score for each type to `scores`. `keys` is scratch."""
    describe(text, index, label, keys)
    for feature in range(FEATURES):
        row = find_word(model, keys[feature])
        for its_type in range(len(scores) * (row >= 0)):
            scores[its_type] += np.float32(model.values[row, its_type]) / np.float32(UNIT)


@kernel
def describe_all(
    text: Text, indices: NDArray[np.int32], labels: np.ndarray, keys: NDArray[np.uint64]
) -> None:
    """A row of keys for each of some names and nouns, for training."""
    for place in range(len(indices)):
        if text.mentions[indices[place]].kind in (NAME, NOUN):
            describe(text, indices[place], labels[place], keys[place])
