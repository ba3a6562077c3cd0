"""`--to entities` and `--to quotes`: tables with a row for each entity, and for each quotation or turn."""

import sqlite3
from collections.abc import Iterable, Iterator

from fastcoref.io.cells import to_cell
from fastcoref.resolver.entities.aliases import SEPARATOR
from fastcoref.resolver.entities.cast import Member
from fastcoref.writers.excerpts import Excerpt, Laid, excerpts
from fastcoref.writers.spool import open_spool

ENTITIES_HEADER = b"document\tentity\tname\taliases\ttype\tgender\tmentions\tnames\tpronouns\tstart\n"
QUOTES_HEADER = b"document\tstart\tend\tentity\tspeaker\tquote\taddressee\tconfidence\tevidence\tchapter\n"
_ROWS_AT_ONCE = 10_000
_NAMED_QUOTES = """
    SELECT place, coalesce(speakers.name, label), words, coalesce(addressees.name, ?), rest FROM quotes
    LEFT JOIN names AS speakers ON speakers.cluster = speaker
    LEFT JOIN names AS addressees ON addressees.cluster = addressee
    ORDER BY quotes.rowid"""


def write_entities(batches: Iterable[Laid]) -> Iterator[bytes]:
    """A document's entities, the most mentioned first."""
    starts: dict[int, int] = {}  # of the first mention of each cluster that has not ended
    with open_spool("rows (mentions, number, line)") as spool:
        for part in excerpts(batches, None):
            rows, document = [], to_cell(document_name(part))
            for start, _, cluster in part.mentions:
                starts.setdefault(cluster, start)
            for member in part.members:
                cells = document, *entity_cells(member, starts.pop(member.number - 1))
                rows.append((member.mentions, member.number, table_line(cells)))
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
        "quotes (place, speaker, label, words, addressee, rest)", "names (cluster INTEGER PRIMARY KEY, name)"
    ) as spool:
        for part in excerpts(batches, None):
            spool.executemany("INSERT INTO quotes VALUES (?, ?, ?, ?, ?, ?)", _quote_rows(part))
            names = [(member.number - 1, table_line([to_cell(member.name)], "\t")) for member in part.members]
            spool.executemany("INSERT INTO names VALUES (?, ?)", names)
            if part.closes:
                yield from _joined(spool.execute(_NAMED_QUOTES, [b"\t"]))
                spool.execute("DELETE FROM quotes")
                spool.execute("DELETE FROM names")


def _quote_rows(part: Excerpt) -> Iterator[tuple[object, ...]]:
    """The cells of each quotation, in runs between those that wait for a name."""
    document = to_cell(document_name(part))
    for quote, label in zip(part.quotes or (), part.speaker_labels, strict=True):
        start, end = quote.span
        words = " ".join(part.text[start - part.offset : end - part.offset].split())
        yield (
            table_line((document, start, end, "" if quote.speaker is None else quote.speaker + 1), "\t"),
            quote.speaker,
            table_line([to_cell(label)], "\t"),
            table_line([to_cell(words)], "\t"),
            quote.addressee,
            table_line((f"{quote.confidence:.4f}", quote.evidence, quote.chapter or "")),
        )


def document_name(part: Excerpt) -> str:
    return str(part.number + 1 if part.id is None else part.id)


def table_line(cells: Iterable[object], end: str = "\n") -> bytes:
    return ("\t".join(map(str, cells)) + end).encode(errors="replace")


def _joined(rows: sqlite3.Cursor) -> Iterator[bytes]:
    while some := rows.fetchmany(_ROWS_AT_ONCE):
        yield b"".join(piece for row in some for piece in row)
