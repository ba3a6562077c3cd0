"""`fastcoref parse`."""

import click

from fastcoref.cli import options


@click.command("parse")
@options.inputs
@click.option("-o", "--output", metavar="FILE", help="Where to write.  [default: standard output]")
@options.parser
@options.lang
@options.input_format
@options.jobs
def command(
    inputs: tuple[str, ...],
    output: str | None,
    parser: str | None,
    lang: str,
    format: str | None,
    jobs: int | None,
) -> None:
    """Parse raw text and save it as CoNLL-U.

    Parsing is the slow step: `count` and `resolve` read the result hundreds of times faster, with the
    same links and character offsets as on the text itself.
    """
    from fastcoref.runs.parsing import parse_files

    parse_files(inputs, output, format=format, lang=lang, parser=parser, jobs=jobs, progress=True)
