"""Link "I" to its speaker and "you" to its addressee, from `# speaker` comments and attributed quotations."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.analysis.links import QUOTE
from fastcoref.analysis.speech import Quotation, find_quotations
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.tags import rel

# How often each kind of link is right on the training splits of GUM and LitBank.
CONFIDENCE = {
    "same turn": 0.891,
    "same voice": 0.779,
    "attributed": 0.843,
    "alternating": 0.615,
    "named addressee": 0.828,
    "other party": 0.597,
    "audience": 0.5,
    "same group": 0.84,
}
_EXCHANGE = 60  # words between two turns of one conversation, at most


class Role(Enum):
    """Whom a pronoun of the first or second person means."""

    SPEAKER = auto()
    GROUP = auto()  # the speaker and others
    ADDRESSEE = auto()


@dataclass(slots=True, eq=False)
class Person:
    entity: int = -1
    latest: int = -1  # the mention to which the next one links
    we: int = -1
    you: int = -1  # the last "you" said to no one in particular


@dataclass(slots=True, eq=False)
class Turn:
    """What one person says in one go."""

    speaker: Person
    rule: str
    first: int
    last: int
    tag: int = -1  # the mentions that name the speaker and the addressee
    named_addressee: int = -1
    addressee: Person | None = None
    said: dict[Role, int] = field(default_factory=dict)  # its last "I", "we" and "you"


def link_participants(
    analysis: Analysis, links: np.ndarray, threshold: float = 0.0, all_mentions: bool = False
) -> np.ndarray:
    """Add to a model's `links` those of first- and second-person pronouns. No two entities become one.

    The links that `chain` would drop are dropped first, so that a speaker brings none of them back.
    """
    entities = _settle(analysis, links, threshold, all_mentions)
    batch, heads, language = analysis.batch, analysis.mentions["head"][:-1], analysis.language
    pronouns = np.flatnonzero(analysis.mentions["kind"][:-1] == PARTICIPANT)
    quotations = find_quotations(analysis)
    starts = [quotation.first for quotation in quotations]
    documents = batch.sentence_starts[batch.document_starts]
    bounds = np.searchsorted(heads[pronouns], documents)
    roles = dict.fromkeys(map(key_of, language.first_person_plural), Role.GROUP)
    roles |= dict.fromkeys(map(key_of, language.second_person), Role.ADDRESSEE)
    fillers = frozenset(map(key_of, language.filler_verbs))
    for document in np.flatnonzero(np.diff(bounds)).tolist():
        own = slice(*(bisect_right(starts, row - 1) for row in documents[document : document + 2].tolist()))
        scene = _Scene(analysis, links, entities, document, quotations[own])
        for mention in pronouns[bounds[document] : bounds[document + 1]].tolist():
            role = roles.get(int(batch.key[heads[mention]]), Role.SPEAKER)
            if role is not Role.ADDRESSEE or not _is_filler(analysis.words[heads[mention] + 1], fillers):
                scene.link(mention, role)
    return np.array([(q.first, q.last, q.speaker, False) for q in quotations], QUOTE)


def _settle(analysis: Analysis, links: np.ndarray, threshold: float, all_mentions: bool) -> np.ndarray:
    """Keep the sure links of entities that have a linked pronoun. Returns each mention's entity, or -1."""
    linked = (links["antecedent"] >= 0) & (links["confidence"] >= np.float64(threshold))
    roots = np.where(linked, links["antecedent"], np.arange(len(links)))
    for _ in range(len(roots).bit_length()):
        roots = roots[roots]
    has_pronoun = np.full(len(links), all_mentions)
    has_pronoun[roots[linked & (analysis.mentions["kind"] == PRONOUN)]] = True
    links[~(linked & has_pronoun[roots])] = -1, 1
    return np.where(has_pronoun[roots], roots, -1)


def _is_filler(verb: np.void, fillers: frozenset[int]) -> bool:
    return int(verb["key"]) in fillers and verb["rel"] in (rel.PARATAXIS, rel.DISCOURSE)


class _Scene:
    """The people who speak in one document."""

    def __init__(
        self,
        analysis: Analysis,
        links: np.ndarray,
        entities: np.ndarray,
        document: int,
        quotations: list[Quotation],
    ) -> None:
        self._analysis, self._links, self._entities = analysis, links, entities
        self._people: dict[tuple[str, int], Person] = {}
        self._members: dict[int, list[int]] = {}  # by entity
        rows = analysis.batch.sentence_starts[analysis.batch.document_starts[document : document + 2]]
        first, stop = (bisect_left(analysis.mentions["head"][:-1], row) for row in rows)
        for mention in (first + np.flatnonzero(entities[first:stop] >= 0)).tolist():
            self._members.setdefault(int(entities[mention]), []).append(mention)
        self._named: dict[int, int] = {}  # the last speaker of each name
        self._spoken = self._spoken_turns(document)
        self._spoken_starts = [turn.first for turn in self._spoken]
        self._quoted = self._quoted_turns(quotations)
        self._quoted_starts = [quotation.first for quotation in quotations]
        self._quotations = quotations

    def link(self, mention: int, role: Role) -> None:
        row = int(self._analysis.mentions["head"][mention])
        at = bisect_right(self._quoted_starts, row) - 1
        turn = self._quoted[at] if at >= 0 and row <= self._quotations[at].last else self._spoken_at(row)
        if role not in turn.said:
            self._drop_harmful_guess(turn, role, mention)
        antecedent, rule = turn.said.get(role, -1), "same group" if role is Role.GROUP else "same turn"
        if antecedent < 0:
            antecedent, rule = self._first_in_turn(turn, role)
        if antecedent >= 0 and not self._leads_to(antecedent, mention):
            self._links[mention] = antecedent, CONFIDENCE[rule]
        turn.said[role] = mention
        if role is Role.SPEAKER:
            turn.speaker.latest = mention
        elif role is Role.GROUP:
            turn.speaker.we = mention
        elif turn.addressee and turn.named_addressee < 0:
            turn.addressee.latest = mention
        else:
            turn.speaker.you = mention

    def _drop_harmful_guess(self, turn: Turn, role: Role, mention: int) -> None:
        """A mere guess must not come between a third-person pronoun and its antecedent."""
        if (
            role is Role.SPEAKER
            and turn.rule == "alternating"
            and self._pronoun_follows(turn.speaker, mention)
        ):
            turn.speaker = Person()
        if role is Role.SPEAKER and turn.tag >= 0 and self._is_spoken_of(turn):
            turn.speaker, turn.tag = Person(), -1
        if role is Role.ADDRESSEE and turn.addressee and self._pronoun_follows(turn.addressee, mention):
            turn.addressee = Person()

    def _is_spoken_of(self, turn: Turn) -> bool:
        """If the speaker is also "he" inside the quotation, either that link or the tag is wrong."""
        members, mentions = self._members.get(turn.speaker.entity, []), self._analysis.mentions
        inside = slice(
            *(
                bisect_left(members, row, key=mentions["head"].__getitem__)
                for row in (turn.first, turn.last + 1)
            )
        )
        found = mentions[members[inside]]
        return bool(((found["kind"] == PRONOUN) & (self._analysis.words["quoted"][found["head"]] != 0)).any())

    def _pronoun_follows(self, person: Person, mention: int) -> bool:
        members = self._members.get(person.entity, [])
        at = bisect_right(members, mention)
        return at < len(members) and self._analysis.mentions["kind"][members[at]] == PRONOUN

    def _first_in_turn(self, turn: Turn, role: Role) -> tuple[int, str]:
        if role is Role.SPEAKER:
            return (turn.tag if turn.tag >= 0 else turn.speaker.latest), turn.rule
        if role is Role.GROUP:
            return turn.speaker.we, "same group"
        if turn.named_addressee >= 0:
            return turn.named_addressee, "named addressee"
        return (turn.addressee.latest, "other party") if turn.addressee else (turn.speaker.you, "audience")

    def _leads_to(self, start: int, mention: int) -> bool:
        """Links that point ahead, as in '"I know," I said', could close a circle."""
        while start > mention:
            start = int(self._links["antecedent"][start])
        return start == mention

    def _spoken_at(self, row: int) -> Turn:
        return self._spoken[bisect_right(self._spoken_starts, row) - 1]

    def _spoken_turns(self, document: int) -> list[Turn]:
        """The runs of sentences with one `# speaker`; without any, the author has one turn."""
        batch = self._analysis.batch
        first, stop = batch.document_starts[document : document + 2].tolist()
        speakers = batch.speaker[first:stop]
        opening = first + np.flatnonzero(np.append(True, speakers[1:] != speakers[:-1]))
        rows = batch.sentence_starts[np.append(opening, stop)].tolist()
        turns = [
            Turn(
                self._people.setdefault(("speaker", key), Person()), "same voice", rows[at], rows[at + 1] - 1
            )
            for at, key in enumerate(batch.speaker[opening].tolist())
        ]
        _face_each_other(turns)
        return turns

    def _quoted_turns(self, quotations: list[Quotation]) -> list[Turn]:
        """Each quotation's turn."""
        turns: list[Turn] = []
        turn_of = []
        for at, quotation in enumerate(quotations):
            speaker = self._person(quotation.speaker) if quotation.speaker >= 0 else None
            if at and speaker in (None, turns[-1].speaker) and self._goes_on(quotations[at - 1], quotation):
                turns[-1].last = quotation.last
            elif speaker is not None:
                turns.append(Turn(speaker, "attributed", quotation.first, quotation.last, quotation.speaker))
            else:
                answers = (
                    len(turns) > 1
                    and _adjoin(turns[-2], turns[-1])
                    and quotation.first - turns[-1].last < _EXCHANGE
                )
                speaker = (
                    turns[-2].speaker if answers and turns[-2].speaker is not turns[-1].speaker else Person()
                )
                turns.append(Turn(speaker, "alternating", quotation.first, quotation.last))
            if quotation.addressee >= 0 and turns[-1].named_addressee < 0:
                turns[-1].named_addressee = quotation.addressee
            turn_of.append(turns[-1])
        _face_each_other(turns)
        return turn_of

    def _goes_on(self, before: Quotation, after: Quotation) -> bool:
        """Whether two quotations are one turn, as in '"Yes," she said. "I will."'"""
        words = self._analysis.words
        between = words[before.last + 1 : after.first + 1]
        if between["paragraph"][0] != between["paragraph"][-1] or len(between) > _EXCHANGE:
            return False
        sentences = between["sentence"][-1] - words["sentence"][before.last]
        return len(between) > 2 and (sentences == 0 or (sentences == 1 and before.tagged_after))

    def _person(self, mention: int) -> Person:
        """The one whom a tag names. A name that is in no entity joins the last speaker of that name."""
        record = self._analysis.mentions[mention]
        if record["kind"] == PARTICIPANT:
            return self._spoken_at(int(record["head"])).speaker
        if record["kind"] == NAME:
            earlier = self._named.get(int(record["type"]), mention)
            self._named[int(record["type"])] = mention
            if self._entities[mention] < 0 and earlier < mention:
                self._links["antecedent"][mention] = earlier
                self._entities[mention] = self._entities[earlier]
        if self._entities[mention] < 0:
            self._entities[mention] = (1 << 40) + mention  # apart from the model's entities
        entity = int(self._entities[mention])
        person = self._people.setdefault(("entity", entity), Person(entity))
        person.latest = mention if person.latest < 0 else person.latest
        return person


def _adjoin(before: Turn, after: Turn) -> bool:
    return after.first - before.last < _EXCHANGE


def _face_each_other(turns: list[Turn]) -> None:
    """A turn is addressed to whoever spoke just before it, or else answers it."""
    for at, turn in enumerate(turns):
        before = [other for other in turns[max(at - 1, 0) : at] if _adjoin(other, turn)]
        after = [other for other in turns[at + 1 : at + 2] if _adjoin(turn, other)]
        turn.addressee = next((o.speaker for o in before + after if o.speaker is not turn.speaker), None)
