"""fastcoref train"""

from typing import Any

import click

from fastcoref.cli import gold_options, options
from fastcoref.cli.writing import OutputOption, WritingCommand


@click.command("train", cls=WritingCommand)
@gold_options.gold
@click.option(
    "-o", "--output", cls=OutputOption, metavar="FILE", required=True, help="The model file to write."
)
@click.option("--learner", metavar="NAME", help=gold_options.LEARNER_HELP)
@gold_options.features
@options.mentions
@options.lang
@options.lexicons
@gold_options.partial
@gold_options.gold_format
@gold_options.parser
def command(gold: tuple[str, ...], output: str, learner: str | None, **settings: Any) -> None:
    """Train a model on gold coreference, for `resolve --model FILE`.

    GOLD is CorefUD CoNLL-U, CoNLL-2012 or a GAP .tsv file.
    """
    gold_options.check_learner(learner)
    from fastcoref.training.from_files import train

    train(gold, output, learner=learner, **settings)
    click.echo(f"Wrote {output}", err=True)
