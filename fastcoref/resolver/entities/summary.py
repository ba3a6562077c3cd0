"""Numbers the written entities, and settles the name, type, gender and topic of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis import kinds
from fastcoref.jit import kernel, part
from fastcoref.languages import agreement
from fastcoref.languages.language import ANY, FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.languages.name_rules import OFFICE
from fastcoref.resolver.entities import wordings as worths
from fastcoref.resolver.entities.cast import SUMMARY, Cast
from fastcoref.resolver.entities.table import NO_VOICE, Table
from fastcoref.resolver.entities.wordings import WORDING, add_wording, as_strings, put_in_order, spelled
from fastcoref.resolver.knowledge.vectors import WordVectors
from fastcoref.resolver.mentions import entity_types
from fastcoref.resolver.mentions.entity_types import Text
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.labels import FULL_NAME, OTHER, PERSON, TYPES, UNKNOWN
from fastcoref.resolver.mentions.spellings import SOME_SEX, Names
from fastcoref.resolver.mentions.traits import ANIMATE, FEMALE, INANIMATE, NOT_LISTED, OPEN, SEVERAL

NARRATOR = "narrator"
LIKELY_SEX = 60  # the lexicon's belief in a name's sex, which counts where the text is silent
TYPED_NOUNS = 2  # of an entity, which are enough to tell its type
NOUN_WEIGHT = 0.5  # of their scores beside those of its names

# A labelled turn, as far as it names its speaker.
SIGNATURE = np.dtype(
    [
        ("key", np.uint64),
        ("first", np.int32),
        ("voice", np.int32),
        ("string", np.int32),
        ("is_written", np.bool_),
    ],
    align=True,
)
# What the user's aliases say of an entity. The last is for NOT_LISTED.
GIVEN = np.dtype([("string", np.int32), ("type", np.uint8), ("gender", np.uint8)], align=True)

_TALLY = np.dtype(
    [
        ("name_scores", np.float32, (len(TYPES),)),  # sums over its mentions
        ("noun_scores", np.float32, (len(TYPES),)),
        ("pronouns", np.int32, (ANY + 1,)),  # by gender
        ("agreeing", np.int32, (PLURAL,)),  # by grammatical gender, the mentions that show it
        ("names", np.int32),
        ("nouns", np.int32),
        ("participants", np.int32),
        ("sex", np.int32),  # that of the name whose sex is clearest
        ("wording", np.int32),  # the first of its list
        ("is_labelled", np.bool_),
        ("is_plural", np.bool_),  # a coordination
    ],
    align=True,
)
_WORTHS = np.full(kinds.CLAUSE + 1, worths.VAGUE, np.uint8)
_WORTHS[[kinds.PRONOUN, kinds.PARTICIPANT]] = worths.PRONOUN
_WORTHS[[kinds.COORDINATION, kinds.NOUN, kinds.NAME]] = worths.LIST, worths.DESCRIPTION, worths.SHORT_NAME
_NARRATOR_STRING = 0


class _Sources(NamedTuple):
    text: Text
    table: Table
    roots: NDArray[np.int32]
    names: Names
    topics: NDArray[np.int32]
    types: WordVectors
    given: np.ndarray  # of GIVEN
    agreement: NDArray[np.uint8]  # by word; empty unless gender is grammatical
    has_gender: bool
    first_own_row: int


class _Work(NamedTuple):
    summaries: np.ndarray
    tallies: np.ndarray  # by summary
    wordings: np.ndarray
    places: NDArray[np.int32]  # by root, its summary plus 1
    used: NDArray[np.int64]  # how many summaries and wordings there are
    keys: NDArray[np.uint64]  # scratch for the classifier of types


def summarise(
    evidence: Evidence,
    table: Table,
    roots: NDArray[np.int32],
    resolved: np.ndarray,
    labels: np.ndarray,
    written_turns: NDArray[np.bool_],
) -> tuple[Cast, NDArray[np.int32]]:
    """The cast, and each row's index in it or -1. Also fills in the mentions' entities and the labels' types.

    `written_turns` are those whose speaker's label stands in the text, where it counts as a mention.
    """
    strings = [NARRATOR]
    signatures, given = _signatures(evidence, written_turns, strings), _given(evidence, table, strings)
    batch, language, most = (
        evidence.analysis.batch,
        evidence.analysis.language,
        len(resolved) + len(signatures),
    )
    known = evidence.names, evidence.topics, entity_types.bundled_types(), given, evidence.analysis.agreement
    sources = _Sources(evidence.text, table, roots, *known, language.has_gender, batch.first_own_row)
    work = _Work(
        np.zeros(most, SUMMARY),
        np.zeros(most, _TALLY),
        np.empty(2 * most + 1, WORDING),
        np.zeros(len(roots), np.int32),
        np.zeros(2, np.int64),
        np.empty(entity_types.FEATURES, np.uint64),
    )
    order = np.empty(len(work.wordings), np.int32)
    order = order[: _summarise(sources, work, resolved, labels, signatures, order)]
    cast = Cast(
        work.summaries[: work.used[0]], *spelled(evidence.text, as_strings(strings), work.wordings, order)
    )
    return cast, work.places[roots] - 1


def _signatures(evidence: Evidence, written: NDArray[np.bool_], strings: list[str]) -> np.ndarray:
    turns = evidence.turns
    if not len(labelled := np.flatnonzero(turns["label"])):
        return np.zeros(0, SIGNATURE)
    signatures = np.empty(len(labelled), SIGNATURE)
    turns, signatures["is_written"] = turns[labelled], written[labelled]
    _, firsts, places = np.unique(turns["voice"], return_index=True, return_inverse=True)
    signatures["key"], signatures["first"], signatures["voice"] = (
        turns["label"],
        turns["first"],
        turns["voice"],
    )
    signatures["string"] = len(strings) + places
    strings += map(evidence.analysis.batch.speaker_name, turns["sentence"][firsts].tolist())
    return signatures


def _given(evidence: Evidence, table: Table, strings: list[str]) -> np.ndarray:
    rows = evidence.aliases.entities if evidence.aliases else []
    given = np.empty(len(rows) + 1, GIVEN)
    given[NOT_LISTED] = -1, UNKNOWN, UNKNOWN
    for number in np.unique(table.traits["listed"]).tolist() if rows else ():
        if number != NOT_LISTED:
            given[number] = len(strings), rows[number].type, rows[number].gender
            strings.append(rows[number].name)
    return given


@kernel
def _summarise(
    sources: _Sources,
    work: _Work,
    resolved: np.ndarray,
    labels: np.ndarray,
    signatures: np.ndarray,
    order: NDArray[np.int32],
) -> int:
    """Returns the number of wordings, which are in `order`."""
    signed = 0
    for place in range(len(resolved) + 1):
        while signed < len(signatures) and (
            place == len(resolved) or signatures[signed].first <= resolved[place].first
        ):
            if signatures[signed].is_written:
                _count_label(sources, work, signatures[signed])
            signed += 1
        if place < len(resolved):
            _count_mention(sources, work, resolved[place], place, labels[place])
    for signature in signatures:
        if not signature.is_written and work.places[sources.roots[signature.voice]]:
            _count_label(sources, work, signature)

    ordered = 0
    for index in range(work.used[0]):
        summary, tally = work.summaries[index], work.tallies[index]
        summary.type = _type(sources, summary.root, tally)
        summary.gender = _gender(sources, summary, tally)
        ordered += _name(sources, work, summary, tally, order, ordered)
    for place in range(len(resolved)):
        if resolved[place].kind == kinds.NAME:
            labels[place].type = work.summaries[resolved[place].summary].type
    return ordered


@part
def _summary_of(sources: _Sources, work: _Work, row: int) -> int:
    """That of a row's entity. It is opened, with the next number of its document, at its first mention."""
    root = sources.roots[row]
    if not work.places[root]:
        index = work.used[0]
        work.used[0] = work.places[root] = index + 1
        summary, document = work.summaries[index], sources.table.entities[root].document
        follows = index > 0 and work.summaries[index - 1].document == document
        summary.number = work.summaries[index - 1].number + 1 if follows else 1
        summary.document, summary.root, work.tallies[index].wording = document, root, -1
    return work.places[root] - 1


@part
def _add_wording(work: _Work, tally: np.record) -> None:
    """Count the first free wording, which the caller has filled in."""
    if tally.wording < 0:
        tally.wording = work.used[1]
    work.used[1] += add_wording(work.wordings, tally.wording, work.used[1])


@part
def _add_string(work: _Work, tally: np.record, string: int, key: int, worth: int, place: int) -> None:
    new = work.wordings[work.used[1]]
    new.key, new.string, new.worth, new.place, new.mention, new.has_number = (
        key,
        string,
        worth,
        place,
        -1,
        False,
    )
    _add_wording(work, tally)


@part
def _count_label(sources: _Sources, work: _Work, signature: np.record) -> None:
    index = _summary_of(sources, work, signature.voice)
    summary, tally = work.summaries[index], work.tallies[index]
    tally.is_labelled = True
    if signature.first >= sources.first_own_row:
        place = summary.mentions if signature.is_written else 0
        _add_string(work, tally, signature.string, signature.key, worths.FULL_NAME, place)
        summary.mentions += signature.is_written
        summary.names += signature.is_written


@part
def _is_poor_name(sources: _Sources, mention: np.record, label: np.record) -> bool:
    """Any other name of a person is better than "Prime Minister" or "MISS ANNE"."""
    text, names = sources.text, sources.names
    spelling = names.spellings[names.uses[names.use_of[mention.mention]].spelling]
    is_office = spelling.roles[spelling.length - 1] == OFFICE and abs(spelling.sex) < SOME_SEX
    is_word = text.ends[label.last] > text.starts[label.last] + 1 and not spelling.suffix  # not "X" or "VIII"
    return bool(is_office or (is_word and ord("A") <= text.data[text.ends[label.last] - 1] <= ord("Z")))


@part
def _count_mention(sources: _Sources, work: _Work, mention: np.record, place: int, label: np.record) -> None:
    mention.summary = _summary_of(sources, work, mention.mention)
    summary, tally = work.summaries[mention.summary], work.tallies[mention.summary]
    mention.entity = summary.number
    opens_topic = sources.topics[mention.mention] == mention.mention
    summary.is_topic |= opens_topic
    _weigh_evidence(sources, work, mention, label, tally)
    if mention.first < sources.first_own_row:
        return

    new = work.wordings[work.used[1]]
    new.key, new.string, new.mention, new.place = label.key, -1, place, summary.mentions
    new.first, new.last = label.first, min(label.last, label.first + worths.LONGEST_PHRASE - 1)
    new.worth, new.has_number = _WORTHS[mention.kind], label.length > label.parts
    if mention.kind == kinds.NAME and label.type == PERSON and _is_poor_name(sources, mention, label):
        new.worth = worths.RARE
    elif mention.kind == kinds.NAME and opens_topic and label.type != PERSON:
        new.worth = worths.TOPIC_NAME  # an article on Ethernet needs no longer name for it
    elif mention.kind == kinds.NAME and label.parts >= FULL_NAME:
        new.worth = worths.FULL_NAME
    _add_wording(work, tally)
    summary.mentions += 1
    summary.names += mention.kind == kinds.NAME
    summary.pronouns += mention.kind in (kinds.PRONOUN, kinds.PARTICIPANT)


@part
def _weigh_evidence(
    sources: _Sources, work: _Work, mention: np.record, label: np.record, tally: np.record
) -> None:
    """Add what a mention shows of its entity's type and gender."""
    if mention.kind == kinds.NAME:
        spelling = sources.names.spellings[sources.names.uses[sources.names.use_of[mention.mention]].spelling]
        for its_type in range(len(TYPES)):
            tally.name_scores[its_type] += spelling.type_scores[its_type]
        tally.names += 1
        tally.sex = spelling.sex if abs(spelling.sex) > abs(tally.sex) else tally.sex
    elif mention.kind == kinds.NOUN and tally.nouns < TYPED_NOUNS:
        entity_types.add_scores(
            sources.text, sources.types, mention.mention, label, work.keys, tally.noun_scores
        )
        tally.nouns += 1
    elif mention.kind == kinds.PRONOUN:
        tally.pronouns[sources.text.words[mention.head].gender] += 1
    if len(sources.agreement):
        for gender in range(PLURAL):
            tally.agreeing[gender] += sources.agreement[mention.head] & agreement.SINGULAR == 1 << gender
    tally.participants += mention.kind == kinds.PARTICIPANT
    tally.is_plural |= mention.kind == kinds.COORDINATION


@part
def _type(sources: _Sources, root: int, tally: np.record) -> int:
    traits = sources.table.traits[root]
    if sources.given[traits.listed].type != UNKNOWN:
        return sources.given[traits.listed].type
    is_called_person = tally.pronouns[MASCULINE] + tally.pronouns[FEMININE] > tally.pronouns[NEUTRAL]
    if (is_called_person and not len(sources.agreement)) or tally.is_labelled or traits.animacies == ANIMATE:
        return PERSON
    if not tally.names and not tally.nouns:
        return PERSON if tally.participants else OTHER
    best, most = OTHER, -np.inf
    for its_type in range(int(traits.animacies == INANIMATE), len(TYPES)):  # PERSON is the first
        score = tally.name_scores[its_type] + NOUN_WEIGHT * tally.noun_scores[its_type]
        if score > most:
            best, most = its_type, score
    return best


@part
def _gender(sources: _Sources, summary: np.record, tally: np.record) -> int:
    traits = sources.table.traits[summary.root]
    if sources.given[traits.listed].gender != UNKNOWN:
        return sources.given[traits.listed].gender
    if traits.numbers == SEVERAL or traits.stated == 1 << PLURAL:
        return PLURAL
    if summary.type == PERSON and traits.genders != OPEN:
        return FEMININE if traits.genders == FEMALE else MASCULINE
    is_one_person = summary.type == PERSON and tally.names > 0
    if not is_one_person and (tally.is_plural or tally.pronouns[PLURAL] > tally.pronouns[NEUTRAL]):
        return PLURAL
    agreeing = int(np.argmax(tally.agreeing))
    if tally.agreeing[agreeing] and not (summary.type == PERSON and agreeing == NEUTRAL):
        return agreeing
    if summary.type != PERSON:
        return UNKNOWN if len(sources.agreement) else NEUTRAL
    if sources.has_gender and abs(tally.sex) >= LIKELY_SEX:
        return FEMININE if tally.sex > 0 else MASCULINE
    return UNKNOWN


@part
def _name(
    sources: _Sources, work: _Work, summary: np.record, tally: np.record, order: NDArray[np.int32], start: int
) -> int:
    """Put an entity's wordings in `order` from `start` on, its name first. Returns how many there are."""
    summary.first_wording = summary.stop_wording = start
    summary.main_mention = -1
    if tally.wording < 0:  # all its mentions are in the lead-in
        return 0
    count = put_in_order(work.wordings, tally.wording, summary.names, order[start:])
    best = work.wordings[order[start]]
    summary.main, summary.main_mention = best.place, best.mention
    given = sources.given[sources.table.traits[summary.root].listed].string
    is_narrator = sources.table.entities[summary.root].voice != NO_VOICE and not tally.is_labelled
    if given >= 0 or (is_narrator and best.worth < worths.NARRATOR):
        string, worth = (given, worths.GIVEN) if given >= 0 else (_NARRATOR_STRING, worths.NARRATOR)
        _add_string(work, tally, string, 0, worth, summary.main)
        count = put_in_order(work.wordings, tally.wording, summary.names, order[start:])
    summary.worth, summary.stop_wording = work.wordings[order[start]].worth, start + count
    return count
