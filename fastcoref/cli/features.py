"""`fastcoref features`."""

import click

from fastcoref.cli import options
from fastcoref.errors import UsageError


@click.command("features")
@click.argument("name", required=False)
@click.option(
    "--features",
    "feature_set",
    metavar="SET",
    default="entity",
    show_default=True,
    help="The feature set: entity, name, nominal, bergsma or denis-baldridge.",
)
@options.lang
def command(name: str | None, feature_set: str, lang: str) -> None:
    """List the features with their meanings, as TSV. Given the NAME of one, list its values."""
    from fastcoref.analysis.value_names import token_names
    from fastcoref.languages import get_language
    from fastcoref.learn.features.values import NUMBER
    from fastcoref.resolver.models import declared_features

    language = get_language(lang)
    features = declared_features(feature_set, language)
    if name is None:
        click.echo("feature\tdescription\tvalues")
        for listed, feature in features.items():
            click.echo(f"{listed}\t{feature.description}\t{feature.values.summary}")
        return
    if name not in features:
        raise UsageError(f"the set {feature_set!r} has no feature {name!r} in {language.name}")
    values = features[name].values
    click.echo(f"value\t{features[name].description}")
    if values == NUMBER:
        click.echo(f"any\t{values.summary}")
    for value, meaning in sorted(values.spelled(token_names(language)).items()):
        click.echo(f"{value}\t{meaning}")
