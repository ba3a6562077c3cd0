"""Finds what quotation marks enclose, and what a dash or a colon opens.

A stray mark spoils one quotation at most, since most marks show their side.
"""

import numpy as np

from fastcoref.analysis.kinds import PARTICIPANT
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.resolver.linkers.speakers.script import (
    DASH,
    INTRODUCER,
    SINGLE_MARK,
    STOP,
    Script,
    is_listed,
    says,
)

QUOTATION = np.dtype(
    [
        ("first", np.int32),  # rows, with its marks; `last` included
        ("last", np.int32),
        ("document", np.int32),
        ("goes_on", np.bool_),  # the one before is left open, as at the end of a paragraph
        ("has_paragraphs", np.bool_),  # its document has
        ("tag_kind", np.uint8),  # these four are filled in by `tags`
        ("tag", np.int32),  # the mention that is the tag's subject, or -1
        ("verb", np.int32),  # the row of the tag's verb, or -1
        ("told", np.int32),  # the mention that the tag gives as the addressee, as in "she told Bo"; or -1
        ("utterance", np.int32),  # filled in by `utterances`
    ],
    align=True,
)

LONGEST_UNCLOSED = 400  # words; past that, a quotation that is never closed is taken to be one sentence
LONGEST_SUBJECT = 3  # words, of a tag that no mark sets apart
EXCHANGE = 60  # words between two lines of one dialogue

_MARKS = word_class.OPEN_QUOTE | word_class.CLOSE_QUOTE
_COLON, _FULL_STOP, _EXCLAMATION = (np.uint64(key_of(form)) for form in ":.!")
_CLOSES, _EITHER, _OPENS = -1, 0, 1


@part
def _side(script: Script, row: int, start: int, end: int) -> int:
    word, before, after = script.words[row], script.words[row - 1], script.words[row + 1]
    if word.classes & _MARKS != _MARKS:
        return _OPENS if word.classes & word_class.OPEN_QUOTE else _CLOSES
    if row == start or word.flags & flag.PARAGRAPH:
        return _OPENS
    if row + 1 == end or after.flags & flag.PARAGRAPH:
        return _CLOSES
    leans_left, leans_right = before.flags & flag.NO_SPACE != 0, word.flags & flag.NO_SPACE != 0
    if leans_left != leans_right:
        return _OPENS if leans_right else _CLOSES
    # Spacing does not tell, as in text that comes in tokens.
    if after.key == word.key or is_listed(script, row + 1, INTRODUCER):
        return _CLOSES
    if before.key == word.key or before.key == _COLON:
        return _OPENS
    if before.pos == pos.PUNCT and after.classes & word_class.SPEECH and not after.flags & flag.CAPITAL:
        return _CLOSES
    return _EITHER


@part
def _add(found: np.ndarray, count: int, first: int, last: int, document: int, goes_on: bool) -> int:
    quotation = found[count]
    quotation.first, quotation.last, quotation.document, quotation.goes_on = first, last, document, goes_on
    return count + (last > first)


@part
def _sentence_end(words: np.ndarray, row: int, end: int) -> int:
    while row + 1 < end and words[row + 1].sentence == words[row].sentence:
        row += 1
    return row


@part
def _sounds_spoken(script: Script, first: int, last: int) -> bool:
    """Whether some words ask, exclaim, or have an "I" or a "you"."""
    for row in range(first, last + 1):
        word = script.words[row]
        if word.classes & word_class.QUESTION or word.key == _EXCLAMATION:
            return True
        if script.mentions[word.mention].kind == PARTICIPANT:
            return True
    return False


@part
def _tag_follows(script: Script, row: int, end: int) -> bool:
    """As at the commas of "— Thanks, Ann said" and "— Thanks, said Ann"."""
    words = script.words
    if words[row].pos == pos.PUNCT and words[row].key != _FULL_STOP:
        for at in range(row + 1, min(row + LONGEST_SUBJECT + 2, end)):
            if says(script, at):
                return not words[at].flags & flag.CAPITAL and words[at].pos == pos.VERB
            is_nominal = words[at].pos in (pos.PROPN, pos.NOUN, pos.DET, pos.PRON)
            if not is_nominal or script.mentions[words[at].mention].kind == PARTICIPANT:
                break
    return False


@part
def _line_end(script: Script, row: int, end: int, whole: bool) -> int:
    """The end of speech with no closing mark: its `whole` paragraph, or as much as sounds spoken."""
    last = _sentence_end(script.words, row, end)
    while last + 1 < end and not script.words[last + 1].flags & flag.PARAGRAPH:
        further = _sentence_end(script.words, last + 1, end)
        if is_listed(script, last + 1, DASH) or not (whole or _sounds_spoken(script, last + 1, further)):
            break
        last = further
    return last


@part
def _add_dashed(script: Script, found: np.ndarray, count: int, row: int, document: int) -> int:
    """What a dash opens, unless it is an aside or an item of a list. A tag cuts it in two."""
    words, start, end = script.words, script.documents[document], script.documents[document + 1]
    before = found[max(count - 1, 0)]
    follows = count > 0 and before.document == document
    follows_marks = follows and words[before.first].classes & _MARKS != 0
    follows_colon = row > start and words[row - 1].key == _COLON
    whole = row == start or words[row].flags & flag.PARAGRAPH != 0
    is_apart = follows_colon or (
        is_listed(script, row - 1, STOP) and words[row + 1].flags & flag.CAPITAL != 0
    )
    if not whole and (follows_marks or not is_apart or words[row + 1].pos == pos.PUNCT):
        return count
    last = cut = _line_end(script, row + 1, end, whole)
    for at in range(row + 2, last + 1):
        if not words[at + 1].flags & flag.PARAGRAPH and _tag_follows(script, at, end):
            cut, last = at, _line_end(script, at + 1, end, whole)
            break
    is_announced = follows_colon and row > start + 2 and (says(script, row - 2) or says(script, row - 3))
    replies = follows and not follows_marks and row - before.last < EXCHANGE
    if not (is_announced or replies or cut < last or (whole and _sounds_spoken(script, row, last))):
        return count
    count = _add(found, count, row, cut, document, False)
    if cut < last:
        count = _add(found, count, _sentence_end(words, cut + 1, end) + 1, last, document, False)
    return count


@part
def _announces(script: Script, colon: int) -> bool:
    """Whether a colon stands between a verb and speech that has no mark. After "is" comes a list."""
    before, after = script.words[colon - 1], script.words[colon + 1]
    if after.classes & _MARKS or is_listed(script, colon + 1, DASH):
        return False
    if before.pos != pos.AUX:
        return before.pos == pos.VERB
    predicate = script.words[before.head]
    return predicate.pos == pos.VERB or predicate.classes & word_class.THOUGHT != 0


@kernel
def pair_marks(script: Script, colon_opens: bool, found: np.ndarray) -> int:
    """Fill in a QUOTATION for each outermost stretch between marks, speech or not. Returns how many."""
    words, count = script.words, 0
    for document in range(len(script.documents) - 1):
        start, end = script.documents[document], script.documents[document + 1]
        opener = apostrophe = -1  # the latter closes a single mark if nothing better does
        depth, earlier = 0, count
        is_single = goes_on = has_paragraphs = False
        for row in range(start, end + 1):
            word = words[row]
            is_break = row == end or (word.flags & flag.PARAGRAPH != 0 and row > start)
            is_mark = word.classes & _MARKS != 0 and row < end
            is_colon = colon_opens and word.key == _COLON
            after_pause = row == start or is_break or words[row - 1].pos == pos.PUNCT
            is_dash = after_pause and word.pos == pos.PUNCT and row + 1 < end and is_listed(script, row, DASH)
            if not (is_break or is_mark or is_colon or is_dash):
                continue
            has_paragraphs |= is_break and row < end
            side = _side(script, row, start, end) if is_mark else _EITHER
            single = is_mark and is_listed(script, row, SINGLE_MARK)
            reopens = side == _OPENS and single == is_single
            # Straight marks do not nest in their own kind, nor does any at the start of a sentence.
            is_lost = reopens and (word.classes & _MARKS == _MARKS or is_listed(script, row - 1, STOP))
            if opener >= 0 and (is_break or (is_lost and after_pause) or (reopens and apostrophe >= 0)):
                last = row - 1
                if apostrophe >= 0 and not (reopens and is_break and is_listed(script, last, STOP)):
                    last, reopens = apostrophe, False
                elif not reopens and (is_single or row - opener > LONGEST_UNCLOSED):
                    last = opener if is_single else _sentence_end(words, opener + 1, row)
                count = _add(found, count, opener, last, document, goes_on)
                opener, goes_on = -1, reopens
            is_free = opener < 0 and (count == earlier or found[count - 1].last < row)
            if not is_mark:
                if is_free and is_dash:
                    count = _add_dashed(script, found, count, row, document)
                elif is_free and is_colon and start < row < end - 1 and _announces(script, row):
                    count = _add(found, count, row + 1, _sentence_end(words, row + 1, end), document, False)
            elif opener < 0:
                is_apostrophe = single and side == _EITHER and not after_pause
                if side != _CLOSES and not is_apostrophe and is_free:
                    opener, apostrophe, depth, is_single = row, -1, 0, single
            elif single != is_single:
                continue
            elif side == _OPENS:
                depth += not single
            elif depth:
                depth -= 1
            elif single and not after_pause and (opener == start or words[opener - 1].pos == pos.PUNCT):
                apostrophe = row if apostrophe < 0 else apostrophe
            else:
                count = _add(found, count, opener, row, document, goes_on)
                opener, goes_on = -1, False
        for index in range(earlier, count):
            found[index].has_paragraphs = has_paragraphs
    return count
