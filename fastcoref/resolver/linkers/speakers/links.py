"""The links that this package finds, before their chances are calibrated and they become proposals."""

import numpy as np
from numpy.typing import ArrayLike

# Each kind has a calibration of its own.
KINDS = (
    "a speaker who is found by a name",
    "a speaker who is found by a pronoun",
    "a speaker who is found by a description",
    "a speaker who is found by the turns",
    "an addressee",
    "'he' or 'she' in or beside an utterance",
    "a quoted 'I' and the speaker",
    "a quoted 'you' and the addressee",
    "'I' and the one before in its utterance",
    "'you' and the one before in its utterance or turn",
    "'I' and its voice",
    "'you' and the voice that a turn answers",
    "'you' and the name that a turn calls",
    "'we' and the last one in its utterance or turn",
    "'we' and the same speaker's last one",
    "a description in a tag and the speaker",
    "a label and its name",
    "a narrator and their name",
)
(
    SPEAKER_BY_NAME,
    SPEAKER_BY_PRONOUN,
    SPEAKER_BY_DESCRIPTION,
    SPEAKER_BY_TURN,
    ADDRESSEE_OF_QUOTATION,
    THIRD_PERSON,
    QUOTED_I,
    QUOTED_YOU,
    REPEATED_I,
    REPEATED_YOU,
    VOICE_I,
    ANSWERED_YOU,
    CALLED_YOU,
    REPEATED_WE,
    EARLIER_WE,
    DESCRIBED_SPEAKER,
    LABEL_NAME,
    NARRATOR_NAME,
) = range(len(KINDS))

BY_RULE = 0.5  # the chance of a link that no model has scored, which calibration turns into its kind's rate

LINK = np.dtype(
    [
        ("mention", np.int32),  # rows of the entity table
        ("candidate", np.int32),
        ("chance", np.float32),
        ("kind", np.uint8),
    ],
    align=True,
)


def links_of(
    mentions: ArrayLike, candidates: ArrayLike, kind: ArrayLike, chances: ArrayLike = BY_RULE
) -> np.ndarray:
    links = np.zeros(np.size(mentions), LINK)
    links["mention"], links["candidate"], links["chance"], links["kind"] = mentions, candidates, chances, kind
    return links
