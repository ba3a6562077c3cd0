"""Lists the people who may say an utterance or be addressed in it, from the mentions around it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import kernel, part
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers.conversation import CANDIDATES, UNLISTED
from fastcoref.resolver.linkers.speakers.features import (
    AS_I,
    AS_NAME,
    CANDIDATE_FEATURES,
    DISAGREES,
    FORM_COUNT,
    MOST_RANKED,
    SUBJECT,
    UTTERANCE_FEATURES,
    agreement,
    closeness,
    describe_utterances,
    form_of,
    role_of,
    verb_of,
)
from fastcoref.resolver.linkers.speakers.people import People
from fastcoref.resolver.linkers.speakers.utterances import BESIDE, CALLED, NARRATED, QUOTED, TAG, Speech
from fastcoref.resolver.scales import log_odds_step, scale

CUES_BACK, CUES_AHEAD = 120, 60  # mentions of people that are read on each side of an utterance's start
MOST_SEEN = 64  # people among them
WORDS_A_STEP = 3  # distances in words are divided by this, so that the scale reaches further

# What a mention adds to its person's salience, by its part. That falls with the distance.
_SALIENCE = np.zeros(CALLED + 1)
_SALIENCE[[NARRATED, BESIDE, TAG, QUOTED, CALLED]] = 1.0, 1.5, 5.0, 0.3, 4.0
_NAMELESS_SALIENCE = 0.3  # the share of it that somebody with neither a name nor a tag gets
_HALVING_CUES = 8  # the distance at which it is halved
_CERTAIN_SALIENCE = 1000.0  # for the tag's own people, who are always candidates


class Candidates(NamedTuple):
    """By utterance. Its first candidates are the UNLISTED, and spare places hold NOBODY."""

    persons: NDArray[np.int32]
    features: np.ndarray  # of CANDIDATE_FEATURES
    shared: np.ndarray  # of UTTERANCE_FEATURES


class _Seen(NamedTuple):
    """The people around one utterance."""

    persons: NDArray[np.int32]
    rows: np.ndarray  # of CANDIDATE_FEATURES
    salience: NDArray[np.float64]
    places: NDArray[
        np.int32
    ]  # by person, its place in these arrays. Place 0 takes what there is no room for.
    used: NDArray[np.int64]


def list_candidates(speech: Speech, people: People, chances: np.ndarray) -> Candidates:
    """`chances` are the PROPOSALs for the third-person pronouns, in order."""
    shape = len(speech.utterances), CANDIDATES
    candidates = Candidates(
        np.full(shape, NOBODY, np.int32),
        np.zeros(shape, CANDIDATE_FEATURES.row_type),
        np.zeros(len(speech.utterances), UTTERANCE_FEATURES.row_type),
    )
    seen = _Seen(
        np.zeros(MOST_SEEN, np.int32),
        np.zeros(MOST_SEEN, CANDIDATE_FEATURES.row_type),
        np.zeros(MOST_SEEN),
        np.zeros(len(people.records), np.int32),
        np.ones(1, np.int64),
    )
    describe_utterances(speech, people, candidates.shared)
    of_tags = chances["mention"].searchsorted(
        speech.utterances["tag"][:, None] + np.arange(2, dtype=np.int32)
    )
    _list(speech, people, chances, of_tags, seen, candidates)
    return candidates


@part
def _place_of(seen: _Seen, person: int) -> int:
    if person != NOBODY and not seen.places[person] and seen.used[0] < MOST_SEEN:
        place = seen.places[person] = seen.used[0]
        seen.used[0] += 1
        seen.persons[place], seen.salience[place] = person, 0
        values = seen.rows[place].values
        for feature in range(len(values)):
            values[feature] = 0
    return seen.places[person]


@part
def _note_quoted(its_part: int, form: int, ahead: int, row: np.record) -> None:
    """A mention in the utterance that is so many `ahead` of the one in question."""
    if its_part == CALLED:
        if ahead == 0:
            row.is_called = row.is_called or form
        elif ahead < 0:
            row.n_called_before = max(row.n_called_before, closeness(-ahead))
        else:
            row.n_called_after = max(row.n_called_after, closeness(ahead))
        return
    how = 1 if form == AS_NAME else 2
    row.spoken_of |= how * (ahead == 0)
    row.spoken_of_before |= how * (ahead == -1)
    row.spoken_of_after |= how * (ahead == 1)
    if form == AS_NAME:
        row.n_spoken_of = max(row.n_spoken_of, closeness(abs(ahead)))
        row.n_near_quoted += 1


@part
def _note_tag(is_named: bool, ahead: int, row: np.record) -> None:
    row.n_near_tags += 1
    near = closeness(abs(ahead))
    if is_named and ahead < 0:
        row.n_named_tag_before = max(row.n_named_tag_before, near)
    elif is_named:
        row.n_named_tag_after = max(row.n_named_tag_after, near)
    elif ahead < 0:
        row.n_tag_before = max(row.n_tag_before, near)
    else:
        row.n_tag_after = max(row.n_tag_after, near)


@part
def _note(speech: Speech, index: int, cue: int, row: np.record) -> None:
    """Add what a mention shows to its person's features. On each side, the nearest mentions come first."""
    script, utterance, place = speech.script, speech.utterances[index], speech.places[cue]
    form, ahead = form_of(script, cue), place.utterance - index
    if place.part >= QUOTED:
        _note_quoted(place.part, form, ahead, row)
        return
    if cue == utterance.tag:
        return
    is_named, role = form in (AS_NAME, AS_I), role_of(script, cue)
    mentioned = role * FORM_COUNT + form
    if place.part == TAG:
        _note_tag(is_named, ahead, row)
    else:
        row.n_near_narrated += 1
    words = script.mentions[cue].head - utterance.first
    verb = verb_of(script, script.words[script.mentions[cue].head].head) if role >= SUBJECT else 0
    if words < 0:
        near = closeness(-words // WORDS_A_STEP)
        row.last_verb = row.last_verb or verb * (ahead == 0)
        row.last_narrated = row.last_narrated or mentioned
        row.n_narrated_before = max(row.n_narrated_before, near)
        row.n_subject_before = max(row.n_subject_before, near * (role >= SUBJECT))
        row.n_name_before = max(row.n_name_before, near * is_named)
        if ahead == 0 and place.part == BESIDE:
            row.in_lead = max(row.in_lead, mentioned)
        elif ahead == 0:
            row.in_gap = row.in_gap or mentioned
    else:
        near = closeness((script.mentions[cue].head - utterance.last) // WORDS_A_STEP)
        row.next_verb = row.next_verb or verb * (ahead == 0 or (ahead == 1 and place.part == NARRATED))
        row.n_narrated_after = max(row.n_narrated_after, near)
        row.n_name_after = max(row.n_name_after, near * is_named)
        if ahead == 0:
            row.in_trail = max(row.in_trail, mentioned)
        elif ahead == 1 and place.part == NARRATED:
            row.in_next_gap = row.in_next_gap or mentioned


@part
def _see(speech: Speech, people: People, index: int, cue: int, distance: int, seen: _Seen) -> int:
    """Note a mention that is so many cues away. Returns its person's place."""
    place = _place_of(seen, people.of_mention[cue])
    person = people.records[people.of_mention[cue]]
    weight = _SALIENCE[speech.places[cue].part] * (1 if person.names or person.tags else _NAMELESS_SALIENCE)
    seen.salience[place] += weight / (1 + distance / _HALVING_CUES)
    _note(speech, index, cue, seen.rows[place])
    return place


@part
def _look_back(speech: Speech, people: People, index: int, start: int, seen: _Seen) -> None:
    script, utterance = speech.script, speech.utterances[index]
    rank = rank_by_sex = 0
    gap_opener = paragraph_opener = 0  # places
    paragraph = np.int64(-1)  # the last one of the narration before the utterance's own
    for at in range(start - 1, max(start - 1 - CUES_BACK, -1), -1):
        cue = people.cues[at]
        head = script.mentions[cue].head
        if head < script.documents[utterance.document]:
            break
        place = _see(speech, people, index, cue, start - at, seen)
        row, within = seen.rows[place], speech.places[cue]
        if within.part >= QUOTED or cue == utterance.tag:
            continue
        if not row.n_rank:
            rank += 1
            row.n_rank = min(rank, MOST_RANKED)
            if agreement(people, utterance.tag, people.records[people.of_mention[cue]].genders) != DISAGREES:
                rank_by_sex += 1
                row.n_rank_by_sex = min(rank_by_sex, MOST_RANKED)
        if within.part == NARRATED and within.utterance == index and role_of(script, cue) >= SUBJECT:
            gap_opener = place
            if paragraph < 0 or paragraph == script.words[head].paragraph:
                paragraph_opener, paragraph = place, np.int64(script.words[head].paragraph)
    seen.rows[gap_opener].opens_gap |= 1
    seen.rows[paragraph_opener].opens_gap |= 2


@part
def _look_ahead(speech: Speech, people: People, index: int, start: int, seen: _Seen) -> None:
    end = speech.script.documents[speech.utterances[index].document + 1]
    for at in range(start, min(start + CUES_AHEAD, len(people.cues))):
        if speech.script.mentions[people.cues[at]].head >= end:
            break
        _see(speech, people, index, people.cues[at], at - start, seen)


@part
def _see_tag(speech: Speech, people: People, utterance: np.record, chances: np.ndarray, seen: _Seen) -> None:
    """`chances` are the PROPOSALs for the tag's subject, if it is a pronoun."""
    subject = _place_of(seen, people.of_mention[utterance.tag])
    seen.rows[subject].is_tag = form_of(speech.script, utterance.tag)
    told = _place_of(seen, people.of_mention[utterance.told])
    seen.rows[told].is_told = form_of(speech.script, utterance.told)
    seen.salience[subject] += _CERTAIN_SALIENCE
    seen.salience[told] += _CERTAIN_SALIENCE
    for proposal in chances:
        person, total = people.of_mention[proposal.candidate], 0.0
        for other in chances:
            total += other.probability * (people.of_mention[other.candidate] == person)
        place = _place_of(seen, person)
        seen.rows[place].n_tag_chance = log_odds_step(total)
        seen.salience[place] += _SALIENCE[TAG] * proposal.probability


@part
def _describe(people: People, utterance: np.record, person: np.record, row: np.record) -> None:
    row.tag_sex = agreement(people, utterance.tag, person.genders)
    row.told_sex = agreement(people, utterance.told, person.genders)
    row.address_sex = agreement(people, utterance.address, person.genders)
    row.n_near_tags, row.n_near_quoted = scale(row.n_near_tags), scale(row.n_near_quoted)
    row.n_near_narrated = scale(row.n_near_narrated)
    row.nature = person.is_human + 2 * person.is_several + 4 * (person.names > 0) + 8 * person.is_voice
    row.title = person.title
    row.n_tags, row.n_mentions = scale(person.tags), scale(person.mentions)
    row.n_narrated_share = log_odds_step((person.narrated + 0.5) / (person.names + 1))


@part
def _keep_most_salient(
    people: People, utterance: np.record, seen: _Seen, persons: np.ndarray, rows: np.ndarray
) -> None:
    for place in range(len(UNLISTED)):
        persons[place], rows[place].is_unlisted = UNLISTED[place], True
    for place in range(len(UNLISTED), min(CANDIDATES, len(UNLISTED) + seen.used[0] - 1)):
        best = 1 + np.argmax(seen.salience[1 : seen.used[0]])
        seen.salience[best] = -np.inf
        persons[place], rows[place] = seen.persons[best], seen.rows[best]
        rows[place].n_salience = place
        _describe(people, utterance, people.records[persons[place]], rows[place])


@kernel
def _list(
    speech: Speech, people: People, chances: np.ndarray, of_tags: np.ndarray, seen: _Seen, found: Candidates
) -> None:
    start = 0  # the first cue from the utterance's start on
    for index in range(len(speech.utterances)):
        utterance = speech.utterances[index]
        while start < len(people.cues) and speech.script.mentions[people.cues[start]].head < utterance.first:
            start += 1
        _see_tag(speech, people, utterance, chances[of_tags[index, 0] : of_tags[index, 1]], seen)
        _look_back(speech, people, index, start, seen)
        _look_ahead(speech, people, index, start, seen)
        _keep_most_salient(people, utterance, seen, found.persons[index], found.features[index])
        for place in range(1, seen.used[0]):
            seen.places[seen.persons[place]] = 0
        seen.used[0] = 1
