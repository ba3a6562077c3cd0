"""How a language names an entity and puts the name in a pronoun's place."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from fastcoref.corpus.keys import fold
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages.language import NOMINATIVE, OBJECTIVE, Language
from fastcoref.writers.rewriting.words import Edit, Name, Words


def name_as_written(words: Words, head: int, core: tuple[int, int], instead: dict[int, str]) -> Name | None:
    if words.pos[head] not in (pos.NOUN, pos.PROPN):
        return None
    return Name(words.phrase(*core, instead), words.is_plural(head), words.pos[head] == pos.PROPN)


def join_with_commas(names: list[str], conjunction: str) -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def is_bound(words: Words, row: int) -> bool:
    """Whether a word is a clitic, or has one."""
    return any(words.flags[r] & flag.JOINED for r in range(row, min(row + 2, words.size)))


def replace_free_pronoun(words: Words, row: int, name: Name) -> list[Edit]:
    """Possessives, reflexives and clitics stay, since a name would need another shape there."""
    form = words.form(row)
    pronoun = words.language.pronouns.get(fold(form))
    if pronoun is None or pronoun.case not in (NOMINATIVE, OBJECTIVE):
        return []
    if words.rel[row] in (rel.EXPL, rel.NMOD_POSS) or is_bound(words, row):
        return []
    text = name.text[:1].upper() + name.text[1:] if form[0].isupper() else name.text
    return [Edit(words.start[row], words.end[row], text)]


@dataclass(frozen=True, slots=True)
class RewritingRules:
    """The `RULES` of a language's `rewriting` module."""

    # From a phrase's head, the first and last row of its core, and what its pronouns have become.
    name_of: Callable[[Words, int, tuple[int, int], dict[int, str]], Name | None] = name_as_written
    # The pronoun's edit and then those of other words, or none if it should stay.
    replace: Callable[[Words, int, Name], list[Edit]] = replace_free_pronoun
    join_names: Callable[[list[str], str], str] = join_with_commas
    conjunctions: frozenset[str] = frozenset("&")  # those that add up their conjuncts: not "or"
    quotation_mark: re.Pattern[str] = re.compile(r"""["“”«»‘`'’](?<!\w['’])""")  # and no apostrophe
    # The lowest confidence at which nine replacements in ten are right: see recipes/measures/rewriting.py.
    threshold: float = 0.8


_DEFAULT = RewritingRules()


def rewriting_rules(language: Language) -> RewritingRules:
    return language.rules("rewriting", _DEFAULT)
