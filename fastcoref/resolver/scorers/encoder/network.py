"""The network as an ONNX graph. `recipes.large.model` is the same in PyTorch."""

from collections.abc import Mapping

import numpy as np

from fastcoref.resolver.scorers.encoder.graph import Graph
from fastcoref.resolver.scorers.encoder.inputs import Inputs
from fastcoref.resolver.scorers.encoder.roberta import EPSILON, HEAD_WIDTH, HEADS, WIDTH

ATTENTION_GAIN = 6  # brings the roots of attention weights to the size of the head's other inputs


def build_network(base: Mapping[str, np.ndarray], trained: Mapping[str, np.ndarray], layers: int) -> bytes:
    """From `Inputs` to the score of each pair, and each mention's score for having no antecedent."""
    network = _Network({**base, **{name: array.astype(np.float32) for name, array in trained.items()}})
    states, attention = network.embed(), []
    for layer in range(layers):
        states, among_mentions = network.layer(f"layers.{layer}", states, is_last=layer == layers - 1)
        if f"layers.{layer}.query.up" in trained:
            attention.append(among_mentions)
    return network.serialize(Inputs._fields, np.int64, network.head(states, attention))


class _Network(Graph):
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        super().__init__()
        self._weights = weights

    def embed(self) -> str:
        words = self.op("CastLike", self.op("Gather", self._weights["words"], "tokens"), np.float32(0))
        positions = self.op("Slice", self._weights["positions"], np.array([0]), self.op("Shape", "tokens"))
        return self._norm("norm", self.op("Add", words, positions))

    def layer(self, name: str, states: str, is_last: bool) -> tuple[str, str]:
        """The new states, and the attention among mentions. The last layer has states for mentions only."""
        keys_values = self._heads(self._updated(f"{name}.key_value", states), 2 * HEADS)
        keys, values = (
            self.op("Slice", keys_values, np.array([first]), np.array([first + HEADS]))
            for first in (0, HEADS)
        )
        if is_last:
            states = self.op("Gather", states, "positions")
        queries = self._heads(self._updated(f"{name}.query", states), HEADS)
        scores = self.fused("FusedMatMul", queries, keys, alpha=HEAD_WIDTH**-0.5, transB=1)
        attention = self.op("Softmax", scores)
        context = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        mixed = self._updated(f"{name}.mix", self.op("Reshape", context, np.array([-1, WIDTH])))
        states = self._norm(f"{name}.mix_norm", self.op("Add", states, mixed))
        inner = self.op("Gelu", self._updated(f"{name}.expand", states))
        contracted = self._updated(f"{name}.contract", inner, after_gelu=True)
        states = self._norm(f"{name}.contract_norm", self.op("Add", states, contracted))
        of_mentions = attention if is_last else self.op("Gather", attention, "positions", axis=1)
        return states, self.op("Gather", of_mentions, "positions", axis=2)

    def head(self, states: str, attention: list[str]) -> list[str]:
        roles = self._linear("head.roles", self._norm("head.norm", states))
        roles = self.op("Add", roles, self._embedding("kinds"))
        roles = self.op("Reshape", roles, np.array([0, 5, -1]))
        anaphor, antecedent, query, key, alone = (
            self.op("Gather", roles, np.int64(role), axis=1) for role in range(5)
        )
        by_pair = self.op("Transpose", self.op("Concat", *attention, axis=0), perm=[1, 2, 0])
        both_ways = [
            self.op("GatherND", by_pair, self._side_by_side(*pair))
            for pair in (("later", "earlier"), ("earlier", "later"))
        ]
        roots = self.op("Sqrt", self.op("Concat", *both_ways, axis=1))
        pairs = self.op(
            "Sum",
            self.op("Gather", anaphor, "later"),
            self.op("Gather", antecedent, "earlier"),
            self.op("Mul", self.op("Gather", query, "later"), self.op("Gather", key, "earlier")),
            self._linear("head.attention", self.op("Mul", roots, np.float32(ATTENTION_GAIN))),
            self._embedding("distances"),
            self._embedding("relations"),
        )
        hidden = self._linear("head.hidden", self.op("Gelu", pairs))
        return [
            self._linear("head.link", self.op("Gelu", hidden)),
            self._linear("head.none", self.op("Gelu", alone)),
        ]

    def _updated(self, name: str, rows: str, after_gelu: bool = False) -> str:
        """One of RoBERTa's linear layers, with its low-rank update merged in."""
        weights = self._weights[f"{name}.weight"]
        if f"{name}.up" in self._weights:
            # In float64, so that the rounding to int8 does not depend on the machine's BLAS.
            update = self._weights[f"{name}.down"].astype(np.float64) @ self._weights[f"{name}.up"]
            weights = weights + update.astype(np.float32)
        product = self.product(rows, weights, self._weights.get(f"{name}.smoothing"), after_gelu)
        return self.op("Add", product, self._weights[f"{name}.bias"])

    def _linear(self, name: str, rows: str) -> str:
        product = self.op("MatMul", rows, self._weights[f"{name}.weight"].T)
        return self.op("Add", product, self._weights[f"{name}.bias"])

    def _norm(self, name: str, rows: str) -> str:
        gain, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self.op("LayerNormalization", rows, gain, bias, epsilon=EPSILON)

    def _embedding(self, name: str) -> str:
        return self.op("Gather", self._weights[f"head.{name}.weight"], name)

    def _heads(self, rows: str, count: int) -> str:
        split = self.op("Reshape", rows, np.array([-1, count, HEAD_WIDTH]))
        return self.op("Transpose", split, perm=[1, 0, 2])

    def _side_by_side(self, *columns: str) -> str:
        return self.op("Concat", *(self.op("Unsqueeze", column, np.array([1])) for column in columns), axis=1)
