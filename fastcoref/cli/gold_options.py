"""Options that `train` and `evaluate` share."""

import click

from fastcoref.learn.names import LEARNERS, parse_learner

LEARNER_HELP = f"One of network, {', '.join(LEARNERS)}; svm-poly:2 sets the degree."

gold = click.argument("gold", metavar="GOLD...", nargs=-1)
features = click.option(
    "--features", metavar="SET", help="entity, or a paper's set: bergsma, denis-baldridge.  [default: entity]"
)
partial = click.option(
    "--partial",
    metavar="GOLD",
    multiple=True,
    help="A gold file, such as LitBank, in which a pronoun with no label may still refer. Can be repeated.",
)
gold_format = click.option(
    "--from",
    "format",
    type=click.Choice(["conllu", "conll2012"]),
    help="The gold files' format, where their names do not tell.",
)
parser = click.option(
    "--parser",
    metavar="builtin|spacy:NAME|udpipe:FILE",
    help="The parser for CoNLL-2012 and GAP, which have no trees.  [default: builtin]",
)


def check_learner(name: str | None) -> None:
    """Refuse a misspelt name before any file is read or parsed."""
    if name not in (None, "network"):
        parse_learner(name)
