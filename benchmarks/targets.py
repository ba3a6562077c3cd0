"""Speed, memory and scaling of both commands, as Markdown: `python -m benchmarks.targets`."""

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

# The most CPU time that each may take, as a multiple of that of `wc -l`.
TARGETS = {"count": 6, "resolve": 70, "resolve --model linear": 30}
COMMANDS = ("count", "resolve")
CODECS = ("zst", "gz")

# The steps that threads cannot share: reading one stream, and for CoNLL-U, finding where to cut it.
_READ = """import sys; from fastcoref.io.sources import Source
stream, buffer = Source(sys.argv[1]).open(), bytearray(1 << 20)
while stream.readinto(buffer): pass"""
_CUT = """import sys; from fastcoref.io.sources import Source
from fastcoref.corpus.conllu.blocks import blocks
for block in blocks(Source(sys.argv[1]).open(), "input"): pass"""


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
    for name, target in TARGETS.items():
        cost = bench.cost(name, bench.whole)
        rate, ratio = bench.words / cost.cpu / 1e6, cost.cpu / bench.wc
        yield f"`{name}`", f"{cost.cpu:.2f}", f"{rate:.2f}", f"{ratio:.1f}", str(target), f"{cost.peak:.0f}"


def two_cores(bench: Bench) -> Iterator[Row]:
    for name in COMMANDS:
        one, two = (bench.cost(name, bench.whole, jobs) for jobs in (1, 2))
        speed_up = one.wall / two.wall
        serial, cutting = max(2 / speed_up - 1, 0), bench.script(_CUT, bench.whole).cpu / one.cpu
        times = f"{one.wall:.2f}", f"{two.wall:.2f}"
        yield (
            f"`{name}`",
            *times,
            f"{speed_up:.2f}",
            "1.8",
            f"{serial:.1%}",
            f"{cutting:.1%}",
            f"{two.peak:.0f}",
        )


def compressed(bench: Bench) -> Iterator[Row]:
    for codec in CODECS:
        packed = bench.folder / f"whole.conllu.{codec}"
        with bench.whole.open("rb") as plain, xopen(packed, "wb", threads=0) as output:
            shutil.copyfileobj(plain, output)
        alone = bench.script(_READ, packed).wall
        for name in COMMANDS:
            base, wall = (bench.cost(name, path, 2).wall for path in (bench.whole, packed))
            times = (f"{seconds:.2f}" for seconds in (alone, base, wall))
            yield f"`{name}`, .{codec}", *times, f"{wall / max(alone, base):.2f}", "1.2"


def start_up(bench: Bench) -> Iterator[Row]:
    cold = measure(bench.command("resolve", bench.tiny), env={"NUMBA_CACHE_DIR": str(bench.folder / "cache")})
    for what, cost, target in (
        ("`--help`", measure([*FASTCOREF, "--help"], bench.repeats), 0.15),
        ("`count`, one sentence", bench.start_up("count"), 0.4),
        ("`resolve`, one sentence", bench.start_up("resolve"), 1.5),
        ("the first `resolve`, which compiles", cold, 20),
    ):
        yield what, f"{cost.wall:.2f}", str(target), f"{cost.peak:.0f}"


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
        "2",
    )

    inputs.write_text(bench.tenth, text)
    inputs.write_text(bench.tiny, tiny := bench.folder / "tiny.txt")
    copies = bench.folder / "pages"
    copies.mkdir()
    for number in range(10):
        (copies / f"{number}.txt").hardlink_to(text)
    rate = 10 * text.stat().st_size / 1e6 / bench.cost("count --surface", copies, tiny=tiny).cpu
    yield "`count --surface` on plain text: MB a CPU second", f"{rate:.0f}", "100"


def _unmarked(path: Path) -> Path:
    """The same bytes, but for each `# newdoc` having become a plain comment."""
    unmarked = path.with_stem(f"{path.stem}-unmarked")
    with path.open("rb") as file, unmarked.open("wb") as output:
        while block := file.read(1 << 20) + file.readline():
            output.write(block.replace(b"# newdoc", b"# source"))
    return unmarked


TABLES = {
    speed: ("`-j 1`", "CPU s", "million words a CPU s", "times `wc -l`", "target", "peak MB"),
    two_cores: ("wall s", "`-j 1`", "`-j 2`", "speed-up", "target", "serial share", "cutting", "peak MB"),
    compressed: ("wall s, `-j 2`", "decompression alone", "plain", "compressed", "ratio", "target"),
    start_up: ("start-up", "wall s", "target", "peak MB"),
    tenfold: ("`-j 1`", "CPU s, a tenth", "CPU s, all", "ratio", "peak MB, a tenth", "peak MB, all"),
    other_input: ("other input, `-j 1`", "measured", "target"),
}


@click.command(help=__doc__)
@click.option("--words", type=click.IntRange(min=1000), help="Take only so many words of the corpus.")
@click.option("--repeats", type=click.IntRange(min=1), default=5, help="Runs of each short command.")
@click.option("--chart", type=click.Path(dir_okay=False, path_type=Path), help="Draw a chart into this PNG.")
def main(words: int | None, repeats: int, chart: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), words, repeats)
        size = bench.whole.stat().st_size / 1e6
        print(f"{machine()}; {bench.description}, {bench.words:,} words in {size:,.0f} MB,")
        print(f"on which `wc -l` takes {bench.wc:.3f} CPU seconds.")
        for table, header in TABLES.items():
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
