"""Lists whom a "he" or a "she" in or beside an utterance may mean, with the features of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, PARTICIPANT
from fastcoref.jit import part
from fastcoref.learn.features.declaration import Feature, FeatureGroup, FeatureSet
from fastcoref.learn.features.values import flags, named, up_to
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, CANDIDATES, SPEAKER, UNLISTED
from fastcoref.resolver.linkers.speakers.features import (
    AGREEMENTS,
    AS_PRONOUN,
    CLOSENESS,
    DISAGREES,
    FORM_COUNT,
    FORMS,
    MENTIONED,
    MOST_RANKED,
    ROLES,
    agreement,
    closeness,
    form_of,
    role_of,
)
from fastcoref.resolver.linkers.speakers.people import People
from fastcoref.resolver.linkers.speakers.utterances import CALLED, QUOTED, Speech
from fastcoref.resolver.scales import PROBABILITY, SCALED, log_odds_step, scale

MOST_REFERENTS = 10
CUES_BACK = 100
WORDS_A_STEP = 3
LEAST_PARTY = 0.05  # the chance from which a speaker or an addressee is a candidate

_PARTS = named("in the narration", "beside an utterance", "in a tag", "quoted", "called")

_PRONOUN = FeatureGroup(
    "pronoun",
    {
        "part": Feature("the pronoun is", _PARTS),
        "role": Feature("its role", ROLES),
        "follows": Feature("it comes after the start of its utterance"),
        "tag_form": Feature("the subject of the utterance's tag is", FORMS),
        "has_paragraphs": Feature("the document has paragraphs"),
        "n_named_share": Feature("the share of names in its tags, which is low in a fairy tale", PROBABILITY),
        "n_offset": Feature("words from that start", SCALED),
        "n_nobody": Feature("the pronoun ranker's probability that it has no antecedent", PROBABILITY),
        "n_best": Feature("and that of its likeliest person", PROBABILITY),
    },
)
_REFERENT = FeatureGroup(
    "referent",
    {
        "is_nobody": Feature("stands for no antecedent"),
        "n_chance": Feature("the pronoun ranker's probability", PROBABILITY),
        "is_proposed": Feature("the pronoun ranker has them at all"),
        "n_speaker": Feature("the probability that they say the utterance", PROBABILITY),
        "n_addressee": Feature("and that they are addressed in it", PROBABILITY),
        "sex": Feature("their sex, compared with the pronoun's", AGREEMENTS),
        "last_part": Feature("their last mention is", _PARTS.after("none")),
        "last_as": Feature("and is", MENTIONED),
        "last_quoted_as": Feature("their last mention in a quotation is", MENTIONED),
        "n_rank": Feature("their place among the people last mentioned", up_to(MOST_RANKED)),
        "n_quoted_rank": Feature("among those last spoken of", up_to(MOST_RANKED)),
        "n_mentioned": Feature("words since their last mention", CLOSENESS),
        "n_narrated": Feature("words since the narration had them", CLOSENESS),
        "n_spoken_of": Feature("utterances since they were spoken of", CLOSENESS),
        "n_quoted_name": Feature("words since they were so by name", CLOSENESS),
        "n_quoted_pronoun": Feature("words since they were so by a pronoun", CLOSENESS),
        "n_called": Feature("utterances since they were called", CLOSENESS),
        "n_near_quoted": Feature("how often they are spoken of nearby", SCALED),
        "n_near_narrated": Feature("their mentions in the narration nearby", SCALED),
        "person_nature": Feature("is", flags("human", "several", "named", "a voice")),
        "n_person_names": Feature("their names in the document", SCALED),
        "n_person_tags": Feature("their tags in the document", SCALED),
        "n_person_mentions": Feature("their mentions in the document", SCALED),
    },
)
REFERENT_FEATURES = FeatureSet(_PRONOUN, _REFERENT)
REFERENT_AT = REFERENT_FEATURES.start("referent")

# A pronoun's candidates. The first stands for no antecedent.
CHOICE = np.dtype(
    [
        ("pronoun", np.int32),
        ("is_speaking", np.bool_),  # it is the subject of a tag with a verb of saying
        ("count", np.int32),
        ("persons", np.int32, (MOST_REFERENTS,)),
        ("rows", np.int32, (MOST_REFERENTS,)),  # the mention of each to link to
        ("nearest", np.int32, (MOST_REFERENTS,)),  # their last mention before the pronoun, or NOBODY
        ("chances", np.float32, (MOST_REFERENTS,)),
        ("speaks", np.float32, (MOST_REFERENTS,)),  # the probability that they say the utterance
    ],
    align=True,
)


class Parties(NamedTuple):
    """By utterance: its candidates, and the probability of each as SPEAKER and as ADDRESSEE."""

    persons: NDArray[np.int32]
    chances: NDArray[np.float32]


class Referents(NamedTuple):
    records: np.ndarray  # of CHOICE
    shared: np.ndarray  # the features of each pronoun,
    features: np.ndarray  # and of each of its candidates


def blank_choices(count: int) -> Referents:
    features = np.zeros((count, MOST_REFERENTS), _REFERENT.row_type)
    return Referents(np.zeros(count, CHOICE), np.zeros(count, _PRONOUN.row_type), features)


@part
def _place_of(people: People, choice: np.record, rows: np.ndarray, person: int, mention: int) -> int:
    """A person's place among the candidates, or 0 if they cannot be one. A new one links to `mention`."""
    for place in range(1, choice.count):
        if choice.persons[place] == person:
            return place
    record = people.records[person]
    if person == NOBODY or mention == choice.pronoun or choice.count == MOST_REFERENTS:
        return 0
    if agreement(people, choice.pronoun, record.genders) == DISAGREES:
        return 0
    place = choice.count
    choice.count += 1
    choice.persons[place], choice.rows[place], choice.nearest[place] = person, mention, NOBODY
    choice.chances[place] = choice.speaks[place] = 0
    _clear(rows[place])
    return place


@part
def _clear(row: np.record) -> None:
    for feature in range(len(row.values)):
        row.values[feature] = 0


@part
def _add_parties(
    people: People, parties: Parties, utterance: int, choice: np.record, rows: np.ndarray
) -> None:
    for at in range(len(UNLISTED), CANDIDATES):
        person, chances = parties.persons[utterance, at], parties.chances[utterance]
        if person == NOBODY:
            break
        is_likely = max(chances[SPEAKER, at], chances[ADDRESSEE, at]) >= LEAST_PARTY
        record = people.records[person]
        anchor = record.anchor if is_likely and not record.is_voice else choice.pronoun
        place = _place_of(people, choice, rows, person, anchor)
        choice.speaks[place] = chances[SPEAKER, at]
        rows[place].n_speaker = log_odds_step(chances[SPEAKER, at])
        rows[place].n_addressee = log_odds_step(chances[ADDRESSEE, at])


@part
def _note(speech: Speech, pronoun: int, cue: int, row: np.record) -> None:
    """Add what an earlier mention shows. The nearest come first."""
    script, place = speech.script, speech.places[cue]
    form = form_of(script, cue)
    mentioned = role_of(script, cue) * FORM_COUNT + form
    near = closeness((script.mentions[pronoun].head - script.mentions[cue].head) // WORDS_A_STEP)
    recent = closeness(speech.places[pronoun].utterance - place.utterance)
    if not row.last_part:
        row.last_part, row.last_as, row.n_mentioned = 1 + place.part, mentioned, near
    if place.part == CALLED:
        row.n_called = max(row.n_called, recent)
    elif place.part == QUOTED:
        row.last_quoted_as = row.last_quoted_as or mentioned
        row.n_spoken_of = max(row.n_spoken_of, recent)
        row.n_quoted_name = max(row.n_quoted_name, near * (script.mentions[cue].kind == NAME))
        row.n_quoted_pronoun = max(row.n_quoted_pronoun, near * (form == AS_PRONOUN))
        row.n_near_quoted += 1
    else:
        row.n_narrated = max(row.n_narrated, near)
        row.n_near_narrated += 1


@part
def _look_back(speech: Speech, people: People, start: int, choice: np.record, rows: np.ndarray) -> None:
    """`start` is the number of cues before the pronoun."""
    mentions, rank, quoted_rank = speech.script.mentions, 0, 0
    for at in range(start - 1, max(start - 1 - CUES_BACK, -1), -1):
        cue = people.cues[at]
        if cue < mentions[choice.pronoun].opening:
            break
        person = people.of_mention[cue]
        is_known = people.records[person].names > 0 and mentions[cue].kind != PARTICIPANT
        place = _place_of(people, choice, rows, person, cue if is_known else choice.pronoun)
        if not place:
            continue
        row = rows[place]
        if not row.n_rank:
            rank += 1
            row.n_rank, choice.nearest[place] = min(rank, MOST_RANKED), cue
        if not row.n_quoted_rank and speech.places[cue].part == QUOTED:
            quoted_rank += 1
            row.n_quoted_rank = min(quoted_rank, MOST_RANKED)
        linked = choice.rows[place]
        if mentions[cue].kind == NAME and (mentions[linked].kind != NAME or linked < cue):
            choice.rows[place] = cue
        _note(speech, choice.pronoun, cue, row)


@part
def list_referents(
    speech: Speech,
    people: People,
    parties: Parties,
    proposals: np.ndarray,
    start: int,
    choices: Referents,
    slot: int,
) -> None:
    """Fill in one of the `choices`, whose `pronoun` is set. `proposals` are the pronoun ranker's for it."""
    choice, shared, rows = choices.records[slot], choices.shared[slot], choices.features[slot]
    script, place = speech.script, speech.places[choice.pronoun]
    utterance = speech.utterances[place.utterance]
    choice.count = 1
    for proposal in proposals:
        at = _place_of(people, choice, rows, people.of_mention[proposal.candidate], proposal.candidate)
        choice.chances[at] += proposal.probability
        rows[at].is_proposed = True
    _add_parties(people, parties, place.utterance, choice, rows)
    _look_back(speech, people, start, choice, rows)

    best = total = spoken = 0.0
    for at in range(1, choice.count):
        person, row = people.records[choice.persons[at]], rows[at]
        row.n_chance, row.sex = (
            log_odds_step(choice.chances[at]),
            agreement(people, choice.pronoun, person.genders),
        )
        row.n_near_quoted, row.n_near_narrated = scale(row.n_near_quoted), scale(row.n_near_narrated)
        row.person_nature = (
            person.is_human + 2 * person.is_several + 4 * (person.names > 0) + 8 * person.is_voice
        )
        row.n_person_mentions, row.n_person_names = scale(person.mentions), scale(person.names)
        row.n_person_tags = scale(person.tags)
        best, total, spoken = (
            max(best, choice.chances[at]),
            total + choice.chances[at],
            spoken + choice.speaks[at],
        )
    _clear(rows[0])
    rows[0].is_nobody = True
    choice.persons[0] = choice.rows[0] = choice.nearest[0] = NOBODY
    choice.chances[0], choice.speaks[0] = max(1 - total, 0), max(1 - spoken, 0)

    offset = script.mentions[choice.pronoun].head - utterance.first
    shared.part, shared.role = place.part, role_of(script, choice.pronoun)
    shared.follows, shared.n_offset = offset > 0, scale(abs(offset))
    shared.tag_form, shared.has_paragraphs = form_of(script, utterance.tag), utterance.has_paragraphs
    shared.n_named_share = log_odds_step(utterance.named_share)
    shared.n_nobody, shared.n_best = log_odds_step(choice.chances[0]), log_odds_step(best)
