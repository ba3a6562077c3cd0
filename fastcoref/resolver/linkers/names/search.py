"""Gives each spelling its referent, and then each use of a spelling that several referents share.

Elizabeth Bennet, Jane Bennet      two referents
Elizabeth, Lizzy                   the first
Miss Bennet                        both; each use goes to the likelier, or to the one just named
Mrs. Bennet                        a third
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import kernel, part
from fastcoref.resolver.knowledge.key_table import mixed, slot_of
from fastcoref.resolver.linkers.names.candidates import enter, list_candidates
from fastcoref.resolver.linkers.names.features import NAME_FEATURES, PAIR_AT, describe_name, describe_pair
from fastcoref.resolver.linkers.names.records import MOST_REFERENTS, NEW, Cast
from fastcoref.resolver.mentions.labels import PERSON
from fastcoref.resolver.mentions.name_words import is_address, is_title
from fastcoref.resolver.mentions.traits import add_traits

SAME_SPELLING = 0.88  # how often two labelled uses of a spelling are one entity, on GUM's training split
# A second referent shares a spelling with this much of the first's probability and of the spelling's uses.
RIVAL_SHARE, RIVAL_USES = 0.25, 0.08
# A use of a shared spelling weighs each referent by its probability, and by how lately it was named.
FADING_WORDS, UNNAMED_WEIGHT = 120.0, 0.05

# A row for each candidate that was scored. A spelling's rows are together, and end with that of NEW.
TRACE = np.dtype(
    [
        ("spelling", np.int32),
        ("referent", np.int32),
        ("probability", np.float32),
        ("features", np.uint8, (len(NAME_FEATURES.names),)),
    ],
    align=True,
)


class Scratch(NamedTuple):
    found: np.ndarray  # of CANDIDATE
    alone: np.ndarray  # one row of each group of features
    pair: np.ndarray
    chances: NDArray[np.float32]  # by candidate, NEW last


@kernel
def rank_spellings(spellings: np.ndarray, surnames: np.ndarray, ranks: NDArray[np.int64]) -> None:
    """Numbers that sort the spellings for reading: the longest first, and of equals the most used.

    Of single words, "Tom" comes before "Mr. Ashby", so that it is known who goes by a given name, and
    "Ashby" after both. `surnames` is an empty key table.
    """
    for spelling in spellings:
        if spelling.length == 1 and spelling.title:
            key = mixed(spelling.words[0], spelling.opening)
            surnames[slot_of(surnames, key)].key = key
    for spelling in spellings:
        if spelling.length > 1 and spelling.type == PERSON:
            surnames[slot_of(surnames, mixed(spelling.words[0], spelling.opening))].first = 1
    for number in range(len(spellings)):
        spelling = spellings[number]
        entry = surnames[slot_of(surnames, mixed(spelling.words[0], spelling.opening))]
        is_surname = entry.key != 0 and not entry.first
        lateness = 0 if spelling.length > 1 else 1 if spelling.title else 2 * is_surname
        ranks[number] = (lateness - 4 * np.int64(spelling.length) << 32) - spelling.uses


@part
def _odds(weights: NDArray[np.float32], first: int, row: np.record, trace: np.ndarray) -> np.float32:
    """Of a row of features from the column `first` on. They also go into the first row of a trace."""
    total = np.float32(0)
    for column in range(len(row.values)):
        total += weights[first + column, row.values[column]]
        if len(trace):
            trace[0].features[first + column] = row.values[column]
    return np.exp(total)


@part
def _score(
    cast: Cast, scratch: Scratch, weights: NDArray[np.float32], number: int, count: int, trace: np.ndarray
) -> None:
    """Fill in `scratch.chances`, and the first rows of `trace` unless it is empty."""
    chances = scratch.chances
    describe_name(cast.names.spellings[number], count, scratch.alone[0])
    total = chances[count] = _odds(weights, 0, scratch.alone[0], trace[count:])
    for place in range(count):
        describe_pair(cast, number, scratch.found[:count], place, scratch.pair[0])
        chances[place] = _odds(weights, PAIR_AT, scratch.pair[0], trace[place:])
        total += chances[place]
    for place in range(count + 1):
        chances[place] /= total
        if len(trace):
            trace[place].spelling, trace[place].probability = number, chances[place]
            trace[place].referent = scratch.found[place].referent if place < count else NEW


@part
def _choose(cast: Cast, scratch: Scratch, number: int, count: int, least: float) -> None:
    """Fill in a spelling's READING. It names an earlier referent if that is at least `least` likely."""
    reading, chances, spelling = cast.readings[number], scratch.chances, cast.names.spellings[number]
    if not count or 1 - chances[count] < least:
        reading.referents[0], reading.probabilities[0], reading.count = number, SAME_SPELLING, 1
        cast.referents[number].first_use = spelling.first_use
        return
    most = chances[np.argmax(chances[:count])]
    for _ in range(count):
        best = np.argmax(chances[:count])
        referent, chance = scratch.found[best].referent, chances[best]
        chances[best] = -1
        is_rival = (
            chance >= RIVAL_SHARE * most and cast.referents[referent].uses >= RIVAL_USES * spelling.uses
        )
        if not reading.count or (is_rival and reading.count < MOST_REFERENTS):
            reading.referents[reading.count], reading.probabilities[reading.count] = referent, chance
            reading.count += 1
        else:  # too slight to have uses of its own, and often a slip for the likeliest
            reading.probabilities[0] += chance


@part
def _add_spelling(cast: Cast, number: int) -> None:
    """Let each referent of a spelling learn from it. Only the likeliest counts its uses."""
    spelling, reading = cast.names.spellings[number], cast.readings[number]
    for place in range(reading.count):
        add_traits(cast.traits[reading.referents[place]], cast.traits[number])
    referent = cast.referents[reading.referents[0]]
    referent.uses += spelling.uses
    referent.first_use = min(referent.first_use, spelling.first_use)
    referent.titles |= 1 << spelling.title
    fullest = cast.names.spellings[reading.referents[0]]
    if (
        spelling.title
        and fullest.length > 1
        and (spelling.length > 1 or spelling.words[0] == fullest.words[0])
    ):
        referent.titled_given += spelling.uses
    if abs(spelling.sex) > abs(referent.sex):
        referent.sex = spelling.sex
    is_short = spelling.length == 1 and not is_title(spelling.roles[0])
    if is_short and spelling.narrated > referent.narrated:
        referent.narrated, referent.narrated_word = spelling.narrated, spelling.words[0]


@kernel
def read_spellings(
    cast: Cast,
    scratch: Scratch,
    order: NDArray[np.int64],
    weights: NDArray[np.float32],
    least: float,
    trace: np.ndarray,
) -> int:
    """Fill in the zeroed `cast.readings`, and `trace` unless it is empty. Returns the rows of the trace."""
    traced = 0
    for number in order:
        if not cast.names.spellings[number].uses:
            continue
        count = list_candidates(cast, number, scratch.found)
        if count:
            _score(cast, scratch, weights, number, count, trace[traced:])
            traced += (count + 1) * (len(trace) > 0)
        _choose(cast, scratch, number, count, least)
        _add_spelling(cast, number)
        if cast.readings[number].count == 1 and not cast.names.spellings[number].is_pointed_at:
            enter(cast, number)
    return traced


@part
def _choose_for_use(cast: Cast, reading: np.record, row: int) -> tuple[int, float]:
    """The referent of one use of a spelling, and its probability."""
    best, most, total, linked = 0, 0.0, 0.0, 0.0
    for place in range(reading.count):
        named_at = cast.referents[reading.referents[place]].latest_row
        recency = 0.0 if named_at < 0 else 1 / (1 + (row - named_at) / FADING_WORDS)
        weight = reading.probabilities[place] * (UNNAMED_WEIGHT + recency)
        total, linked = total + weight, linked + reading.probabilities[place]
        if weight > most:
            best, most = place, weight
    return reading.referents[best], linked * most / total


@part
def _is_bare_address(spelling: np.record) -> bool:
    is_bare = spelling.length == 1 and not spelling.title and not spelling.with_article
    return bool(is_bare and is_address(spelling.roles[0]))


@kernel
def link_uses(cast: Cast, threshold: float, proposals: np.ndarray) -> int:
    """Propose for each use the nearest earlier use of its referent's fullest spelling, or else the first.

    The uses of a spelling that are too doubtful for that stay together, as an entity of their own.
    """
    uses, spellings, count = cast.names.uses, cast.names.spellings, 0
    for number in range(len(spellings)):
        cast.referents[number].latest_row = -1
        is_referent = cast.readings[number].referents[0] == number
        cast.referents[number].latest_mention = (
            uses[spellings[number].first_use].mention if is_referent else -1
        )
    for use in uses:
        reading, row = cast.readings[use.spelling], cast.mentions[use.mention].head
        number, probability = _choose_for_use(cast, reading, row)
        if probability < threshold and number != use.spelling:
            number, probability = use.spelling, SAME_SPELLING
        referent = cast.referents[number]
        if 0 <= referent.latest_mention != use.mention and not _is_bare_address(spellings[use.spelling]):
            proposal = proposals[count]
            proposal.mention, proposal.candidate = use.mention, referent.latest_mention
            proposal.probability = probability
            count += 1
        if reading.count == 1:
            referent.latest_row = row
        if number == use.spelling:
            referent.latest_mention = use.mention
    return count
