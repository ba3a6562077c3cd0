import tempfile

import numpy as np
import pytest

from fastcoref.corpus.keys import keys_of
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import FastcorefError, InputError
from fastcoref.languages import ENGLISH, PERSIAN
from fastcoref.lexicon.file import check_file
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.lexicon.schema import CONTEXT_TABLES, NOUN_TABLES, TableSchema
from tests.lexicon.making import bytes_of, counter_of, listed, random_counts


def test_what_is_counted_reads_back(tmp_path):
    nouns, counts = random_counts(30_000)
    write_lexicon(tmp_path / "a.lex", [counter_of(nouns, counts)])
    lexicon = open_lexicon(tmp_path / "a.lex")
    assert np.array_equal(lexicon.table("gender").lookup(keys_of(nouns)), counts)
    assert listed(lexicon, "gender") == {
        n.lower(): c.tolist() for n, c in zip(nouns, counts, strict=True) if c.any()
    }
    assert lexicon.table("gender").totals.tolist() == counts.sum(axis=0).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_order_threads_spills_and_merges_change_no_byte(tmp_path, seed):
    random = np.random.default_rng(seed)
    nouns, counts = random_counts(3000, seed)
    rows = random.integers(0, len(nouns), 20_000)
    whole = bytes_of([counter_of([nouns[row] for row in rows], counts[rows])])
    counters = [Counter(ENGLISH, memory=memory) for memory in (None, 1, 200_000)]
    for part in np.array_split(random.permutation(rows), 300):  # more spills than are merged at once
        counter = counters[random.integers(3)]
        counter.nouns.add_rows([nouns[row].upper().replace(" ", "  ") for row in part], counts[part])
        counter.spill_if_full()
    write_lexicon(tmp_path / "part.lex", counters[2:])
    assert bytes_of([tmp_path / "part.lex", *counters[:2]]) == whole


def test_counts_stop_at_the_largest_number(tmp_path):
    counts = np.zeros((2, 40), np.uint64)
    counts[:, 0], counts[:, 1] = 2**63, 2**32
    path = tmp_path / "a.lex"
    write_lexicon(path, [counter_of(["a", "a"], counts)])
    write_lexicon(tmp_path / "b.lex", [path, path])
    for paths in ([path, path], [tmp_path / "b.lex"]):
        assert open_lexicon(paths).table("gender").lookup(keys_of(["a"]))[0, :2].tolist() == [
            2**64 - 1,
            2**34,
        ]


def test_the_minimum_applies_to_the_sum(tmp_path):
    once = np.eye(40, dtype=np.uint64)
    parts = [counter_of(["a b", "c"], once[:2]), counter_of(["a b"], once[7:8])]
    write_lexicon(tmp_path / "a.lex", parts, min_count={"gender": 2, "last-words": 3})
    lexicon = open_lexicon(tmp_path / "a.lex")
    assert [list(listed(lexicon, name)) for name in ("gender", "given-names", "last-words")] == [
        ["a b"],
        ["a"],
        [],
    ]


def test_keys_that_are_no_hashes_are_sorted_too(tmp_path):
    keys = np.concatenate([np.arange(1, 3000, dtype=np.uint64), 2**64 - np.arange(1, 3000, dtype=object)])
    keys = keys.astype(np.uint64)
    counter = Counter(ENGLISH)
    counter.add_counts("fillers", keys, keys)
    write_lexicon(tmp_path / "a.lex", [counter])
    assert np.array_equal(open_lexicon(tmp_path / "a.lex").table("fillers").lookup(keys)[:, 0], keys)


def test_empty_tables_exist(tmp_path):
    write_lexicon(tmp_path / "a.lex", [Counter(ENGLISH, contexts=True)])
    assert check_file(tmp_path / "a.lex").layouts == NOUN_TABLES | CONTEXT_TABLES
    assert not open_lexicon(tmp_path / "a.lex").table("slots").lookup([0, 1, 2**64 - 1]).any()


def test_files_that_do_not_go_together_are_refused(tmp_path):
    for name, language, column in (("a", ENGLISH, "x"), ("b", ENGLISH, "y"), ("c", PERSIAN, "x")):
        counter = Counter(language)
        counter.add_counts("own", ["word"], np.ones(1, np.uint64), TableSchema((column,)))
        write_lexicon(tmp_path / name, [counter])
    for other, problem in (("b", "b: its table 'own' has other columns"), ("c", "c: .*language is fa")):
        with pytest.raises(InputError, match=problem):
            write_lexicon(tmp_path / "out", [tmp_path / "a", tmp_path / other])
        with pytest.raises(InputError, match=problem):
            open_lexicon([tmp_path / "a", tmp_path / other])
    assert not (tmp_path / "out").exists()


def test_a_spill_that_fails_names_the_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    counter = Counter(ENGLISH, memory=1)
    keys = np.arange(1, 200_000, dtype=np.uint64)
    with pytest.raises(FastcorefError, match=r"gone: cannot write a temporary file.*TMPDIR"):
        counter.add_counts("fillers", keys, keys)
