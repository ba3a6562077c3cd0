"""Put a name in the place of an English pronoun, description or short name, and mend the words around it."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.relations import SUBJECTS, bits
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import word_class
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.en.names import article_before, name_of, opens_sentence
from fastcoref.languages.en.verbs import agreeing_verbs, contracted_verb, singular
from fastcoref.languages.language import INDEPENDENT, PLURAL, POSSESSIVE, REFLEXIVE, forms
from fastcoref.writers.rewriting.rules import RewritingRules
from fastcoref.writers.rewriting.words import Edit, Label, Name, Rows, Words

_PRONOUNS = {key_of(form): pronoun for form, pronoun in ENGLISH.pronouns.items()}
_HER, _THEY, _THEM, _OWN, _OF, _OR, _FULL_STOP = map(key_of, ["her", "they", "them", "own", "of", "or", "."])
_CLITICS = frozenset(key_of(mark + end) for end in ("s", "re", "ve", "ll", "d") for mark in ("'", "’", ""))
_RELATIVES, _TOTALS, _JOINERS, _NEGATIONS, _PRONOUN_KEYS = (
    keys_of(forms(text))
    for text in ("who whom", "all both", "/ -", "n't n’t not", " ".join(ENGLISH.pronouns))
)
_STYLES = keys_of(
    forms("majesty majesties highness excellency holiness eminence lordship ladyship honour honor")
)
_POSSESSORS = (rel.NMOD_POSS, rel.NMOD, rel.DET)
_POINTING = forms("the this")
# What a description may have and still say nothing that a name would lose.
_BARE = bits(rel.DET, rel.CASE, rel.PUNCT, rel.CC, rel.CONJ, rel.MARK)
_OF_WORDS = forms("word term name phrase title expression")  # "the term" is a word, not the thing
_NOT_ARGUMENTS = bits(rel.APPOS, rel.COMPOUND, rel.FLAT, rel.XCOMP, rel.VOCATIVE, rel.ROOT, rel.AMOD)


def must_stay(words: Words, rows: Rows) -> NDArray[np.bool_]:
    word = words.records.take(rows)
    third, second, before, after, later = (
        words.records.take(words.near(rows, at)) for at in (-3, -2, -1, 1, 2)
    )
    is_joined = (before["flags"] & flag.NO_SPACE != 0) & (before["pos"] != pos.PUNCT)  # 'tis
    is_joined |= (before["flags"] & flag.NO_SPACE != 0) & _among(before, _JOINERS)  # he/she
    is_joined |= (word["flags"] & flag.NO_SPACE != 0) & _among(after, _JOINERS)  # she-wolf
    is_either = (after["key"] == _OR) & _among(later, _PRONOUN_KEYS)
    is_either |= (before["key"] == _OR) & _among(second, _PRONOUN_KEYS)
    is_counted = _among(after, _TOTALS) | (
        (before["key"] == _OF) & (second["pos"] == pos.NUM) & (third["pos"] == pos.DET)
    )
    # "She Loves You" and "Her Majesty", but not a text that is all in capitals.
    is_in_title = (
        (word["flags"] & flag.CAPITAL != 0) & (before["sentence"] >= 0) & (before["pos"] != pos.PUNCT)
    )
    is_in_title[is_in_title] = [_has_lower_case(words, row) for row in rows[is_in_title].tolist()]
    return (
        (word["case"] == REFLEXIVE)
        | (word["rel"] == rel.EXPL)
        | _among(after, _RELATIVES)
        | _among(after, _STYLES) & (after["flags"] & flag.CAPITAL != 0)
        | (after["key"] == _OWN) & (word["head"] == rows + 1)  # "on his own", "a room of her own"
        | (word["key"] == _THEM) & is_counted  # "them all", "the two of them"
        | is_joined
        | is_either
        | is_in_title
        | _are_tags(third, second, before, after, later)
    )


def _among(records: np.ndarray, keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return (records["key"] == keys[:, None]).any(axis=0)


def _has_lower_case(words: Words, row: int) -> bool:
    """Whether a capital in mid-sentence is the word's own, and not that of a new sentence or of all words."""
    is_stressed = words.form(row).isupper() and not words.form(row - 1).isupper()
    return is_stressed or (not words.form(row).isupper() and words.pos[row - 1] != pos.SYM)


def _are_tags(
    third: np.ndarray, second: np.ndarray, before: np.ndarray, after: np.ndarray, later: np.ndarray
) -> NDArray[np.bool_]:
    """As in ", isn't it?" and ", is it not?"."""
    is_negated = _among(before, _NEGATIONS)
    verb, comma = (
        np.where(is_negated, second["pos"], before["pos"]),
        np.where(is_negated, third["classes"], second["classes"]),
    )
    end = np.where(_among(after, _NEGATIONS), later["classes"], after["classes"])
    return (
        (end & word_class.QUESTION != 0)
        & (comma & word_class.COMMA != 0)
        & ((verb == pos.AUX) | (verb == pos.VERB))
    )


def replace(words: Words, row: int, name: Name) -> list[Edit]:
    """The pronoun's edit and then those of its verbs, or none if this name does not fit."""
    key, governor = words.key[row], words.head[row]
    pronoun, text, last = _PRONOUNS[key], name.text, row
    if name.number == flag.PLURAL and pronoun.gender != PLURAL and not name.proper:
        return []
    verbs = agreeing_verbs(words, row) if key == _THEY and name.number == flag.SINGULAR else []
    if verbs is None:
        return []
    is_possessive = pronoun.case == POSSESSIVE and (
        key != _HER or (words.rel[row] in _POSSESSORS and governor > row)
    )
    if is_possessive or pronoun.case == INDEPENDENT:
        is_plural = name.number == flag.PLURAL or pronoun.gender == PLURAL
        text = _possessive(text, is_plural, words.apostrophe(row))
    elif _is_called(words, row, name):
        return []
    elif words.key[row + 1] in _CLITICS and (verb := contracted_verb(words, row)) is not None:
        if not verb or words.text[words.end[row] : words.start[row + 1]].strip():  # markup between them
            return []
        text, last = f"{text} {singular(words, row + 1, verb) if verbs else verb}", row + 1
    edits = [_edit(words, row, last, text)]
    for at in verbs:
        if at != last and (new := singular(words, at, words.lower(at))) != words.lower(at):
            edits.append(_edit(words, at, at, new))
    return edits


def replace_phrase(words: Words, head: int, label: Label, name: Name) -> Edit | None:
    """ "The company" and "Lee", where they stand for somebody and do not describe or address them."""
    first, last = label.first, label.last
    is_predicate = words.relations[head] >> rel.COP & 1 and not words.relations[head] >> rel.CASE & 1
    if _NOT_ARGUMENTS >> words.rel[head] & 1 or is_predicate or _is_called(words, head, name):
        return None
    if label.length:
        article = article_before(words, head, first)
        if article == first - 1 and words.lower(article) == "the":
            if not name.text.startswith("the "):
                return None  # "the President" is an office, whoever holds it
            first -= 1
        # The name must be all of its phrase: not "the Lee family", "young Lee" or "Lee, a vet".
        modifiers = (row for row in words.children(head, after=0) if row < first)
        if any(not _BARE >> words.rel[row] & 1 or words.rel[row] == rel.DET for row in modifiers):
            return None
        if any(words.pos[words.beside(row, step)] == pos.PROPN for row, step in ((first, -1), (last, 1))):
            return None
        if words.is_half(label.first, last) or words.pos[words.beside(last, 1)] == pos.NOUN:
            return None  # "Fibonacci numbers"
        if words.form(last).islower() or name.text.split()[-1].islower():
            return None  # it may only have been taken for a name
    elif (
        (first, last) != (head - 1, head)
        or words.relations[head] & ~_BARE
        or words.lower(first) not in _POINTING
        or words.lower(head) in _OF_WORDS
    ):
        return None
    if _without_article(words.phrase(label.first, last)) == _without_article(name.text):
        return None
    if words.text[words.start[first] : words.end[last]].split() != words.phrase(first, last).split():
        return None  # markup opens or closes inside it
    if _clashes(words, head, last, name):
        return None
    edit = _edit(words, first, last, name.text)
    return (
        edit
        if opens_sentence(words, first) or words.form(first).isupper()
        else edit._replace(text=_unstopped(words, last, name.text))
    )


def _without_article(text: str) -> str:
    return text.lower().removeprefix("the ")


def _clashes(words: Words, head: int, last: int, name: Name) -> bool:
    """ "The band is" must not become "the Beatles is", nor "the band's" "the Beatles's"."""
    if not name.number or name.number == words.number(head) or words.number(head) == 0:
        return False
    is_possessor = words.rel[head] == rel.NMOD_POSS
    return is_possessor or bool(SUBJECTS >> words.rel[head] & 1) or name.number == flag.SINGULAR


def _is_called(words: Words, row: int, name: Name) -> bool:
    """ "She is Marta" must not become "Marta is Marta", nor "they named her Marta" "named Marta Marta"."""
    predicate = words.head[row] if SUBJECTS >> words.rel[row] & 1 else words.beside(row, 1)
    if words.pos[predicate] == pos.VERB and words.rel[row] == rel.NSUBJ_PASS:  # "she is called Marta"
        predicate = words.beside(predicate, 1)
    return words.pos[predicate] in (pos.NOUN, pos.PROPN) and words.form(predicate) in name.text.split()


def _possessive(text: str, plural: bool, apostrophe: str) -> str:
    if text.endswith(("'s", "’s")):
        return text
    return text + apostrophe + ("" if plural and text[-1] in "sS" else "s")


def _unstopped(words: Words, last: int, text: str) -> str:
    """The full stop of "Jr." also ends the sentence."""
    return (
        text[:-1]
        if text[-1] == "." and words.key[last + 1] == _FULL_STOP and words.touches_next(last)
        else text
    )


def _edit(words: Words, first: int, last: int, text: str) -> Edit:
    """The text takes the case of the words that it replaces, but "iPhone" keeps its shape."""
    if words.flags[first] & flag.CAPITAL:
        if words.form(first).isupper():
            text = text.upper()
        elif not text[1:2].isupper():
            text = text[0].upper() + text[1:]
    return Edit(words.start[first], words.end[last], _unstopped(words, last, text))


RULES = RewritingRules(name_of, must_stay, replace, replace_phrase, conjunctions=("and", "&"), threshold=0.73)
