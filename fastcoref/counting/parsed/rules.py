"""Which patterns are counted in a language's trees."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.scanner import Role
from fastcoref.corpus.conllu.triggers import triggers_of
from fastcoref.counting.parsed import patterns
from fastcoref.languages.language import ANY, NOMINATIVE, POSSESSIVE, REFLEXIVE, Language

# Where the patterns look for a pronoun of each case.
_ROLES = {NOMINATIVE: Role.AS_SUBJECT, POSSESSIVE: Role.AS_POSSESSOR, REFLEXIVE: Role.ANYWHERE}


@dataclass(frozen=True, slots=True)
class PatternRules:
    """The `RULES` of a language's `patterns` module."""

    find_matches: Callable[[Batch, Language], np.ndarray]  # of `patterns.MATCH`, past the batch's lead-in
    # The words without which a sentence has no match, so that the reader can skip it.
    triggers: Callable[[Language], NDArray[np.void]] | None = None


def _pronouns_and_titles(language: Language) -> NDArray[np.void]:
    pronouns = {
        form: _ROLES.get(pronoun.case, Role.NOWHERE)
        for form, pronoun in language.pronouns.items()
        if pronoun.gender != ANY
    }
    return triggers_of(dict.fromkeys(language.titles, Role.ANYWHERE) | pronouns)


_BERGSMA = PatternRules(patterns.find_matches, _pronouns_and_titles)
_BY_FEATS = PatternRules(patterns.find_matches)  # any form may be a pronoun, so no sentence can be skipped


def pattern_rules(language: Language) -> PatternRules:
    return language.rules("patterns", _BERGSMA) if language.grammar is None else _BY_FEATS
