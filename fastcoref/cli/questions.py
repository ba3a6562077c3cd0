"""`fastcoref lexicon top` and `fastcoref lexicon compare`."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from fastcoref.cli import options
from fastcoref.cli.writing import OutputOption, WritingCommand
from fastcoref.io.cells import to_cell
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.schema import KINDS

_SHARED = (
    click.option(
        "--limit",
        metavar="N",
        type=click.IntRange(min=1),
        help="How many nouns to print.  [default: 20, or all of --nouns]",
    ),
    click.option("--nouns", metavar="FILE", help="Only these nouns, one a line."),
    click.option("--kind", type=click.Choice(KINDS), help="Only the matches of common nouns, or of names."),
    click.option(
        "--plot", cls=OutputOption, metavar="FILE", help="Also draw the intervals, as .png, .svg or .pdf."
    ),
    options.bundled_lang,
)


def _shared(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED):
        command = option(command)
    return command


@click.command(cls=WritingCommand)
@click.argument("lexicon", metavar="FILE.lex")
@click.option("--gender", type=click.Choice(GENDERS), required=True, help="The gender to rank by.")
@_shared
def top(**settings: Any) -> None:
    """List the nouns that are most surely of a gender, as TSV.

    They are ranked by the lower end of the 95% interval of that gender's share of their matches.
    """
    from fastcoref import NounShare, top_nouns

    _print_rows(NounShare._fields, top_nouns(**settings))


@click.command(cls=WritingCommand)
@click.argument("first", metavar="FILE.lex")
@click.argument("second", metavar="FILE.lex")
@_shared
def compare(**settings: Any) -> None:
    """List the nouns whose gender most surely differs between two lexicons, as TSV.

    A difference is a gender's share in the second lexicon, less its share in the first.
    """
    from fastcoref import NounDifference, compare_lexicons

    _print_rows(NounDifference._fields, compare_lexicons(**settings))


def _print_rows(header: Iterable[str], rows: Iterable[tuple[Any, ...]]) -> None:
    click.echo("\t".join(header))
    for noun, *rest in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in rest)
        click.echo("\t".join([to_cell(noun), *cells]))
