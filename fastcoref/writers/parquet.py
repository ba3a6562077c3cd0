"""Parquet: a row for each document, with the fields of JSON Lines as its columns.

A Parquet file cannot be joined from parts, and its types must be known before its first row. So the rows are
drafted as JSON, which shards can share, and the draft is converted once it is whole. It has two lines for
each document: our own fields, and then the id with the input's fields.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from fastcoref.corpus.text import exact_json
from fastcoref.corpus.text.arrow_values import arrow_column, plain_type
from fastcoref.corpus.text.parquet_rows import parquet_schema
from fastcoref.errors import FastcorefError, InputError
from fastcoref.io.sources import Source
from fastcoref.writers.column_types import ColumnType
from fastcoref.writers.document import Document, carried_fields, our_name

_SPAN = pa.list_(pa.int64())  # a start and an end
_CLUSTERS = pa.list_(pa.list_(_SPAN))
_LINK = {"pronoun": _SPAN, "antecedent": _SPAN, "confidence": pa.float64()}
_REPLACEMENT = {"original": _SPAN, "resolved": _SPAN}
_ENTITY = {
    "name": pa.string(),
    "aliases": pa.list_(pa.string()),
    "type": pa.string(),
    "gender": pa.string(),
    "main": pa.int64(),
}
_QUOTE = {
    "span": _SPAN,
    "speaker": pa.int64(),
    "addressee": pa.int64(),
    "confidence": pa.float64(),
    "evidence": pa.string(),
    "chapter": pa.int64(),
}
# They follow `id`, in every file, whatever the options and whatever was found.
OUR_COLUMNS = {
    "text": pa.string(),
    "clusters": _CLUSTERS,
    "links": pa.list_(pa.struct(_LINK)),
    "resolved_text": pa.string(),
    "replacements": pa.list_(pa.struct(_REPLACEMENT)),
    "entities": pa.list_(pa.struct(_ENTITY)),
    "quotes": pa.list_(pa.struct(_QUOTE)),
    "token_clusters": _CLUSTERS,
}

MOST_FIELDS = 2000  # of the input, in one output
_GROUP_BYTES = 8 << 20  # of the draft, in a row group
_GROUP_CELLS = 1 << 20  # a row of the draft is short where its fields are missing


class _Column(NamedTuple):
    """One of the input's."""

    field: str
    type: pa.DataType
    make: Callable[[list[Any]], pa.Array]


def draft_rows(documents: Iterable[Document]) -> Iterator[bytes]:
    for document in documents:
        ours, theirs = replace(document, fields={}).to_dict(), {"id": document.id, **document.fields}
        yield f"{exact_json.dumps(ours)}\n{exact_json.dumps(theirs)}\n".encode()


def convert_draft(draft: BinaryIO, output: BinaryIO, sources: Sequence[Source]) -> None:
    """`sources` are the inputs. The columns of those that are Parquet keep their types."""
    theirs = _input_columns(draft, _declared_types(sources))
    ids = theirs.pop("id")
    theirs = carried_fields(theirs)
    types = {"id": ids.type} | {our_name(name, theirs): kind for name, kind in OUR_COLUMNS.items()}
    types |= {name.encode(errors="backslashreplace").decode(): each.type for name, each in theirs.items()}
    schema = pa.schema(types)
    with ParquetWriter(output, schema, compression="zstd") as writer:
        for our_lines, their_lines in _groups(draft, len(types)):
            our_rows, their_rows = list(map(_parsed, our_lines)), list(map(_parsed, their_lines))
            first, *later = (each.make(_values(their_rows, each.field)) for each in (ids, *theirs.values()))
            ours = (pa.array(_values(our_rows, name), kind) for name, kind in OUR_COLUMNS.items())
            writer.write_table(pa.table([first, *ours, *later], schema=schema))


def _groups(draft: BinaryIO, width: int) -> Iterator[tuple[list[bytes], list[bytes]]]:
    """The first and the second lines of each row group's documents."""
    draft.seek(0)
    ours, theirs, size = [], [], 0
    for first, second in zip(draft, draft, strict=True):
        ours.append(first)
        theirs.append(second)
        size += len(first) + len(second)
        if size >= _GROUP_BYTES or len(ours) * width >= _GROUP_CELLS:
            yield ours, theirs
            ours, theirs, size = [], [], 0
    if ours:
        yield ours, theirs


def _parsed(line: bytes) -> dict[str, Any]:
    return exact_json.loads(line.decode())


def _values(rows: list[dict[str, Any]], field: str) -> list[Any]:
    return [row.get(field) for row in rows]


def _declared_types(sources: Sequence[Source]) -> dict[str, pa.DataType]:
    """The types on which the inputs agree, if all are Parquet files that can be read again."""
    found: dict[str, set[pa.DataType]] = defaultdict(set)
    if all(source.format == "parquet" and source.size for source in sources):
        for source in sources:
            with suppress(InputError):  # --skip-bad has passed over it
                for field in parquet_schema(source):
                    found[field.name].add(plain_type(field.type))
    return {name: kinds.pop() for name, kinds in found.items() if len(kinds) == 1}


def _input_columns(draft: BinaryIO, declared: dict[str, pa.DataType]) -> dict[str, _Column]:
    """Each field has its declared type if all its values fit that, else one that they show, else is JSON."""
    seen = defaultdict(ColumnType, id=ColumnType())
    for _, lines in _groups(draft, len(declared)):
        rows = list(map(_parsed, lines))
        for row in rows:
            for field, value in row.items():
                seen[field].add(value)
        if len(seen) > MOST_FIELDS:
            raise FastcorefError(
                f"the input has over {MOST_FIELDS:,} different fields: write it as JSON Lines"
            )
        declared = {field: kind for field, kind in declared.items() if _fits(_values(rows, field), kind)}
    columns = {}
    for field, shown in seen.items():
        if (kind := declared[field] if field in declared else shown.arrow_type()) is not None:
            columns[field] = _Column(field, kind, partial(arrow_column, kind=kind))
        else:
            columns[field] = _Column(field, pa.string(), _as_json)
    return columns


def _fits(values: list[Any], kind: pa.DataType) -> bool:
    try:
        arrow_column(values, kind)
    except (pa.ArrowException, ValueError, TypeError, ArithmeticError):
        return False
    return True


def _as_json(values: list[Any]) -> pa.Array:
    return pa.array([None if value is None else exact_json.dumps(value) for value in values], pa.string())
