"""Imports point one way, and each command loads only what it needs."""

import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT

# Modules at the top of the package come before all of these.
LAYERS = (  # noqa: SIM905
    "jit io corpus languages learn lexicon counting gender analysis papers resolver parsing writers "
    "training evaluation runs api cli"
).split()
IMPORT = re.compile(r"^\s*(?:from|c?import) fastcoref(?:\.| c?import )(\w+)", re.MULTILINE)
STORY = ROOT / "examples" / "story.conllu"


def layer(name):
    return LAYERS.index(name) if name in LAYERS else -1


def test_no_package_imports_a_later_one():
    package = ROOT / "fastcoref"
    # A language's own package plugs into every layer.
    exempt = {package / "__init__.py", package / "__main__.py", *package.glob("languages/*/*")}
    files = [
        path for path in package.rglob("*") if path.suffix in (".py", ".pyx", ".pxd") and path not in exempt
    ]
    assert len(files) > 50
    assert [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in files
        for name in IMPORT.findall(path.read_text(encoding="utf-8"))
        if layer(name) > layer(path.relative_to(package).parts[0])
    ] == []


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy"}),
        *(([command, "--help"], {"numpy"}) for command in ("resolve", "count", "train", "evaluate")),
        (["count", STORY, "-o", "story.lex"], {"numba", "scipy"}),
        (["resolve", STORY], {"scipy.optimize", "scipy.sparse", "liblinear", "fastcoref.training", "spacy"}),
    ],
    ids=lambda value: (
        "" if isinstance(value, set) else " ".join(word for word in value if isinstance(word, str))
    ),
)
def test_a_command_loads_only_what_it_needs(tmp_path, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "fastcoref", *arguments]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & unwanted
