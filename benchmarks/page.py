"""How long headless Chromium takes to open the page of a book: `python -m benchmarks.page BOOK`."""

import shutil
import sys
import tempfile
from pathlib import Path

import click

import fastcoref
from benchmarks.measure import Cost, machine, measure, print_table

TARGET = 3  # the most time that a novel's page should take, as a multiple of an empty page's


def opening_cost(browser: str, page: Path) -> Cost:
    """From the browser's start to a picture of the first screen."""
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    files = [f"--user-data-dir={page.parent / 'profile'}", f"--screenshot={page.with_suffix('.png')}"]
    return measure([browser, *options, *files, page.as_uri()], repeats=5)


@click.command()
@click.argument("book", type=click.Path(exists=True, dir_okay=False))
def main(book: str) -> None:
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("needs Chromium")
    with tempfile.TemporaryDirectory() as folder:
        empty, page = Path(folder, "empty.html"), Path(folder, "book.html")
        empty.write_text("<!DOCTYPE html><p>Empty")
        words = fastcoref.resolve_files(book, page, mentions="all").words
        start_up, opening = opening_cost(browser, empty).wall, opening_cost(browser, page).wall
    print(machine())
    row = f"{words:,}", f"{opening:.2f}", f"{start_up:.2f}", f"{opening / start_up:.1f}", str(TARGET)
    print_table(("words", "seconds to open", "for an empty page", "ratio", "target"), [row])


if __name__ == "__main__":
    main()
