"""Who says each quotation, and to whom."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages import word_class

_TAG = 12  # words from a quotation within which its verb stands
_SPEAKERS = (NOUN, NAME, PRONOUN, PARTICIPANT)


@dataclass(frozen=True, slots=True)
class Quotation:
    first: int  # rows, from the opening mark to the word before the closing one
    last: int
    speaker: int  # mentions, or -1
    addressee: int
    tagged_after: bool  # as in '"No," she said'


def find_quotations(analysis: Analysis) -> list[Quotation]:
    batch = analysis.batch
    quoted = analysis.words["quoted"][:-1].astype(bool)
    documents = batch.sentence_starts[batch.document_starts]
    goes_on = np.zeros(len(batch) + 1, bool)
    goes_on[1:-1] = quoted[1:] & quoted[:-1]
    goes_on[documents] = False
    firsts, lasts = np.flatnonzero(quoted & ~goes_on[:-1]), np.flatnonzero(quoted & ~goes_on[1:])
    document = np.searchsorted(documents, firsts, side="right")
    floors = np.maximum(np.append(0, lasts[:-1] + 1)[: len(firsts)], documents[document - 1])
    ceilings = np.minimum(np.append(firsts[1:], len(batch))[: len(firsts)], documents[document])
    tags = _Tags(analysis)
    return [tags.read(*rows) for rows in np.column_stack([floors, firsts, lasts, ceilings]).tolist()]


class _Tags:
    """Reads the words around a quotation."""

    def __init__(self, analysis: Analysis) -> None:
        words = analysis.words
        self._words, self._mentions = words, analysis.mentions
        self._sentence, self._head, self._rel = words["sentence"], words["head"], words["rel"]
        self._mention, self._pos = words["mention"], words["pos"]
        self._addressee_markers = frozenset(map(key_of, analysis.language.addressee_markers))
        self._introducers = frozenset(map(key_of, analysis.language.speech_introducers))
        says = (words["classes"] & (word_class.SPEECH | word_class.THOUGHT) != 0) & (words["pos"] == pos.VERB)
        self._verbs = np.flatnonzero(says & (words["quoted"] == 0)).tolist()

    def read(self, floor: int, first: int, last: int, ceiling: int) -> Quotation:
        """`floor` and `ceiling` bound the words between this quotation and its neighbours."""
        addressee = self._vocative(first, last)
        for verb in (
            self._verb_after(last, ceiling),
            self._verb_before(floor, first),
            self._governor(first, last),
        ):
            if verb >= 0 and (speaker := self._speaker(verb)) >= 0:
                told = self._told(verb, speaker)
                return Quotation(first, last, speaker, told if told >= 0 else addressee, verb > last)
        return Quotation(first, last, -1, addressee, False)

    def _verb_after(self, last: int, ceiling: int) -> int:
        at = bisect_left(self._verbs, last)
        if at == len(self._verbs) or (verb := self._verbs[at]) >= min(ceiling, last + _TAG):
            return -1
        if self._sentence[verb] == self._sentence[last]:
            return verb
        # Parsers end a sentence at '?"' or '!"', and what follows opens the next one in lower case.
        opener = min(last + 2, verb)
        near = self._sentence[verb] == self._sentence[opener] and verb - opener <= 3
        ends_in_stop = self._words["key"][last] == key_of(".")
        return verb if near and (not self._words["flags"][opener] & flag.CAPITAL or not ends_in_stop) else -1

    def _verb_before(self, floor: int, first: int) -> int:
        at = bisect_left(self._verbs, first) - 1
        if at < 0 or (verb := self._verbs[at]) < max(floor, first - 2 * _TAG):
            return -1
        introduces = self._words["key"][first - 1] in self._introducers
        return verb if self._sentence[verb] == self._sentence[first - introduces] else -1

    def _governor(self, first: int, last: int) -> int:
        """Any verb of which the quotation is the complement: '"No," she sighed'."""
        heads, relations = self._head[first : last + 1], self._rel[first : last + 1]
        outside = ((heads > last) | ((heads < first) & (heads >= 0))) & (relations == rel.CCOMP)
        verb = int(heads[outside.argmax()]) if outside.any() else -1
        return verb if verb >= 0 and self._pos[verb] == pos.VERB and not self._words["quoted"][verb] else -1

    def _speaker(self, verb: int) -> int:
        subject = int(self._words["subject"][verb])
        if subject < 0 or self._words["quoted"][subject]:
            subject = int(self._words["object"][verb])  # "said Mary"
        return self._person(subject) if subject >= 0 and not self._words["quoted"][subject] else -1

    def _told(self, verb: int, speaker: int) -> int:
        for row in range(verb + 1, min(verb + _TAG, len(self._head) - 1)):
            if self._head[row] == verb and self._mention[row] not in (-1, speaker):
                word = self._words[row]
                marked = any(
                    self._words["key"][r] in self._addressee_markers
                    for r in range(verb + 1, row)
                    if self._head[r] == row
                )
                is_object = word["rel"] == rel.IOBJ or (word["rel"] == rel.OBJ and word["pos"] != pos.NOUN)
                if not word["quoted"] and (is_object or marked):
                    return self._person(row)
        return -1

    def _vocative(self, first: int, last: int) -> int:
        for row in (first + np.flatnonzero(self._mention[first : last + 1] >= 0)).tolist():
            if self._pos[row] != pos.PRON and (self._rel[row] == rel.VOCATIVE or self._is_called_out(row)):
                return self._person(row)
        return -1

    def _is_called_out(self, row: int) -> bool:
        """A name between punctuation marks: spaCy has no label for vocatives."""
        mention = self._mentions[self._mention[row]]
        if mention["kind"] != NAME or self._words["ner"][row] not in (ner.NONE, ner.PERSON):
            return False
        listed = self._rel[row] in (rel.CONJ, rel.APPOS) and self._pos[self._head[row]] in (
            pos.NOUN,
            pos.PROPN,
        )
        set_off = self._pos[mention["first"] - 1] == self._pos[mention["last"] + 1] == pos.PUNCT
        return bool(set_off and not listed and self._head[row] >= 0)

    def _person(self, row: int) -> int:
        mention = int(self._mention[row])
        return mention if mention >= 0 and self._mentions["kind"][mention] in _SPEAKERS else -1
