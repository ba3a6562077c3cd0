"""Makes the QUOTE records of the labelled turns and of the quotations."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers import links
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, SPEAKER
from fastcoref.resolver.linkers.speakers.model import SpeakerModel
from fastcoref.resolver.linkers.speakers.parties import Reading
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE
from fastcoref.resolver.resolution import EVIDENCE, QUOTE

# How a speaker was found, by the kind of mention that the tag has.
_BY_TAG = np.full(kinds.CLAUSE + 1, links.SPEAKER_BY_DESCRIPTION)
_BY_TAG[kinds.NAME] = links.SPEAKER_BY_NAME
_BY_TAG[[kinds.PRONOUN, kinds.PARTICIPANT]] = links.SPEAKER_BY_PRONOUN
_EVIDENCE = np.zeros(len(links.KINDS), np.uint8)  # by kind of link
_EVIDENCE[links.SPEAKER_BY_NAME] = EVIDENCE.index("name")
_EVIDENCE[links.SPEAKER_BY_PRONOUN] = EVIDENCE.index("pronoun")
_EVIDENCE[links.SPEAKER_BY_DESCRIPTION] = EVIDENCE.index("description")
_EVIDENCE[links.SPEAKER_BY_TURN] = EVIDENCE.index("turn")


def quote_turns(turns: np.ndarray, addressees: NDArray[np.int32]) -> np.ndarray:
    labelled = np.flatnonzero(turns["label"])
    quotes = np.zeros(len(labelled), QUOTE)
    quotes["first"], quotes["last"] = turns["first"][labelled], turns["last"][labelled]
    quotes["speaker"], quotes["addressee"] = turns["voice"][labelled], addressees[labelled]
    quotes["confidence"], quotes["evidence"], quotes["is_turn"] = 1, EVIDENCE.index("label"), True
    return quotes


def how_found(reading: Reading, chosen: np.ndarray) -> NDArray[np.int64]:
    """The kind of link from each utterance to its speaker. A tag that names somebody else is no evidence."""
    utterances = reading.speech.utterances
    by_tag = _BY_TAG[reading.speech.script.mentions["kind"][utterances["tag"]]]
    is_open = (utterances["tag_kind"] >= SAID_BEFORE) & (by_tag != links.SPEAKER_BY_NAME)
    return np.where(is_open | (chosen["row"][:, SPEAKER] != NOBODY), by_tag, links.SPEAKER_BY_TURN)


def quote_quotations(
    model: SpeakerModel, reading: Reading, chosen: np.ndarray, threshold: float
) -> np.ndarray:
    quotations, found = reading.speech.quotations, how_found(reading, chosen)
    anchors = reading.people.records["anchor"][chosen["person"]]
    rows = np.where(chosen["row"] != NOBODY, chosen["row"], anchors)
    confidences = model.calibrated(found, chosen["chance"][:, SPEAKER]).astype(np.float32)
    rows[confidences < threshold, SPEAKER] = NOBODY
    of_addressees = model.calibrated(links.ADDRESSEE_OF_QUOTATION, chosen["chance"][:, ADDRESSEE])
    rows[of_addressees < threshold, ADDRESSEE] = NOBODY

    quotes, within = np.zeros(len(quotations), QUOTE), quotations["utterance"]
    quotes["first"], quotes["last"] = quotations["first"], quotations["last"]
    quotes["speaker"], quotes["addressee"] = rows[within].T
    quotes["confidence"], quotes["evidence"] = confidences[within], _EVIDENCE[found[within]]
    return quotes
