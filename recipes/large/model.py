"""RoBERTa with low-rank updates and a scorer for pairs of mentions, in PyTorch.

`fastcoref.resolver.scorers.encoder.network` is the same as an ONNX graph.
It finds the weights by their names here.
"""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fastcoref.resolver.scorers.encoder.graph import Graph
from fastcoref.resolver.scorers.encoder.inputs import DISTANCES, KINDS, RELATIONS, Inputs
from fastcoref.resolver.scorers.encoder.loading import open_session
from fastcoref.resolver.scorers.encoder.network import ATTENTION_GAIN
from fastcoref.resolver.scorers.encoder.roberta import EPSILON, HEAD_WIDTH, HEADS, WIDTH

BASE = "FacebookAI/roberta-base"
LAYERS, FROZEN = 10, 3  # of its 12: the top ones serve its own task, and the bottom ones need no change
RANK = 48
UNITS = 192

Weights = Mapping[str, np.ndarray]


class Int8Product:
    """The run time's own product, which is twice as fast as float32."""

    def __init__(self, weights: np.ndarray, smoothing: np.ndarray | None, after_gelu: bool) -> None:
        graph = Graph()
        result = graph.product("rows", weights, smoothing, after_gelu)
        self._session = open_session(graph.serialize(["rows"], np.float32, [result]), own_memory=False)

    def __call__(self, rows: Tensor) -> Tensor:
        return torch.from_numpy(self._session.run(None, {"rows": rows.detach().contiguous().numpy()})[0])


class _UpdatedProduct(torch.autograd.Function):
    """The frozen matrix multiplies in int8 both ways (Wortsman et al. 2023), and its update in float32."""

    @staticmethod
    def forward(context: Any, rows: Tensor, down: Tensor, up: Tensor, linear: "Linear") -> Tensor:
        narrow = rows @ down
        context.save_for_backward(rows, down, up, narrow)
        context.linear = linear
        return linear.forwards(rows).add_(linear.bias).addmm_(narrow, up)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        rows, down, up, narrow = context.saved_tensors
        of_narrow, of_rows = gradient @ up.T, None
        if context.needs_input_grad[0]:
            of_rows = context.linear.backwards(gradient).addmm_(of_narrow, down.T)
        return of_rows, rows.T @ of_narrow, narrow.T @ gradient, None


class Linear(nn.Module):
    """One of RoBERTa's. It computes in float32 until `quantize` is called."""

    def __init__(self, base: Weights, name: str, rank: int, smoothed: bool = False) -> None:
        super().__init__()
        self.weight, self.bias = (torch.from_numpy(base[f"{name}.{field}"]) for field in ("weight", "bias"))
        inputs, outputs = self.weight.shape
        self.rank, self.quantized = rank, False
        self.smoothing = nn.Buffer(torch.ones(inputs)) if smoothed else None
        if rank:
            self.down = nn.Parameter(torch.empty(inputs, rank).uniform_(-1, 1) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(rank, outputs))

    def quantize(self, after_gelu: bool) -> None:
        smoothing = None if self.smoothing is None else self.smoothing.numpy()
        self.forwards = Int8Product(self.weight.numpy(), smoothing, after_gelu)
        if self.rank:
            self.backwards = Int8Product(self.weight.numpy().T, None, after_gelu=False)
        self.quantized = True

    def forward(self, rows: Tensor) -> Tensor:
        if not self.quantized:
            frozen = torch.addmm(self.bias, rows, self.weight)
            return frozen + rows @ self.down @ self.up if self.rank else frozen
        if self.rank:
            return _UpdatedProduct.apply(rows, self.down, self.up, self)
        return self.forwards(rows).add_(self.bias)


class Norm:
    def __init__(self, base: Weights, name: str) -> None:
        self._weight, self._bias = (torch.from_numpy(base[f"{name}.{field}"]) for field in ("weight", "bias"))

    def __call__(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, (WIDTH,), self._weight, self._bias, EPSILON)


class Layer(nn.Module):
    def __init__(self, base: Weights, name: str, rank: int) -> None:
        super().__init__()
        self.query = Linear(base, f"{name}.query", rank, smoothed=True)
        self.key_value = Linear(base, f"{name}.key_value", rank, smoothed=True)
        self.mix = Linear(base, f"{name}.mix", rank)
        self.expand = Linear(base, f"{name}.expand", rank, smoothed=True)
        self.contract = Linear(base, f"{name}.contract", rank)
        self.mix_norm, self.contract_norm = (
            Norm(base, f"{name}.mix_norm"),
            Norm(base, f"{name}.contract_norm"),
        )

    def forward(self, states: Tensor, positions: Tensor, is_last: bool) -> tuple[Tensor, Tensor]:
        keys, values = _heads(self.key_value(states)).chunk(2, dim=1)
        if is_last:
            states = states.index_select(0, positions)
        queries = _heads(self.query(states))
        # Unlike the public function, this one also gives the logarithm of each softmax's denominator.
        context, totals = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu(queries, keys, values)
        states = self.mix_norm(states + self.mix(context[0].transpose(0, 1).flatten(1)))
        states = self.contract_norm(states + self.contract(functional.gelu(self.expand(states))))
        with torch.no_grad():
            own = slice(None) if is_last else positions
            scores = queries[0][:, own] @ keys[0][:, positions].mT * HEAD_WIDTH**-0.5
            return states, scores - totals[0][:, own, None]


def _heads(rows: Tensor) -> Tensor:
    return rows.view(1, len(rows), -1, HEAD_WIDTH).transpose(1, 2)


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.dropout = nn.LayerNorm(WIDTH, EPSILON), nn.Dropout(0.15)
        self.roles = nn.Linear(WIDTH, 5 * UNITS)
        self.kinds = nn.Embedding(len(KINDS), 5 * UNITS)
        self.attention = nn.Linear(2 * (LAYERS - FROZEN) * HEADS, UNITS)
        self.distances = nn.Embedding(prod(DISTANCES), UNITS)
        self.relations = nn.Embedding(prod(RELATIONS), UNITS)
        self.hidden = nn.Linear(UNITS, UNITS // 2)
        self.link, self.none = nn.Linear(UNITS // 2, 1), nn.Linear(UNITS, 1)
        for table in (self.kinds, self.distances, self.relations):
            nn.init.normal_(table.weight, std=0.05)

    def forward(self, states: Tensor, log_attention: Tensor, inputs: Inputs) -> tuple[Tensor, Tensor]:
        kinds, later, earlier, distances, relations = map(torch.from_numpy, inputs[2:])
        roles = self.roles(self.dropout(self.norm(states))) + self.kinds(kinds)
        anaphor, antecedent, query, key, alone = roles.chunk(5, dim=1)
        # Some attention heads follow coreference before any fine-tuning, which gives it a head start.
        by_pair = log_attention.permute(1, 2, 0).contiguous()
        roots = torch.cat([by_pair[later, earlier], by_pair[earlier, later]], dim=1).mul_(0.5).exp_()
        pairs = (
            anaphor.index_select(0, later)
            + antecedent.index_select(0, earlier)
            + query.index_select(0, later) * key.index_select(0, earlier)
            + self.attention(roots.mul_(ATTENTION_GAIN))
            + self.distances.weight.index_select(0, distances)
            + self.relations.weight.index_select(0, relations)
        )
        links = self.link(functional.gelu(self.hidden(functional.gelu(pairs))))
        return links[:, 0], self.none(functional.gelu(alone))[:, 0]


class Model(nn.Module):
    """Its state holds only what is ours: the updates, the smoothing and the head."""

    def __init__(self, base: Weights) -> None:
        super().__init__()
        self.words, self.positions = torch.from_numpy(base["words"]), torch.from_numpy(base["positions"])
        self.norm = Norm(base, "norm")
        self.layers = nn.ModuleList(
            Layer(base, f"layers.{layer}", RANK * (layer >= FROZEN)) for layer in range(LAYERS)
        )
        self.head = Head()

    def forward(self, inputs: Inputs, anaphors: np.ndarray) -> Tensor:
        """Scores, with a row for each anaphor, a column for each mention and a last one for none."""
        tokens, positions = torch.from_numpy(inputs.tokens), torch.from_numpy(inputs.positions)
        states, attention = self.norm(self.words[tokens].float() + self.positions[: len(tokens)]), []
        for number, layer in enumerate(self.layers):
            states, among_mentions = layer(states, positions, is_last=number == LAYERS - 1)
            attention.append(among_mentions)
        links, none = self.head(states, torch.cat(attention[FROZEN:]), inputs)
        cells = torch.from_numpy(np.searchsorted(anaphors, inputs.later)), torch.from_numpy(inputs.earlier)
        scores = torch.full((len(anaphors), len(positions)), -1e4).index_put(cells, links)
        return torch.column_stack([scores, none[torch.from_numpy(anaphors)]])

    @torch.no_grad()
    def find_smoothing(self, samples: Iterable[tuple[Inputs, np.ndarray]]) -> None:
        """Shares each channel's size evenly between the activations and the weights."""
        seen: dict[Any, list[Tensor]] = {part: [] for part in self._linears() if part.smoothing is not None}
        hooks = [part.register_forward_pre_hook(lambda part, rows: seen[part].extend(rows)) for part in seen]
        for sample in samples:
            self(*sample)
        for hook, (part, rows) in zip(hooks, seen.items(), strict=True):
            hook.remove()
            ratios = (torch.cat(rows).norm(dim=0) / part.weight.norm(dim=1)).sqrt()
            part.smoothing.copy_((ratios / ratios.median()).half())

    def quantize(self) -> None:
        for part in self._linears():
            part.quantize(after_gelu=len(part.weight) > WIDTH)

    def _linears(self) -> list[Linear]:
        return [part for part in self.modules() if isinstance(part, Linear)]
