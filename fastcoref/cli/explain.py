"""`fastcoref explain`."""

from typing import Any

import click

from fastcoref.cli import options


@click.command("explain")
@click.argument("path", metavar="INPUT")
@click.option(
    "--sentence", metavar="N", type=click.IntRange(min=1), help="Only this sentence, counted from 1."
)
@options.lang
@options.model
@options.lexicons
@options.threshold
@options.genders
@options.input_format
@options.parser
def command(path: str, sentence: int | None, format: str | None, parser: str | None, **settings: Any) -> None:
    """Show each pronoun's candidates, with probabilities, gender counts and the features that decided."""
    from fastcoref.resolver.engine import load_engine
    from fastcoref.runs.explaining import explain_input

    for line in explain_input(load_engine(**settings), path, sentence, format, parser):
        click.echo(line)
