"""The built-in tagger, name tagger and dependency parser. A language is its file of weights."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import pos
from fastcoref.errors import InputError
from fastcoref.io.archive import checked, read_archive
from fastcoref.parsing.builtin.network_kernel import GATES, MAX_FEATURES, OUTPUTS, WIDTH, Kernel
from fastcoref.tiles.matrices import aligned, read_tiles

KIND = "parser model"
DESIGN = 1  # of the network and its features; see csrc/parser/network.h

_BUNDLED = Path(__file__).parents[2] / "data"
_DIRECTIONS = ("forward", "backward")
_MAX_LAYERS = 16


class Network:
    """Any number of threads may share it."""

    def __init__(self, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        if header.get("design") != DESIGN:
            raise ValueError(f"its design is {header.get('design')!r}, and this fastcoref knows {DESIGN}")
        layers = header.get("layers")
        if not isinstance(layers, int) or not 1 <= layers <= _MAX_LAYERS:
            raise ValueError("the number of layers is out of range")
        keys = checked(arrays, "keys", np.uint64, None)
        if not 1 <= len(keys) <= MAX_FEATURES:
            raise ValueError("the number of features is out of range")
        tag_pos = checked(arrays, "tag_pos", np.uint8, WIDTH)
        if tag_pos.max() > pos.PUNCT:
            raise ValueError("a tag has no part of speech")
        has_bottlenecks = bool(header.get("bottlenecks"))
        tiles, biases = [], []
        for name, outputs, inputs in matrices(layers, has_bottlenecks):
            tiles.append(read_tiles(arrays, name, outputs, inputs))
            if not name.endswith("state"):
                biases.append(checked(arrays, f"{name}.biases", np.int16, outputs))
        self._kernel = Kernel(
            keys,
            aligned(checked(arrays, "rows", np.int8, len(keys), WIDTH)),
            aligned(np.concatenate(tiles)),
            aligned(np.concatenate(biases)),
            layers,
            has_bottlenecks,
            tag_pos,
            checked(arrays, "tag_flags", np.uint8, WIDTH),
        )

    def annotate(
        self,
        batch: Batch,
        wanted: NDArray[np.bool_] | None = None,
        *,
        portable: bool = False,
        outputs: NDArray[np.int16] | None = None,
    ) -> None:
        """Fill `head`, `pos`, `rel` and `ner`, and add to `flags`, with the GIL released.

        It reads the forms, NO_SPACE and JOINED. Each sentence becomes one tree, whatever else is in the
        batch. `wanted` marks the sentences to parse; the others get flat trees, with no tags or names.

        For tests, `portable` does without SIMD, and `outputs` gets a row of raw scores for each word.
        """
        self._kernel.annotate(batch, None if wanted is None else wanted.view(np.uint8), portable, outputs)


@cache
def load_network(lang: str) -> Network:
    return read_network(bundled_path(lang))


def bundled_path(lang: str) -> Path:
    return _BUNDLED / f"{lang}.parser"


def read_network(path: str | os.PathLike[str]) -> Network:
    header, arrays = read_archive(path, KIND)
    try:
        return Network(header, arrays)
    except ValueError as error:
        raise InputError(os.fspath(path), f"the {KIND} cannot be used: {error}") from None


def matrices(layers: int, has_bottlenecks: bool) -> Iterator[tuple[str, int, int]]:
    """Each one's name, outputs and inputs, in the order of use."""
    passed_on = WIDTH if has_bottlenecks else 2 * WIDTH
    for layer in range(layers):
        for direction in _DIRECTIONS:
            yield f"{layer}.{direction}.input", GATES, passed_on if layer else WIDTH
        for direction in _DIRECTIONS:
            yield f"{layer}.{direction}.state", GATES, WIDTH
        if has_bottlenecks:
            yield f"{layer}.bottleneck", WIDTH, 2 * WIDTH
    yield "outputs", OUTPUTS, passed_on
    yield "labeller", WIDTH, WIDTH
