"""The network in floating point. csrc/parser/network.h describes it."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

WIDTH = 64  # of an embedding, an LSTM's state, and an arc's and a label's vectors
LAYERS = 3
TAGS, NAME_TAGS, DISTANCES, RELATIONS = 64, 21, 32, 47
DISTANCE_STEPS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 25, 35, 50)
# The top layer's outputs: tags, names and ezafe, distances, then arc and label vectors as dependent and head.
OUTPUTS = (TAGS, 32, DISTANCES, WIDTH, WIDTH, WIDTH, WIDTH)
ARC_SCALE = 0.25
# So that one learning rate suits all the matrices.
STATIC_GAIN, STATE_GAIN, OUTPUT_GAIN, LABELLER_GAIN = 0.25, 2, 6, 2
_NOISE = 1 << 22


class Scores(NamedTuple):
    tags: Tensor
    names: Tensor
    ezafe: Tensor
    arcs: Tensor  # by dependent and head; the diagonal is for the root
    label_as_dependent: Tensor
    label_as_head: Tensor


def distance_classes(length: int) -> np.ndarray:
    offsets = np.arange(length) - np.arange(length)[:, None]
    steps = np.searchsorted(DISTANCE_STEPS, np.abs(offsets), side="right")
    return steps + (offsets < 0) * (DISTANCES // 2)


class Dropout(nn.Module):
    """Drawing fresh noise would take a tenth of the time, so it takes slices of one long draw."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._noise = (torch.rand(_NOISE) >= share) / (1 - share)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = int(torch.randint(_NOISE - values.numel(), ()))
        return values * self._noise[start : start + values.numel()].view(values.shape)


class Layer(nn.Module):
    """A bidirectional LSTM whose input gate is one minus its forget gate, for a quarter less work."""

    def __init__(self, inputs: int, width: int = WIDTH) -> None:
        super().__init__()
        self._width, bound = width, width**-0.5
        self.from_input, self.from_state, self.bias = (
            nn.ParameterList(torch.empty(3 * width, *shape).uniform_(-bound, bound) for _ in range(2))
            for shape in ((inputs,), (width,), ())
        )

    def forward(self, inputs: Tensor) -> Tensor:
        weights, width = [], self._width
        for own in zip(self.from_input, self.from_state, self.bias, strict=True):
            weights += [*(torch.cat([-gates[:width], gates]) for gates in own), torch.zeros(4 * width)]
        start = torch.zeros(2, inputs.shape[1], width)
        return torch.lstm(inputs, (start, start), weights, True, 1, 0.0, self.training, True, False)[0]


class Scorer(nn.Module):
    """From embeddings to scores. With `bottlenecks`, what reads a layer reads half as many numbers."""

    def __init__(self, dropout: float = 0.0, *, layers: int = LAYERS, bottlenecks: bool = False) -> None:
        super().__init__()
        read = WIDTH if bottlenecks else 2 * WIDTH
        self.layers = nn.ModuleList(Layer(read if layer else WIDTH) for layer in range(layers))
        self.bottlenecks = nn.ModuleList(nn.Linear(2 * WIDTH, WIDTH) for _ in range(layers * bottlenecks))
        self.outputs = nn.Linear(read, sum(OUTPUTS))
        self.labeller = nn.Linear(WIDTH, RELATIONS)
        self._dropped = Dropout(dropout)

    def forward(self, embeddings: Tensor, is_word: Tensor) -> Scores:
        """The arguments go by position and then sentence, the result by sentence and then position."""
        inputs = torch.tanh(embeddings) * is_word[..., None]
        states = inputs
        for number, layer in enumerate(self.layers):
            new = layer(self._dropped(inputs) * (STATE_GAIN if number else 1))
            states = (states + new) / 2 if number else new
            inputs = torch.tanh(self.bottlenecks[number](states)) if self.bottlenecks else states
        outputs = self.outputs(self._dropped(inputs.transpose(0, 1).contiguous()) * OUTPUT_GAIN)
        return self.scores(outputs, is_word)

    def scores(self, outputs: Tensor, is_word: Tensor) -> Scores:
        tags, names, distances, dependent, head, *labels = outputs.split(OUTPUTS, dim=-1)
        classes = torch.from_numpy(distance_classes(len(is_word))).expand(len(outputs), -1, -1)
        arcs = dependent @ head.transpose(1, 2) * ARC_SCALE + distances.gather(2, classes)
        arcs = arcs - 1e4 * ~is_word.T[:, None, :]
        return Scores(tags, names[..., :NAME_TAGS], names[..., NAME_TAGS], arcs, *labels)

    def relations(self, scores: Scores, heads: Tensor) -> Tensor:
        above = scores.label_as_head.gather(1, heads[..., None].expand(-1, -1, WIDTH))
        return self.labeller(torch.tanh((scores.label_as_dependent + above) / 2) * LABELLER_GAIN)


class Model(Scorer):
    """A scorer with the tables that its embeddings come from."""

    def __init__(self, features: int, static_width: int, dropout: float = 0.0) -> None:
        super().__init__(dropout)
        self.rows: Tensor
        self.register_buffer("rows", torch.zeros(features, WIDTH))
        self.projection = nn.Linear(static_width, WIDTH, bias=False)

    def project(self, vectors: Tensor) -> Tensor:
        return self.projection(vectors) * STATIC_GAIN
