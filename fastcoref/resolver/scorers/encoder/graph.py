"""Builds ONNX graphs, with matrix products in int8."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_RUNTIME_DOMAIN = "com.microsoft"
_OPSETS = {"": 20, _RUNTIME_DOMAIN: 1}
_IR_VERSION = 9
_GELU_FLOOR, _GELU_ZERO = 0.17, 24  # GELU is never under -0.17, so most levels go to positive values
_TINY = 1e-20

Operand = str | np.ndarray | np.generic  # the name of a value in the graph, or a constant


def quantize(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights (inputs by outputs) as int8, and each output's scale.

    Without VNNI, x86 adds the products of two neighbouring inputs in 16 bits, and saturates. That cannot
    happen while the sizes of the two weights add up to 128 at most, so every CPU gets the exact sum.
    """
    pairs = np.abs(weights[0::2]) + np.abs(weights[1::2])
    scales = np.maximum(pairs.max(axis=0) / 127, _TINY).astype(np.float32)
    return np.rint(weights / scales).astype(np.int8), scales


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """Add a node, and return the name of its result."""
        result = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, list(map(self._name, operands)), [result], **attributes))
        return result

    def fused(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        """One of ONNX Runtime's own operators."""
        return self.op(kind, *operands, domain=_RUNTIME_DOMAIN, **attributes)

    def product(
        self, rows: str, weights: np.ndarray, smoothing: np.ndarray | None = None, after_gelu: bool = False
    ) -> str:
        """`rows @ weights` in int8.

        A few of RoBERTa's tokens and channels have values many times the others'. So each row has its own
        scale, and `smoothing` moves part of each channel's size into the weights (Xiao et al. 2023).
        """
        if smoothing is not None:
            rows, weights = self.op("Mul", rows, 1 / smoothing), weights * smoothing[:, None]
        zero, floor = (_GELU_ZERO, _GELU_FLOOR / _GELU_ZERO) if after_gelu else (128, _TINY)
        columns = np.array([1])
        largest = self.op("ReduceMax", rows if after_gelu else self.op("Abs", rows), columns)
        steps = self.op("Max", self.op("Div", largest, np.float32(255 - zero)), np.float32(floor))
        flat_steps = self.op("Squeeze", steps, columns)
        zeros = self.op("Expand", np.uint8(zero), self.op("Shape", flat_steps))
        levels = self.op("QuantizeLinear", rows, flat_steps, zeros, axis=0)
        whole, scales = quantize(weights)
        sums = self.fused("MatMulIntegerToFloat", levels, whole, np.float32(1), scales, np.uint8(zero))
        return self.op("Mul", sums, steps)

    def serialize(self, inputs: Iterable[str], input_type: type, outputs: Sequence[str]) -> bytes:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(input_type))
        graph = helper.make_graph(
            self._nodes,
            "fastcoref",
            [helper.make_tensor_value_info(name, element, None) for name in inputs],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid(domain, version) for domain, version in _OPSETS.items()]
        return helper.make_model(graph, ir_version=_IR_VERSION, opset_imports=opsets).SerializeToString()

    def _name(self, operand: Operand) -> str:
        if isinstance(operand, str):
            return operand
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(operand, order="C"), name))
        return name
