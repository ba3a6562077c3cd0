"""The `timed` fixture: pytest-benchmark in CPU time, with words a second and the ratio to `wc -l`."""

import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from benchmarks import inputs
from benchmarks.measure import wc_seconds

RATES = pytest.StashKey[dict]()


@dataclass(frozen=True)
class Input:
    path: Path
    words: int
    wc: float


@pytest.fixture(scope="session")
def files(request, tmp_path_factory):
    """English CoNLL-U, its plain text, and Persian CoNLL-U."""
    words = 10_000 if request.config.getoption("benchmark_disable") else 500_000
    english, text, persian = (tmp_path_factory.mktemp("in") / n for n in ("en.conllu", "en.txt", "fa.conllu"))
    inputs.write_english(english, words)
    inputs.write_text(english, text)
    inputs.write_persian(persian, words)
    return {
        name: Input(path, inputs.count_words(persian if name == "persian" else english), wc_seconds(path))
        for name, path in (("english", english), ("text", text), ("persian", persian))
    }


@pytest.fixture
def timed(benchmark, files, request):
    def run(work, on="english"):
        result = work()  # compiles, and fills the caches
        benchmark(work)
        if benchmark.stats:
            seconds = benchmark.stats.stats.min
            rates = {"words_a_second": files[on].words / seconds, "times_wc": seconds / files[on].wc}
            benchmark.extra_info.update(rates)
            request.config.stash.setdefault(RATES, {})[request.node.name] = rates
        return result

    return run


def pytest_collection_modifyitems(items):
    for item in items:
        if "timed" in item.fixturenames:
            item.add_marker(pytest.mark.benchmark(timer=time.process_time, min_rounds=7))


def pytest_terminal_summary(terminalreporter, config):
    if rates := config.stash.get(RATES, None):
        terminalreporter.write_line(f"{'':44}{'words a CPU second':>20}{'times wc -l':>13}")
        for name, rate in rates.items():
            terminalreporter.write_line(f"{name:44}{rate['words_a_second']:20,.0f}{rate['times_wc']:13.1f}")
