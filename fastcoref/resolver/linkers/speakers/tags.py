"""Reads each quotation's tag, the narration's "said Ann", and drops what is not speech.

Parsers often go wrong beside quotation marks, so word order counts for more here than the tree does.
"""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, NAME, PARTICIPANT
from fastcoref.analysis.relations import NOMINALS, VERBS, bits
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.resolver.linkers.speakers.script import (
    ADDRESSEE_MARKER,
    INTRODUCER,
    STOP,
    Script,
    is_listed,
    says,
)

# Kinds of tag, the weakest first:  Ann rose: "Go."   "Go," Ann rose.   Ann said, "Go."   "Go," said Ann.
NO_TAG, ACTS_BEFORE, ACTS_AFTER, SAID_BEFORE, SAID_AFTER = range(5)

TAG_WORDS = 12  # from a quotation to the verb after it, and from that to the addressee
INTRODUCTION_WORDS = 40  # from the verb before it
LEAST_CLAUSE = 4  # words, of speech that is part of the narrator's sentence

_FULL_STOP = np.uint64(key_of("."))
_CONTENT = NOMINALS | bits(pos.VERB, pos.ADJ, pos.ADV)
_MODIFIERS = bits(rel.NMOD_POSS, rel.COMPOUND, rel.FLAT, rel.NMOD_DESC, rel.DET, rel.AMOD)
_ASIDES = bits(rel.ACL, rel.ACL_RELCL, rel.AMOD)


@part
def _nominal(script: Script, row: int) -> int:
    mention = script.words[row].mention
    return -1 if script.mentions[mention].kind == CLAUSE else mention


@part
def _first_phrase(script: Script, row: int, stop: int) -> int:
    """The mention with which some words open: "the old man", "her father" or "Mr. Pett"."""
    for at in range(row, stop):
        word = script.words[at]
        if word.pos in (pos.ADP, pos.SCONJ, pos.CCONJ) or word.classes & word_class.COMMA:
            break
        is_modifier = among(word.rel, _MODIFIERS) and at < word.head < stop
        if _nominal(script, at) >= 0 and not is_modifier:
            return _nominal(script, at)
    return -1


@part
def _inverted_subject(script: Script, verb: int, stop: int) -> int:
    """That of "said Ann" and "went on Ann". Parsers often see a preposition in "broke in Ann"."""
    after = script.words[verb + 1]
    if after.rel == rel.COMPOUND_PRT:
        return _first_phrase(script, verb + 2, stop)
    if after.pos == pos.ADP and not is_listed(script, verb + 1, ADDRESSEE_MARKER):
        subject = _first_phrase(script, verb + 2, stop)
        return subject if script.mentions[subject].kind == NAME else -1
    return _first_phrase(script, verb + 1, stop)


@part
def _tag_after(script: Script, quotation: np.record, ceiling: int) -> int:
    """Note a tag that follows the quotation and ends before `ceiling`. Returns its verb, or -1."""
    words, row = script.words, quotation.last + 1
    ending = words[quotation.last - (words[quotation.last].classes & word_class.CLOSE_QUOTE != 0)]
    is_finished = ending.key == _FULL_STOP
    if row < ceiling and words[row].classes & (word_class.COMMA | word_class.OPEN_BRACKET):
        row, is_finished = row + 1, False
    if row >= ceiling or words[row].flags & flag.PARAGRAPH:
        return -1
    runs_on = ending.classes & word_class.COMMA != 0 or not words[row].flags & flag.CAPITAL
    if is_finished and not (runs_on and (words[row].pos == pos.PRON or says(script, row))):
        return -1
    stop = min(ceiling, row + TAG_WORDS)
    for verb in range(row, stop):
        if is_listed(script, verb, STOP) or words[verb].flags & flag.PARAGRAPH:
            break
        reports = says(script, verb) and (verb == row or words[verb].pos != pos.NOUN)
        if not reports and (words[verb].pos != pos.VERB or (verb > row and among(words[verb].rel, _ASIDES))):
            continue
        speaker = _first_phrase(script, row, verb)
        if speaker < 0 and verb <= row + 1:
            speaker = _inverted_subject(script, verb, stop)
        is_plain = speaker >= 0
        if not is_plain and row <= words[verb].subject < ceiling:
            speaker = _nominal(script, words[verb].subject)
        if speaker >= 0 and (reports or runs_on):
            quotation.tag = speaker
            quotation.tag_kind = SAID_AFTER if reports or (is_plain and not is_finished) else ACTS_AFTER
            return verb
        break
    return -1


@part
def _tag_before(script: Script, quotation: np.record, floor: int) -> int:
    """Likewise for one that leads up to the quotation, from `floor` on."""
    words, found = script.words, -1
    if words[quotation.first].flags & flag.PARAGRAPH and words[quotation.first - 1].pos != pos.PUNCT:
        return -1
    for verb in range(quotation.first - 1, max(floor, quotation.first - INTRODUCTION_WORDS) - 1, -1):
        if is_listed(script, verb, STOP):
            break
        word = words[verb]
        if word.pos == pos.VERB and floor <= word.subject < quotation.first:
            speaker, reports = _nominal(script, word.subject), says(script, verb)
            if speaker >= 0 and (reports or not among(word.rel, _ASIDES)):
                if reports or found < 0 or word.depth < words[found].depth:
                    quotation.tag, found = speaker, verb
                    quotation.tag_kind = SAID_BEFORE if reports else ACTS_BEFORE
                if reports:
                    break
        if word.flags & flag.PARAGRAPH:
            break
    return found


@part
def _told(script: Script, verb: int, speaker: int, ceiling: int) -> int:
    """The mention in "told Bo" or "said to Bo", or -1."""
    words = script.words
    for row in range(verb + 1, min(verb + TAG_WORDS, ceiling)):
        word, mention = words[row], _nominal(script, row)
        if is_listed(script, row, STOP):
            break
        if mention >= 0 and mention != speaker and word.head == verb:
            is_object = word.rel == rel.IOBJ or (word.rel == rel.OBJ and word.pos != pos.NOUN)
            if is_object or is_listed(script, word.left, ADDRESSEE_MARKER):
                return mention
    return -1


@part
def _is_speech(script: Script, quotation: np.record, floor: int) -> bool:
    """Not a title or a word in scare quotes."""
    words, first, last = script.words, quotation.first, quotation.last
    capitals = content = 0
    has_verb = has_participant = False
    for row in range(first, last + 1):
        word = words[row]
        is_content = among(word.pos, _CONTENT) and word.token != vocabulary.FIRST_TOKEN
        content += is_content
        capitals += is_content and word.flags & flag.CAPITAL != 0
        has_verb |= among(word.pos, VERBS) and not word.flags & flag.NONFINITE
        has_participant |= script.mentions[word.mention].kind == PARTICIPANT
    if quotation.goes_on or not words[first].classes & word_class.OPEN_QUOTE:
        return True
    opens = first == floor or words[first].flags & flag.PARAGRAPH != 0 or is_listed(script, first - 1, STOP)
    is_set_off = opens or words[first - 1].classes & word_class.COMMA != 0
    is_punctuated = words[last - 1].pos == pos.PUNCT or not words[last].classes & word_class.CLOSE_QUOTE
    if quotation.tag_kind == SAID_AFTER and is_set_off and says(script, quotation.verb):
        return True
    if quotation.tag_kind == SAID_BEFORE and (
        is_listed(script, first - 1, INTRODUCER) or says(script, first - 1)
    ):
        return True
    if opens and is_punctuated:
        return True
    if quotation.tag_kind == SAID_AFTER and is_punctuated and says(script, quotation.verb):
        return True
    if capitals == content and (content > 1 or not is_set_off):
        return False
    is_clause = has_verb and last - first > LEAST_CLAUSE
    return is_clause or has_participant or (is_set_off and is_punctuated)


@kernel
def read_tags(script: Script, quotations: np.ndarray) -> int:
    """Move the QUOTATIONs that are speech to the front, and return their number."""
    count = 0
    for index in range(len(quotations)):
        quotation = quotations[index]
        floor, ceiling = script.documents[quotation.document], script.documents[quotation.document + 1]
        if count:
            floor = max(floor, quotations[count - 1].last + 1)
        if index + 1 < len(quotations):
            ceiling = min(ceiling, quotations[index + 1].first)
        quotation.tag = quotation.told = -1
        quotation.verb = _tag_after(script, quotation, ceiling)
        earlier = -1 if quotation.tag_kind == SAID_AFTER else _tag_before(script, quotation, floor)
        if earlier >= 0:
            quotation.verb, ceiling = earlier, quotation.first
        if _is_speech(script, quotation, floor):
            if quotation.verb >= 0:
                quotation.told = _told(script, quotation.verb, quotation.tag, ceiling)
            quotations[count] = quotation
            count += 1
    return count
