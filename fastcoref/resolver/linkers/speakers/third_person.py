"""Weighs "he" and "she" anew, now that the speakers are known.

    "He is late," she told Tom.

The "she" of the tag is whoever speaks. The "he" inside is hardly the speaker or Tom, so a second ranker
chooses for it, and for the pronouns in the narration beside an utterance. The pronouns are read in order,
since each may follow one that has just been given to somebody else.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.jit import kernel, part
from fastcoref.resolver.decode import LEAST_PROBABILITY
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.speakers.features import AS_PRONOUN, form_of
from fastcoref.resolver.linkers.speakers.links import SPEAKER_BY_PRONOUN, THIRD_PERSON
from fastcoref.resolver.linkers.speakers.people import People, own_voices
from fastcoref.resolver.linkers.speakers.ranker import Ranker, Scorer, open_group, score_row
from fastcoref.resolver.linkers.speakers.referents import (
    MOST_REFERENTS,
    REFERENT_AT,
    Parties,
    Referents,
    blank_choices,
    list_referents,
)
from fastcoref.resolver.linkers.speakers.tags import SAID_BEFORE
from fastcoref.resolver.linkers.speakers.utterances import NARRATED, QUOTED, TAG, Speech
from fastcoref.resolver.proposals import PROPOSAL, Proposals, proposed

# The ranker learns from novels, which label only named people. It would mislead where most have no name.
LEAST_NAMED_SHARE = 0.5
NOBODY_DISCOUNT = 0.67  # as in the pronoun ranker: the best person need only come near the chance of nobody


class _Work(NamedTuple):
    speech: Speech
    people: People  # whose `of_mention` follows the new choices
    parties: Parties
    links: np.ndarray  # the draft's
    proposals: np.ndarray
    choices: Referents


def plain_chances(pronouns: Proposals) -> np.ndarray:
    """The PROPOSALs in the order of their pronouns, with any second opinion mixed into the probability."""
    rows = pronouns.rows.take(pronouns.rows["mention"].argsort(kind="stable"))
    if weight := pronouns.policy.weight:
        rows["probability"] = (1 - weight) * rows["probability"] + weight * rows["second_opinion"]
    return rows


def choose_referents(
    ranker: Ranker | None, speech: Speech, people: People, parties: Parties, draft: Table, chances: np.ndarray
) -> Referents:
    """With no `ranker`, as when the first one is trained, the pronoun ranker's chances stand."""
    is_near = (speech.script.mentions["kind"] == PRONOUN) & (speech.places["part"] != NARRATED)
    choices = blank_choices(int(is_near.sum()))
    people = people._replace(of_mention=people.of_mention.copy())
    count = _choose(
        _Work(speech, people, parties, draft.links, chances, choices), ranker.scorer() if ranker else None
    )
    return Referents(*(column[:count] for column in choices))


def reweighted(pronouns: Proposals, choices: Referents, calibration: NDArray[np.float32]) -> Proposals:
    """The proposals, with the `choices` in place of those for their pronouns.

    The new rows need the `calibration` of their own kinds, so it follows that of the genders in the policy.
    """
    records, policy = choices.records, pronouns.policy
    is_listed = np.arange(MOST_REFERENTS) < records["count"][:, None]
    is_likely = (records["rows"] != NOBODY) & (records["chances"] >= LEAST_PROBABILITY)
    chosen, places = np.nonzero(is_listed & is_likely)
    new = proposed(
        records["pronoun"][chosen], records["rows"][chosen, places], records["chances"][chosen, places]
    )
    new["second_opinion"] = new["probability"]
    new["gender"] = len(policy.calibration) + np.where(
        records["is_speaking"][chosen], SPEAKER_BY_PRONOUN, THIRD_PERSON
    )
    kept = pronouns.rows[~np.isin(pronouns.rows["mention"], records["pronoun"])]
    rows = np.concatenate([kept, new], dtype=PROPOSAL)
    policy = policy._replace(calibration=np.concatenate([policy.calibration, calibration]))
    return Proposals(rows.take(rows["mention"].argsort(kind="stable")), policy)


def without_own_voices(pronouns: Proposals, speech: Speech, people: People, turns: np.ndarray) -> Proposals:
    """A voice is not the "he" of its own turn. The pronoun's other candidates share that probability."""
    rows = pronouns.rows
    voices = own_voices(speech, turns, rows["mention"])
    is_own = (people.of_mention[rows["candidate"]] == voices) & (voices != NOBODY)
    if not is_own.any():
        return pronouns
    kept = rows[~is_own]
    for column in ("probability", "second_opinion"):
        lost = np.bincount(rows["mention"], rows[column] * is_own)[kept["mention"]]
        kept[column] = np.minimum(kept[column] / np.maximum(1 - lost, LEAST_PROBABILITY), 1)
    return pronouns._replace(rows=kept)


@part
def _is_speaking(speech: Speech, mention: int) -> bool:
    """Whether a mention is the subject of a tag with a verb of saying."""
    place = speech.places[mention]
    return place.part == TAG and speech.utterances[place.utterance].tag_kind >= SAID_BEFORE


@part
def _rank(scorer: Scorer, choices: Referents, slot: int) -> None:
    """Put the ranker's odds in place of the chances."""
    choice = choices.records[slot]
    chances: NDArray[np.float32] = choice.chances[: choice.count]
    open_group(scorer, choices.shared[slot].values)
    for place in range(len(chances)):
        chances[place] = score_row(scorer, REFERENT_AT, choices.features[slot, place].values)
    best = chances[np.argmax(chances)]
    for place in range(len(chances)):
        chances[place] = np.exp(chances[place] - best)


@part
def _settle(choice: np.record, is_quoted: bool) -> None:
    """Make probabilities of the odds. A quoted pronoun means a person only as far as they do not speak."""
    for place in range(1, choice.count * is_quoted):
        choice.chances[place] *= max(1 - choice.speaks[place], LEAST_PROBABILITY)
    total = choice.chances[: choice.count].sum()
    for place in range(choice.count):
        choice.chances[place] /= total


@part
def _likeliest(choice: np.record) -> int:
    best, most = choice.pronoun, NOBODY_DISCOUNT * choice.chances[0]
    for place in range(1, choice.count):
        if choice.chances[place] > most:
            best, most = choice.persons[place], choice.chances[place]
    return best


@kernel
def _choose(work: _Work, scorer: Scorer | None) -> int:
    speech, people, proposals, choices = work.speech, work.people, work.proposals, work.choices
    count = cues = first = stop = 0
    for index in range(len(speech.script.mentions) - 1):
        if form_of(speech.script, index) != AS_PRONOUN:
            continue
        if speech.places[index].part == NARRATED:
            if 0 <= work.links[index].antecedent < index:
                people.of_mention[index] = people.of_mention[work.links[index].antecedent]
            continue
        while cues < len(people.cues) and people.cues[cues] < index:
            cues += 1
        while stop < len(proposals) and proposals[stop].mention <= index:
            stop += 1
        while first < stop and proposals[first].mention < index:
            first += 1
        choice = choices.records[count]
        choice.pronoun, choice.is_speaking = index, _is_speaking(speech, index)
        list_referents(speech, people, work.parties, proposals[first:stop], cues, choices, count)
        if choice.is_speaking:
            for place in range(choice.count):
                choice.chances[place] = choice.speaks[place]
        else:
            named_share = speech.utterances[speech.places[index].utterance].named_share
            if scorer is not None:  # noqa: SIM102, since this test is settled when it compiles
                if named_share >= LEAST_NAMED_SHARE:
                    _rank(scorer, choices, count)
            _settle(choice, speech.places[index].part == QUOTED)
        people.of_mention[index] = _likeliest(choice)
        count += 1
    return count
