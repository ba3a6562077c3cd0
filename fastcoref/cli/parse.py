"""`fastcoref parse`."""

from typing import Any

import click

from fastcoref.cli import options
from fastcoref.cli.writing import OutputOption, WritingCommand


@click.command("parse", cls=WritingCommand)
@options.inputs
@click.option(
    "-o", "--output", cls=OutputOption, metavar="FILE", help="Where to write.  [default: standard output]"
)
@options.parser
@options.lang
@options.input_format
@options.encoding
@options.text_field
@options.title_field
@options.jobs
@options.skip_bad
def command(**arguments: Any) -> None:
    """Parse raw text and save it as CoNLL-U.

    Parsing is the slow step: `count` and `resolve` read the result hundreds of times faster, with the
    same links and character offsets as on the text itself.
    """
    from fastcoref.runs.parsing import parse_files

    given = {name: value for name, value in arguments.items() if value not in (None, False)}
    parse_files(**given, progress=True)
