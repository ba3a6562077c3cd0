"""Short English names: "a young chemist from Lisbon, who ..." is "the young chemist"."""

from bisect import bisect_left

from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import forms
from fastcoref.writers.rewriting.words import Name, Words

# "Every student lost their keys" says nothing of "every student's keys".
_QUANTIFIERS = forms("every each no any neither either which what whichever whatever whose")
_INDEFINITE = forms("a an another some one several many few various certain numerous most both all such")
_DEFINITE = forms("the this that these those")
_ALWAYS_PLURAL = forms("people police cattle folk children men women")
_NOT_NAMES = forms("someone somebody something anyone anybody anything everyone everybody everything nobody")
_NOT_NAMES |= forms("nothing none one ones lot lots")
# Without named entities in the input, nothing else tells these from a word that opens a sentence.
_PEOPLES = forms("""
    african american arab asian australian british canadian catholic chinese christian dutch english
    european french german greek indian iranian irish israeli italian japanese jewish korean mexican muslim
    roman russian scottish soviet spanish swedish swiss turkish""")


def name_of(words: Words, head: int, core: tuple[int, int], instead: dict[int, str]) -> Name | None:
    if words.pos[head] not in (pos.NOUN, pos.PROPN) or words.lower(head) in _NOT_NAMES:
        return None
    first, last = core
    if words.lower(first) in _QUANTIFIERS:
        return None
    plural = _is_plural(words, head, last)
    if words.pos[head] == pos.PROPN:
        first = _without_description(words, first, head)
    article, first = _article(words, first, head, plural)
    text = words.phrase(first, last, instead)
    if first not in instead and _has_positional_capital(words, first, last):
        text = text[0].lower() + text[1:]
    return Name(article + text, plural, proper=words.pos[head] == pos.PROPN)


def _is_plural(words: Words, head: int, last: int) -> bool:
    if words.pos[head] == pos.PROPN and words.rel[last] == rel.FLAT:
        return False
    if words.flags[head] & flag.PLURAL or words.lower(head) in _ALWAYS_PLURAL:
        return True
    form = words.lower(head)
    return (
        not words.flags[head] & flag.SINGULAR and form.endswith("s") and not form.endswith(("ss", "us", "is"))
    )


def _without_description(words: Words, first: int, head: int) -> int:
    """Where the name starts in "veteran Labour politician Ann Lee". A title stays in "Dr. Lee"."""
    start = head
    while start > first and (words.flags[start - 1] & flag.CAPITAL or words.ner[start - 1]):
        if words.ner[head] == ner.PERSON and words.flags[start] & flag.NAME_START:
            whole = start < head or (head + 1 < words.size and words.rel[head + 1] == rel.FLAT)
            if whole and words.lower(start - 1) not in ENGLISH.titles:
                return start
        if words.pos[start - 1] not in (pos.PROPN, pos.NOUN) and not words.ner[start - 1]:
            break
        start -= 1
    described = (
        start > first and words.pos[start - 1] == pos.NOUN and not words.flags[start - 1] & flag.CAPITAL
    )
    anchored = words.rel[first] == rel.DET or any(words.rel[r] == rel.NMOD_POSS for r in range(first, start))
    if described or not anchored or (words.ner[head] == ner.PERSON and start > first + 1):
        return first if start > first and words.flags[start - 1] & flag.CAPITAL else start
    return first


def _article(words: Words, first: int, head: int, plural: bool) -> tuple[str, int]:
    """What makes the phrase definite, and the row with which it then goes on."""
    if words.pos[head] == pos.PROPN and words.rel[first] != rel.DET:
        return "", first
    if words.lower(first) == "another" and first < head:
        return "the other ", first + 1
    start = first
    while start < head and words.lower(start) in _INDEFINITE and not words.touches_next(start):
        if words.head[start] != head:
            break
        start += 1
    if words.lower(start) in _DEFINITE or any(
        words.rel[row] == rel.NMOD_POSS and words.head[row] == head for row in range(start, head)
    ):
        return "", start
    counted = any(words.rel[row] == rel.NUMMOD and words.head[row] == head for row in range(start, head))
    return ("the " if start > first or counted or (plural and _in_past_clause(words, head)) else ""), start


def _in_past_clause(words: Words, head: int) -> bool:
    """ "Farmers sold tractors" is about some farmers, and "Farmers need rain" about all."""
    verb = words.head[head]
    if verb < 0:
        return False
    helpers = [row for row in words.children(verb, after=0) if words.pos[row] == pos.AUX]
    return bool(words.flags[helpers[0] if helpers else verb] & flag.PAST)


def _has_positional_capital(words: Words, first: int, last: int) -> bool:
    form = words.form(first)
    if not form[:1].isupper() or any(letter.isupper() for letter in form[1:]):
        return False
    if words.pos[first] in (pos.DET, pos.PRON):
        return form != "I" and (_opens_sentence(words, first) or not words.ner[first])
    if words.pos[first] == pos.PROPN or words.ner[first] in (ner.PERSON, ner.ORG, ner.PLACE, ner.GROUP):
        return False
    if form.lower().removesuffix("s") in _PEOPLES or (first < last and words.flags[first + 1] & flag.CAPITAL):
        return False
    return _opens_sentence(words, first)


def _opens_sentence(words: Words, row: int) -> bool:
    if row == 0 or words.flags[row] & flag.PARAGRAPH or words.pos[row - 1] == pos.PUNCT:
        return True
    return words.sentence_starts[bisect_left(words.sentence_starts, row)] == row
