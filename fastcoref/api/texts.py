"""The shapes in which a caller can give a text."""

from collections.abc import Iterable, Mapping
from typing import Any

from fastcoref.corpus.origin import SENTENCES, TURNS
from fastcoref.corpus.text.page import Page, record_page
from fastcoref.errors import InputError, UsageError

_SOURCE = "<text>"


def as_page(text: object) -> Page:
    """A string, a mapping like a line of JSON Lines, or the bare list of its `sentences` or `turns`."""
    if isinstance(text, str):
        return Page(text.encode(errors="surrogatepass"), _SOURCE, 1)
    if isinstance(text, list | tuple) and not any(isinstance(item, str) for item in text):
        text = {TURNS if text and isinstance(text[0], Mapping) else SENTENCES: text}
    if not isinstance(text, Mapping):
        raise UsageError(
            f"resolve() takes a string, lists of tokens, turns or a spaCy Doc, not {type(text).__name__}; "
            "see resolve_many() and resolve_file()"
        )
    if not text.keys() & {"text", SENTENCES, TURNS}:
        raise UsageError(
            f'a text needs "text", "{SENTENCES}" or "{TURNS}", and this one has {list(text)[:10]}'
        )
    try:
        return record_page(dict(text), _SOURCE, 1)
    except InputError as error:
        raise UsageError(error.problem) from None


def as_turns(turns: Iterable[str | Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Bare strings alternate between two speakers."""
    given = [] if isinstance(turns, str | Mapping) or not isinstance(turns, Iterable) else list(turns)
    if not given or not all(isinstance(turn, str | Mapping) for turn in given):
        raise UsageError('give a list of turns, the latest last: strings, or {"speaker": ..., "text": ...}')
    return [
        {"speaker": "AB"[at % 2], "text": turn} if isinstance(turn, str) else turn
        for at, turn in enumerate(given)
    ]
