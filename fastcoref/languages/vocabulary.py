"""A language's listed words as a hash table that kernels can read."""

import functools
from collections import defaultdict

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, Language

# A token is a function word's small number. "He" and "she" share one, so that no feature can tell them apart.
NO_TOKEN, PERSON_TOKEN, THING_TOKEN, PLURAL_TOKEN, ANY_TOKEN, FIRST_TOKEN, SECOND_TOKEN, QUOTE_TOKEN = range(
    8
)
CONTENT_TOKEN = 8  # any word that is not listed
_PRONOUN_TOKENS = (PERSON_TOKEN, PERSON_TOKEN, THING_TOKEN, PLURAL_TOKEN, ANY_TOKEN)

ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("classes", np.uint32),
        ("token", np.uint8),
        ("gender", np.uint8),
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
    pronouns = {key_of(form): pronoun for form, pronoun in language.pronouns.items()}
    tokens.update({key: _PRONOUN_TOKENS[pronoun.gender] for key, pronoun in pronouns.items()})

    places = _place(sorted(classes.keys() | tokens.keys()))
    table = np.zeros(len(places) + 1, ENTRY)
    table["token"] = CONTENT_TOKEN
    for slot, key in enumerate(places):
        if key:
            pronoun = pronouns.get(key)
            gender, case = (pronoun.gender, pronoun.case) if pronoun else (0, 0)
            table[slot] = (key, classes[key], tokens.get(key, CONTENT_TOKEN), gender, case)
    return table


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
