"""Who says each quotation and turn, to whom, and whom the pronouns mean there."""

from typing import NamedTuple

import numpy as np

from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.linkers.speakers.first_and_second import link_participants
from fastcoref.resolver.linkers.speakers.model import bundled_model
from fastcoref.resolver.linkers.speakers.parties import (
    choose_parties,
    link_descriptions,
    read_speech,
    weigh_parties,
)
from fastcoref.resolver.linkers.speakers.quotes import quote_quotations, quote_turns
from fastcoref.resolver.linkers.speakers.third_person import (
    choose_referents,
    reweighted,
    without_own_voices,
)
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.resolver.resolution import QUOTE


class Proposed(NamedTuple):
    pronouns: Proposals  # of the third person, weighed anew
    participants: list[Proposals]
    quotes: np.ndarray  # of QUOTE, in text order


def propose_speakers(
    evidence: Evidence, draft: Table, pronouns: Proposals, all_mentions: bool, threshold: float = 0.0
) -> Proposed:
    """`draft` has every other link. Without `all_mentions`, only "I", "we" and "you" get proposals."""
    model = bundled_model()
    reading = read_speech(evidence, draft, pronouns)
    speech, people = reading.speech, reading.people
    parties = weigh_parties(model.parties, reading)
    chosen = choose_parties(reading, parties, all_mentions)
    of_pronouns, addressees = link_participants(speech, people, chosen, evidence.turns, draft)
    found = [of_pronouns]
    if all_mentions:
        choices = choose_referents(model.referents, speech, people, parties, draft, reading.chances)
        pronouns = reweighted(pronouns, choices, model.calibration)
        pronouns = without_own_voices(pronouns, speech, people, evidence.turns)
        found = [reading.voice_names, link_descriptions(reading, chosen), of_pronouns]
    participants = [
        Proposals(
            proposed(each["mention"], each["candidate"], model.calibrated(each["kind"], each["chance"]))
        )
        for each in found
    ]
    quotations = quote_quotations(model, reading, chosen, threshold)
    quotes = np.concatenate([quote_turns(evidence.turns, addressees), quotations], dtype=QUOTE)
    return Proposed(pronouns, participants, quotes[quotes["first"].argsort(kind="stable")])
