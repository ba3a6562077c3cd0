"""fastcoref evaluate"""

import json
from typing import Any

import click

from fastcoref.cli import gold_options, options
from fastcoref.cli.writing import OutputOption, WritingCommand
from fastcoref.learn.names import LEARNERS


@click.command("evaluate", cls=WritingCommand)
@gold_options.gold
@options.model
@click.option(
    "--learner",
    "learners",
    metavar="NAME",
    multiple=True,
    help=f"{gold_options.LEARNER_HELP} Repeat it, or say `all`, to compare learners.",
)
@gold_options.features
@click.option("--folds", metavar="K", type=click.IntRange(min=2), help="Folds, by document.  [default: 10]")
@click.option(
    "--seed", metavar="N", type=click.IntRange(min=0), default=0, help="Deals documents into folds."
)
@click.option(
    "--protocol",
    type=click.Choice(["bergsma", "moosavi", "moosavi-samples"]),
    help="Score as a paper does, on anaphoric pronouns only.",
)
@options.mentions
@options.lang
@options.lexicons
@options.threshold
@gold_options.partial
@click.option(
    "--parsed", metavar="FILE", help="Resolve this parse of GOLD's words, and score it against GOLD."
)
@gold_options.gold_format
@gold_options.parser
@click.option("--errors", is_flag=True, help="List the wrong links in context; count them by kind and genre.")
@click.option("--calibration", is_flag=True, help="Compare the links' confidence with their accuracy.")
@click.option(
    "--gap-output", cls=OutputOption, metavar="FILE", help="Write a system file for GAP's official scorer."
)
@options.as_json
def command(gold: tuple[str, ...], learners: tuple[str, ...], as_json: bool, **settings: Any) -> None:
    """Score a model on gold coreference. With --learner, --features or --folds, cross-validate instead.

    GOLD is CorefUD CoNLL-U, CoNLL-2012 or a GAP .tsv file.

    \b
    link   the closest earlier mention belongs to the pronoun's entity
    noun   so does the closest one that is not a pronoun
    span   and its first and last word are right
    ahead  pronouns that come before their noun phrase

    \b
    With --mentions all, also muc, b3, ceafe, their mean conll, and:
    name     a name's closest earlier name belongs to its entity
    nominal  a common noun's closest earlier noun or name does
    who      most names in the entity of a "he" or "she" are the right one's
    """
    names = LEARNERS if "all" in learners else tuple(dict.fromkeys(learners))
    for name in names:
        gold_options.check_learner(name)
    output = settings["gap_output"]
    if len(names) > 1 and (output or settings["errors"] or settings["calibration"] or "-" in gold):
        raise click.UsageError("--errors, --calibration, --gap-output and standard input take one learner")
    from fastcoref.evaluation.evaluate import evaluate
    from fastcoref.evaluation.report import comparison

    if len(names) > 1:
        reports = ((name, evaluate(gold, learner=name, **settings)) for name in names)
        lines = (
            [json.dumps({name: each.to_dict() for name, each in reports})] if as_json else comparison(reports)
        )
    else:
        report = evaluate(gold, learner=names[0] if names else None, **settings)
        lines = [json.dumps(report.to_dict()) if as_json else str(report)]
    for line in lines:
        click.echo(line)
