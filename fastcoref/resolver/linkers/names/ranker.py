"""The trained ranker of a spelling's referents, and its file. One ranker serves every language."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.keys import keys_of
from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.jit import kernel
from fastcoref.learn.features.coding import Coding
from fastcoref.resolver.knowledge.key_table import mixed, new_key_table, slot_of
from fastcoref.resolver.linkers.names import records, search
from fastcoref.resolver.linkers.names.candidates import KEYS_A_SPELLING
from fastcoref.resolver.linkers.names.features import NAME_FEATURES
from fastcoref.resolver.linkers.names.records import MOST_CANDIDATES, Cast, Nicknames
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import PROPOSAL, Proposals

BUNDLED = Path(__file__).parents[3] / "data" / "names.ranker"
_KIND = "ranker of names"

LIKELIER_THAN_NOT = 0.5  # a wrong merge of two names does more harm than any other link


class Decoding(NamedTuple):
    cast: Cast
    proposals: Proposals
    trace: np.ndarray  # of search.TRACE; empty unless asked for


@dataclass(frozen=True)
class NameRanker:
    coding: Coding
    weights: NDArray[np.float32]  # by slot
    nickname_pairs: NDArray[np.uint64]  # a row for each pair of a given name and a familiar form of it

    @classmethod
    def untrained(cls, nicknames: Iterable[tuple[str, str]]) -> Self:
        pairs = keys_of(word for pair in nicknames for word in pair).reshape(-1, 2)
        return cls(Coding.untrained(NAME_FEATURES), np.zeros(1, np.float32), pairs)

    def save(self) -> None:
        own: dict[str, np.ndarray] = {"weights": self.weights, "nicknames": self.nickname_pairs}
        write_archive(BUNDLED, _KIND, {}, self.coding.arrays() | own)

    @functools.cached_property
    def _weights(self) -> NDArray[np.float32]:
        return self.weights[self.coding.table()]

    @functools.cached_property
    def _nicknames(self) -> Nicknames:
        both_ways = np.concatenate([self.nickname_pairs, self.nickname_pairs[:, ::-1]])
        words, others = both_ways[both_ways[:, 0].argsort(kind="stable")].T.copy()
        nicknames = Nicknames(new_key_table(np.dtype([("key", np.uint64)]), len(words)), words, others)
        _enter_pairs(nicknames)
        return nicknames

    def decode(self, evidence: Evidence, threshold: float = 0.0, traced: bool = False) -> Decoding:
        analysis, names = evidence.analysis, evidence.names
        spellings = names.spellings
        ranks = np.empty(len(spellings), np.int64)
        search.rank_spellings(spellings, new_key_table(records.WORD_ENTRY, len(spellings)), ranks)
        keys = int(spellings["length"].sum()) + KEYS_A_SPELLING * len(spellings)
        cast = Cast(
            analysis.words,
            analysis.mentions,
            names,
            self._nicknames,
            np.zeros(len(spellings), records.READING),
            np.zeros(len(spellings), records.REFERENT),
            evidence.traits.take(names.uses["mention"][spellings["first_use"]]),
            new_key_table(records.WORD_ENTRY, keys),
            np.zeros(keys + 1, records.POSTING),
        )
        scratch = search.Scratch(
            np.empty(MOST_CANDIDATES, records.CANDIDATE),
            NAME_FEATURES.new_rows("name", 1),
            NAME_FEATURES.new_rows("name_pair", 1),
            np.empty(MOST_CANDIDATES + 1, np.float32),
        )
        trace = np.zeros(len(spellings) * (MOST_CANDIDATES + 1) * traced, search.TRACE)
        order, least = ranks.argsort(kind="stable"), max(float(threshold), LIKELIER_THAN_NOT)
        trace = trace[: search.read_spellings(cast, scratch, order, self._weights, least, trace)]
        rows = np.zeros(len(names.uses), PROPOSAL)
        return Decoding(cast, Proposals(rows[: search.link_uses(cast, float(threshold), rows)]), trace)


@kernel
def _enter_pairs(nicknames: Nicknames) -> None:
    for at in range(len(nicknames.words)):
        word, other = nicknames.words[at], nicknames.others[at]
        key = mixed(min(word, other), max(word, other))
        nicknames.pairs[slot_of(nicknames.pairs, key)].key = key


@functools.cache
def bundled_name_ranker() -> NameRanker:
    _, arrays = read_archive(BUNDLED, _KIND)
    coding = Coding.from_arrays(NAME_FEATURES, arrays)
    weights = checked(arrays, "weights", np.float32, coding.size)
    return NameRanker(coding, weights, checked(arrays, "nicknames", np.uint64, None, 2))
