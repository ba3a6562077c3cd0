"""A trained ranker of entities for names and descriptions, and its file."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.errors import InputError
from fastcoref.io.archive import checked, read_archive, write_archive
from fastcoref.languages.language import Language
from fastcoref.languages.vocabulary import CONTENT_TOKEN
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.scorers.network import Network, no_network
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.knowledge.agreement import find_beliefs
from fastcoref.resolver.nominals.candidates import MOST_CANDIDATES, new_shortlist
from fastcoref.resolver.nominals.features import NOMINAL_FEATURES
from fastcoref.resolver.nominals.nouns import Nouns, no_nouns, nominal_rules, noun_arrays, read_nouns
from fastcoref.resolver.nominals.phrases import Spelling, read_phrases
from fastcoref.resolver.nominals.records import ENTITY, FORM, PHRASE, Text
from fastcoref.resolver.nominals.search import TRACE, Weights, new_scratch, search

_KIND = "ranker of names and descriptions"
_BUNDLED = Path(__file__).parents[2] / "data"

Genders = Mapping[str, int] | None


class Decoding(NamedTuple):
    text: Text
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
        self,
        analysis: Analysis,
        lexicon: Lexicon,
        genders: Genders,
        links: np.ndarray,
        threshold: float = 0.0,
        traced: bool = False,
    ) -> Decoding:
        """Replace in a model's `links` those of all mentions but personal pronouns.

        A pronoun's link of less confidence than `threshold` counts as none, and no such link is made.
        """
        batch, types, size = analysis.batch, analysis.types, len(links)
        text = Text(
            analysis.words,
            analysis.mentions,
            types,
            np.append(batch.speaker, np.uint64(0)),
            self.nouns,
            np.zeros(size, PHRASE),
            np.empty(size, ENTITY),
            np.empty(size, np.int32),
        )
        spelling = Spelling(_read_only(batch.data), _read_only(batch.form_start), _read_only(batch.form_end))
        beliefs, rows = find_beliefs(types, lexicon, genders or {}), np.empty(len(types), np.int32)
        read_phrases(text, spelling, beliefs, rows, _role_token(analysis.language), links, float(threshold))

        openings = np.flatnonzero(np.diff(analysis.mentions["opening"]))
        found = new_shortlist(int(np.diff(openings, prepend=-1).max(initial=0)))
        trace = np.zeros(size * (MOST_CANDIDATES + 1) * traced, TRACE)
        scratch = new_scratch(size, self._weights)
        return Decoding(
            text, trace[: search(text, found, scratch, self._weights, float(threshold), links, trace)]
        )


def _read_only(array: np.ndarray) -> np.ndarray:
    """Some sources' arrays are, and a kernel would be compiled for each sort."""
    view = array.view()
    view.flags.writeable = False
    return view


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
