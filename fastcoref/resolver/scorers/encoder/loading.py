"""Opens the large model: our own weights, merged with the base's once and then kept on disk."""

import os
import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from fastcoref.errors import FastcorefError, FastcorefWarning
from fastcoref.io.archive import read_archive
from fastcoref.io.atomic import atomic_output
from fastcoref.io.storage import cache_folder
from fastcoref.resolver.models import LARGE, scorer_path
from fastcoref.resolver.scorers.encoder.base import TOKENIZER, WEIGHTS, base_file, checksum
from fastcoref.resolver.scorers.encoder.encoder import Encoder

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

KIND = "large model's encoder"
BUNDLED = scorer_path(LARGE, "en")
GRAPH_VERSION = 1  # raise it with any change to the graph, which outdates the cached ones

_PACKAGES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")


def load_encoder(path: Path = BUNDLED) -> Encoder:
    if missing := [package for package in _PACKAGES if find_spec(package) is None]:
        raise FastcorefError(
            f"the large model needs {', '.join(missing)}: pip install 'fastcoref-engine[large]'"
        )
    header, trained = read_archive(path, KIND)
    base, checksums = header["base"], header["checksums"]
    tokenizer = read_tokenizer(base_file(base, TOKENIZER, checksums[TOKENIZER]))
    cached = cache_folder() / f"large-{GRAPH_VERSION}-{checksum(path)[:16]}.onnx"
    if cached.is_file():
        # A damaged copy is built again. ONNX Runtime's errors have no base class of their own.
        with suppress(Exception):
            return Encoder(tokenizer, open_session(cached))

    from fastcoref.resolver.scorers.encoder.network import build_network
    from fastcoref.resolver.scorers.encoder.roberta import read_roberta

    weights = read_roberta(base_file(base, WEIGHTS, checksums[WEIGHTS]), header["layers"])
    graph = build_network(weights, trained, header["layers"])
    try:
        cached.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(cached) as output:
            output.write(graph)
    except (OSError, FastcorefError) as error:
        warnings.warn(f"the large model will be slow to start again: {error}", FastcorefWarning, stacklevel=2)
    return Encoder(tokenizer, open_session(graph))


def read_tokenizer(path: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.encode_special_tokens = True  # "<s>" in a user's text is text
    return tokenizer


def open_session(graph: Path | bytes, own_memory: bool = True) -> "InferenceSession":
    """Each call runs on the caller's thread alone, and several threads may call at once."""
    # Its official builds report their use to Microsoft, unless this is set before they start.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the user's program had started it
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = own_memory
    options.enable_mem_pattern = False  # it would keep a plan for every length of window
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
