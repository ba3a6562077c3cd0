"""Finds the files of the pretrained encoder. They are downloaded on first use."""

import hashlib
import os
from pathlib import Path

from fastcoref.errors import FastcorefError, InputError

FOLDER_VARIABLE = "FASTCOREF_ENCODER"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
# The commit of each base on the hub, so that a change to its main branch does not reach our users.
REVISIONS = {"FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b"}


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def base_file(base: str, name: str, expected: str | None = None) -> Path:
    """From the user's folder if one is named, else from the hub's cache, else from the hub."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        path = Path(folder).expanduser() / name
        advice = f"{FOLDER_VARIABLE} must name a folder with {WEIGHTS} and {TOKENIZER} from {_page(base)}"
    else:
        path = _cached(base, name) or _download(base, name)
        if _fault(path, base, expected) is None:
            return path
        # Deleting the file would not do: it is a link, and the hub's client would link the same copy again.
        path = _download(base, name, again=True)
        advice = f"a second download was no better; {_copying_advice(base)}"
    if fault := _fault(path, base, expected):
        raise InputError(str(path), f"{fault}; {advice}")
    return path


def _fault(path: Path, base: str, expected: str | None) -> str | None:
    try:
        found = checksum(path)
    except OSError as error:
        return f"cannot read: {error.strerror}"
    if expected in (None, found):
        return None
    return (
        f"not the {path.name} of {base} that the large model was trained on "
        f"(its SHA-256 is {found}, not {expected})"
    )


def _cached(base: str, name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(base, name, revision=REVISIONS.get(base))
    return Path(found) if isinstance(found, str) else None


def _download(base: str, name: str, *, again: bool = False) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(base, name, revision=REVISIONS.get(base), force_download=again))
    except Exception as error:  # its HTTP library's errors come through too, and differ by version
        state = "is damaged and " if again else ""
        raise FastcorefError(
            f"the large model needs {base} (500 MB), and {name} {state}could not be downloaded "
            f"({type(error).__name__}). Connect to the internet for one run, or {_copying_advice(base)}"
        ) from error


def _copying_advice(base: str) -> str:
    return f"copy {WEIGHTS} and {TOKENIZER} from {_page(base)} to a folder and name it in {FOLDER_VARIABLE}"


def _page(base: str) -> str:
    return f"https://huggingface.co/{base}/tree/{REVISIONS.get(base, 'main')}"
