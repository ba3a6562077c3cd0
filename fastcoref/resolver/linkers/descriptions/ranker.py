"""A trained ranker of entities for descriptions, and its file."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.errors import InputError
from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.languages.language import Language
from fastcoref.languages.vocabulary import CONTENT_TOKEN
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.features.migration import without_retired_features
from fastcoref.learn.scorers.network import Network, no_network
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.knowledge.nouns import Nouns, no_nouns, nominal_rules, noun_arrays, read_nouns
from fastcoref.resolver.linkers.descriptions.candidates import MOST_CANDIDATES, new_shortlist
from fastcoref.resolver.linkers.descriptions.features import NOMINAL_FEATURES
from fastcoref.resolver.linkers.descriptions.phrases import read_phrases
from fastcoref.resolver.linkers.descriptions.records import FORM, HISTORY, PHRASE, Text
from fastcoref.resolver.linkers.descriptions.search import TRACE, Weights, new_scratch, search
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.name_words import name_words
from fastcoref.resolver.proposals import PROPOSAL, Policy, Proposals

_KIND = "ranker of names and descriptions"
_BUNDLED = Path(__file__).parents[3] / "data"

_POLICY = Policy(nobody=1.0)
# Features that stored rankers may name. They compared two names, which are no longer a pair here.
_RETIRED = {"names": ("pair", 0), "full_names": ("pair", 0)}


class Decoding(NamedTuple):
    text: Text
    proposals: Proposals
    trace: np.ndarray  # of TRACE; empty unless asked for


@dataclass(frozen=True)
class Ranker:
    coding: Coding
    network: Network | None
    nouns: Nouns
    margins: NDArray[np.float32]  # by `records.FORM`: the log odds by which a link must beat a new entity

    @classmethod
    def untrained(cls, nouns: Nouns) -> Self:
        """It follows syntactic ties, and joins mentions of the same words."""
        return cls(Coding.untrained(NOMINAL_FEATURES), None, nouns, np.zeros(FORM.size, np.float32))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """Raises ValueError unless linking with these arrays is safe."""
        arrays, _ = without_retired_features(arrays, NOMINAL_FEATURES, _RETIRED)
        coding = Coding.from_arrays(NOMINAL_FEATURES, arrays)
        network = Network.from_arrays(arrays, coding.size + 1)
        if not coding.names or not len(network.output):
            raise ValueError("its network is empty")
        return cls(coding, network, read_nouns(arrays), checked(arrays, "margins", np.float32, FORM.size))

    def arrays(self) -> dict[str, np.ndarray]:
        network = self.network.arrays() if self.network else {}
        return self.coding.arrays() | network | noun_arrays(self.nouns) | {"margins": self.margins}

    def save(self, path: str | os.PathLike[str], language: Language) -> None:
        write_archive(path, _KIND, {"language": language.code}, self.arrays())

    @functools.cached_property
    def _weights(self) -> Weights:
        network = self.network.quantise(self.coding.levels) if self.network else no_network()
        return Weights(network, self.coding.table(), self.margins)

    def decode(
        self, evidence: Evidence, draft: Table, threshold: float = 0.0, traced: bool = False
    ) -> Decoding:
        """`draft` has the names and the pronouns linked, and gains the links that are proposed."""
        analysis, size = evidence.analysis, len(evidence.analysis.mentions)
        text = Text(
            analysis.words,
            analysis.mentions,
            analysis.types,
            np.append(analysis.batch.speaker, np.uint64(0)),
            self.nouns,
            np.zeros(size, PHRASE),
            np.empty(size, HISTORY),
            draft,
        )
        rows, language = np.empty(len(analysis.types), np.int32), analysis.language
        read_phrases(text, evidence.text, evidence.names, rows, _role_token(language), name_words(language))

        openings = np.flatnonzero(np.diff(analysis.mentions["opening"]))
        found = new_shortlist(int(np.diff(openings, prepend=-1).max(initial=0)))
        proposals = np.empty(size * MOST_CANDIDATES, PROPOSAL)  # pages that stay untouched cost nothing
        trace = np.zeros(size * (MOST_CANDIDATES + 1) * traced, TRACE)
        scratch = new_scratch(size, self._weights)
        used = search(text, found, scratch, self._weights, _POLICY, float(threshold), proposals, trace)
        return Decoding(text, Proposals(proposals[: used[0]], _POLICY), trace[: used[1]])


@functools.cache
def _role_token(language: Language) -> int:
    marker, listed = nominal_rules(language).role_marker, language.function_words
    return CONTENT_TOKEN + 1 + listed.index(marker) if marker in listed else -1


def bundled_ranker_path(language: Language) -> Path:
    return _BUNDLED / f"{language.code}-nominals.ranker"


def load_ranker(path: str | os.PathLike[str]) -> Ranker:
    _, arrays = read_archive(path, _KIND)
    try:
        return Ranker.from_arrays(arrays)
    except ValueError as error:
        raise InputError(str(path), f"the ranker is damaged or from a newer release: {error}") from None


@functools.cache
def bundled_ranker(language: Language) -> Ranker:
    path = bundled_ranker_path(language)
    return load_ranker(path) if path.exists() else Ranker.untrained(no_nouns())
