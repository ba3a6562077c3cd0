"""The words of a Persian noun phrase: its head, what precedes it, and the chain of ezafe after it.

Relative clauses and prepositional phrases stay outside. They often stand past the verb, and a parser often
hangs them on the wrong word.
"""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION
from fastcoref.analysis.relations import NOUN_MODIFIERS, bits
from fastcoref.corpus.tags import pos, rel
from fastcoref.jit import kernel, part

_BEFORE = bits(rel.DET, rel.NUMMOD, rel.AMOD, rel.FLAT, rel.COMPOUND)
_AFTER = _BEFORE | NOUN_MODIFIERS | bits(rel.GOESWITH, rel.FIXED, rel.ADVMOD, rel.CONJ, rel.CC)
_STOPS = bits(pos.ADP, pos.VERB, pos.AUX, pos.SCONJ, pos.PUNCT)
_LONGEST = 24  # words on either side of the head


@part
def _first(words: np.ndarray, head: int) -> int:
    first = head
    while head - first < _LONGEST:
        word = words[first - 1]
        if not (first <= word.head <= head and among(word.rel, _BEFORE)) or among(word.pos, _STOPS):
            break
        first -= 1
    return first


@part
def _last(words: np.ndarray, head: int, coordinated: bool) -> int:
    last = head
    for row in range(head + 1, min(words[head].right, head + _LONGEST) + 1):
        word = words[row]
        if coordinated and word.pos == pos.PUNCT and word.rel == rel.PUNCT and words[row + 1].pos != pos.ADP:
            continue
        if among(word.pos, _STOPS) or not among(word.rel, _AFTER) or word.head < head:
            break
        if word.head == head and word.rel == rel.CONJ and not coordinated:
            break
        if word.head <= last:
            last = row
    return last


@kernel
def trim_spans(words: np.ndarray, mentions: np.ndarray) -> None:
    for index in range(len(mentions) - 1):
        mention = mentions[index]
        head = mention.head
        if mention.kind <= COORDINATION or (mention.first < mention.last and mention.kind != CLAUSE):
            mention.first, mention.last = (
                _first(words, head),
                _last(words, head, mention.kind == COORDINATION),
            )
        elif mention.kind != CLAUSE and words[head + 1].rel == rel.GOESWITH and words[head + 1].head == head:
            mention.last = head + 1
