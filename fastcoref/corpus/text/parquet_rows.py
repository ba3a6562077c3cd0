"""Parquet: a page for each row."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, BinaryIO

from fastcoref.corpus.text.page import TEXT_FIELDS, OnBad, Page, no_text_field, record_page, reject
from fastcoref.errors import FastcorefError, InputError
from fastcoref.io.sources import Source
from fastcoref.io.storage import describe

# A value that is stored once may stand in every row, so a file's own sizes cannot be trusted with more rows.
_BATCH_ROWS = 16
_BATCH_BYTES = 4 << 20
_BUFFER_SIZE = 1 << 20  # without one, a whole row group's column is read at once


def require_pyarrow(name: str) -> None:
    if find_spec("pyarrow") is None:
        raise FastcorefError(f"{name}: Parquet needs pyarrow: pip install pyarrow")


def parquet_pages(source: Source, on_bad: OnBad, carry: bool) -> Iterator[Page]:
    for number, (row, size) in enumerate(_rows(source, carry), 1):
        try:
            page = record_page(row, source.name, number, source.text_field, size=size)
        except InputError as error:
            reject(error, on_bad)
        else:
            yield page


def parquet_schema(source: Source) -> Any:
    """The `pyarrow.Schema` of the rows that are read."""
    with _opened(source) as stream:
        return _parquet_file(stream).schema_arrow


@contextmanager
def _opened(source: Source) -> Iterator[BinaryIO]:
    require_pyarrow(source.name)
    from pyarrow import ArrowException

    with source.open_seekable() as stream:
        try:
            yield stream
        except (ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(source.name, f"cannot read as Parquet: {describe(error)}") from error


def _parquet_file(stream: BinaryIO, int96_unit: str = "us") -> Any:
    """Spark's and Hive's INT96 timestamps reach the year 9999, and 64 bits of nanoseconds only 2262."""
    from pyarrow.parquet import ParquetFile

    return ParquetFile(
        stream, buffer_size=_BUFFER_SIZE, pre_buffer=False, coerce_int96_timestamp_unit=int96_unit
    )


def _rows(source: Source, carry: bool) -> Iterator[tuple[dict[str, Any], int]]:
    """Each row, with about how many bytes it holds."""
    texts = [source.text_field] if source.text_field else TEXT_FIELDS
    with _opened(source) as stream:
        file = _parquet_file(stream)
        names = file.schema_arrow.names
        if len(set(names)) < len(names):
            raise InputError(source.name, "two columns have the same name")
        wanted = [name for name in names if name.casefold() in map(str.casefold, texts)]
        if not wanted:
            raise InputError(source.name, no_text_field(texts[0], names))
        columns = names if carry else [name for name in names if name in (*wanted, "id")]
        for rows, values, size in _batches(
            file, stream, columns, wanted[0] if len(wanted) == 1 else texts[0]
        ):
            for row in zip(*values.values(), strict=True):
                yield dict(zip(values, row, strict=True)), size // rows
            if source.on_read is not None:
                source.on_read((source.size or 0) * rows // file.metadata.num_rows)


def _batches(
    file: Any, stream: BinaryIO, columns: list[str], text_column: str
) -> Iterator[tuple[int, dict[str, list[Any]], int]]:
    """A few rows at a time: their number, the values of each column, and their bytes."""
    from fastcoref.corpus.text.arrow_values import is_binary, json_values

    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    row_size = max((group.total_byte_size // (group.num_rows or 1) for group in groups), default=0)
    step = min(_BATCH_ROWS, 1 + _BATCH_BYTES // (1 + row_size))
    int96 = [each.path for each in file.schema if each.physical_type == "INT96" and each.path in columns]
    precise = _parquet_file(stream, "ns").iter_batches(step, columns=int96, use_threads=False)
    for batch in file.iter_batches(step, columns=columns, use_threads=False):
        values = {}
        for name, column in zip(batch.schema.names, batch.columns, strict=True):
            # Some writers do not mark their strings as such.
            is_bare_text = name == text_column and is_binary(column.type)
            values[name] = column.to_pylist() if is_bare_text else json_values(column)
        if int96:
            nanoseconds = next(precise)
            for name in int96:
                values[name] = _with_nanoseconds(values[name], batch[name], nanoseconds[name])
        yield len(batch), values, batch.nbytes


def _with_nanoseconds(printed: list[str | None], microseconds: Any, nanoseconds: Any) -> list[str | None]:
    """Timestamps with three more digits where they have them. `nanoseconds` may have overflowed."""
    ticks = zip(microseconds.cast("int64").to_pylist(), nanoseconds.cast("int64").to_pylist(), strict=True)
    rests = (0 if micro is None else (nano - 1000 * micro) % 2**64 for micro, nano in ticks)
    return [f"{text}{rest:03}" if rest else text for text, rest in zip(printed, rests, strict=True)]
