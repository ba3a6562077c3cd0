"""`fastcoref resolve`."""

from typing import Any

import click

from fastcoref.cli import options
from fastcoref.cli.report import report
from fastcoref.cli.writing import OutputOption, WritingCommand
from fastcoref.writers.formats import FORMATS, SCOPES


@click.command("resolve", cls=WritingCommand)
@options.inputs
@click.option(
    "-o",
    "--output",
    cls=OutputOption,
    metavar="FILE|DIR",
    help="One file for all, compressed if its name says so; or a folder, for a file each."
    "  [default: standard output]",
)
@click.option(
    "--to",
    type=click.Choice(FORMATS),
    help="The output's format.  [default: as its extension says; else conllu for CoNLL-U and jsonl for text]",
)
@options.lang
@options.model
@options.lexicons
@options.threshold
@options.genders
@click.option("--speakers", is_flag=True, help="Also link I and you to their speaker and addressee.")
@options.mentions
@options.aliases
@click.option(
    "--replace",
    type=click.Choice(SCOPES),
    default="every",
    show_default=True,
    help="What the rewritten text replaces: every pronoun, or an entity's first mention in each sentence or "
    "paragraph.",
)
@click.option(
    "--replace-threshold",
    metavar="P",
    type=click.FloatRange(0, 1),
    help="Replace a mention in the rewritten text only if that is at least so sure.",
)
@click.option("--keep-quotes", is_flag=True, help="Replace nothing in direct speech.")
@options.title_field
@options.run
def command(**arguments: Any) -> None:
    """Link pronouns, or all mentions, to what they refer to.

    INPUT is a file, a folder, a URL or - for standard input, plain or compressed (.gz, .zst, .xz, .bz2):
    CoNLL-U, or text, documents and tables, which are parsed first.
    """
    from fastcoref.runs.resolving import resolve_files

    summary = resolve_files(**arguments, progress=True)
    report(summary, summary.links, "link")
