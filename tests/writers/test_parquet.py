"""Parquet in and out."""

import datetime
import tracemalloc
from decimal import Decimal

import pytest

pytest.importorskip("pyarrow")

import pyarrow as pa
from pyarrow import parquet as pq

from fastcoref import resolve_files
from fastcoref.runs import shards
from fastcoref.writers import parquet
from tests.parsing.saved import documents, json_lines, resolved

pytestmark = pytest.mark.filterwarnings("ignore:nothing found")

TEXT = 'Marta lost her keys. "I need them," she told Tom.'


def written(path, **options):
    resolve_files(path, output := path.with_name("out.parquet"), **options)
    return pq.read_table(output)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(each) for key, each in value.items() if each is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def test_a_row_holds_all_that_a_json_line_does(tmp_path):
    lines = [
        {"id": 1, "text": ""},
        {"id": 2, "text": TEXT, "links": ["a"]},
        {"id": 3, "sentences": [TEXT.split()]},
    ]
    path = json_lines(tmp_path / "a.jsonl", *lines)
    rows = written(path, mentions="all").to_pylist()
    assert without_nulls(rows) == without_nulls(documents(path, mentions="all"))
    assert rows[1]["quotes"]


def test_the_schema_does_not_depend_on_what_was_found(tmp_path):
    full = written(json_lines(tmp_path / "a.jsonl", {"text": TEXT}), mentions="all").schema
    assert written(json_lines(tmp_path / "a.jsonl", {"text": ""})).schema == full
    assert written(json_lines(tmp_path / "a.jsonl")).schema == full


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([None, 1, 2.5], None),
        ([[], None, [{"a": 1, "b": None}, {"a": None, "b": "x"}]], None),
        ([2**63 - 1, 1], None),
        ([1, "1", None], ["1", '"1"', None]),
        ([True, 1], ["true", "1"]),
        ([2**53 + 1, 0.5], [str(2**53 + 1), "0.5"]),
        ([10**30], [str(10**30)]),
        ([{}], ["{}"]),
        (["\ud800"], ['"\\ud800"']),
    ],
)
def test_a_field_has_a_type_that_holds_all_its_values_or_else_is_json(
    tmp_path, monkeypatch, values, expected
):
    monkeypatch.setattr(parquet, "_GROUP_BYTES", 1)
    path = json_lines(tmp_path / "a.jsonl", *({"text": "", "value": value} for value in values))
    assert written(path)["value"].to_pylist() == (expected or values)


def test_parquet_columns_keep_their_types(tmp_path):
    day = datetime.date(2001, 2, 3)
    columns = {
        "id": pa.array([1, 2], pa.uint8()),
        "day": pa.array([day, None]),
        "at": pa.array([1, 10**18], pa.timestamp("ns", "Asia/Tehran")),
        "clock": pa.array([1, None], pa.time64("us")),
        "took": pa.array([1, -1500], pa.duration("ns")),
        "price": pa.array([Decimal("1.10"), Decimal("12345678901234567890.01")]),
        "score": pa.array([0.1, 3], pa.float32()),
        "picture": pa.array([{"bytes": b"\xff", "days": [day]}, None]),
        "counts": pa.array([[("a", b"b")], []], pa.map_(pa.string(), pa.binary())),
    }
    table = pa.table(columns)
    pq.write_table(table.append_column("Text", pa.array([TEXT.encode(), None])), tmp_path / "a.parquet")
    output = written(tmp_path / "a.parquet")
    assert output["text"].to_pylist() == [TEXT, ""]
    assert [name for name in columns if not output[name].equals(table[name])] == []


def test_the_timestamps_of_spark_and_hive(tmp_path):
    columns = {
        "text": [TEXT],
        "far": pa.array([datetime.datetime(9999, 12, 31)]),
        "fine": pa.array([1], pa.timestamp("ns")),
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet", use_deprecated_int96_timestamps=True)
    (line,) = documents(tmp_path / "a.parquet")
    assert (line["far"], line["fine"]) == ("9999-12-31 00:00:00.000000", "1970-01-01 00:00:00.000000001")


def test_partition_columns_are_carried(tmp_path):
    pq.write_to_dataset(pa.table({"text": ["a", "b"], "year": [2020, 2021]}), tmp_path / "in", ["year"])
    assert written(tmp_path / "in")["year"].to_pylist() == [2020, 2021]


def test_rows_with_pictures_are_not_held_together(tmp_path):
    rows, picture = 400, bytes(250_000)
    pictures = pa.DictionaryArray.from_arrays([0] * rows, [picture])
    pq.write_table(
        pa.table({"text": [TEXT] * rows, "picture": pictures}), tmp_path / "a.parquet", store_schema=False
    )
    resolved(json_lines(tmp_path / "a.jsonl", {"text": TEXT}), "text")  # loads the model
    tracemalloc.start()
    resolved(tmp_path / "a.parquet", "text", jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < rows * len(picture) / 2


def test_shards_give_the_same_bytes(tmp_path, monkeypatch):
    monkeypatch.setitem(shards.SHARD_SIZES, "jsonl", 200)
    path = json_lines(tmp_path / "a.jsonl", *({"text": TEXT, f"field {at % 3}": at} for at in range(20)))
    assert resolved(path, "parquet", jobs=1) == resolved(path, "parquet", jobs=2, resume=True)
