"""fastcoref beside other tools, on one input in one run: `python -m benchmarks.peers`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.measure import FASTCOREF, machine, measure, print_table, wc_seconds

# The possessive pattern, in the input's labels.
_TREESEARCH = '''import sys, treesearch
query = treesearch.compile_query("""MATCH {
    V []; N [upos="NOUN" | upos="PROPN"]; O []; P [form=/his|her|its|their/];
    V -[nsubj]-> N; V -[dobj]-> O; O -[poss]-> P;
}""")
print(sum(1 for _ in treesearch.search(sys.argv[1], query)))'''
_UDAPI = """import sys, udapi
print(len(udapi.Document(sys.argv[1]).bundles))"""
_CONLLU = """import sys, conllu
print(sum(1 for _ in conllu.parse_incr(open(sys.argv[1], encoding="utf-8"))))"""

# One process parses the text and then adds our component's time, so that the parser's noise cancels.
_SPACY = """import sys, time, spacy, fastcoref.api.component
nlp, lines = spacy.load("en_core_web_sm"), open(sys.argv[1], encoding="utf-8").read().splitlines()
texts = [" ".join(lines[start : start + 40]) for start in range(0, len(lines), 40)]
component = nlp.create_pipe("fastcoref")
component(nlp(texts[0]))
start = time.process_time()
docs = list(nlp.pipe(texts))
parsed = time.process_time()
for doc in docs: component(doc)
print(parsed - start, time.process_time() - start)"""

# The pure-Python readers get a tenth of the words and the parser a fiftieth; rates are for each word.
_READERS_SHARE, _PARSER_SHARE = 10, 50


class Inputs:
    def __init__(self, folder: Path, words: int) -> None:
        self.tiny, self.few, self.some, self.whole = (folder / f"{name}.conllu" for name in "abcd")
        inputs.write_english(self.tiny, 1)
        inputs.write_english(self.few, words // _PARSER_SHARE)
        inputs.write_english(self.some, words // _READERS_SHARE)
        self.description = inputs.write_english(self.whole, words)
        self.wc = wc_seconds(self.whole) / inputs.count_words(self.whole)

    def row(self, what: str, seconds: float, path: Path) -> Sequence[str]:
        words = inputs.count_words(path)
        return what, f"{words:,}", f"{words / seconds:,.0f}", f"{seconds / words / self.wc:,.1f}"

    def timed(self, what: str, command: Sequence[object], path: Path) -> Sequence[str]:
        measure([*command, self.tiny])  # fills every cache
        return self.row(what, measure([*command, path], 3).less(measure([*command, self.tiny], 3)).cpu, path)


def rows(files: Inputs, treesearch_python: str) -> Iterator[Sequence[str]]:
    yield files.row("`wc -l`", files.wc * inputs.count_words(files.whole), files.whole)
    count = [*FASTCOREF, "count", "-j1", "-o", files.whole.with_suffix(".lex")]
    yield files.timed("`fastcoref count`, five patterns", count, files.whole)
    yield files.timed("`fastcoref resolve`", [*FASTCOREF, "resolve", "-j1"], files.whole)
    for what, python, module, code, path in (
        ("treesearch-ud, one pattern", treesearch_python, "treesearch", _TREESEARCH, files.whole),
        ("udapi, reading only", sys.executable, "udapi", _UDAPI, files.some),
        ("conllu, reading only", sys.executable, "conllu", _CONLLU, files.some),
    ):
        yield files.timed(what, [python, "-c", code], path) if _has(python, module) else _missing(what)
    yield from _spacy_rows(files)


def _spacy_rows(files: Inputs) -> Iterator[Sequence[str]]:
    names = "spaCy (`en_core_web_sm`) alone", "spaCy with fastcoref"
    if not _has(sys.executable, "en_core_web_sm"):
        yield from map(_missing, names)
        return
    inputs.write_text(files.few, text := files.few.with_suffix(".txt"))
    output = subprocess.check_output([sys.executable, "-c", _SPACY, text], text=True)
    for name, seconds in zip(names, output.split(), strict=True):
        yield files.row(name, float(seconds), files.few)


def _has(python: str, module: str) -> bool:
    code = f"import importlib.util, sys; sys.exit(importlib.util.find_spec('{module}') is None)"
    return subprocess.call([python, "-c", code]) == 0


def _missing(what: str) -> Sequence[str]:
    return what, "", "missing", ""


@click.command(help=__doc__)
@click.option("--words", type=click.IntRange(min=1000), default=5_000_000, show_default=True)
@click.option(
    "--treesearch-python",
    type=click.Path(exists=True, dir_okay=False),
    default=sys.executable,
    help="A Python, 3.12 or later, that has treesearch-ud.",
)
def main(words: int, treesearch_python: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = Inputs(Path(folder), words)
        print(f"{machine()}; {files.description}.")
        print_table(("tool", "words", "words a CPU second", "times `wc -l`"), rows(files, treesearch_python))


if __name__ == "__main__":
    main()
