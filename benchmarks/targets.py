"""Speed, memory and scaling of both commands, as Markdown: `python -m benchmarks.targets`.

Name some of the tables to measure only those.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from xopen import xopen

from benchmarks import inputs
from benchmarks.measure import FASTCOREF, Cost, machine, measure, print_table, wc_seconds

Row = tuple[str, ...]

# The most CPU time that each should take, as a multiple of that of `wc -l`.
TARGETS = {"count": 5.5, "resolve": 35, "resolve --model linear": 22, "resolve --mentions all": 100}
FORMAT_TARGETS = {"jsonl": 1.4, "text": 1.4}  # the same, as a multiple of that of `--to conllu`
SPEED_UP_TARGET = 1.8
FORMATS = ("conllu", "jsonl", "parquet", "text", "tsv", "conll2012", "html")
FORMATS_OF_ALL_MENTIONS = ("entities", "quotes", "characters", "graphml")
SMALL_FILES, WORDS_A_FILE = 20_000, 250
COMMANDS = ("count", "resolve")
CODECS = ("zst", "gz")

_READ = """import sys; from fastcoref.io.sources import Source
stream, buffer = Source(sys.argv[1]).open(), bytearray(1 << 20)
while stream.readinto(buffer): pass"""


class Bench:
    """The input files, and the cost of each command on each, measured once and less start-up."""

    def __init__(self, folder: Path, words: int | None, repeats: int) -> None:
        self.folder, self.repeats = folder, repeats
        self.tiny, self.whole, self.tenth = (folder / f"{name}.conllu" for name in ("tiny", "whole", "tenth"))
        self.description = inputs.write_english(self.whole, words)
        self.words = inputs.count_words(self.whole)
        inputs.write_english(self.tenth, self.words // 10)
        inputs.write_english(self.tiny, 1)
        self.wc = wc_seconds(self.whole)
        self._costs: dict[tuple[object, ...], Cost] = {}

    def command(self, name: str, path: Path, jobs: int = 1) -> list[object]:
        output = ["-o", self.folder / "counts.lex"] if name.startswith("count") else []
        return [*FASTCOREF, *name.split(), path, "-j", jobs, *output]

    def start_up(self, name: str, tiny: Path | None = None) -> Cost:
        # More than one run, since the first may have to compile.
        command = self.command(name, tiny or self.tiny)
        if tuple(command) not in self._costs:
            measure(command)
        return self._measure(command)

    def cost(self, name: str, path: Path, jobs: int = 1, tiny: Path | None = None) -> Cost:
        start_up = self.start_up(name, tiny)
        return self._measure(self.command(name, path, jobs)).less(start_up)

    def script(self, code: str, path: Path) -> Cost:
        python = [sys.executable, "-c", code]
        return self._measure([*python, path]).less(self._measure([*python, self.tiny]))

    def _measure(self, command: list[object]) -> Cost:
        if tuple(command) not in self._costs:
            self._costs[tuple(command)] = measure(command, self.repeats)
        return self._costs[tuple(command)]


def speed(bench: Bench) -> Iterator[Row]:
    for name in TARGETS:
        one, two = (bench.cost(name, bench.whole, jobs) for jobs in (1, 2))
        rate, ratio, gain = bench.words / one.cpu / 1e6, one.cpu / bench.wc, one.wall / two.wall
        yield f"`{name}`", f"{rate:.2f}", f"{ratio:.1f}", str(TARGETS[name]), f"{one.peak:.0f}", f"{gain:.2f}"


def formats(bench: Bench) -> Iterator[Row]:
    """On a tenth of the corpus."""
    base = bench.cost("resolve --to conllu", bench.tenth)
    for name in (*FORMATS, *FORMATS_OF_ALL_MENTIONS):
        one, two = (bench.cost(f"resolve --to {name}", bench.tenth, jobs) for jobs in (1, 2))
        target = str(FORMAT_TARGETS.get(name, ""))
        yield f"`{name}`", f"{one.cpu / base.cpu:.2f}", target, f"{one.wall / two.wall:.2f}"


def compressed(bench: Bench) -> Iterator[Row]:
    for codec in CODECS:
        packed = bench.folder / f"whole.conllu.{codec}"
        with bench.whole.open("rb") as plain, xopen(packed, "wb", threads=0) as output:
            shutil.copyfileobj(plain, output)
        alone = bench.script(_READ, packed).wall
        for name in COMMANDS:
            base, wall = (bench.cost(name, path, 2).wall for path in (bench.whole, packed))
            times = (f"{seconds:.2f}" for seconds in (alone, base, wall))
            yield f"`{name}`, .{codec}", *times, f"{wall / max(alone, base):.2f}"


def start_up(bench: Bench) -> Iterator[Row]:
    cold = measure(bench.command("resolve", bench.tiny), env={"NUMBA_CACHE_DIR": str(bench.folder / "cache")})
    for what, cost in (
        ("`--help`", measure([*FASTCOREF, "--help"], bench.repeats)),
        ("`count`, one sentence", bench.start_up("count")),
        ("`resolve`, one sentence", bench.start_up("resolve")),
        ("the same with an empty cache", cold),
    ):
        yield what, f"{cost.wall:.2f}", f"{cost.peak:.0f}"


def tenfold(bench: Bench) -> Iterator[Row]:
    marked = bench.tenth, bench.whole
    for shape, paths in (("documents", marked), ("no document marks", [_unmarked(path) for path in marked])):
        for name in COMMANDS:
            small, large = (bench.cost(name, path) for path in paths)
            times = f"{small.cpu:.2f}", f"{large.cpu:.2f}", f"{large.cpu / small.cpu:.1f}"
            yield f"`{name}`, {shape}", *times, f"{small.peak:.0f}", f"{large.peak:.0f}"


def other_input(bench: Bench) -> Iterator[Row]:
    persian, tiny, text = (bench.folder / name for name in ("fa.conllu", "tiny-fa.conllu", "tenth.txt"))
    name = inputs.write_persian(persian, bench.words // 10)
    inputs.write_persian(tiny, 1)
    per_word = bench.cost("resolve --lang fa", persian, tiny=tiny).cpu / inputs.count_words(persian)
    english = bench.cost("resolve", bench.whole).cpu / bench.words
    yield (
        f"`resolve --lang fa` on {name}, repeated: time a word against English",
        f"{per_word / english:.2f}",
    )

    inputs.write_text(bench.tenth, text)
    inputs.write_text(bench.tiny, tiny := bench.folder / "tiny.txt")
    copies = bench.folder / "pages"
    copies.mkdir()
    for number in range(10):
        (copies / f"{number}.txt").hardlink_to(text)
    rate = 10 * text.stat().st_size / 1e6 / bench.cost("count --surface", copies, tiny=tiny).cpu
    yield "`count --surface` on plain text: MB a CPU second", f"{rate:.0f}"

    files, page = min(SMALL_FILES, bench.words // WORDS_A_FILE), bench.folder / "page.conllu"
    inputs.write_english(page, WORDS_A_FILE)
    (folder := bench.folder / "small").mkdir()
    for number in range(files):
        shutil.copyfile(page, folder / f"{number}.conllu")
    wall = measure(bench.command("resolve", folder)).wall
    yield f"`resolve` on {files:,} files of {inputs.count_words(page)} words: wall s", f"{wall:.1f}"


def _unmarked(path: Path) -> Path:
    """The same bytes, but for each `# newdoc` having become a plain comment."""
    unmarked = path.with_stem(f"{path.stem}-unmarked")
    with path.open("rb") as file, unmarked.open("wb") as output:
        while block := file.read(1 << 20) + file.readline():
            output.write(block.replace(b"# newdoc", b"# source"))
    return unmarked


_SPEED_UP = f"speed-up with `-j 2` (target {SPEED_UP_TARGET})"
TABLES = {
    speed: ("from CoNLL-U", "million words a CPU s", "times `wc -l`", "target", "peak MB", _SPEED_UP),
    formats: ("`resolve --to`", "CPU time against `conllu`", "target", _SPEED_UP),
    compressed: ("wall s, `-j 2`", "decompression alone", "plain", "compressed", "ratio to the slower"),
    start_up: ("start-up", "wall s", "peak MB"),
    tenfold: ("`-j 1`", "CPU s, a tenth", "CPU s, all", "ratio", "peak MB, a tenth", "peak MB, all"),
    other_input: ("other input, `-j 1`", "measured"),
}


@click.command(help=__doc__)
@click.argument("tables", nargs=-1, type=click.Choice([table.__name__ for table in TABLES]))
@click.option("--words", type=click.IntRange(min=1000), help="Take only so many words of the corpus.")
@click.option("--repeats", type=click.IntRange(min=1), default=5, help="Runs of each short command.")
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw a chart into this PNG.")
def main(tables: tuple[str, ...], words: int | None, repeats: int, chart: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), words, repeats)
        size = bench.whole.stat().st_size / 1e6
        print(f"{machine()}; {bench.description}, {bench.words:,} words in {size:,.0f} MB,")
        print(f"on which `wc -l` takes {bench.wc:.3f} CPU seconds.")
        for table, header in TABLES.items():
            if not tables or table.__name__ in tables:
                print_table(header, table(bench))
        if chart:
            # Imported last: a child's peak memory cannot read lower than its parent's.
            from benchmarks.chart import draw

            ratios = {name: (bench.cost(name, bench.whole).cpu / bench.wc, TARGETS[name]) for name in TARGETS}
            sizes = {
                name: (bench.cost(name, bench.tenth), bench.cost(name, bench.whole)) for name in COMMANDS
            }
            draw(chart, ratios, sizes, bench.words)


if __name__ == "__main__":
    main()
