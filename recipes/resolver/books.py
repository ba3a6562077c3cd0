"""The novels of the Project Dialogism Novel Corpus, parsed by the built-in parser, with their labels."""

import functools
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.gender.stated import phrase_of
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part
from recipes.paths import DATA


@dataclass(frozen=True)
class Book:
    record: dict[str, Any]  # its line of the file: `id`, `text`, `characters` and `quotations`
    batch: TextBatch  # the whole novel

    @functools.cached_property
    def layout(self) -> Layout:
        return self.batch.layout()

    @functools.cached_property
    def _owners(self) -> dict[str, frozenset[str]]:
        owners = defaultdict(set)
        for character in self.record["characters"]:
            for alias in character["aliases"]:
                owners[phrase_of(alias).removeprefix("the ")].add(character["name"])
        return {phrase: frozenset(names) for phrase, names in owners.items()}

    def characters_named(self, first: int, last: int) -> frozenset[str]:
        """Those who have these words as an alias."""
        return self._owners.get(phrase_of(self.batch.phrase(first, last)).removeprefix("the "), frozenset())

    def rows_at(self, offsets: np.ndarray) -> NDArray[np.intp]:
        """The word at each of some offsets into the text."""
        return self.layout.start.searchsorted(offsets, "right") - 1


def read_books(split: str) -> Iterator[Book]:
    parser = choose_parser(None, "en")
    with xopen(DATA / "books" / f"pdnc-{split}.jsonl.zst", threads=0) as lines:
        for record in map(json.loads, lines):
            (block,) = parser.blocks(
                parser.tokenise([Part(record["id"], Origin(), record["text"].encode())]), whole=True
            )
            yield Book(record, parser.batch(block))
