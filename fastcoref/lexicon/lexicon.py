"""A set of named tables, summed over mapped files."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastcoref.errors import FastcorefError, FastcorefWarning, InputError, UsageError
from fastcoref.languages import DEFAULT_LANGUAGE
from fastcoref.lexicon.file import LexiconFile, check_file
from fastcoref.lexicon.records import unpack
from fastcoref.lexicon.spool import merge_runs
from fastcoref.lexicon.stored import StoredTable

BUNDLED = "bundled"

_DATA = Path(__file__).parent.parent / "data"


def bundled_path(lang: str) -> Path:
    return _DATA / f"{lang}.lex"


def _check_bundled(lang: str) -> LexiconFile:
    if not bundled_path(lang).is_file():
        raise UsageError(f"no lexicon is bundled for --lang {lang}; `fastcoref count` makes one")
    return check_file(bundled_path(lang))


def find_file(path: str | os.PathLike[str], lang: str | None = None) -> LexiconFile:
    """Check the file at `path`, or the language's bundled lexicon if `path` is the string `bundled`."""
    return _check_bundled(lang or DEFAULT_LANGUAGE) if path == BUNDLED else check_file(path)


class Table:
    """Counts by key and column. Any number of threads may look keys up at once."""

    def __init__(self, name: str, parts: list[tuple[LexiconFile, StoredTable]]) -> None:
        self.name = name
        self._files = [file for file, _ in parts]
        self._stored = [stored for _, stored in parts]
        self.columns = self._files[0].layouts[name].columns
        for file in self._files:
            if file.layouts[name].columns != self.columns:
                raise InputError(
                    file.path, f"its table {name!r} has other columns than in {self._files[0].path}"
                )

    @property
    def totals(self) -> NDArray[np.float64]:
        """The sum of each column."""
        return np.sum([file.sections[self.name].totals for file in self._files], axis=0, dtype=np.float64)

    def lookup(self, keys: ArrayLike) -> NDArray[np.uint64]:
        """A row of counts for each key: zeros where it is absent."""
        keys = np.ascontiguousarray(keys, np.uint64)
        counts = np.zeros((len(keys), len(self.columns)), np.uint64)
        for stored in self._stored:
            stored.lookup(keys, counts)
        return counts

    def project(self, keys: ArrayLike, weights: ArrayLike) -> NDArray[np.float32]:
        """`lookup(keys) @ weights`, at a cost that only the counts above zero add to."""
        keys, weights = np.ascontiguousarray(keys, np.uint64), np.ascontiguousarray(weights, np.float32)
        projected = np.zeros((len(keys), weights.shape[1]), np.float32)
        for stored in self._stored:
            stored.project(keys, weights, projected)
        return projected

    def entries(self) -> Iterator[tuple[str, NDArray[np.uint64]]]:
        """Every spelling with its counts, in key order."""
        runs = [(file.path, file.records(self.name)) for file in self._files]
        for chunk in merge_runs(list(runs), len(self.columns)):
            yield from zip(*unpack(chunk, len(self.columns))[1:], strict=True)


class Lexicon:
    """See `open_lexicon`."""

    def __init__(self, paths: Iterable[str | os.PathLike[str]], lang: str | None) -> None:
        paths = list(paths)
        own = [check_file(path) for path in paths if path != BUNDLED]
        self.language = lang or (own[0].language if own else DEFAULT_LANGUAGE)
        for file in own:
            if file.language != self.language:
                raise InputError(file.path, f"the lexicon's language is {file.language}, not {self.language}")
        self._paths = [path if path == BUNDLED else os.path.abspath(path) for path in paths]
        self._files = own + [_check_bundled(self.language) for path in paths if path == BUNDLED]
        parts = _parts(self._files)
        if BUNDLED not in paths and bundled_path(self.language).is_file():
            fallback = check_file(bundled_path(self.language))
            # `kinds` splits the counts of its own file's `gender`, and would be wrong about any others.
            lacking = fallback.sections.keys() - parts.keys() - ({"kinds"} if "gender" in parts else set())
            if lacking:
                self._files.append(fallback)
                parts |= {name: part for name, part in _parts([fallback]).items() if name in lacking}
        self._counted = [file for file, _ in parts.get("gender", ())]
        self._tables = {name: Table(name, parts[name]) for name in sorted(parts)}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process maps the files for itself."""
        return Lexicon, (self._paths, self.language)

    def __contains__(self, name: str) -> bool:
        return name in self._tables

    def table(self, name: str) -> Table:
        if not self._tables:
            _check_bundled(self.language)
        if name not in self._tables:
            raise FastcorefError(f"the lexicon has no table {name!r}; it has: {', '.join(self._tables)}")
        return self._tables[name]

    @property
    def description(self) -> dict[str, Any]:
        """What tells this lexicon from any other, as JSON can hold it."""
        files = [{"name": Path(file.path).name, "checksum": f"{file.checksum:016x}"} for file in self._files]
        return {"language": self.language, "files": files}

    def warn_unless(self, trained_with: Mapping[str, Any], model: str) -> None:
        """A model's weights fit the counts of the lexicon whose `description` it holds. More do no harm."""
        files = trained_with.get("files", ())
        own = {file.get("checksum"): file.get("name") for file in files if isinstance(file, dict)}
        present, counted = (
            {f"{file.checksum:016x}" for file in each} for each in (self._files, self._counted)
        )
        if own.keys() - present or (own and counted and not own.keys() & counted):
            warnings.warn(
                f"{model} was trained with another lexicon ({', '.join(map(str, own.values()))}), and may be "
                f"less accurate with this one; give that lexicon too, or train the model again",
                FastcorefWarning,
                stacklevel=3,
            )


def _parts(files: list[LexiconFile]) -> dict[str, list[tuple[LexiconFile, StoredTable]]]:
    parts: dict[str, list[tuple[LexiconFile, StoredTable]]] = {}
    for file in files:
        for name, stored in file.map_tables().items():
            parts.setdefault(name, []).append((file, stored))
    return parts


def open_lexicon(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (), lang: str | None = None
) -> Lexicon:
    """Open lexicon files as one, whose counts are their sums.

    `bundled` names the bundled lexicon, which also supplies any table that the files lack. A file in
    another language than `lang` is refused; by default the language is that of the files, else English.
    """
    return Lexicon([paths] if isinstance(paths, str | os.PathLike) else paths, lang)
