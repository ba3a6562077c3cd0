"""The `timed` fixture: pytest-benchmark in CPU time, with words a second and the ratio to `wc -l`."""

import time
from dataclasses import dataclass
from pathlib import Path

import pytest

import fastcoref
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
    """English CoNLL-U, its plain text, Persian CoNLL-U, and articles as JSON Lines."""
    words = 10_000 if request.config.getoption("benchmark_disable") else 500_000
    english, text, persian = (tmp_path_factory.mktemp("in") / n for n in ("en.conllu", "en.txt", "fa.conllu"))
    inputs.write_english(english, words)
    inputs.write_text(english, text)
    inputs.write_persian(persian, words)
    inputs.write_articles(articles := english.with_name("articles.jsonl"), words)
    return {"articles": _raw_input(articles, articles)} | {
        name: Input(path, inputs.count_words(persian if name == "persian" else english), wc_seconds(path))
        for name, path in (("english", english), ("text", text), ("persian", persian))
    }


@pytest.fixture(scope="session")
def paragraphs(files, tmp_path_factory):
    """The same paragraphs as many files, and as one."""
    texts = inputs.paragraphs(files["articles"].path, files["articles"].words // 500)
    folder = tmp_path_factory.mktemp("paragraphs")
    inputs.write_files(texts, apart := folder / "apart", joined := folder / "joined.jsonl")
    return {"files": _raw_input(apart, joined), "one file": _raw_input(joined, joined)}


@pytest.fixture(scope="session")
def sentences(files, tmp_path_factory):
    """Single sentences, and the input that they make together."""
    texts = inputs.first_sentences(inputs.paragraphs(files["articles"].path, files["articles"].words // 2000))
    folder = tmp_path_factory.mktemp("sentences")
    inputs.write_files(texts, folder / "apart", joined := folder / "joined.jsonl")
    return texts, _raw_input(joined, joined)


def _raw_input(path, records):
    """`records` is the same text as one file, in which our tokeniser counts the words."""
    return Input(path, fastcoref.count(records, f"{records}.lex").words, wc_seconds(records))


@pytest.fixture
def timed(benchmark, files, request):
    def run(work, on="english"):
        """`on` is an Input, or the name of one of the `files`."""
        source = files.get(on, on)
        result = work()  # compiles, and fills the caches
        benchmark(work)
        if benchmark.stats:
            seconds = benchmark.stats.stats.min
            rates = {"words_a_second": source.words / seconds, "times_wc": seconds / source.wc}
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
