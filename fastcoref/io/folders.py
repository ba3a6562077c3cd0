"""Which of a folder's files are the corpus, and what their paths say of them."""

import re
import warnings
from collections.abc import Callable
from urllib.parse import unquote

from fastcoref.errors import FastcorefWarning, InputError
from fastcoref.io.formats import EXTRACTED, FORMATS, MARKUP, format_of
from fastcoref.io.storage import Entry

Partition = tuple[tuple[str, str | int | None], ...]  # columns and their values

_BYSTANDERS = {*MARKUP, *EXTRACTED, "csv", "parquet"}  # a corpus often comes with a web page or a table
# What describes a corpus, and is no part of it.
_PAPERWORK = re.compile(
    r"(?i:readme|licen[cs]e|copying)(\.\w+)*"
    r"|(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CITATION|CHANGELOG|CONTRIBUTING)([-_.].*)?"
    r"|dataset_(infos?|dict)\.json"
)
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_PARTITION_NUMBER = re.compile(r"-?[0-9]{1,9}")  # as fits the 32 bits that pyarrow gives it
_DELTA_COMMIT = re.compile(r"(^|/)_delta_log/0*[1-9][0-9]*\.json")  # any but a table's first
_LISTED = 3  # names in a warning


def choose_files(
    folder: str, entries: list[Entry], format: str | None, mixed: bool, told: Callable[[Entry], str | None]
) -> list[Entry]:
    """The files to read. `told` gives the format that a file's name or first bytes tell.

    Of a folder that holds CoNLL-U only that is taken, unless `mixed`: treebanks come with their raw text.
    Markup and tables are taken only from a folder that holds nothing else.
    """
    if not entries:
        raise InputError(folder, "the folder holds no files")
    entries = _without_bookkeeping(folder, entries)
    data = [entry for entry in entries if not _PAPERWORK.fullmatch(_file_name(entry))] or entries
    formats = list(map(told, data))
    wanted = _wanted(set(formats), format, mixed)
    chosen = [entry for entry, found in zip(data, formats, strict=True) if found in wanted]
    if not chosen:
        hint = "no file's name tells its format (.conllu, .txt, .jsonl): give --from, or unpack archives"
        raise InputError(folder, hint)
    taken = {entry.relative for entry in chosen}
    if left := [entry.relative for entry in entries if entry.relative not in taken]:
        more = f" and {len(left) - _LISTED:,} more" if len(left) > _LISTED else ""
        _warn(f"{folder}: left out files of other formats or purposes: {', '.join(left[:_LISTED])}{more}")
    return chosen


def partitions(entries: list[Entry]) -> list[Partition]:
    """For each file, the columns that folders named like `year=2020` give its rows, as in Hive and Spark.

    A column whose values are all whole numbers has numbers, as it does in pyarrow.
    """
    found = [_partition(entry.relative) for entry in entries]
    of_text = {
        name
        for columns in found
        for name, value in columns.items()
        if value is not None and not _PARTITION_NUMBER.fullmatch(value)
    }
    return [
        tuple(
            (name, value if value is None or name in of_text else int(value)) for name, value in each.items()
        )
        for each in found
    ]


def _partition(path: str) -> dict[str, str | None]:
    pairs = (folder.split("=", 1) for folder in path.split("/")[:-1] if "=" in folder)
    return {unquote(name): None if value == _NULL_PARTITION else unquote(value) for name, value in pairs}


def _without_bookkeeping(folder: str, entries: list[Entry]) -> list[Entry]:
    """Spark, Hive and Delta Lake keep logs and failed attempts under names that open with an underscore."""
    plain = [entry for entry in entries if "/_" not in f"/{entry.relative}"]
    if len(plain) == len(entries):
        return entries
    is_marked = any(_file_name(entry) == "_SUCCESS" for entry in entries)
    if not plain or not (is_marked or any(format_of(entry.name) == "parquet" for entry in plain)):
        return entries
    if any(_DELTA_COMMIT.search(entry.relative) for entry in entries):
        _warn(
            f"{folder}: a Delta table's log is not read, so rows that it has deleted or replaced may come too"
        )
    return plain


def _wanted(present: set[str | None], given: str | None, mixed: bool) -> set[str | None]:
    if given is not None:
        return {given} if given in present else present
    if "conllu" in present and not mixed:
        return {"conllu"}
    known: set[str | None] = set(FORMATS)
    return known - _BYSTANDERS if (known - _BYSTANDERS) & present else known


def _file_name(entry: Entry) -> str:
    return entry.relative.rpartition("/")[2]


def _warn(message: str) -> None:
    warnings.warn(message, FastcorefWarning, stacklevel=2)
