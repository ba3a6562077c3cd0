"""Imports point one way, and each command loads only what it needs."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.conftest import ROOT

# Modules at the top of the package come before all of these.
LAYERS = (  # noqa: SIM905
    "jit io tiles corpus languages learn lexicon counting gender analysis papers resolver parsing writers "
    "training evaluation runs api cli"
).split()
IMPORT = re.compile(r"^\s*(?:from|c?import) fastcoref(?:\.| c?import )(\w+)", re.MULTILINE)
STORY = ROOT / "examples" / "story.conllu"


def layer(name):
    return LAYERS.index(name) if name in LAYERS else -1


def test_no_package_imports_a_later_one():
    package = ROOT / "fastcoref"
    # A language's own package plugs into every layer.
    exempt = {
        package / "__init__.py",
        package / "__main__.py",
        package / "prebuild.py",
        *package.glob("languages/*/*"),
    }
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


def sources():
    """Each Python and Cython file of the package, with the name of its module."""
    for path in sorted((ROOT / "fastcoref").rglob("*")):
        if path.suffix in (".py", ".pyx", ".pxd"):
            yield path, ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def imported_names(path):
    """Imports inside functions and under TYPE_CHECKING count too."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        found = re.findall(r"^ *(from \S+ c?import (?:\([^)]*\)|.*))", text, re.MULTILINE)
        text = "\n".join(found).replace(" cimport ", " import ")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_modules_import_each_other():
    imports = {module: set() for _, module in sources()}
    for path, module in sources():
        for name in imported_names(path):
            imports[module].add(name if name in imports else name.rpartition(".")[0])
        imports[module].discard(module)  # a .pyx and its .pxd
    assert "fastcoref.corpus.tags.sets" in imports["fastcoref.lexicon.names"]
    imports["fastcoref"].clear()  # it only names the public API, and imports that on first use
    TopologicalSorter(imports).prepare()  # raises an error that lists the cycle


def test_no_shared_module_tests_for_a_language():
    asks = re.compile(r"""(?:[=!]=|\bin) \(?"(?:en|fa)"|\bis (?:not )?(?:ENGLISH|PERSIAN)\b""")
    assert [
        module
        for path, module in sources()
        if not module.startswith("fastcoref.languages") and asks.search(path.read_text(encoding="utf-8"))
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
