"""`fastcoref lexicon`: inspect, merge, prune, import and export lexicons."""

import json
import os
from typing import TYPE_CHECKING, Any

import click

from fastcoref.cli import options, questions
from fastcoref.cli.writing import OutputOption, WritingCommand
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.schema import SOURCES

if TYPE_CHECKING:
    from fastcoref.gender.evidence import Evidence

_output = click.option(
    "-o", "--output", cls=OutputOption, metavar="FILE.lex", required=True, help="The lexicon to write."
)


@click.group("lexicon")
def command() -> None:
    """Inspect, compare, merge, prune, import and export lexicons.

    Wherever a lexicon is read, `bundled` names the one that comes with fastcoref.
    """


command.add_command(questions.top)
command.add_command(questions.compare)


@command.command()
@click.argument("path", metavar="[FILE.lex]", default="bundled")
@options.bundled_lang
@options.as_json
def info(path: str, lang: str | None, as_json: bool) -> None:
    """Check a lexicon, and list its tables."""
    from fastcoref.lexicon.file import VERSION
    from fastcoref.lexicon.lexicon import find_file

    file = find_file(path, lang)
    size = os.path.getsize(file.path)
    if as_json:
        tables = {
            name: {
                "entries": table.entries,
                "totals": dict(zip(table.layout.columns, table.totals, strict=True)),
            }
            for name, table in file.sections.items()
        }
        facts = {"file": file.path, "version": VERSION, "language": file.language, "bytes": size}
        click.echo(json.dumps(facts | {"tables": tables}))
        return
    click.echo(f"{file.path}: format version {VERSION}, language {file.language}, {size:,} bytes\n")
    rows = [(name, s.entries, sum(s.totals), s.end - s.start) for name, s in file.sections.items()]
    _print_table([("table", "entries", "counts", "bytes"), *rows])
    if "gender" in file.sections:
        totals = file.sections["gender"].totals
        click.echo()
        _print_table(
            [("pattern", *GENDERS), *((name, *totals[4 * i : 4 * i + 4]) for i, name in enumerate(SOURCES))]
        )


@command.command()
@click.argument("nouns", metavar="NOUN...", nargs=-1, required=True)
@options.lexicons
@options.bundled_lang
@options.as_json
def show(nouns: tuple[str, ...], lexicons: tuple[str, ...], lang: str | None, as_json: bool) -> None:
    """Show a noun's counts, with their Beta means and deviations."""
    from fastcoref.gender.evidence import back_off_evidence, pattern_evidence
    from fastcoref.lexicon.lexicon import open_lexicon

    lexicon = open_lexicon(lexicons, lang)
    for number, noun in enumerate(nouns):
        evidence = pattern_evidence(lexicon, noun)
        if as_json:
            click.echo(json.dumps(evidence))
            continue
        rows = _evidence_rows(evidence | back_off_evidence(lexicon, noun))
        if number:
            click.echo()
        click.echo(f"{noun}: count (mean ± standard deviation)" if rows else f"{noun}: no counts")
        if rows:
            _print_table([("source", *GENDERS), *rows])


def _evidence_rows(evidence: "Evidence") -> list[tuple[str, ...]]:
    return [
        (
            source,
            *("{count:,} ({mean:.3f} ± {std:.3f})".format_map(estimate) for estimate in genders.values()),
        )
        for source, genders in evidence.items()
        if any(estimate["count"] for estimate in genders.values())
    ]


def _print_table(rows: list[tuple[Any, ...]]) -> None:
    cells = [[f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for name, *rest in cells:
        click.echo("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]))


@command.command(cls=WritingCommand)
@click.argument("paths", metavar="FILE.lex...", nargs=-1, required=True)
@_output
@click.option(
    "--min-count", metavar="N", type=click.IntRange(min=1), default=1, help="Drop entries seen fewer times."
)
@click.option(
    "--memory",
    metavar="SIZE",
    type=options.Size(),
    expose_value=False,
    help="As for `count`. Merging streams its files, and takes under 100M whatever their size.",
)
@options.bundled_lang
def merge(paths: tuple[str, ...], output: str, min_count: int, lang: str | None, force: bool) -> None:
    """Add lexicons up. Merging the counts of parts equals counting the whole."""
    from fastcoref.api.lexicons import merge_lexicons

    merge_lexicons(paths, output, min_count=min_count, lang=lang, force=force)


@command.command(cls=WritingCommand)
@click.argument("path", metavar="FILE.lex")
@_output
@click.option(
    "--min-count",
    metavar="N",
    type=click.IntRange(min=1),
    required=True,
    help="Drop entries seen fewer times.",
)
@click.option(
    "--table", "tables", metavar="NAME", multiple=True, help="Prune only this table. Can be repeated."
)
@options.bundled_lang
def prune(
    path: str, output: str, min_count: int, tables: tuple[str, ...], lang: str | None, force: bool
) -> None:
    """Drop a lexicon's rare entries."""
    from fastcoref.api.lexicons import merge_lexicons

    merge_lexicons(
        [path], output, min_count=dict.fromkeys(tables, min_count) or min_count, lang=lang, force=force
    )


@command.command("import", cls=WritingCommand)
@click.argument("inputs", metavar="FILE.tsv...", nargs=-1, required=True)
@_output
@click.option(
    "--source",
    metavar="PATTERN",
    type=click.Choice(SOURCES),
    default="possessive",
    show_default=True,
    help="The source that Bergsma and Lin's counts fill: they name no pattern.",
)
@click.option(
    "--table", metavar="NAME", default="gender", show_default=True, help="The table that was exported."
)
@options.lang
@options.encoding
def import_(
    inputs: tuple[str, ...],
    output: str,
    source: str,
    table: str,
    lang: str,
    encoding: str | None,
    force: bool,
) -> None:
    """Make a lexicon from an export, or from Bergsma and Lin's counts."""
    from fastcoref.counting.importing import import_counts
    from fastcoref.counting.writer import write_lexicon
    from fastcoref.io.outputs import open_plain_output
    from fastcoref.io.overwriting import LEXICON, check_distinct
    from fastcoref.io.sources import find_sources
    from fastcoref.languages import get_language

    sources = find_sources(inputs, "text", encoding=encoding)
    check_distinct([output], [file.location for file in sources], kind=LEXICON, force=force)
    with open_plain_output(output) as stream:
        write_lexicon(stream, [import_counts(sources, get_language(lang), table=table, pattern=source)])


@command.command(cls=WritingCommand)
@click.argument("path", metavar="FILE.lex")
@click.option(
    "-o",
    "--output",
    cls=OutputOption,
    metavar="FILE",
    default="-",
    help="Write here, not to standard output.",
)
@click.option("--table", metavar="NAME", default="gender", show_default=True, help="The table to print.")
@options.bundled_lang
def export(path: str, output: str, table: str, lang: str | None, force: bool) -> None:
    """Print a table as tab-separated text."""
    from fastcoref.io.outputs import open_output
    from fastcoref.io.overwriting import check_distinct
    from fastcoref.lexicon.exporting import export_table
    from fastcoref.lexicon.lexicon import find_file

    file = find_file(path, lang)
    check_distinct([output], [file.path], force=force)
    with open_output(output) as stream:
        export_table(file, table, stream)
