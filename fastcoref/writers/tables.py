"""`--to entities` and `--to quotes`: tables with a row for each entity, and for each quotation or turn."""

import sqlite3
from collections.abc import Iterable, Iterator

from fastcoref.io.cells import to_cell
from fastcoref.resolver.entities.aliases import SEPARATOR
from fastcoref.resolver.entities.cast import Member
from fastcoref.writers.excerpts import Excerpt, Laid, excerpts
from fastcoref.writers.spool import open_spool

ENTITIES_HEADER = b"document\tentity\tname\taliases\ttype\tgender\tmentions\tnames\tpronouns\tstart\n"
QUOTES_HEADER = b"document\tstart\tend\tentity\tspeaker\tquote\n"
_ROWS_AT_ONCE = 10_000


def write_entities(batches: Iterable[Laid]) -> Iterator[bytes]:
    """A document's entities, the most mentioned first."""
    starts: dict[int, int] = {}  # of the first mention of each cluster that has not ended
    with open_spool("rows (mentions, number, line)") as spool:
        for part in excerpts(batches, None):
            rows, document = [], _document(part)
            for start, _, cluster in part.mentions:
                starts.setdefault(cluster, start)
            for member in part.members:
                cells = document, *entity_cells(member, starts.pop(member.number - 1))
                rows.append((member.mentions, member.number, _line(cells)))
            spool.executemany("INSERT INTO rows VALUES (?, ?, ?)", rows)
            if part.closes:
                yield from _joined(spool.execute("SELECT line FROM rows ORDER BY mentions DESC, number"))
                spool.execute("DELETE FROM rows")


def entity_cells(member: Member, start: int) -> tuple[object, ...]:
    """Those of ENTITIES_HEADER after the document."""
    aliases = f" {SEPARATOR} ".join(alias.replace(SEPARATOR, " ") for alias in member.aliases)
    described = to_cell(member.name), to_cell(aliases), member.type, member.gender or ""
    return member.number, *described, member.mentions, member.names, member.pronouns, start


def write_quotes(batches: Iterable[Laid]) -> Iterator[bytes]:
    """They wait for the document's end, since a speaker's best name may come last."""
    with open_spool(
        "quotes (before, number, label, after)", "names (number INTEGER PRIMARY KEY, name)"
    ) as spool:
        for part in excerpts(batches, None):
            rows, document = [], _document(part)
            for ((start, end), number), label in zip(part.quotes or (), part.speaker_labels, strict=True):
                words = " ".join(part.text[start - part.offset : end - part.offset].split())
                before = _line((document, start, end, "" if number is None else number + 1), "\t")
                rows.append((before, number, _line([to_cell(label)], "\t"), _line([to_cell(words)])))
            spool.executemany("INSERT INTO quotes VALUES (?, ?, ?, ?)", rows)
            names = [(member.number - 1, _line([to_cell(member.name)], "\t")) for member in part.members]
            spool.executemany("INSERT INTO names VALUES (?, ?)", names)
            if part.closes:
                query = (
                    "SELECT before, coalesce(name, label), after FROM quotes LEFT JOIN names USING (number)"
                )
                yield from _joined(spool.execute(f"{query} ORDER BY quotes.rowid"))
                spool.execute("DELETE FROM quotes")
                spool.execute("DELETE FROM names")


def _document(part: Excerpt) -> str:
    return to_cell(str(part.number + 1 if part.id is None else part.id))


def _line(cells: Iterable[object], end: str = "\n") -> bytes:
    return ("\t".join(map(str, cells)) + end).encode(errors="replace")


def _joined(rows: sqlite3.Cursor) -> Iterator[bytes]:
    while some := rows.fetchmany(_ROWS_AT_ONCE):
        yield b"".join(piece for row in some for piece in row)
