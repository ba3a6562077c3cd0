"""Gathers what an entity's mentions say of it, through all the pieces of a document."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

import numpy as np

from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.languages.language import FEMININE, GENDERS, MASCULINE, NEUTRAL
from fastcoref.resolver.cast.aliases import Listed
from fastcoref.resolver.cast.labels import LABEL, OTHER, PERSON, TYPES, UNKNOWN
from fastcoref.resolver.features.scales import step_at
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.document import Entity

MOST_NAMES = 64  # that are kept of one entity
FULL_NAME = 2  # words; a longer name is no better for that
RARE_NAME = 0.01  # a name with a smaller share of the uses may be a wrong link, and is only an alias
LIKELY_PERSON, LIKELY_SEX = step_at(0.65), 60  # the lexicon's beliefs, which count where the text is silent
_LONGEST_DESCRIPTION = 12  # words of a clause or a list
_DESCRIBES = {NOUN: 3, COORDINATION: 2}  # how well, against 0 for a personal pronoun and 1 for the rest


# What a mention says of its entity: its kind, the fields of its LABEL, the type and gender that the lexicon
# takes for likely, the user's entry for it, and the text of a speaker's label, which has no rows.
Evidence = tuple[int, int, int, int, int, int, int, int, int, Listed | None, str]
Said = tuple[int, int, int, Evidence]  # after its start, its end and its entity's number


def evidence_of(resolution: Resolution) -> list[Evidence]:
    """For each mention."""
    mentions, (labels, listed), analysis = resolution.mentions, resolution.labels(), resolution.analysis
    types = genders = np.full(len(mentions), UNKNOWN)
    if resolution.beliefs is not None and analysis is not None:
        beliefs = resolution.beliefs[analysis.mentions["type"][analysis.words["mention"][mentions["head"]]]]
        types = np.where(beliefs["person"] >= LIKELY_PERSON, PERSON, UNKNOWN)
        is_clear = (
            (mentions["kind"] == NAME) & (abs(beliefs["sex"]) >= LIKELY_SEX) & analysis.language.has_gender
        )
        genders = np.where(is_clear, np.where(beliefs["sex"] > 0, FEMININE, MASCULINE), UNKNOWN)
    entries = [*(resolution.aliases.entities if resolution.aliases else ()), None]
    columns = (mentions["kind"], *(labels[name] for name in LABEL.names or ()), types, genders)
    listings = map(entries.__getitem__, listed.tolist())
    return list(zip(*(column.tolist() for column in columns), listings, repeat(""), strict=False))


def label_evidence(key: int, label: str) -> Evidence:
    return NAME, key, 0, 0, len(label.split()), PERSON, UNKNOWN, UNKNOWN, UNKNOWN, None, label


class Member(NamedTuple):
    """An entity whose mentions have all been seen."""

    number: int
    entity: Entity
    mentions: int
    names: int
    pronouns: int
    start: int  # of its first mention


@dataclass(slots=True)
class _Name:
    text: str
    length: int
    mention: int  # the first with this name
    uses: int = 0


@dataclass(slots=True)
class _Profile:
    start: int
    mentions: int = 0
    pronouns: int = 0
    named: int = 0
    types: list[int] = field(default_factory=lambda: [0] * (UNKNOWN + 1))  # votes
    genders: list[int] = field(default_factory=lambda: [0] * (UNKNOWN + 1))
    names: dict[int, _Name] = field(default_factory=dict)
    description: _Name = field(default_factory=lambda: _Name("", -1, 0))  # its `length` is from _DESCRIBES
    likely: tuple[int, int] = (UNKNOWN, UNKNOWN)  # type and gender, by the lexicon
    listed: Listed | None = None


class Cast:
    def __init__(self) -> None:
        self._open: dict[int, _Profile] = {}

    def add(self, batch: Batch, mentions: list[Said], speakers: list[tuple[int, int, str]]) -> None:
        """`speakers` are the numbers, keys and labels of turns whose label is no part of the text."""
        for start, _, number, evidence in mentions:
            kind, key, first, last, length, its_type, gender, likely_type, likely_gender, listed, text = (
                evidence
            )
            profile = self._open.get(number) or self._open.setdefault(number, _Profile(start))
            profile.types[its_type] += 1
            profile.genders[gender] += 1
            profile.listed = profile.listed or listed
            if kind == NAME:
                if key not in profile.names and len(profile.names) < MOST_NAMES:
                    profile.names[key] = _Name(text or batch.phrase(first, last), length, profile.mentions)
                    profile.likely = (
                        min(profile.likely[0], likely_type),
                        min(profile.likely[1], likely_gender),
                    )
                if key in profile.names:
                    profile.names[key].uses += 1
                profile.named += 1
            else:
                is_personal = kind in (PRONOUN, PARTICIPANT)
                profile.pronouns += is_personal
                rank = 0 if is_personal else _DESCRIBES.get(kind, 1)
                if rank > profile.description.length and not profile.names:
                    text = batch.phrase(first, min(last, first + _LONGEST_DESCRIPTION - 1))
                    profile.description = _Name(text, rank, profile.mentions)
                    profile.likely = likely_type, likely_gender
            profile.mentions += 1
        for number, key, label in speakers:
            if speaker := self._open.get(number):
                speaker.names.setdefault(key, _Name(label, FULL_NAME, 0)).uses += 1
                speaker.types[PERSON] += 1

    def finish(self, going_on: Container[int] = ()) -> Iterator[Member]:
        for number in [number for number in self._open if number not in going_on]:
            profile = self._open.pop(number)
            entity = self._entity(profile)
            yield Member(number, entity, profile.mentions, profile.named, profile.pronouns, profile.start)

    def _entity(self, profile: _Profile) -> Entity:
        names = sorted(profile.names.values(), key=lambda name: -name.uses)
        common = [name for name in names if name.uses >= RARE_NAME * profile.named]
        best = max(common, key=lambda name: min(name.length, FULL_NAME), default=profile.description)
        text, (its_type, gender) = best.text, self._type_and_gender(profile)
        if listed := profile.listed:
            text, best = listed.name, next((name for name in names if name.text == listed.name), best)
            its_type = its_type if listed.type == UNKNOWN else listed.type
            gender = gender if listed.gender == UNKNOWN else listed.gender
        aliases = list(dict.fromkeys(name.text for name in names if name.text != text))
        return Entity(
            text, aliases, TYPES[its_type], None if gender == UNKNOWN else GENDERS[gender], best.mention
        )

    def _type_and_gender(self, profile: _Profile) -> tuple[int, int]:
        types, genders = profile.types[:UNKNOWN], profile.genders[:UNKNOWN]
        its_type = types.index(max(types)) if any(types) else min(profile.likely[0], OTHER)
        if its_type == PERSON and genders[NEUTRAL] > types[PERSON]:
            its_type = OTHER  # a name tagger's mistake
        if its_type != PERSON:
            genders[MASCULINE] = genders[FEMININE] = 0
            return its_type, genders.index(max(genders)) if any(genders) else NEUTRAL
        genders[NEUTRAL] = 0
        if any(genders):
            return PERSON, genders.index(max(genders))
        return PERSON, profile.likely[1]
