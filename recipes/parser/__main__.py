"""python -m recipes.parser en|fa: train the bundled network, write it into the package, and measure it."""

import click

from fastcoref.parsing.builtin.network import bundled_path, read_network
from recipes.parser.export import export
from recipes.parser.inputs import Inputs
from recipes.parser.measure import report
from recipes.parser.runs import BUNDLED
from recipes.parser.train import trained


@click.command(help=__doc__)
@click.argument("lang", type=click.Choice(list(BUNDLED)))
@click.option("--measure", is_flag=True, help="Only measure the file that is there.")
def main(lang: str, measure: bool) -> None:
    if not measure:
        inputs = Inputs(lang)
        export(trained(lang, BUNDLED[lang], inputs), inputs, bundled_path(lang))
    report(lang, read_network(bundled_path(lang)))


main()
