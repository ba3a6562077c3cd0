"""`fastcoref gender`."""

import dataclasses
import json

import click

from fastcoref.cli import options


@click.command("gender")
@click.argument("nouns", metavar="NOUN...", nargs=-1, required=True)
@click.option(
    "--model",
    metavar="NAME|FILE",
    help="`default` (as `resolve` judges), `bergsma` (the paper's SVMs), or a file.",
)
@options.lexicons
@options.genders
@options.as_json
def command(
    nouns: tuple[str, ...], model: str | None, lexicons: tuple[str, ...], genders: str | None, as_json: bool
) -> None:
    """Tell whether English nouns are masculine, feminine, neutral or plural.

    A person whose sex is not clear is `either`. Write a name with its capitals, and put one of several
    words in quotation marks.
    """
    from fastcoref.gender.models import guess_genders

    guesses = guess_genders(nouns, model=model, lexicons=lexicons, genders=genders)
    if as_json:
        for guess in guesses:
            click.echo(json.dumps(dataclasses.asdict(guess)))
        return
    labels = [" ".join(click.format_filename(guess.noun).split()) for guess in guesses]
    width = max(len("noun"), *map(len, labels))
    click.echo(
        f"{'noun':{width}}  {'gender':9}" + "".join(f"{name:>11}" for name in guesses[0].probabilities)
    )
    for label, guess in zip(labels, guesses, strict=True):
        shares = "".join(f"{share:11.3f}" for share in guess.probabilities.values())
        click.echo(f"{label:{width}}  {guess.gender:9}{shares}")
