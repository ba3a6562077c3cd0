"""Cells of tab-separated files, in which users' text stays text."""

import csv
import re

# A spreadsheet would take these for formulas. An apostrophe stops that, and comes off again on reading.
_FORMULA = re.compile(r"'*[=+\-@]")
_BREAKS = str.maketrans("\t\r\n", "   ")


def to_cell(text: str) -> str:
    if not text.isprintable():
        text = text.translate(_BREAKS)
    if _FORMULA.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def read_cells(line: str) -> list[str]:
    """Undo `to_cell` for a line's cells. Raises ValueError for a quotation that does not close."""
    try:
        cells = next(csv.reader([line], "excel-tab", strict=True)) if '"' in line else line.split("\t")
    except csv.Error as error:
        raise ValueError("a cell that opens with a quotation mark must end with one") from error
    if "'" not in line:
        return cells
    return list(map(from_cell, cells))


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
