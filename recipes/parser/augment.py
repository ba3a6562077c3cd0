"""Turns treebank sentences into what users bring."""

from collections import Counter
from dataclasses import replace
from math import isqrt
from random import Random

import numpy as np

from fastcoref.corpus.tags import flag, ner, pos, rel
from recipes.parser.names import spans
from recipes.parser.treebanks import FLAGS, HEAD, MORPHOLOGY, NAME, POS, REL, UNLABELLED, Sentence

# The share of sentences that each change is tried on.
NO_FINAL_STOP, NO_PUNCTUATION, NO_SPACING = 0.08, 0.02, 0.1
LOWER_CASE, TITLE_CASE, UPPER_CASE = 0.05, 0.02, 0.01
WHOLE_HYPHENS, OTHER_NAME, NAME_FOR_PRONOUN, NO_MADDA = 0.15, 0.12, 0.15, 0.05
OTHER_PERSIAN_NAME = 0.3
LONGEST_HEADLINE = 20

_WORDS_AND_NAMES = """
April Art August Autumn Baker Bill Bob Brook Brown Buck Bush Carol Chase Cliff Cook Crystal Daisy Dawn Dean
Drew Earl Faith Frank Gene Grace Grant Green Guy Harmony Hazel Heather Holly Hope Hunter Iris Ivy Jack Jade
Joy June King Lily Mark Mason Max May Miles Nick Olive Page Pat Patience Pearl Penny Ray Reed Rich Rob Robin
Rose Ruby Sandy Sue Summer Violet Wade Ward Will Wood Young
""".split()  # noqa: SIM905
_ROLES = "AGENT CALLER CLIENT CUSTOMER DOCTOR EMPLOYEE NAME PATIENT PERSON PERSON_1 REDACTED USER".split()  # noqa: SIM905
_FUNCTION_WORDS = (pos.ADP, pos.DET, pos.CCONJ, pos.PART)
_PERSON = 2 * ner.PERSON - 1


class Augmenter:
    def __init__(self, lang: str, sentences: list[Sentence], random: Random) -> None:
        self._random, self._is_english = random, lang == "en"
        names = (
            s.forms[row]
            for s in sentences
            for row in np.flatnonzero(np.isin(s.labels[:, NAME], (_PERSON, _PERSON + 1)))
        )
        self._people = sorted({name for name in names if name == name.title() and name.isalpha()})
        # The commoner the word, the more examples it takes to show that it can be a name.
        counts = Counter(form.title() for s in sentences for form in s.forms)
        self._ambiguous = [name for name in _WORDS_AND_NAMES for _ in range(isqrt(counts[name]) + 1)]

    def __call__(self, sentence: Sentence) -> Sentence:
        s, chance = replace(sentence, forms=list(sentence.forms), labels=sentence.labels.copy()), self._chance
        if chance(NO_PUNCTUATION):
            s = _without(s, np.flatnonzero(s.labels[:, POS] == pos.PUNCT).tolist())
            s.labels[:, FLAGS] &= ~flag.NO_SPACE
        elif chance(NO_FINAL_STOP) and s.labels[-1, POS] == pos.PUNCT:
            s = _without(s, [len(s.forms) - 1])
            s.labels[-1, FLAGS] &= ~flag.NO_SPACE
        s = self._english(s) if self._is_english else self._persian(s)
        # Mehr has spaces around all its punctuation, so in Persian they would tell only the source.
        if not self._is_english or chance(NO_SPACING):
            s.labels[:, FLAGS] &= ~flag.NO_SPACE
        if chance(NO_SPACING if self._is_english else NO_SPACING / 2):
            s.labels[:, FLAGS] &= ~(flag.NO_SPACE | flag.JOINED)
        return s

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _english(self, s: Sentence) -> Sentence:
        if self._chance(WHOLE_HYPHENS) and "-" in s.forms[1:-1]:
            s = _with_whole_hyphen(s, s.forms.index("-", 1))
        if self._chance(OTHER_NAME):
            s = self._renamed(s)
        if self._chance(NAME_FOR_PRONOUN):
            rows = [row for row, form in enumerate(s.forms) if form.lower() in ("he", "she", "him")]
            if rows:
                self._put_name(s, self._random.choice(rows))
        if self._chance(LOWER_CASE):
            s.forms = [form.lower() for form in s.forms]
        elif self._chance(UPPER_CASE):
            s.forms = [form.upper() for form in s.forms]
        elif len(s.forms) <= LONGEST_HEADLINE and self._chance(2 * TITLE_CASE):
            small = np.isin(s.labels[:, POS], _FUNCTION_WORDS) | (s.labels[:, FLAGS] & flag.JOINED != 0)
            s.forms = [f if keep else f[0].upper() + f[1:] for f, keep in zip(s.forms, small, strict=True)]
        return s

    def _persian(self, s: Sentence) -> Sentence:
        if self._chance(OTHER_PERSIAN_NAME):
            for row in np.flatnonzero(np.isin(s.labels[:, NAME], (_PERSON, _PERSON + 1))):
                s.forms[row] = self._random.choice(self._people)
        for row in np.flatnonzero(s.labels[:, POS] == pos.PRON):
            if s.forms[row] in ("او", "وی") and self._chance(2 * NAME_FOR_PRONOUN):
                _make_person(s, row, self._random.choice(self._people))
        if self._chance(NO_MADDA):
            s.forms = [form.replace("آ", "ا") for form in s.forms]
        return s

    def _renamed(self, s: Sentence) -> Sentence:
        people = [(start, end) for start, end, kind in spans(s.labels[:, NAME]) if kind == ner.PERSON]
        if not people:
            return s
        start, end = self._random.choice(people)
        if (s.labels[start:end, POS] != pos.PROPN).any():
            return s
        if end - start > 1 and self._chance(0.5):
            s.forms[start] = self._random.choice(self._ambiguous)
            return s
        shorter = _without(s, list(range(start + 1, end)))
        if len(shorter.forms) == len(s.forms) - (end - start - 1):
            shorter.labels[start, FLAGS] = s.labels[end - 1, FLAGS]
            self._put_name(shorter, start)
        return shorter

    def _put_name(self, s: Sentence, row: int) -> None:
        choose = self._random.choice
        first, last = choose(self._people), choose(self._people)
        handles = [f"{first}_{last}", f"@{first.lower()}", f"@{first}{choose(['_', ''])}{last}", f"@{last}7"]
        odd = choose([*handles, f"[{choose(_ROLES)}]", f"[{choose(_ROLES)}]"])
        _make_person(s, row, choose([first, last, choose(self._ambiguous), choose(self._ambiguous), odd]))


def _make_person(s: Sentence, row: int, name: str) -> None:
    s.forms[row] = name
    s.labels[row, [POS, FLAGS, NAME]] = pos.PROPN, s.labels[row, FLAGS] & ~MORPHOLOGY | flag.SINGULAR, _PERSON


def _without(s: Sentence, rows: list[int]) -> Sentence:
    """The sentence less these words, or as it is if another word hangs on one of them."""
    keep = np.ones(len(s.forms), bool)
    keep[rows] = False
    labels = s.labels[keep]
    if not keep.any() or not keep[labels[:, HEAD]].all():
        return s
    labels[:, HEAD] = (np.cumsum(keep) - 1)[labels[:, HEAD]]
    return replace(s, forms=[form for form, kept in zip(s.forms, keep, strict=True) if kept], labels=labels)


def _with_whole_hyphen(s: Sentence, hyphen: int) -> Sentence:
    """well - known becomes well-known."""
    left, right, labels = hyphen - 1, hyphen + 1, s.labels
    if not labels[left, FLAGS] & labels[hyphen, FLAGS] & flag.NO_SPACE:
        return s
    if labels[left, HEAD] != right and labels[right, HEAD] != left:
        return s
    top, other = (right, left) if labels[left, HEAD] == right else (left, right)
    s.forms[top] = "".join(s.forms[left : right + 1])
    labels[np.isin(labels[:, HEAD], (other, hyphen)), HEAD] = top
    labels[top, FLAGS] = labels[top, FLAGS] & MORPHOLOGY | labels[right, FLAGS] & flag.NO_SPACE
    labels[top, NAME] = labels[left, NAME] if labels[left, NAME] > 0 else UNLABELLED
    if labels[top, REL] == rel.AMOD:
        labels[top, [POS, FLAGS]] = pos.ADJ, labels[top, FLAGS] & ~MORPHOLOGY
    return _without(s, [other, hyphen])
