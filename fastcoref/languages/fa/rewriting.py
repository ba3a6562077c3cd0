"""Persian names and pronouns. A free pronoun has no case, so a name takes its place as it is."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, rel
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import REFLEXIVE
from fastcoref.writers.rewriting.rules import RewritingRules, are_bound, name_as_written
from fastcoref.writers.rewriting.words import Edit, Label, Name, Rows, Words

_FREE = keys_of(["او", "وی", "ایشان", "آنان", "آنها", "اینها", "آن", "این"])
_REFLEXIVE = frozenset(
    key_of(form) for form, pronoun in PERSIAN.pronouns.items() if pronoun.case == REFLEXIVE
)
_QUANTIFIERS = frozenset(map(key_of, ["هر", "هیچ", "کدام", "چه"]))
_DEMONSTRATIVES = frozenset(map(key_of, ["این", "آن"]))
_ONE, _THAT = key_of("یک"), "آن"


def name_of(words: Words, head: int, label: Label, instead: dict[int, str]) -> Name | None:
    first, last = label.first, label.last
    if words.key[first] in _QUANTIFIERS or words.flags[first] & flag.JOINED:
        return None
    if any(words.key[row] in _REFLEXIVE for row in range(first, last + 1)):
        return None
    if words.key[first] == _ONE and first < head:
        instead = {**instead, first: _THAT}
    return name_as_written(words, head, label, instead)


def join_names(names: list[str], conjunction: str) -> str:
    return f"{'، '.join(names[:-1])} {conjunction} {names[-1]}"


def must_stay(words: Words, rows: Rows) -> NDArray[np.bool_]:
    # A clitic stays, and so does its host: the copula of اوست would need another shape after a name.
    return are_bound(words, rows) | ~np.isin(words.records["key"][rows], _FREE)


def replace_phrase(words: Words, head: int, label: Label, name: Name) -> Edit | None:
    """A short name, or a bare noun after a demonstrative: این شرکت."""
    is_short = label.length > 0 and name.text != words.phrase(label.first, label.last)
    is_bare = (label.first, label.last) == (head - 1, head) and words.key[head - 1] in _DEMONSTRATIVES
    is_joined = (words.flags[label.first] | words.flags[label.last + 1]) & flag.JOINED
    if (
        not (is_short or is_bare)
        or is_joined
        or words.rel[head] == rel.APPOS
        or words.flags[label.last] & flag.EZAFE
    ):
        return None
    return Edit(words.start[label.first], words.end[label.last], name.text)


RULES = RewritingRules(
    name_of,
    must_stay,
    replace_phrase=replace_phrase,
    join_names=join_names,
    conjunctions=("و", "&"),
    threshold=0.76,
)
