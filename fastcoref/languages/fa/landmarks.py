"""What word order alone says of each word.

Persian parsers often mistake a subject, but the language is regular in line: a clause ends with its verb, and
a noun phrase is an unbroken chain that opens with its head.
"""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import NOMINALS, SUBJECTS, VERBS, bits
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class

LANDMARK = np.dtype(
    [
        ("verbs", np.int32),  # these five are counts up to the word, for differences
        ("subjects", np.int32),
        ("subordinators", np.int32),
        ("chains", np.int32),
        ("speakers", np.int32),  # subjects in the first stretch of a sentence
        ("chain", np.int32),  # the first row of its chain
        ("verb", np.int32),  # the predicate of the next verb, or -1
        ("opener", np.uint8),  # what began its stretch of the sentence
        ("lead", np.uint8),  # what stands before its chain
        ("bare", np.uint8),  # chains with no preposition so far in the stretch
        ("ends_chain", np.uint8),
        ("has_object_marker", np.uint8),  # its chain does
        ("before_speech", np.uint8),
    ],
    align=True,
)

SENTENCE, COLON, THAT, THE_FACT_THAT, SUBORDINATOR, VERB = range(6)  # openers, and leads as well
PREPOSITION, AND, COMMA, OTHER = range(6, 10)

_COLON, _THAT, _THE_FACT_THAT, _OBJECT_MARKER = (
    np.uint64(key_of(form)) for form in (":", "که", "اینکه", "را")
)
_IN_CHAIN = NOMINALS | bits(pos.ADJ, pos.NUM, pos.DET, pos.X, pos.PART)
_GOES_ON = bits(rel.NMOD, rel.NMOD_POSS, rel.AMOD, rel.FLAT, rel.GOESWITH)
_LEADS_ON = bits(rel.DET, rel.NUMMOD, rel.FLAT)


def find_landmarks(words: np.ndarray) -> np.ndarray:
    """A LANDMARK for each WORD, the blank one included."""
    marks = np.zeros(len(words), LANDMARK)
    _look_back(words, marks)
    _look_ahead(words, marks)
    return marks


@part
def _leads(word: np.record) -> int:
    """What a word is to the one after it."""
    if word.key == _COLON:
        return COLON
    if word.key == _THAT or word.key == _THE_FACT_THAT:
        return THAT if word.key == _THAT else THE_FACT_THAT
    if word.pos == pos.SCONJ and word.rel == rel.MARK:
        return SUBORDINATOR
    if among(word.pos, VERBS) and not word.classes & word_class.RAISING:
        return VERB
    if word.pos == pos.ADP and word.key != _OBJECT_MARKER:
        return PREPOSITION
    return AND if word.pos == pos.CCONJ else COMMA if word.classes & word_class.COMMA else OTHER


@kernel
def _look_back(words: np.ndarray, marks: np.ndarray) -> None:
    for row in range(len(words) - 1):
        word, before, mark, last = words[row], words[row - 1], marks[row], marks[row - 1]
        lead = _leads(before) if before.sentence == word.sentence else SENTENCE
        in_chain = among(word.pos, _IN_CHAIN)
        goes_on = in_chain and lead == OTHER and among(before.pos, _IN_CHAIN)
        goes_on &= among(word.rel, _GOES_ON) or (among(before.rel, _LEADS_ON) and before.head >= row)
        opens = in_chain and not goes_on
        mark.chain, mark.lead = (last.chain, last.lead) if goes_on else (np.int32(row), np.uint8(lead))
        mark.opener, bare = (lead, 0) if lead <= VERB else (np.int64(last.opener), np.int64(last.bare))
        mark.bare = min(bare + (opens and lead != PREPOSITION and (lead != AND or not bare)), 4)
        mark.verbs = last.verbs + (lead == VERB and not among(word.pos, VERBS))
        mark.subjects = last.subjects + among(word.rel, SUBJECTS)
        mark.subordinators = last.subordinators + (THAT <= lead <= SUBORDINATOR)
        mark.chains = last.chains + opens
        mark.speakers = last.speakers + (among(word.rel, SUBJECTS) and mark.opener == SENTENCE)


@kernel
def _look_ahead(words: np.ndarray, marks: np.ndarray) -> None:
    marks[len(words) - 1].verb = marks[len(words) - 1].chain = -1
    for row in range(len(words) - 2, -1, -1):
        word, after, mark, following = words[row], words[row + 1], marks[row], marks[row + 1]
        same = word.sentence == after.sentence
        mark.verb = following.verb if same else -1
        if _leads(word) == VERB:
            mark.verb = word.head if word.rel == rel.AUX or word.rel == rel.COP else row
        mark.ends_chain = following.chain != mark.chain
        mark.has_object_marker = (
            after.key == _OBJECT_MARKER if mark.ends_chain else following.has_object_marker != 0
        )
        mark.before_speech = same and not word.quoted and (after.quoted != 0 or following.before_speech != 0)
