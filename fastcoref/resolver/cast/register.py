"""The named entities of a long document, which outlast its cuts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fastcoref.analysis.kinds import NAME
from fastcoref.languages.language import FEMININE, MASCULINE
from fastcoref.resolver.resolution import Resolution

MOST_NAMES = 4096  # those that were used longest ago make room
LEAST_SHARE = 0.25  # of an entity's names in a piece, for one of them to say who it is


class Bearer(NamedTuple):
    entity: int
    uses: int  # of the name
    sex: int  # the entity's feminine mentions less its masculine ones


def with_lasting_names(resolutions: Iterable[Resolution]) -> Iterator[Resolution]:
    """Gives an entity the id of the one that earlier pieces of its document called by the same name."""
    register: dict[int, Bearer] = {}
    for resolution in resolutions:
        batch = resolution.batch
        last = len(batch.document_starts) - 2
        if register:
            resolution = _recognised(resolution, register)
        if last > 0 or not batch.place.continues:
            register = {}
        if batch.place.continues:
            _enter(resolution, last, register)
            resolution = replace(resolution, lasting=frozenset(bearer.entity for bearer in register.values()))
        yield resolution


def _mentions_in(resolution: Resolution, document: int) -> slice:
    rows = resolution.batch.sentence_starts[resolution.batch.document_starts[document : document + 2]]
    return slice(*resolution.mentions["first"].searchsorted(rows))


def _named(resolution: Resolution, document: int) -> Iterator[tuple[int, Counter[int], int]]:
    """Each entity that has a name, with the uses of its names and its sex."""
    part = _mentions_in(resolution, document)
    mentions, (labels, listed) = resolution.mentions[part], resolution.labels(part)
    entities, sides = mentions["entity"], (labels["gender"] == FEMININE) * 1 - (labels["gender"] == MASCULINE)
    distinct, places = np.unique(entities, return_inverse=True)
    sexes = dict(zip(distinct.tolist(), np.bincount(places, sides).astype(int).tolist(), strict=True))
    names: dict[int, Counter[int]] = defaultdict(Counter)
    is_name = mentions["kind"] == NAME
    for entity, key in zip(entities[is_name].tolist(), labels["key"][is_name].tolist(), strict=True):
        names[entity][key] += 1
    # What the user lists, and a transcript's labels, are surer than any name.
    sure = {*resolution.labelled_speakers(document)}
    if resolution.aliases is not None:
        keys = resolution.aliases.keys[listed[listed >= 0]]
        sure.update(zip(keys.tolist(), entities[listed >= 0].tolist(), strict=True))
    for key, entity in sorted((key, entity) for key, entity in sure if entity is not None):
        names[entity][key] += len(mentions)
    return ((entity, uses, sexes[entity]) for entity, uses in names.items())


def _recognised(resolution: Resolution, register: dict[int, Bearer]) -> Resolution:
    renamed, part = {}, _mentions_in(resolution, 0)
    for entity, uses, sex in _named(resolution, 0):
        usual = (key for key, count in uses.most_common() if count >= LEAST_SHARE * uses.total())
        bearers = (register[key] for key in usual if key in register)
        if bearer := next((each for each in bearers if not _clash(each.sex, sex)), None):
            renamed[entity] = bearer.entity
    mentions = resolution.mentions.copy()
    mentions["entity"][part] = [renamed.get(entity, entity) for entity in mentions["entity"][part].tolist()]
    return replace(resolution, mentions=mentions)


def _clash(sex: int, other: int) -> bool:
    """A single stray pronoun on either side is no clash."""
    return sex * other < 0 and min(abs(sex), abs(other)) > 1


def _enter(resolution: Resolution, document: int, register: dict[int, Bearer]) -> None:
    for entity, uses, sex in _named(resolution, document):
        for key, count in uses.items():
            known = register.pop(key, None)
            if known and known.entity == entity:
                known = Bearer(entity, known.uses + count, known.sex + sex)
            register[key] = known if known and known.uses >= count else Bearer(entity, count, sex)
    for key in list(register)[:-MOST_NAMES]:
        del register[key]
