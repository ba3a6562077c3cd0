"""A language's listed words as a hash table that native code can read; see vocabulary.pxd."""

import functools
from collections import defaultdict

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.languages import word_class
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, REFLEXIVE, Language

# A token is a function word's small number. "He" and "she" share one, so that no feature can tell them apart.
NO_TOKEN, PERSON_TOKEN, THING_TOKEN, PLURAL_TOKEN, ANY_TOKEN, FIRST_TOKEN, SECOND_TOKEN, QUOTE_TOKEN = range(
    8
)
CONTENT_TOKEN = 8  # any word that is not listed
_PRONOUN_TOKENS = (PERSON_TOKEN, PERSON_TOKEN, THING_TOKEN, PLURAL_TOKEN, ANY_TOKEN)

# What a form is to the counting patterns and in a name. Of several kinds it has the last.
PLAIN, COLLECTIVE, TITLE, DEMONSTRATIVE, FIRST_PERSON, SECOND_PERSON, THIRD_PERSON = range(7)

ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("classes", np.uint32),
        ("token", np.uint8),
        ("kind", np.uint8),
        ("gender", np.uint8),  # of a title or a third-person pronoun; else ANY
        ("case", np.uint8),
    ],
    align=True,
)


@functools.cache
def vocabulary(language: Language) -> np.ndarray:
    """A key is in one of two slots, so a lookup needs no branch. The last entry is for unlisted words."""
    classes: dict[int, int] = defaultdict(int)
    for bit, members in language.classes.items():
        for form in members:
            classes[key_of(form)] |= bit
    for form, gender in language.titles.items():
        classes[key_of(form)] |= {MASCULINE: word_class.MALE, FEMININE: word_class.FEMALE}[gender]

    tokens = {key_of(form): number for number, form in enumerate(language.function_words, CONTENT_TOKEN + 1)}
    quotes = word_class.OPEN_QUOTE | word_class.CLOSE_QUOTE
    tokens.update({key: QUOTE_TOKEN for key, bits in classes.items() if bits & quotes})
    tokens.update({key_of(form): FIRST_TOKEN for form in language.first_person})
    tokens.update({key_of(form): SECOND_TOKEN for form in language.second_person})
    tokens.update({key_of(form): _PRONOUN_TOKENS[word.gender] for form, word in language.pronouns.items()})

    grammar, plain = _grammar(language), (PLAIN, ANY, 0)
    entries = [
        (key, classes.get(key, 0), tokens.get(key, CONTENT_TOKEN), *grammar.get(key, plain))
        for key in [*_place(sorted(classes.keys() | tokens.keys())), 0]
    ]
    return np.array(entries, ENTRY)


def _grammar(language: Language) -> dict[int, tuple[int, int, int]]:
    """Kind, gender and case by key."""
    listed = defaultdict(frozenset, language.classes)
    found = dict.fromkeys(listed[word_class.COLLECTIVE], (COLLECTIVE, ANY, 0))
    found |= dict.fromkeys(listed[word_class.TITLE], (TITLE, ANY, 0))
    found |= {form: (TITLE, gender, 0) for form, gender in language.titles.items()}
    found |= dict.fromkeys(listed[word_class.DEMONSTRATIVE], (DEMONSTRATIVE, ANY, 0))
    for kind, forms in (FIRST_PERSON, language.first_person), (SECOND_PERSON, language.second_person):
        found |= {form: (kind, ANY, REFLEXIVE * (form in language.reflexive_participants)) for form in forms}
    found |= {form: (THIRD_PERSON, word.gender, word.case) for form, word in language.pronouns.items()}
    return {key_of(form): entry for form, entry in found.items()}


def _place(keys: list[int], size: int = 256) -> list[int]:
    """Cuckoo hashing: a key goes by its low or high half, and pushes the slot's owner to its other one."""
    slots = [0] * size
    for key in keys:
        slot = key % size
        for _ in range(100):
            slots[slot], key = key, slots[slot]
            if not key:
                break
            slot = (key >> 32) % size if slot == key % size else key % size
        else:
            return _place(keys, 2 * size)
    return slots
