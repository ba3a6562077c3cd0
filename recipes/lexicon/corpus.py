"""All the unlabelled English text, as the built-in parser reads it."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from fastcoref import parse_files
from fastcoref.io.sources import find_sources
from recipes.paths import DATA

RAW = ("raw/novels", "raw/meetings", "text/wikipedia-general")


def _texts(parsed: Path) -> Iterator[str]:
    """The text of each document of a file that another parser wrote."""
    pieces: list[bytes] = []
    with find_sources([parsed])[0].open() as stream:
        for line in stream:
            if line.startswith(b"# newdoc") and pieces:
                yield b"".join(pieces).decode().strip()
                pieces.clear()
            elif line.startswith(b"# newpar"):
                pieces.append(b"\n\n")
            elif line[:1].isdigit():
                pieces += line.split(b"\t", 2)[1], b"" if b"SpaceAfter=No" in line else b" "
    yield b"".join(pieces).decode().strip()


def parse_corpus(folder: Path) -> None:
    """Save a parse of each file in `folder`. One that is already there is kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for source in [*(DATA / f"{name}.jsonl.zst" for name in RAW), *sorted((DATA / "parsed").iterdir())]:
        saved = folder / f"{source.name.partition('.')[0]}.conllu.zst"
        if saved.exists():
            continue
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as raw:
            if is_parsed := ".conllu" in source.suffixes:
                raw.writelines(json.dumps({"text": text}) + "\n" for text in _texts(source))
                raw.flush()
            parse_files([raw.name if is_parsed else source], saved)
