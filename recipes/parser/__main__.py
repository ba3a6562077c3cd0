"""python -m recipes.parser en|fa: train the bundled network, write it into the package, and measure it."""

import click

from fastcoref.parsing.builtin.network import bundled_path, read_network
from recipes.parser.export import export
from recipes.parser.inputs import Inputs
from recipes.parser.measure import report
from recipes.parser.narrow import narrow
from recipes.parser.runs import BUNDLED, NARROWING_STEPS
from recipes.parser.train import trained
from recipes.parser.treebanks import CACHE


@click.command(help=__doc__)
@click.argument("lang", type=click.Choice(list(BUNDLED)))
@click.option("--measure", is_flag=True, help="Only measure the file that is there.")
def main(lang: str, measure: bool) -> None:
    if not measure:
        inputs = Inputs(lang)
        wide = CACHE / f"{lang}.wide.parser" if lang in NARROWING_STEPS else bundled_path(lang)
        export(trained(lang, BUNDLED[lang], inputs), inputs, wide)
        if lang in NARROWING_STEPS:
            narrow(lang, wide, bundled_path(lang), NARROWING_STEPS[lang])
    report(lang, read_network(bundled_path(lang)))


main()
