"""Links "I" to the speaker, "you" to the addressee, and "we" to the same speaker's last "we"."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, NOUN, PARTICIPANT
from fastcoref.corpus.tags import rel
from fastcoref.jit import kernel, part
from fastcoref.languages import vocabulary
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.speakers import links as kinds
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, SPEAKER
from fastcoref.resolver.linkers.speakers.links import BY_RULE, LINK
from fastcoref.resolver.linkers.speakers.people import People
from fastcoref.resolver.linkers.speakers.script import FILLER, WE, Script, is_listed
from fastcoref.resolver.linkers.speakers.turns import answered_voices
from fastcoref.resolver.linkers.speakers.utterances import QUOTED, Speech, is_vocative
from fastcoref.resolver.mentions.traits import INANIMATE

# Who was chosen as the speaker or the addressee of an utterance.
PARTY = np.dtype(
    [
        ("person", np.int32),  # or NOBODY
        (
            "row",
            np.int32,
        ),  # a row of theirs in the table to link to; NOBODY leaves it to the last that they had
        ("chance", np.float32),
    ],
    align=True,
)

# The last mention of each sort that a person, an utterance or a turn has had, or NOBODY.
_LATEST = np.dtype(
    [
        ("own", np.int32),  # of the person or speaker: "I", a name or a noun
        ("you", np.int32),
        ("we", np.int32),
        ("called", np.int32),  # a name
    ]
)


class _Work(NamedTuple):
    speech: Speech
    people: People
    parties: np.ndarray  # of PARTY, by utterance and SPEAKER or ADDRESSEE
    turns: np.ndarray
    addressees: NDArray[np.int32]  # by turn
    is_alone: NDArray[np.bool_]  # by row: the draft has no other mention in its entity
    by_person: np.ndarray  # these three of _LATEST
    by_utterance: np.ndarray
    by_turn: np.ndarray


def link_participants(
    speech: Speech, people: People, parties: np.ndarray, turns: np.ndarray, draft: Table
) -> tuple[np.ndarray, NDArray[np.int32]]:
    """The LINKs, and each turn's addressee as a row of the table."""
    latest = (
        np.full(4 * len(each), NOBODY, np.int32).view(_LATEST) for each in (people.records, parties, turns)
    )
    roots = draft.roots()
    work = _Work(
        speech, people, parties, turns, answered_voices(turns), draft.entities["size"][roots] == 1, *latest
    )
    links = np.zeros(np.count_nonzero(speech.script.mentions["kind"] == PARTICIPANT), LINK)
    _link(work, links)
    called = work.by_turn["called"]
    is_thing = draft.traits["animacies"][roots[links["mention"]]] == INANIMATE  # by a wrong predicate
    # A guess at whom "You are Peter" is said to must not give a labelled speaker that name.
    is_guess = np.isin(links["kind"], (kinds.ANSWERED_YOU, kinds.REPEATED_YOU, kinds.QUOTED_YOU))
    would_name = is_guess & draft.entities["is_named"][roots[links["mention"]]]
    return links[(links["candidate"] != NOBODY) & ~is_thing & ~would_name], np.where(
        called != NOBODY, called, work.addressees
    )


@part
def _row_of(work: _Work, person: int) -> int:
    """The row by which a pronoun is linked to a person."""
    latest = work.by_person[person].own
    return latest if latest != NOBODY else work.people.records[person].anchor


@part
def _newer(work: _Work, latest: int, pronoun: int) -> int:
    """The mention for the next pronoun to link to.

    A pronoun that has other mentions already, as in "I was the captain", may fail to merge. All the later
    ones would then be lost with it, so they pass it over.
    """
    return pronoun if work.is_alone[pronoun] else latest


@part
def _is_filler(script: Script, row: int) -> bool:
    """The "you" of "you know"."""
    verb = script.words[row + 1]
    is_aside = verb.sentence == script.words[row].sentence and verb.rel in (rel.PARATAXIS, rel.DISCOURSE)
    return is_aside and is_listed(script, row + 1, FILLER)


@part
def _link_we(work: _Work, speaker: int, here: np.record, link: np.record) -> None:
    if here.we != NOBODY:
        link.candidate, link.kind = here.we, kinds.REPEATED_WE
    elif speaker != NOBODY:
        link.candidate, link.kind = work.by_person[speaker].we, kinds.EARLIER_WE
    here.we = _newer(work, here.we, link.mention)
    if speaker != NOBODY:
        work.by_person[speaker].we = _newer(work, work.by_person[speaker].we, link.mention)


@part
def _link_to_party(work: _Work, party: np.record, kind: int, link: np.record) -> None:
    link.candidate = party.row if party.row != NOBODY else _row_of(work, party.person)
    link.kind, link.chance = kind, party.chance


@part
def _link_quoted(work: _Work, utterance: int, is_you: bool, link: np.record) -> None:
    here = work.by_utterance[utterance]
    if is_you and here.you != NOBODY:
        link.candidate, link.kind = here.you, kinds.REPEATED_YOU
    elif is_you:
        _link_to_party(work, work.parties[utterance, ADDRESSEE], kinds.QUOTED_YOU, link)
    elif here.own != NOBODY:
        link.candidate, link.kind = here.own, kinds.REPEATED_I
    else:
        _link_to_party(work, work.parties[utterance, SPEAKER], kinds.QUOTED_I, link)
    if is_you:
        here.you = _newer(work, here.you, link.mention)
    else:
        here.own = _newer(work, here.own, link.mention)


@part
def _link_you_of_turn(work: _Work, turn: int, link: np.record) -> None:
    here, addressee = work.by_turn[turn], work.addressees[turn]
    if here.called > here.you:
        link.candidate, link.kind = here.called, kinds.CALLED_YOU
    elif here.you != NOBODY:
        link.candidate, link.kind = here.you, kinds.REPEATED_YOU
    elif addressee != NOBODY:
        link.candidate, link.kind = _row_of(work, addressee), kinds.ANSWERED_YOU
        if work.by_person[addressee].own == NOBODY:
            work.by_person[addressee].own = _newer(work, work.by_person[addressee].own, link.mention)
    here.you = _newer(work, here.you, link.mention)


@part
def _note_name(work: _Work, index: int, turn: int) -> None:
    """A name or a noun is its person's latest row. A name may also call the addressee of a turn."""
    script, own, person = work.speech.script, work.turns[turn], work.people.of_mention[index]
    record, mention = work.people.records[person], script.mentions[index]
    if not record.is_voice and (mention.kind == NAME or not record.names):
        work.by_person[person].own = index
    if mention.kind == NAME and work.speech.places[index].part < QUOTED and person != own.voice:
        is_labelled_call = (
            own.label != 0 and record.is_voice and is_vocative(script, index, own.first, own.last)
        )
        if is_labelled_call or script.words[mention.head].rel == rel.VOCATIVE:
            work.by_turn[turn].called = index


@kernel
def _link(work: _Work, links: np.ndarray) -> None:
    script, count, turn = work.speech.script, 0, 0
    for index in range(len(script.mentions) - 1):
        mention, place = script.mentions[index], work.speech.places[index]
        while work.turns[turn].last < mention.head:
            turn += 1
        if mention.kind in (NAME, NOUN):
            _note_name(work, index, turn)
        if mention.kind != PARTICIPANT:
            continue
        link, voice = links[count], work.turns[turn].voice
        link.mention, link.candidate, link.chance = index, NOBODY, BY_RULE
        count += 1
        is_you = script.words[mention.head].token == vocabulary.SECOND_TOKEN
        if is_you and _is_filler(script, mention.head):
            continue
        if is_listed(script, mention.head, WE) and place.part >= QUOTED:
            _link_we(
                work, work.parties[place.utterance, SPEAKER].person, work.by_utterance[place.utterance], link
            )
        elif is_listed(script, mention.head, WE):
            _link_we(work, voice, work.by_turn[turn], link)
        elif place.part >= QUOTED:
            _link_quoted(work, place.utterance, is_you, link)
        elif is_you:
            _link_you_of_turn(work, turn, link)
        else:
            link.candidate, link.kind = _row_of(work, voice), kinds.VOICE_I
            work.by_person[voice].own = _newer(work, work.by_person[voice].own, index)
