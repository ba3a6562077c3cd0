"""Finds the files of the pretrained encoder. This is the only place that touches the network."""

import hashlib
import os
from pathlib import Path

from fastcoref.errors import FastcorefError, InputError

FOLDER_VARIABLE = "FASTCOREF_ENCODER"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def base_file(base: str, name: str, expected: str | None = None) -> Path:
    """From the user's folder if one is named, else from the hub's cache, else from the hub."""
    folder = os.environ.get(FOLDER_VARIABLE)
    path = Path(folder).expanduser() / name if folder else _from_hub(base, name)
    try:
        found = checksum(path)
    except OSError as error:
        advice = f"{FOLDER_VARIABLE} must name a folder with {WEIGHTS} and {TOKENIZER} of {base}"
        raise InputError(str(path), f"cannot read: {error.strerror}; {advice}") from None
    if expected not in (None, found):
        raise InputError(
            str(path),
            f"not the {name} of {base} that the large model was trained on (its SHA-256 is {found}, "
            f"not {expected}): delete it and download it again",
        )
    return path


def _from_hub(base: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(base, name), str):
        return Path(cached)
    try:
        return Path(hf_hub_download(base, name))
    except Exception as error:  # its HTTP library's errors come through too, and differ by version
        raise FastcorefError(
            f"the large model needs {base} (500 MB), and {name} could not be downloaded "
            f"({type(error).__name__}). Connect to the internet for the first run, or copy {WEIGHTS} and "
            f"{TOKENIZER} from https://huggingface.co/{base} to a folder and name it in {FOLDER_VARIABLE}"
        ) from error
