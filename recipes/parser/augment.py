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
OTHER_PERSIAN_NAME, OTHER_THING, THING_FOR_PRONOUN, HEADING = 0.3, 0.3, 0.12, 0.015
LONGEST_HEADLINE = 20

_WORDS_AND_NAMES = """
April Art August Autumn Baker Bill Bob Brook Brown Buck Bush Carol Chase Cliff Cook Crystal Daisy Dawn Dean
Drew Earl Faith Frank Gene Grace Grant Green Guy Harmony Hazel Heather Holly Hope Hunter Iris Ivy Jack Jade
Joy June King Lily Mark Mason Max May Miles Nick Olive Page Pat Patience Pearl Penny Ray Reed Rich Rob Robin
Rose Ruby Sandy Sue Summer Violet Wade Ward Will Wood Young
""".split()  # noqa: SIM905
_ROLES = "AGENT CALLER CLIENT CUSTOMER DOCTOR EMPLOYEE NAME PATIENT PERSON REDACTED SPEAKER USER".split()  # noqa: SIM905
_FUNCTION_WORDS = (pos.ADP, pos.DET, pos.CCONJ, pos.PART)
_PERSON = 2 * ner.PERSON - 1
_GENDERED = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
# What may stand for a pronoun that is a subject. Without these, an unfamiliar subject is always a person.
_THINGS_FOR = {"it": (ner.ORG, ner.PLACE, ner.PLACE, ner.OTHER)} | dict.fromkeys(
    ("he", "she", "they", "we"), (ner.ORG,)
)


class Augmenter:
    def __init__(self, lang: str, sentences: list[Sentence], random: Random) -> None:
        self._random, self._is_english = random, lang == "en"
        names = (
            s.forms[row]
            for s in sentences
            for row in np.flatnonzero(np.isin(s.labels[:, NAME], (_PERSON, _PERSON + 1)))
        )
        self._people = sorted({name for name in names if name == name.title() and name.isalpha()})
        self._things = _lone_names(sentences)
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
        if self._chance(HEADING) and (heading := self._heading(s)):
            return heading
        if self._chance(OTHER_THING):
            self._rename_things(s)
        if self._chance(THING_FOR_PRONOUN):
            self._name_subject(s)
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
            for row in np.flatnonzero(np.isin(s.labels[:, NAME], (_PERSON, _PERSON + 1))).tolist():
                s.forms[row] = self._random.choice(self._people)
        for row in np.flatnonzero(s.labels[:, POS] == pos.PRON).tolist():
            if s.forms[row] in ("او", "وی") and self._chance(2 * NAME_FOR_PRONOUN):
                _make_name(s, row, self._random.choice(self._people))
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

    def _rename_things(self, s: Sentence) -> None:
        """A rare firm or town is drawn as often as a common one, so that the static vectors are heeded."""
        for start, end, kind in spans(s.labels[:, NAME]):
            if end - start == 1 and kind in self._things and _is_plain_name(s, start):
                s.forms[start] = self._random.choice(self._things[kind])

    def _name_subject(self, s: Sentence) -> None:
        words = [form.lower() for form in s.forms]
        for row in np.flatnonzero(np.isin(s.labels[:, REL], (rel.NSUBJ, rel.NSUBJ_PASS)))[:1]:
            if words[row] in _THINGS_FOR and _GENDERED.isdisjoint(words[:row] + words[row + 1 :]):
                kind = self._random.choice(_THINGS_FOR[words[row]])
                _make_name(s, row, self._random.choice(self._things[kind]), kind)

    def _heading(self, s: Sentence) -> Sentence | None:
        """One of the sentence's common nouns, with the modifiers right before it: Annual Budget Review."""
        is_common = np.isin(s.labels[:, POS], (pos.NOUN, pos.ADJ)) & (s.labels[:, NAME] == 0)
        nouns = np.flatnonzero(is_common & (s.labels[:, POS] == pos.NOUN)).tolist()
        if not nouns:
            return None
        first = noun = self._random.choice(nouns)
        while first and is_common[first - 1] and s.labels[first - 1, HEAD] == noun:
            first -= 1
        labels = s.labels[first : noun + 1]
        labels[:, HEAD], labels[-1, REL] = noun - first, rel.ROOT
        labels[:, FLAGS] &= MORPHOLOGY
        return replace(s, forms=[form.capitalize() for form in s.forms[first : noun + 1]], labels=labels)

    def _put_name(self, s: Sentence, row: int) -> None:
        choose = self._random.choice
        first, last = choose(self._people), choose(self._people)
        handles = [f"{first}_{last}", f"@{first.lower()}", f"@{first}{choose(['_', ''])}{last}", f"@{last}7"]
        role = choose(_ROLES)
        numbered = f"{role}_{choose('12AB')}"
        odd = choose([*handles, choose(handles).lower(), f"[{role}]", f"[{numbered}]", numbered])
        _make_name(s, row, choose([first, last, choose(self._ambiguous), choose(self._ambiguous), odd]))


def _lone_names(sentences: list[Sentence]) -> dict[int, list[str]]:
    """By class, the one-word names of things: those that have that class most of the time."""
    totals, counts = Counter[str](), Counter[tuple[str, int]]()
    for s in sentences:
        totals.update(s.forms)
        if s.labels[:, NAME].max() > 0:
            counts.update(
                (s.forms[start], kind)
                for start, end, kind in spans(s.labels[:, NAME])
                if end - start == 1 and _is_plain_name(s, start)
            )
    sure = sorted((name, kind) for (name, kind), count in counts.items() if 2 * count > totals[name])
    return {kind: [name for name, own in sure if own == kind] for kind in (ner.ORG, ner.PLACE, ner.OTHER)}


def _is_plain_name(s: Sentence, row: int) -> bool:
    form = s.forms[row]
    return s.labels[row, POS] == pos.PROPN and form.isalpha() and not form.islower() and not form.isupper()


def _make_name(s: Sentence, row: int, name: str, kind: int = ner.PERSON) -> None:
    s.forms[row] = name
    flags = s.labels[row, FLAGS] & ~MORPHOLOGY | flag.SINGULAR
    s.labels[row, [POS, FLAGS, NAME]] = pos.PROPN, flags, 2 * kind - 1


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
