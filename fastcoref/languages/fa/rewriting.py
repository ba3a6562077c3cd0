"""Persian names and pronouns. A free pronoun has no case, so a name takes its place as it is."""

from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag
from fastcoref.languages.fa.language import PERSIAN
from fastcoref.languages.language import REFLEXIVE, forms
from fastcoref.writers.rewriting.rules import RewritingRules, is_bound, name_as_written
from fastcoref.writers.rewriting.words import Edit, Name, Words

_FREE = frozenset(key_of(form) for form in ["او", "وی", "ایشان", "آنان", "آنها", "اینها", "آن", "این"])
_REFLEXIVE = frozenset(
    key_of(form) for form, pronoun in PERSIAN.pronouns.items() if pronoun.case == REFLEXIVE
)
_QUANTIFIERS = frozenset(map(key_of, ["هر", "هیچ", "کدام", "چه"]))
_ONE, _THAT = key_of("یک"), "آن"


def name_of(words: Words, head: int, core: tuple[int, int], instead: dict[int, str]) -> Name | None:
    first, last = core
    if words.key[first] in _QUANTIFIERS or words.flags[first] & flag.JOINED:
        return None
    if any(words.key[row] in _REFLEXIVE for row in range(first, last + 1)):
        return None
    if words.key[first] == _ONE and first < head:
        instead = {**instead, first: _THAT}
    return name_as_written(words, head, core, instead)


def join_names(names: list[str], conjunction: str) -> str:
    return f"{'، '.join(names[:-1])} {conjunction} {names[-1]}"


def replace(words: Words, row: int, name: Name) -> list[Edit]:
    # A clitic stays, and so does its host: the copula of اوست would need another shape after a name.
    stays = is_bound(words, row) or words.key[row] not in _FREE
    return [] if stays else [Edit(words.start[row], words.end[row], name.text)]


RULES = RewritingRules(name_of, replace, join_names, conjunctions=forms("و &"), threshold=0.6)
