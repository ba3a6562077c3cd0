"""The roles that a language's words have in names, as a table for kernels."""

import functools

import numpy as np

from fastcoref.corpus.keys import key_of
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.languages.language import Language
from fastcoref.languages.name_rules import GENERIC, MISTER, NOBLE, OFFICE, PLAIN, NameRules
from fastcoref.languages.noun_rules import ORGANISATION, PRODUCT
from fastcoref.resolver.knowledge.key_table import filled_key_table, slot_of
from fastcoref.resolver.knowledge.nouns import nominal_rules

NAME_WORD = np.dtype([("key", np.uint64), ("in_full", np.uint64), ("role", np.uint8)], align=True)

_TITLES = word_class.MALE | word_class.FEMALE | word_class.TITLE


@functools.cache
def name_words(language: Language) -> np.ndarray:
    rules, classes = language.rules("name_words", NameRules()), nominal_rules(language).classes
    generic = [forms for number, forms in classes.items() if ORGANISATION <= number <= PRODUCT]
    roles = dict.fromkeys(
        frozenset().union(*generic, language.classes.get(word_class.COLLECTIVE, ())), GENERIC
    )
    roles |= {form: role for role, forms in rules.roles.items() for form in forms}
    in_full = {form: form for form in roles} | dict(rules.abbreviations)
    by_key = {key_of(form): (key_of(word), roles.get(word, PLAIN)) for form, word in in_full.items()}
    return filled_key_table(np.array([(key, *by_key[key]) for key in sorted(by_key)], NAME_WORD))


@part
def role_of(listed: np.ndarray, word: np.record) -> int:
    """One of the roles of `languages.name_rules`."""
    role = listed[slot_of(listed, word.key)].role
    return OFFICE if role in (PLAIN, GENERIC) and word.classes & _TITLES else int(role)


@part
def is_address(role: int) -> bool:
    """Whether a title may be anybody's. On its own, as in "Yes, sir", it tells nobody from anybody else."""
    return MISTER <= role <= NOBLE


@part
def is_title(role: int) -> bool:
    return MISTER <= role <= OFFICE


@part
def key_in_full(listed: np.ndarray, word: np.record) -> np.uint64:
    """One key for "Dr", "Dr." and "Doctor"."""
    return listed[slot_of(listed, word.key)].in_full or word.key
