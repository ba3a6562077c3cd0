"""Groups quotations into utterances, and says what part each mention has in them.

An utterance is what one speaker says at a stretch. These three quotations are one:

    "I am late," said Ann, "and I am sorry." She sat down. "Is there any tea?"
"""

from typing import NamedTuple

import numpy as np

from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.resolver.linkers.speakers.marks import QUOTATION, pair_marks
from fastcoref.resolver.linkers.speakers.script import (
    ANY_ADDRESS,
    OATH,
    STOP,
    Script,
    is_listed,
    script_of,
    speech_rules,
)
from fastcoref.resolver.linkers.speakers.tags import NO_TAG, SAID_AFTER, SAID_BEFORE, read_tags
from fastcoref.resolver.mentions.evidence import Evidence

UTTERANCE = np.dtype(
    [
        ("first", np.int32),  # rows, `last` included, with any narration between its quotations
        ("last", np.int32),
        ("document", np.int32),
        ("lead", np.int32),  # the first and last rows of the narration that shares its paragraphs
        ("trail", np.int32),
        ("first_quotation", np.int32),
        ("last_quotation", np.int32),
        ("tag", np.int32),  # these four are those of its quotation with the strongest tag
        ("verb", np.int32),
        ("told", np.int32),
        ("tag_kind", np.uint8),
        ("address", np.int32),  # a noun by which it calls its addressee, such as "sir"; or -1
        ("words_before", np.int32),  # the narration since the utterance before,
        ("stops_before", np.int32),
        ("breaks_before", np.int32),  # and its breaks between paragraphs
        ("opens_document", np.bool_),
        ("has_paragraphs", np.bool_),  # its document has
        ("named_share", np.float32),  # of names, in its document's tags with a name or a noun
    ],
    align=True,
)

# The parts that a mention can have. From QUOTED on, it is inside a quotation.
NARRATED, BESIDE, TAG, QUOTED, CALLED = range(5)  # BESIDE is narration in an utterance's paragraph

PLACE = np.dtype(
    [
        ("utterance", np.int32),  # the one that it belongs to; for NARRATED, the next one
        ("part", np.uint8),
    ],
    align=True,
)

LONGEST_INTERRUPTION = 60  # words of narration inside an utterance
LONGEST_BESIDE = 80  # words of narration at either end of one
LONGEST_VOCATIVE = 5  # words


class Speech(NamedTuple):
    script: Script
    quotations: np.ndarray  # of QUOTATION
    utterances: np.ndarray  # of UTTERANCE
    places: np.ndarray  # of PLACE, by mention


def find_speech(evidence: Evidence) -> Speech:
    analysis, script = evidence.analysis, script_of(evidence.analysis)
    quotations = np.zeros(len(analysis.batch) // 2 + 1, QUOTATION)  # pages that stay untouched cost nothing
    quotations = quotations[: pair_marks(script, speech_rules(analysis.language).colon_opens, quotations)]
    quotations = quotations[: read_tags(script, quotations)]
    quotations = quotations[~_are_whole_turns(quotations, evidence.turns)]
    utterances = np.zeros(len(quotations), UTTERANCE)
    utterances = utterances[: _group(script, quotations, utterances)]
    utterances["named_share"] = _named_shares(utterances, analysis.mentions)
    speech = Speech(script, quotations, utterances, np.zeros(len(analysis.mentions), PLACE))
    _place_mentions(speech)
    return speech


def _are_whole_turns(quotations: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """Such a quotation is its label's own words, and no speech within them."""
    around = turns[turns["first"].searchsorted(quotations["first"], "right") - 1]
    is_whole = (around["first"] == quotations["first"]) & (around["last"] <= quotations["last"])
    return is_whole & (around["label"] != 0)


def _named_shares(utterances: np.ndarray, mentions: np.ndarray) -> np.ndarray:
    kinds, documents = mentions["kind"][utterances["tag"]], utterances["document"]
    names, nouns = (
        np.bincount(documents, (kinds == kind) & (utterances["tag"] >= 0)) for kind in (NAME, NOUN)
    )
    return ((names + 1) / (names + nouns + 2))[documents]


@part
def _measure_gap(script: Script, start: int, utterance: np.record) -> None:
    words = script.words
    utterance.words_before, utterance.stops_before, utterance.breaks_before = utterance.first - start, 0, 0
    for row in range(start, utterance.first):
        utterance.stops_before += words[row].pos == pos.PUNCT and is_listed(script, row, STOP)
        utterance.breaks_before += words[row + 1].flags & flag.PARAGRAPH != 0
    utterance.breaks_before += words[start].flags & flag.PARAGRAPH != 0


@part
def _continues(before: np.record, new: np.record, quotation: np.record) -> bool:
    """Whether the `new` utterance, which has one quotation, is only more of the one `before`."""
    if new.opens_document:
        return False
    if quotation.goes_on and not new.words_before:
        return new.tag_kind < SAID_BEFORE
    if new.breaks_before or new.words_before > LONGEST_INTERRUPTION:
        return False
    if before.tag_kind >= SAID_BEFORE and new.tag_kind >= SAID_BEFORE and before.tag != new.tag:
        return False
    is_interrupted = before.tag_kind == SAID_AFTER and new.words_before > 0 and not new.stops_before
    return is_interrupted or (new.has_paragraphs and new.words_before > 0)


@part
def _take_tag(utterance: np.record, quotation: np.record) -> None:
    utterance.tag, utterance.tag_kind = quotation.tag, quotation.tag_kind
    utterance.verb, utterance.told = quotation.verb, quotation.told


@part
def _is_edge(script: Script, utterance: np.record, row: int) -> bool:
    """Whether a paragraph opens at a row. In text with none, a sentence stands in for it."""
    if utterance.has_paragraphs:
        return script.words[row].flags & flag.PARAGRAPH != 0
    return is_listed(script, row - 1, STOP)


@part
def _find_edges(script: Script, utterances: np.ndarray, index: int) -> None:
    utterance = utterances[index]
    floor, ceiling = script.documents[utterance.document], script.documents[utterance.document + 1]
    if index:
        floor = max(floor, utterances[index - 1].trail + 1)
    if index + 1 < len(utterances):
        ceiling = min(ceiling, utterances[index + 1].first)
    lead, trail = utterance.first, utterance.last
    while lead > max(floor, utterance.first - LONGEST_BESIDE) and not _is_edge(script, utterance, lead):
        lead -= 1
    if utterance.has_paragraphs or utterance.verb > utterance.last:
        ceiling = min(ceiling, utterance.last + LONGEST_BESIDE)
        while trail + 1 < ceiling and not _is_edge(script, utterance, trail + 1):
            trail += 1
    utterance.lead, utterance.trail = lead, trail


@kernel
def _group(script: Script, quotations: np.ndarray, utterances: np.ndarray) -> int:
    count = 0
    for index in range(len(quotations)):
        quotation, new, before = quotations[index], utterances[count], utterances[max(count - 1, 0)]
        new.first, new.last, new.document = quotation.first, quotation.last, quotation.document
        new.first_quotation = new.last_quotation = index
        new.opens_document = count == 0 or before.document != new.document
        new.has_paragraphs, new.address = quotation.has_paragraphs, -1
        _take_tag(new, quotation)
        _measure_gap(script, script.documents[new.document] if new.opens_document else before.last + 1, new)
        if _continues(before, new, quotation):
            before.last, before.last_quotation = quotation.last, index
            if quotation.tag_kind > before.tag_kind:
                _take_tag(before, quotation)
        else:
            count += 1
        quotation.utterance = count - 1
    for index in range(count):
        _find_edges(script, utterances[:count], index)
    return count


@part
def is_vocative(script: Script, index: int, first: int, last: int) -> bool:
    """Whether a mention calls somebody, in the speech from row `first` to `last`.

    It is a name or an address that punctuation sets off, since many parsers have no label for vocatives.
    """
    words, mention = script.words, script.mentions[index]
    word = words[mention.head]
    if mention.kind not in (NAME, NOUN):
        return False
    if is_listed(script, mention.head, OATH) and not word.determiner:  # but "my lord" is called
        return False
    if word.rel == rel.VOCATIVE:
        return True
    start = max(mention.first, first)
    is_opened = start == first or words[start - 1].pos in (pos.PUNCT, pos.INTJ)
    is_closed = mention.last >= last or words[mention.last + 1].pos == pos.PUNCT
    if not (is_opened and is_closed) or mention.last - start >= LONGEST_VOCATIVE:
        return False
    if words[start].classes & (word_class.DEFINITE | word_class.INDEFINITE):
        return False
    if word.rel == rel.CONJ and words[word.head].pos == pos.PROPN:
        return False
    return (mention.kind == NAME and word.ner <= ner.ORG) or is_listed(script, mention.head, ANY_ADDRESS)


@kernel
def _place_mentions(speech: Speech) -> None:
    script, quotations, utterances, places = speech
    next_quotation = next_utterance = 0
    for index in range(len(script.mentions) - 1):
        row, place = script.mentions[index].head, places[index]
        while next_quotation < len(quotations) and quotations[next_quotation].last < row:
            next_quotation += 1
        while next_utterance < len(utterances) and utterances[next_utterance].trail < row:
            next_utterance += 1
        place.utterance = next_utterance
        if next_quotation < len(quotations) and quotations[next_quotation].first <= row:
            quotation = quotations[next_quotation]
            place.part = CALLED if is_vocative(script, index, quotation.first, quotation.last) else QUOTED
            if place.part == CALLED and is_listed(script, row, ANY_ADDRESS):
                utterances[quotation.utterance].address = index
        elif next_utterance < len(utterances) and utterances[next_utterance].lead <= row:
            place.part = BESIDE
    for index in range(len(utterances)):
        if utterances[index].tag_kind != NO_TAG:
            place = places[utterances[index].tag]
            place.utterance, place.part = index, TAG
