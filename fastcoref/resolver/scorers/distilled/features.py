"""What the network is told of words, of mentions and of pairs, besides the words' own vectors.

A feature takes a few values, each with a row of weights. The functions give those rows' numbers.
Nothing here tells "he" from "she" but as agreement between two mentions, so no stereotype can be learnt.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import CLAUSE, NAME, PRONOUN
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.traits import FEMALE, MALE
from fastcoref.resolver.scales import CERTAIN, CERTAIN_SEX
from fastcoref.resolver.scorers import pair_features
from fastcoref.resolver.scorers.distilled.candidates import Pairs
from fastcoref.resolver.scorers.pair_features import Indices

Codes = NDArray[np.uint8]

_HEAD_OFFSETS = (-8, -4, -2, -1, 0, 1, 2, 3, 5, 9)  # where each step starts, as in those below
_LENGTHS = (2, 3, 4, 6, 10, 20)
_RANKS = (0, 2, 3, 4, 5, 7, 9, 12, 16, 22, 30)
_ENTITY_SIZES = (2, 3, 5)
_SEXES = np.array([-0.7, -0.25, 0.25, 0.7]) * CERTAIN_SEX
_PROBABILITIES = (
    np.array([0.01, 0.3, 0.6, 1, 2, 3, 5, 8, 12, 18, 25, 33, 42, 50, 58, 67, 75, 82, 88, 93, 97]) / 100
)


class Features(NamedTuple):
    sizes: Mapping[str, int]  # how many values each takes

    @property
    def rows(self) -> int:
        return sum(self.sizes.values())

    def coded(self, **values: np.ndarray) -> Codes:
        """A column for each feature. The values of each are numbered after those of the one before."""
        columns, first = [], 0
        for name, size in self.sizes.items():
            columns.append(values[name].clip(0, size - 1).astype(np.uint8) + first)
            first += size
        return np.column_stack(columns)


_TAGS, _RELATIONS, _BELIEFS = pos.PUNCT + 1, rel.PUNCT + 1, CERTAIN + 1
OF_WORDS = Features(
    {
        "tag": _TAGS,
        "relation": _RELATIONS,
        "name": ner.OTHER + 1,
        "head_offset": len(_HEAD_OFFSETS) + 1,
        "number": 4,
        "capital": 2,
        "opens": 3,  # nothing, a sentence, or a paragraph or a turn
        "quoted": 2,
    }
)
OF_MENTIONS = Features(
    {
        "kind": CLAUSE + 1,
        "role": _RELATIONS,
        "length": len(_LENGTHS) + 1,
        "person": _BELIEFS,
        "thing": _BELIEFS,
        "plural": _BELIEFS,
        "repeats": 3,
        "of_plural": 2,
    }
)
OF_PAIRS = Features(
    {
        "words": pair_features.WORD_STEPS,
        "sentences": pair_features.SENTENCE_STEPS,
        "rank": len(_RANKS) + 1,
        "wording": 3 * 2,  # and whether the modifiers are the same
        "voice": 3,
        "nesting": 3,
        "same_governor": 2,
        "sex": len(_SEXES) + 1,
        # What the linkers think.
        "probability": len(_PROBABILITIES) + 1,
        "entity_probability": len(_PROBABILITIES) + 1,
        "entity_size": len(_ENTITY_SIZES) + 1,
        "entity_sex": 3,
    }
)


def _steps(starts: tuple[int, ...] | np.ndarray, values: np.ndarray) -> Indices:
    return np.searchsorted(starts, values, "right")


def describe_words(analysis: Analysis, rows: Indices) -> Codes:
    batch, words = analysis.batch, analysis.words[rows]
    sentences, flags = words["sentence"], words["flags"]
    is_first = batch.sentence_starts[sentences] == rows
    opens_document = np.isin(sentences, batch.document_starts)
    opens_turn = batch.speaker[sentences] != batch.speaker[sentences - 1]
    return OF_WORDS.coded(
        tag=words["pos"],
        relation=words["rel"],
        name=words["ner"],
        head_offset=_steps(_HEAD_OFFSETS, np.where(words["head"] < 0, 0, words["head"] - rows)),
        number=flags & (flag.SINGULAR | flag.PLURAL),
        capital=flags & flag.CAPITAL,
        opens=is_first * (1 + (opens_document | opens_turn | (flags & flag.PARAGRAPH != 0))),
        quoted=words["quoted"],
    )


def describe_mentions(evidence: Evidence, indices: Indices) -> Codes:
    mentions = evidence.analysis.mentions[indices]
    beliefs = evidence.text.beliefs[mentions["type"]]
    return OF_MENTIONS.coded(
        kind=mentions["kind"],
        role=mentions["role"],
        length=_steps(_LENGTHS, mentions["last"] - mentions["first"] + 1),
        person=beliefs["person"],
        thing=beliefs["thing"],
        plural=beliefs["plural"],
        repeats=mentions["repeats"],
        of_plural=mentions["of_plural"],
    )


class PairDescriber:
    """`draft` is the table of entities that the linkers' own proposals for names and pronouns make."""

    def __init__(self, evidence: Evidence, draft: Table) -> None:
        self._analysis = analysis = evidence.analysis
        self._entities = draft.roots()
        self._entity_sizes = draft.entities["size"][self._entities]
        self._entity_sexes = _sign_of(draft.traits["genders"][self._entities])
        stated = _sign_of(evidence.traits["genders"]) * CERTAIN_SEX
        is_guessed = (analysis.mentions["kind"] == NAME) & (stated == 0)
        self._sexes = np.where(is_guessed, evidence.text.beliefs["sex"][analysis.mentions["type"]], stated)

    def describe(self, pairs: Pairs) -> Codes:
        later, is_nobody = pairs.anaphors, pairs.candidates == NOBODY
        earlier = np.where(is_nobody, later, pairs.candidates)  # whose features then say nothing
        mentions, words, speakers = (
            self._analysis.mentions,
            self._analysis.words,
            self._analysis.batch.speaker,
        )
        sex = np.sign(self._sexes[later]) * (np.abs(self._sexes[later]) >= _SEXES[-1]) * ~is_nobody

        def are_alike(values: np.ndarray) -> NDArray[np.bool_]:
            return values[later] == values[earlier]

        governors = [words["head"][mentions["head"][each]] for each in (later, earlier)]
        wordings = pair_features.wordings(mentions, words["key"], later, earlier)
        return OF_PAIRS.coded(
            words=pair_features.word_distances(mentions, later, earlier),
            sentences=pair_features.sentence_distances(mentions, later, earlier),
            rank=_steps(_RANKS, later - earlier),
            wording=2 * wordings + are_alike(mentions["modifiers"]),
            voice=pair_features.voices(*(speakers[mentions["sentence"][each]] for each in (later, earlier))),
            nesting=pair_features.nestings(mentions, later, earlier),
            same_governor=(governors[0] == governors[1]) & (governors[0] >= 0),
            sex=_steps(_SEXES, sex * self._sexes[earlier]),
            probability=_steps(_PROBABILITIES, pairs.probabilities),
            entity_probability=_steps(_PROBABILITIES, self._by_entity(pairs)),
            entity_size=_steps(_ENTITY_SIZES, self._entity_sizes[earlier] * ~is_nobody),
            entity_sex=1 + sex * self._entity_sexes[earlier],
        )

    def _by_entity(self, pairs: Pairs) -> np.ndarray:
        """The probabilities, added up over the candidates of one entity."""
        codes = pairs.anaphors * len(self._entities) + self._entities[pairs.candidates] - NOBODY
        groups = np.unique(codes, return_inverse=True)[1]
        return np.bincount(groups, pairs.probabilities)[groups]


def _sign_of(genders: np.ndarray) -> Indices:
    """-1 for a man, 1 for a woman and 0 for either."""
    return (genders == FEMALE).astype(np.int64) - (genders == MALE)


def find_anchors(analysis: Analysis, draft: Table) -> Indices:
    """The words that stand for each mention: its head, the head's governor, and the word that says most.

    That is a phrase's last word. For a pronoun it is the head of the phrase to which its links lead.
    """
    mentions = analysis.mentions[:-1]
    own, antecedents = np.arange(len(mentions)), draft.links["antecedent"][: len(mentions)]
    is_linked = (mentions["kind"] == PRONOUN) & (antecedents != NOBODY)
    ends = np.where(is_linked, antecedents, own)
    while (ends != ends[ends]).any():
        ends = ends[ends]
    heads = mentions["head"].astype(np.int64)
    governors = analysis.words["head"][heads]
    telling = np.where(is_linked, heads[ends], mentions["last"])
    return np.column_stack([heads, np.where(governors < 0, heads, governors), telling])
