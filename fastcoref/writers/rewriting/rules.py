"""How a language names an entity and puts the name in a mention's place."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages.language import NOMINATIVE, OBJECTIVE, Language
from fastcoref.writers.rewriting.words import Edit, Label, Name, Rows, Words


def name_as_written(words: Words, head: int, label: Label, instead: dict[int, str]) -> Name | None:
    if words.pos[head] not in (pos.NOUN, pos.PROPN):
        return None
    return Name(words.phrase(label.first, label.last, instead), words.number(head), label.length > 0)


def join_with_commas(names: list[str], conjunction: str) -> str:
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def are_bound(words: Words, rows: Rows) -> NDArray[np.bool_]:
    """Whether each word is a clitic, or has one."""
    flags = words.records["flags"]
    return (flags[rows] | flags[rows + 1]) & flag.JOINED != 0


def are_not_free(words: Words, rows: Rows) -> NDArray[np.bool_]:
    """Possessives, reflexives and clitics stay, since a name would need another shape there."""
    pronouns = words.records[rows]
    is_plain = (pronouns["case"] == NOMINATIVE) | (pronouns["case"] == OBJECTIVE)
    return (
        ~is_plain
        | (pronouns["rel"] == rel.EXPL)
        | (pronouns["rel"] == rel.NMOD_POSS)
        | are_bound(words, rows)
    )


def replace_as_written(words: Words, row: int, name: Name) -> list[Edit]:
    text = name.text[:1].upper() + name.text[1:] if words.flags[row] & flag.CAPITAL else name.text
    return [Edit(words.start[row], words.end[row], text)]


def keep_phrase(words: Words, head: int, label: Label, name: Name) -> Edit | None:
    return None


@dataclass(frozen=True, slots=True)
class RewritingRules:
    """The `RULES` of a language's `rewriting` module."""

    # From the head and label of a name or a noun, and what the pronouns in it have become.
    name_of: Callable[[Words, int, Label, dict[int, str]], Name | None] = name_as_written
    # Which of some pronouns no name can stand for.
    must_stay: Callable[[Words, Rows], NDArray[np.bool_]] = are_not_free
    # The pronoun's edit and then those of other words, or none if this name does not fit.
    replace: Callable[[Words, int, Name], list[Edit]] = replace_as_written
    # The same for a description or a short name, by its head and label.
    replace_phrase: Callable[[Words, int, Label, Name], Edit | None] = keep_phrase
    join_names: Callable[[list[str], str], str] = join_with_commas
    conjunctions: tuple[str, ...] = ("&",)  # those that add up their conjuncts, the usual one first
    # The least confidence of a replacement: see recipes/measures/rewriting.py.
    threshold: float = 0.8


_DEFAULT = RewritingRules()


def rewriting_rules(language: Language) -> RewritingRules:
    return language.rules("rewriting", _DEFAULT)
