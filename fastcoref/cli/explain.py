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
@options.mentions
@options.input_format
@options.encoding
@options.text_field
@options.parser
def command(
    path: str,
    sentence: int | None,
    format: str | None,
    encoding: str | None,
    text_field: str | None,
    parser: str | None,
    **settings: Any,
) -> None:
    """Show each pronoun's candidates, with probabilities, gender counts and the features that decided."""
    from fastcoref.resolver.loading import load_engine
    from fastcoref.runs.explaining import explain_input

    engine = load_engine(**settings)
    for line in explain_input(
        engine, path, sentence, format, parser, encoding=encoding, text_field=text_field
    ):
        click.echo(line)
