"""Reads the words in and around each quotation: whether it is speech, its tag, and whom it calls.

A tag is the narration's "said Ann". Parsers often go wrong beside quotation marks, so word order counts
for more here than the tree does.
"""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, NAME, NOUN, PARTICIPANT
from fastcoref.analysis.relations import NOMINALS, VERBS, bits
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary, word_class
from fastcoref.resolver.linkers.speakers.scene import (
    ADDRESS,
    HEARER,
    HEARER_MARKER,
    INTRODUCER,
    MOST_COUNTED,
    SPEAKER,
    STOP,
    UNQUOTED,
    Scene,
    is_listed,
    mentions_before,
    root_of,
    says,
)

# From SAID_BEFORE up, a tag settles who speaks.
NO_TAG, ACTS_BEFORE, ACTS_AFTER, SAID_BEFORE, SAID_AFTER = range(5)
FAR, ADJACENT, INTERRUPTED, AFTER_TAG, ONE_SENTENCE, SHORT, LONG, SAME_PARAGRAPH = range(8)  # gaps

TAG_WORDS = 12  # from a quotation to the verb after it, and from that to the hearer
INTRODUCTION_WORDS = 40  # from the verb before it
SHORT_GAP, LONG_GAP = 60, 250  # words
LEAST_CLAUSE = 4  # words, of speech that is part of the narrator's sentence

_FULL_STOP = np.uint64(key_of("."))
_CONTENT = NOMINALS | bits(pos.VERB, pos.ADJ, pos.ADV)
_MODIFIERS = bits(rel.NMOD_POSS, rel.COMPOUND, rel.FLAT, rel.NMOD_DESC, rel.DET, rel.AMOD)
_ASIDES = bits(rel.ACL, rel.ACL_RELCL, rel.AMOD)


@part
def _nominal(scene: Scene, row: int) -> int:
    mention = scene.words[row].mention
    return -1 if scene.mentions[mention].kind == CLAUSE else mention


@part
def _first_phrase(scene: Scene, row: int, stop: int) -> int:
    """The mention with which some words open: "the old man", "her father" or "Mr. Pett"."""
    for at in range(row, stop):
        word = scene.words[at]
        if word.pos in (pos.ADP, pos.SCONJ, pos.CCONJ) or word.classes & word_class.COMMA:
            break
        is_modifier = among(word.rel, _MODIFIERS) and at < word.head < stop
        if _nominal(scene, at) >= 0 and not is_modifier:
            return _nominal(scene, at)
    return -1


@part
def _tag_after(scene: Scene, quotation: np.record, ceiling: int) -> int:
    """Returns the verb, or -1."""
    words, row = scene.words, quotation.last + 1
    ending = words[quotation.last - (words[quotation.last].classes & word_class.CLOSE_QUOTE != 0)]
    is_finished = ending.key == _FULL_STOP
    if row < ceiling and words[row].classes & (word_class.COMMA | word_class.OPEN_BRACKET):
        row, is_finished = row + 1, False
    if row >= ceiling or words[row].flags & flag.PARAGRAPH:
        return -1
    runs_on = ending.classes & word_class.COMMA != 0 or not words[row].flags & flag.CAPITAL
    if is_finished and not (runs_on and (words[row].pos == pos.PRON or says(scene, row))):
        return -1
    stop = min(ceiling, row + TAG_WORDS)
    for verb in range(row, stop):
        if is_listed(scene, verb, STOP):
            break
        reports = says(scene, verb) and (verb == row or words[verb].pos != pos.NOUN)
        if not reports and (words[verb].pos != pos.VERB or (verb > row and among(words[verb].rel, _ASIDES))):
            continue
        speaker = _first_phrase(scene, row, verb)
        if speaker < 0 and verb <= row + 1:  # "said Ann", "went on Ann"
            speaker = _first_phrase(scene, verb + 1 + (words[verb + 1].rel == rel.COMPOUND_PRT), stop)
        is_plain = speaker >= 0
        if not is_plain and row <= words[verb].subject < ceiling:
            speaker = _nominal(scene, words[verb].subject)
        if speaker >= 0 and (reports or runs_on):
            quotation.tag = speaker
            quotation.tag_kind = SAID_AFTER if reports or (is_plain and not is_finished) else ACTS_AFTER
            return verb
        break
    return -1


@part
def _tag_before(scene: Scene, quotation: np.record, floor: int) -> int:
    words, found = scene.words, -1
    if words[quotation.first].flags & flag.PARAGRAPH and words[quotation.first - 1].pos != pos.PUNCT:
        return -1
    for verb in range(quotation.first - 1, max(floor, quotation.first - INTRODUCTION_WORDS) - 1, -1):
        if is_listed(scene, verb, STOP):
            break
        word = words[verb]
        if word.pos == pos.VERB and floor <= word.subject < quotation.first:
            speaker, reports = _nominal(scene, word.subject), says(scene, verb)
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
def _told(scene: Scene, verb: int, speaker: int, ceiling: int) -> int:
    words = scene.words
    for row in range(verb + 1, min(verb + TAG_WORDS, ceiling)):
        word, mention = words[row], _nominal(scene, row)
        if is_listed(scene, row, STOP):
            break
        if mention >= 0 and mention != speaker and word.head == verb:
            is_object = word.rel == rel.IOBJ or (word.rel == rel.OBJ and word.pos != pos.NOUN)
            if is_object or is_listed(scene, word.left, HEARER_MARKER):
                return mention
    return -1


@part
def _is_vocative(scene: Scene, index: int) -> bool:
    """A name or an address between punctuation marks; spaCy has no label for vocatives."""
    words, mention = scene.words, scene.mentions[index]
    word = words[mention.head]
    if mention.kind != NAME and mention.kind != NOUN:
        return False
    if word.rel == rel.VOCATIVE:
        return True
    before, first = words[mention.first - 1], words[mention.first]
    if words[mention.last + 1].pos != pos.PUNCT or (before.pos != pos.PUNCT and before.pos != pos.INTJ):
        return False
    if first.classes & (word_class.DEFINITE | word_class.INDEFINITE) or mention.last - mention.first > 3:
        return False
    if word.rel == rel.CONJ and words[word.head].pos == pos.PROPN:
        return False
    is_name = mention.kind == NAME and word.ner <= ner.ORG
    return is_name or is_listed(scene, mention.head, ADDRESS)


@part
def read_inside(scene: Scene, utterance: np.record) -> None:
    utterance.opening = mentions_before(scene.mentions, utterance.first)
    utterance.stop = mentions_before(scene.mentions, utterance.last + 1)
    utterance.tag = utterance.told = utterance.vocative = -1


@part
def _is_speech(scene: Scene, quotation: np.record, floor: int) -> bool:
    """Not a title or a word in scare quotes."""
    words, first, last = scene.words, quotation.first, quotation.last
    capitals = content = 0
    has_verb = has_participant = False
    for row in range(first, last + 1):
        word = words[row]
        is_content = among(word.pos, _CONTENT) and word.token != vocabulary.FIRST_TOKEN
        content += is_content
        capitals += is_content and word.flags & flag.CAPITAL != 0
        has_verb |= among(word.pos, VERBS) and not word.flags & flag.NONFINITE
        has_participant |= scene.mentions[word.mention].kind == PARTICIPANT
        quotation.has_you |= word.token == vocabulary.SECOND_TOKEN
        quotation.asks |= word.classes & word_class.QUESTION != 0
    if quotation.goes_on or not words[first].classes & word_class.OPEN_QUOTE:
        return True
    opens = first == floor or words[first].flags & flag.PARAGRAPH != 0 or is_listed(scene, first - 1, STOP)
    is_set_off = opens or words[first - 1].classes & word_class.COMMA != 0
    is_punctuated = words[last - 1].pos == pos.PUNCT or not words[last].classes & word_class.CLOSE_QUOTE
    if quotation.tag_kind == SAID_AFTER and is_set_off and _says_near(scene, last):
        return True
    if quotation.tag_kind == SAID_BEFORE and (
        is_listed(scene, first - 1, INTRODUCER) or says(scene, first - 1)
    ):
        return True
    if opens and is_punctuated:
        return True
    if quotation.tag_kind == SAID_AFTER and is_punctuated and says(scene, last + 1):
        return True
    if capitals == content and (content > 1 or not is_set_off):
        return False
    is_clause = has_verb and last - first > LEAST_CLAUSE
    return is_clause or has_participant or (is_set_off and is_punctuated)


@part
def _says_near(scene: Scene, last: int) -> bool:
    for row in range(last + 1, min(last + TAG_WORDS, len(scene.words))):  # noqa: SIM110
        if says(scene, row):
            return True
    return False


@part
def _gap(scene: Scene, before: np.record, quotation: np.record) -> int:
    words, size = scene.words, quotation.first - before.last - 1
    if size > LONG_GAP:
        return FAR
    stops = breaks = 0
    for row in range(before.last + 1, quotation.first + 1):
        stops += words[row].pos == pos.PUNCT and is_listed(scene, row, STOP)
        breaks += words[row].flags & flag.PARAGRAPH != 0
    if size == 0 or (breaks == 1 and words[quotation.first].flags & flag.PARAGRAPH):
        return ADJACENT
    if stops == 0 and breaks == 0:
        return INTERRUPTED
    if breaks == 0 and quotation.has_paragraphs:
        return SAME_PARAGRAPH
    if stops <= 1:
        return AFTER_TAG if before.tag_kind == SAID_AFTER and breaks == 0 else ONE_SENTENCE
    return SHORT if size <= SHORT_GAP else LONG


@part
def _share_speaker(before: np.record, quotation: np.record) -> None:
    """A paragraph has one speaker, unless its tags say otherwise."""
    if quotation.tag_kind < SAID_BEFORE:
        quotation.goes_on = True
    elif before.tag_kind < SAID_BEFORE and not before.goes_on:
        before.tag, before.tag_kind = quotation.tag, SAID_BEFORE


@kernel
def read_quotations(scene: Scene, quotations: np.ndarray) -> int:
    """Move those that are speech to the front, and return their number."""
    count = 0
    for index in range(len(quotations)):
        quotation = quotations[index]
        floor, ceiling = scene.documents[quotation.document], scene.documents[quotation.document + 1]
        follows = count > 0 and quotations[count - 1].document == quotation.document
        if follows:
            floor = quotations[count - 1].last + 1
        if index + 1 < len(quotations):
            ceiling = min(ceiling, quotations[index + 1].first)
        read_inside(scene, quotation)
        quotation.party[SPEAKER] = quotation.party[HEARER] = -1
        verb = _tag_after(scene, quotation, ceiling)
        earlier = -1 if quotation.tag_kind == SAID_AFTER else _tag_before(scene, quotation, floor)
        if earlier >= 0:
            verb, ceiling = earlier, quotation.first
        if not _is_speech(scene, quotation, floor):
            continue
        if verb >= 0:
            quotation.told = _told(scene, verb, quotation.tag, ceiling)
        quotation.gap = _gap(scene, quotations[count - 1], quotation) if follows else FAR
        quotation.goes_on &= follows and quotation.gap == ADJACENT
        if quotation.gap == INTERRUPTED and quotations[count - 1].tag_kind == SAID_AFTER:
            quotation.goes_on = quotation.tag_kind < SAID_BEFORE
        if quotation.has_paragraphs and quotation.gap in (INTERRUPTED, SAME_PARAGRAPH):
            _share_speaker(quotations[count - 1], quotation)
        for mention in range(quotation.opening, quotation.stop):
            scene.people[mention].quoted = True
            if scene.mentions[quotation.vocative].kind != NAME and _is_vocative(scene, mention):
                quotation.vocative = mention
        if quotation.tag_kind >= SAID_BEFORE:
            speaker = scene.people[root_of(scene.people, quotation.tag)]
            speaker.tags += speaker.tags < MOST_COUNTED
        quotations[count] = quotation
        count += 1
    for mention in range(len(scene.mentions) - 1 if count else 0):
        if not scene.people[mention].quoted:
            scene.people[root_of(scene.people, mention)].signs |= UNQUOTED
    return count
