"""`fastcoref count`."""

from typing import Any

import click

from fastcoref.cli import options
from fastcoref.cli.report import report
from fastcoref.cli.writing import OutputOption, WritingCommand


@click.command("count", cls=WritingCommand)
@options.inputs
@click.option(
    "-o", "--output", cls=OutputOption, metavar="FILE.lex", required=True, help="The lexicon to write."
)
@click.option(
    "--surface", is_flag=True, help="Count the five word-order patterns too. Raw text then needs no parser."
)
@click.option(
    "--contexts", is_flag=True, help="Also count what fills each verb's slots, and dependency paths."
)
@options.lang
@click.option(
    "--min-count",
    metavar="N",
    type=click.IntRange(min=1),
    default=1,
    help="Drop nouns seen fewer times.  [default: keep all]",
)
@click.option(
    "--matches", cls=OutputOption, metavar="FILE", help="List every match, with its sentence, as TSV."
)
@options.memory
@options.run
def command(**arguments: Any) -> None:
    """Count which pronouns go with which nouns, into a lexicon for `resolve --lexicon`.

    INPUT is a file, a folder, a URL or - for standard input, plain or compressed (.gz, .zst, .xz, .bz2):
    CoNLL-U, text or JSON Lines, and with --surface also WET and n-gram files.
    """
    from fastcoref.runs.counting import count

    summary = count(**arguments, progress=True)
    report(summary, summary.patterns, "pattern")
