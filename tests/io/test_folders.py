import warnings

import pytest

from fastcoref.errors import FastcorefWarning
from fastcoref.io.sources import find_sources


def found(folder, *names, **options):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return find_sources(folder, **options)


def names_of(sources):
    return [source.relative for source in sources]


@pytest.mark.parametrize("data", ["a.txt", "a.md", "a.csv", "a.jsonl", "a.parquet"])
@pytest.mark.parametrize("paper", ["README.txt", "readme.md", "LICENSE-MIT.txt", "dataset_infos.json"])
def test_what_describes_a_corpus_is_no_part_of_it(tmp_path, data, paper):
    with pytest.warns(FastcorefWarning, match=f"left out .*{paper}"):
        assert names_of(found(tmp_path, data, paper)) == [data]


def test_a_readme_is_read_if_there_is_nothing_else_and_so_are_its_look_alikes(tmp_path):
    assert names_of(found(tmp_path / "a", "README.md")) == ["README.md"]
    names = ["_draft.txt", "license-plates.txt", "notice.txt"]
    assert names_of(found(tmp_path / "b", *names)) == names


@pytest.mark.parametrize(
    "names",
    [
        ["part-0.parquet", "_temporary/0/part-0.parquet", "_metadata", "._SUCCESS.crc"],
        ["part-0.parquet", "_delta_log/00000000000000000000.json"],
        ["part-0.json", "_SUCCESS", "_temporary/part-0.json"],
    ],
)
def test_the_bookkeeping_of_spark_is_passed_over_in_silence(tmp_path, names):
    with warnings.catch_warnings(action="error"):
        assert names_of(found(tmp_path, *names)) == names[:1]


def test_a_delta_table_with_a_history_gets_a_warning(tmp_path):
    with pytest.warns(FastcorefWarning, match="log is not read"):
        found(tmp_path, "part-0.parquet", "_delta_log/00000000000000000001.json")


def test_partitions_are_those_of_pyarrow(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    dataset = pytest.importorskip("pyarrow.dataset")
    columns = {"text": ["a", "b", "c"], "month": ["01", "12", None], "place": ["São Paulo", "a/b=c", "7"]}
    parquet.write_to_dataset(pyarrow.table(columns), tmp_path, partition_cols=["month", "place"])
    expected = dataset.dataset(tmp_path, partitioning="hive").to_table(["month", "place"]).to_pylist()
    assert [dict(source.partition) for source in find_sources(tmp_path)] == expected
