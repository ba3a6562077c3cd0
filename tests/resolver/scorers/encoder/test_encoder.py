"""The whole run time, on a base of one layer with random weights."""

import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import prod

import numpy as np
import pytest

pytest.importorskip("onnx")

from safetensors.numpy import save_file

from fastcoref.analysis.kinds import NAME, NOUN, PRONOUN
from fastcoref.errors import FastcorefError, FastcorefWarning
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.resolver.scorers.encoder.base import (
    FOLDER_VARIABLE,
    REVISIONS,
    TOKENIZER,
    WEIGHTS,
    base_file,
    checksum,
)
from fastcoref.resolver.scorers.encoder.inputs import DISTANCES, KINDS, RELATIONS
from fastcoref.resolver.scorers.encoder.loading import BUNDLED, KIND, load_encoder
from fastcoref.resolver.scorers.encoder.roberta import HEADS, WIDTH
from tests.resolver.scorers.encoder.material import SENTENCE, analysed, byte_tokenizer

UNITS, INNER = 8, 16
STORY = SENTENCE * 40


def random_weights(shapes, biased):
    random = np.random.default_rng(0)
    shapes = {f"{name}.weight": shape for name, shape in (shapes | biased).items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in biased.items()}
    return {name: random.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    byte_tokenizer().save(str(folder / TOKENIZER))
    tables = {"word": 259, "position": 514, "token_type": 1}
    layer = {f"attention.{part}": (WIDTH, WIDTH) for part in ("self.query", "self.key", "self.value")}
    layer |= {"attention.output.dense": (WIDTH, WIDTH), "attention.output.LayerNorm": (WIDTH,)}
    layer |= {
        "intermediate.dense": (INNER, WIDTH),
        "output.dense": (WIDTH, INNER),
        "output.LayerNorm": (WIDTH,),
    }
    base = random_weights(
        {f"embeddings.{name}_embeddings": (rows, WIDTH) for name, rows in tables.items()},
        {"embeddings.LayerNorm": (WIDTH,)} | {f"encoder.layer.0.{name}": layer[name] for name in layer},
    )
    save_file({f"roberta.{name}": array for name, array in base.items()}, folder / WEIGHTS)

    pair_tables = {"distances": (prod(DISTANCES), UNITS), "relations": (prod(RELATIONS), UNITS)}
    linears = {"roles": (5 * UNITS, WIDTH), "attention": (UNITS, 2 * HEADS), "hidden": (UNITS, UNITS)}
    head = random_weights(
        {"kinds": (len(KINDS), 5 * UNITS)} | pair_tables,
        {"norm": (WIDTH,), "link": (1, UNITS), "none": (1, UNITS)} | linears,
    )
    trained = {f"head.{name}": array for name, array in head.items()}
    trained |= {"layers.0.query.down": np.eye(WIDTH, 2), "layers.0.query.up": np.eye(2, WIDTH)}
    checksums = {name: checksum(folder / name) for name in (WEIGHTS, TOKENIZER)}
    write_archive(folder / "ours", KIND, {"base": "some/base", "checksums": checksums, "layers": 1}, trained)
    return folder


@pytest.fixture(autouse=True)
def cache(folder, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def encoder(folder):
    return load_encoder(folder / "ours")


def pronouns(encoder, analysis):
    needed = analysis.mentions["kind"] == PRONOUN
    rankings = encoder.rank(analysis, needed, needed)
    return [ranking.probabilities.tobytes() for ranking in rankings]


def test_each_wanted_mention_gets_probabilities_over_earlier_ones(encoder):
    analysis = analysed(STORY, "It/PRON/0/root")
    wanted = np.isin(analysis.mentions["kind"], (NAME, PRONOUN))
    rankings = list(encoder.rank(analysis, analysis.mentions["kind"] == PRONOUN, wanted))
    assert np.concatenate([r.anaphors for r in rankings]).tolist() == np.flatnonzero(wanted).tolist()
    for ranking in rankings:
        assert np.array_equal(ranking.probabilities > 0, ranking.candidates < ranking.anaphors[:, None])
        assert ranking.probabilities.sum(axis=1) + ranking.none == pytest.approx(1, abs=1e-5)


def test_a_window_with_no_needed_mention_is_skipped(encoder):
    analysis = analysed(STORY)
    needed, wanted = np.zeros(len(analysis.mentions), bool), analysis.mentions["kind"] == PRONOUN
    assert not list(encoder.rank(analysis, needed, wanted))
    needed[-2] = True
    (ranking,) = encoder.rank(analysis, needed, wanted)
    assert ranking.candidates.start > 0


def test_a_result_depends_on_neither_other_documents_nor_other_threads(encoder):
    alone, later = analysed(STORY), analysed(SENTENCE, STORY)
    expected = pronouns(encoder, alone)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: pronouns(encoder, later)[1:], range(3))) == [expected] * 3


def test_an_unknown_kind_of_mention_is_read_as_a_noun(encoder):
    analysis = analysed(SENTENCE * 2)
    mentions = analysis.mentions.copy()
    mentions["kind"][mentions["kind"] == NOUN] = 99
    assert pronouns(encoder, replace(analysis, mentions=mentions)) == pronouns(encoder, analysis)


def test_the_cached_graph_needs_no_base_weights(encoder, folder, tmp_path, monkeypatch):
    (tmp_path / TOKENIZER).write_bytes((folder / TOKENIZER).read_bytes())
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    analysis = analysed(SENTENCE * 2)
    assert pronouns(load_encoder(folder / "ours"), analysis) == pronouns(encoder, analysis)


def test_a_truncated_graph_is_built_again(encoder, folder, cache):
    (path,) = cache.glob("fastcoref/*")
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    load_encoder(folder / "ours")
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_a_warning(folder, cache):
    cache.write_text("a file")
    with pytest.warns(FastcorefWarning, match="slow to start"):
        load_encoder(folder / "ours")


def test_a_missing_package_names_the_extra(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(FastcorefError, match=r"needs onnxruntime: pip install 'fastcoref-engine\[large\]'"):
        load_encoder(folder / "ours")


def test_a_folder_without_the_base_says_what_it_should_hold(folder, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(FastcorefError, match=f"{FOLDER_VARIABLE} must name a folder with {WEIGHTS}"):
        load_encoder(folder / "ours")


def test_another_base_is_refused(folder, tmp_path, monkeypatch):
    (tmp_path / TOKENIZER).write_bytes((folder / TOKENIZER).read_bytes())
    (tmp_path / WEIGHTS).write_bytes(b"other weights")
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(FastcorefError, match=f"not the {WEIGHTS} of some/base"):
        load_encoder(folder / "ours")


@pytest.fixture
def offline(monkeypatch):
    def download(*_, **__):
        raise ConnectionError

    monkeypatch.delenv(FOLDER_VARIABLE)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)


def test_offline_the_message_says_what_to_do(folder, offline):
    with pytest.raises(FastcorefError, match=f"could not be downloaded.*name it in {FOLDER_VARIABLE}"):
        load_encoder(folder / "ours")


def test_the_hubs_cache_is_used_without_the_network(folder, offline, monkeypatch):
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache", lambda _, name, revision: str(folder / name)
    )
    assert pronouns(load_encoder(folder / "ours"), analysed(SENTENCE))


def test_a_damaged_download_is_fetched_again_at_its_revision(folder, tmp_path, monkeypatch):
    (damaged := tmp_path / WEIGHTS).write_bytes(b"cut short")
    asked = []

    def download(base, name, **options):
        asked.append(options)
        return folder / name

    monkeypatch.delenv(FOLDER_VARIABLE)
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: str(damaged))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    base = read_archive(BUNDLED, KIND)[0]["base"]
    assert base_file(base, WEIGHTS, checksum(folder / WEIGHTS)) == folder / WEIGHTS
    assert asked == [{"revision": REVISIONS[base], "force_download": True}]
