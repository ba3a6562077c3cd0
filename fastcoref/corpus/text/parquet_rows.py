"""Parquet: a page for each row."""

import base64
import datetime
import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from fastcoref.corpus.text.page import SHAPES, TEXT_FIELD, OnBad, Page, no_text_field, record_page, reject
from fastcoref.errors import FastcorefError, InputError
from fastcoref.io.sources import Source
from fastcoref.io.storage import describe

_BATCH_ROWS = 256
_BUFFER_SIZE = 1 << 20  # without one, a whole row group's column is read at once


def parquet_pages(source: Source, on_bad: OnBad, carry: bool) -> Iterator[Page]:
    for number, row in enumerate(_rows(source, carry), 1):
        try:
            page = record_page(row, source.name, number, source.text_field)
        except InputError as error:
            reject(error, on_bad)
        else:
            yield page


def _rows(source: Source, carry: bool) -> Iterator[dict[str, Any]]:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError as error:
        raise FastcorefError(f"{source.name}: Parquet needs pyarrow: pip install pyarrow") from error
    texts = [source.text_field] if source.text_field else [TEXT_FIELD, *SHAPES]
    with source.open_seekable() as stream:
        try:
            file = parquet.ParquetFile(stream, buffer_size=_BUFFER_SIZE, pre_buffer=False)
            names = file.schema_arrow.names
            if not set(texts) & set(names):
                raise InputError(source.name, no_text_field(texts[0], names))
            if len(set(names)) < len(names):
                raise InputError(source.name, "two columns have the same name")
            columns = None if carry else [name for name in names if name in (*texts, "id")]
            for batch in file.iter_batches(_BATCH_ROWS, columns=columns, use_threads=False):
                values = [_values(column, pyarrow) for column in batch.columns]
                for row in zip(*values, strict=True):
                    yield {
                        name: value if name in texts else _as_json(value)
                        for name, value in zip(batch.schema.names, row, strict=True)
                    }
                if source.on_read is not None:
                    source.on_read((source.size or 0) * len(batch) // file.metadata.num_rows)
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise InputError(source.name, f"cannot read as Parquet: {describe(error)}") from error


def _values(column: Any, pyarrow: Any) -> list[Any]:
    """Arrow prints times itself: Python's have no nanoseconds."""
    kind = column.type
    is_time = pyarrow.types.is_timestamp(kind) or pyarrow.types.is_time(kind)
    return (column.cast(pyarrow.string()) if is_time else column).to_pylist()


def _as_json(value: Any) -> Any:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int | Decimal):
        return value
    if isinstance(value, dict):
        return {name: _as_json(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)
