"""RoBERTa base's weights, under the names that the network uses."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

WIDTH, HEADS = 768, 12
HEAD_WIDTH = WIDTH // HEADS
EPSILON = 1e-5  # of its layer norms
_FIRST_POSITION = 2  # the rows before are for padding

_PARTS = {
    "query": ["attention.self.query"],
    "key_value": ["attention.self.key", "attention.self.value"],
    "mix": ["attention.output.dense"],
    "mix_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "contract_norm": ["output.LayerNorm"],
}


def read_roberta(path: Path, layers: int) -> dict[str, np.ndarray]:
    """The embeddings and the lowest layers. Matrices are inputs by outputs."""
    with safe_open(path, "numpy") as file:

        def read(name: str) -> np.ndarray:
            return file.get_tensor(f"roberta.{name}")

        positions = read("embeddings.position_embeddings.weight")[_FIRST_POSITION:]
        weights = {
            "words": read("embeddings.word_embeddings.weight").astype(np.float16),
            "positions": positions + read("embeddings.token_type_embeddings.weight"),
        }
        for field in ("weight", "bias"):
            weights[f"norm.{field}"] = read(f"embeddings.LayerNorm.{field}")
            for layer in range(layers):
                for name, parts in _PARTS.items():
                    joined = np.concatenate([read(f"encoder.layer.{layer}.{part}.{field}") for part in parts])
                    weights[f"layers.{layer}.{name}.{field}"] = np.ascontiguousarray(joined.T)
    return weights
