"""GAP (Webster et al. 2018): snippets in which one pronoun is labelled against two names."""

import csv
import glob
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import ConlluBatch, parse_whole
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.pages import decode
from fastcoref.errors import InputError
from fastcoref.io.formats import format_of, split_compression

# Rows of a batch, with an entry for A and one for B; `last` is included.
CASE = np.dtype(
    [("pronoun", np.int32), ("first", np.int32, 2), ("last", np.int32, 2), ("coreferent", np.bool_, 2)]
)

_COLUMNS = ("ID", "Text", "Pronoun", "Pronoun-offset", "A", "A-offset", "A-coref", "B", "B-offset", "B-coref")


@dataclass(frozen=True, slots=True)
class Snippet:
    line: int
    id: str
    text: str
    pronoun: range  # characters of the text
    names: tuple[range, range]
    coreferent: tuple[bool, bool]


def read_snippets(data: bytes, source: str) -> list[Snippet]:
    # The tab-separated dialect of the official scorer, which is also what a spreadsheet saves.
    text = decode(data, source, 1).removeprefix("\ufeff")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter="\t")
    snippets: dict[str, Snippet] = {}
    try:
        rows = (row for row in reader if "".join(row).strip())
        header = [name.strip() for name in next(rows, [])]
        if missing := [name for name in _COLUMNS if name not in header]:
            raise ValueError(f"not a GAP file: the first line has no tab-separated column {missing[0]!r}")
        for row in rows:
            snippet = _snippet(reader.line_num, dict(zip(header, row, strict=False)))
            if snippets.setdefault(snippet.id, snippet) is not snippet:
                raise ValueError(f"the ID {snippet.id!r} is used twice")
    except (ValueError, csv.Error) as error:
        raise InputError(source, str(error), max(reader.line_num, 1)) from error
    return list(snippets.values())


def parse_beside(path: str) -> Path | None:
    """`a.conllu` or `a.*.conllu`, perhaps compressed, for `a.tsv`."""
    table = Path(split_compression(path)[0])
    beside = sorted(table.parent.glob(f"{glob.escape(table.stem)}.*"))
    return next((file for file in beside if format_of(file.name) == "conllu"), None)


def parse(snippets: Iterable[Snippet], source: str, parser: str | None) -> ConlluBatch:
    from fastcoref.parsing.parser import choose_parser
    from fastcoref.parsing.parts import Part

    parts = (Part(snippet.id, Origin(), snippet.text.encode()) for snippet in snippets)
    return parse_whole(choose_parser(parser, "en").conllu(parts, source), source)


def locate(snippets: Sequence[Snippet], batch: Batch, source: str) -> np.ndarray:
    """The CASE of each snippet, in a batch that holds their parses as its documents."""
    cases = np.zeros(len(snippets), CASE)
    bounds = batch.sentence_starts[batch.document_starts].tolist()
    for case, snippet, start, end in zip(cases, snippets, bounds[:-1], bounds[1:], strict=True):
        offsets = list(_offsets(snippet.text, map(batch.form, range(start, end))))
        pronoun = start + int(np.searchsorted(offsets, snippet.pronoun.start, side="right")) - 1
        written = snippet.text[snippet.pronoun.start : snippet.pronoun.stop]
        if pronoun < start or written not in batch.form(pronoun):
            raise InputError(source, f"the parse of {snippet.id} does not hold its text", snippet.line)
        case["pronoun"] = pronoun
        case["first"] = start + np.searchsorted(offsets, [name.start for name in snippet.names])
        case["last"] = start + np.searchsorted(offsets, [name.stop for name in snippet.names]) - 1
        case["coreferent"] = snippet.coreferent
    return cases


def mentions(cases: np.ndarray) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
    """First rows, last rows and entities: a name shares its pronoun's entity, or has one to itself."""
    first, last = (np.column_stack((cases["pronoun"], cases[end])) for end in ("first", "last"))
    own = np.arange(first.size, dtype=np.int32).reshape(first.shape)
    own[:, 1:] = np.where(cases["coreferent"], own[:, :1], own[:, 1:])
    whole = first <= last  # a name can be lost inside a word of the parser's
    return first[whole], last[whole], own[whole]


def format_answers(ids: Sequence[str], answers: np.ndarray) -> bytes:
    """The system file of the official scorer: ID, A-coref and B-coref, with no header."""
    lines = (f"{id}\t{a}\t{b}\n" for id, (a, b) in zip(ids, np.where(answers, "TRUE", "FALSE"), strict=True))
    return "".join(lines).encode()


def _snippet(line: int, row: dict[str, str]) -> Snippet:
    if missing := [name for name in _COLUMNS if name not in row]:
        raise ValueError(f"the row ends before the column {missing[0]!r}")

    def span(column: str) -> range:
        offset, phrase = row[f"{column}-offset"].strip(), row[column].strip()
        if not offset.isdecimal():
            raise ValueError(f"{column}-offset is {offset!r}, not a whole number")
        if not (phrase and row["Text"].startswith(phrase, int(offset))):
            raise ValueError(f"{column} {phrase!r} is not at offset {offset} of the text")
        return range(int(offset), int(offset) + len(phrase))

    def truth(column: str) -> bool:
        value = row[column].strip().upper()
        if value not in ("TRUE", "FALSE"):
            raise ValueError(f"{column} is {row[column]!r}, not TRUE or FALSE")
        return value == "TRUE"

    names, coreferent = (span("A"), span("B")), (truth("A-coref"), truth("B-coref"))
    return Snippet(line, row["ID"].strip(), row["Text"], span("Pronoun"), names, coreferent)


def _offsets(text: str, forms: Iterator[str]) -> Iterator[int]:
    """Where each word starts. One that the text lacks, such as half a contraction, takes no room."""
    cursor = 0
    for form in forms:
        found = text.find(form, cursor)
        yield cursor if found < 0 else found
        cursor = cursor if found < 0 else found + len(form)
