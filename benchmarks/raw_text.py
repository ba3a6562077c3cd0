"""Raw text beside spaCy and UDPipe, and small inputs, in one run: `python -m benchmarks.raw_text`."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.measure import FASTCOREF, Cost, machine, measure, print_table

_SPACY = """import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[1], "rb"))
for doc in spacy.load("en_core_web_sm").pipe(texts, batch_size=8): pass"""
_UDPIPE = """import json, sys; from ufal.udpipe import Model, Pipeline
model = Model.load(sys.argv[1])
pipeline = Pipeline(model, "tokenize", Pipeline.DEFAULT, Pipeline.DEFAULT, "conllu")
for line in open(sys.argv[2], "rb"): pipeline.process(json.loads(line)["text"])"""
_WORDS = """import sys, fastcoref
print(fastcoref.count(sys.argv[1], sys.argv[1] + ".lex", lang=sys.argv[2]).words)"""
_CALLS = """import json, sys, time, fastcoref
sentences, resolver = json.load(sys.stdin), fastcoref.Resolver()
def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start
for work in (lambda: list(map(resolver.resolve, sentences)), lambda: list(resolver.resolve_many(sentences))):
    print(min(seconds(work) for _ in range(3)))"""

COMMANDS = (
    "resolve",
    "resolve --model linear",
    "resolve --model medium",
    "resolve --mentions all",
    "count",
    "parse",
)
# Times as fast as spaCy.
TARGETS = {"`resolve`": 130, "`resolve --model medium`": 25, "`resolve --mentions all`": 75, "`count`": 220}
FILES_TARGET, CALLS_TARGET = 1.5, 5  # the most CPU time, against that of the same text all at once
PARAGRAPHS, SENTENCES = 5000, 1000
_WORDS_A_PARAGRAPH = 100  # so that a small run has fewer
_PEERS_SHARE = 50  # of the words, which the slow parsers get


class Texts:
    def __init__(self, folder: Path, words: int, repeats: int) -> None:
        self.folder, self.repeats = folder, repeats
        self.tiny, self.few, self.english, self.persian = (folder / f"{name}.jsonl" for name in "abcd")
        self.tiny.write_text('{"text": "Ann lost her keys."}\n')
        self.description = inputs.write_articles(self.english, words)
        inputs.write_articles(self.few, words // _PEERS_SHARE)
        inputs.write_articles(self.persian, words // 10, "fa")
        languages = {self.few: "en", self.english: "en", self.persian: "fa"}
        self.words = {path: _count_words(path, lang) for path, lang in languages.items()}

    def cost(self, command: Sequence[object], path: Path) -> Cost:
        measure([*command, self.tiny])  # fills every cache
        start_up = measure([*command, self.tiny], self.repeats)
        return measure([*command, path], self.repeats).less(start_up)

    def rate(self, command: Sequence[object], path: Path) -> tuple[float, float]:
        """Words a CPU second, and peak megabytes."""
        cost = self.cost(command, path)
        return self.words[path] / cost.cpu, cost.peak


def _count_words(path: Path, lang: str) -> int:
    """By our tokeniser, punctuation included; in a child, since a child's peak includes its parent's."""
    return int(subprocess.check_output([sys.executable, "-W", "ignore", "-c", _WORDS, path, lang]))


def rows(texts: Texts, udpipe: Path | None) -> Iterator[Sequence[str]]:
    rates = {}
    for name in COMMANDS:
        output = ["-o", texts.folder / "counts.lex"] if name == "count" else []
        rates[f"`{name}`"] = texts.rate([*FASTCOREF, *name.split(), "-j1", *output], texts.english)
    rates["`resolve --lang fa`"] = texts.rate([*FASTCOREF, "resolve", "--lang=fa", "-j1"], texts.persian)
    spacy = None
    if find_spec("en_core_web_sm"):
        spacy = rates["spaCy's `en_core_web_sm` alone"] = texts.rate(
            [sys.executable, "-c", _SPACY], texts.few
        )
    if udpipe:
        rates["UDPipe 1 alone"] = texts.rate([sys.executable, "-c", _UDPIPE, udpipe], texts.few)
    for name, (rate, peak) in rates.items():
        ratio = f"{rate / spacy[0]:.1f}" if spacy else ""
        yield name, f"{rate:,.0f}", ratio, str(TARGETS.get(name, "")), f"{peak:.0f}"


def small_inputs(texts: Texts) -> Iterator[Sequence[str]]:
    count = min(PARAGRAPHS, texts.words[texts.english] // _WORDS_A_PARAGRAPH)
    paragraphs = inputs.paragraphs(texts.english, count)
    folder, joined = texts.folder / "paragraphs", texts.folder / "paragraphs.jsonl"
    inputs.write_files(paragraphs, folder, joined)
    apart, together = (texts.cost([*FASTCOREF, "resolve", "-j1"], path).cpu for path in (folder, joined))
    yield _against(f"{count:,} paragraphs as files, against one file", apart, together, FILES_TARGET)

    sentences = inputs.first_sentences(paragraphs[:SENTENCES])
    times = subprocess.check_output([sys.executable, "-c", _CALLS], input=json.dumps(sentences), text=True)
    apart, together = map(float, times.split())
    name = f"{len(sentences):,} sentences, a call of `Resolver.resolve` each, against `resolve_many`"
    yield _against(name, apart, together, CALLS_TARGET)


def _against(name: str, apart: float, together: float, target: float) -> Sequence[str]:
    return name, f"{apart:.3f}", f"{together:.3f}", f"{apart / together:.1f}", str(target)


@click.command(help=__doc__)
@click.option("--words", type=click.IntRange(min=1000), default=2_000_000, show_default=True)
@click.option("--repeats", type=click.IntRange(min=1), default=3, help="Runs of each short command.")
@click.option(
    "--udpipe", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="An English model."
)
def main(words: int, repeats: int, udpipe: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        texts = Texts(Path(folder), words, repeats)
        print(f"{machine()}; {texts.description}, {texts.words[texts.english]:,} words.")
        print_table(("`-j 1`", "words a CPU second", "times spaCy", "target", "peak MB"), rows(texts, udpipe))
        print_table(("CPU seconds", "apart", "together", "ratio", "target"), small_inputs(texts))


if __name__ == "__main__":
    main()
