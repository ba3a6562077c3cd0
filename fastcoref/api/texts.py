"""The shapes in which a caller can give a text."""

import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from fastcoref.corpus.origin import SENTENCES, TURNS
from fastcoref.corpus.text.page import TEXT_FIELDS, Page, record_page
from fastcoref.errors import InputError, UsageError

_SOURCE = "<text>"
_ARROW_ROWS = 64  # that are converted at once


def as_page(text: object, text_field: str | None = None) -> Page:
    """A string, a mapping like a line of JSON Lines, or the bare list of its `sentences` or `turns`."""
    if not isinstance(text, str):
        text = "" if _is_missing(text) else _as_lists(text)
    if isinstance(text, str):
        return Page(text.encode(errors="surrogatepass"), _SOURCE, 1)
    if isinstance(text, list | tuple) and not any(isinstance(item, str) for item in text):
        text, text_field = {TURNS if text and isinstance(text[0], Mapping) else SENTENCES: text}, None
    if not isinstance(text, Mapping):
        raise UsageError(
            f"resolve() takes a string, lists of tokens, turns or a spaCy Doc, not {type(text).__name__}; "
            "see resolve_many() and resolve_file()"
        )
    fields = dict(text)
    for name, value in fields.items():
        if name == text_field or str(name).casefold() in TEXT_FIELDS:
            fields[name] = None if _is_missing(value) else _as_lists(value)
    try:
        return record_page(fields, _SOURCE, 1, text_field)
    except InputError as error:
        raise UsageError(error.problem.replace("--text-field", "text_field=")) from None


def as_texts(texts: Any) -> Iterator[Any]:
    """The items of an iterable. Those of a table are its rows, though Python would give its columns."""
    if isinstance(texts, str | bytes | Mapping):
        raise UsageError("resolve_many() takes several texts; for one, call resolve()")
    if hasattr(texts, "itertuples"):  # pandas
        rows = texts.itertuples(index=False, name=None)
        return (dict(zip(texts.columns, row, strict=True)) for row in rows)
    if hasattr(texts, "iter_rows"):  # Polars
        return texts.iter_rows(named=True)
    if hasattr(texts, "to_pylist"):  # a table or a column of pyarrow
        steps = range(0, len(texts), _ARROW_ROWS)
        return (row for start in steps for row in texts.slice(start, _ARROW_ROWS).to_pylist())
    return iter(texts)


def as_turns(turns: Iterable[str | Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Bare strings alternate between two speakers."""
    given = [] if isinstance(turns, str | Mapping) or not isinstance(turns, Iterable) else list(turns)
    if not given or not all(isinstance(turn, str | Mapping) for turn in given):
        raise UsageError('give a list of turns, the latest last: strings, or {"speaker": ..., "text": ...}')
    return [
        {"speaker": "AB"[at % 2], "text": turn} if isinstance(turn, str) else turn
        for at, turn in enumerate(given)
    ]


def _is_missing(value: object) -> bool:
    """None, or what pandas has in its place."""
    pandas_null = getattr(sys.modules.get("pandas"), "NA", None)
    return value is None or value is pandas_null or (isinstance(value, float) and math.isnan(value))


def _as_lists(value: object) -> object:
    """pandas holds the lists of a Parquet file as arrays."""
    return [_as_lists(each) for each in value.tolist()] if isinstance(value, np.ndarray) else value
