"""Options that several commands share. Each is a decorator."""

import re
from collections.abc import Callable
from typing import Any

import click

from fastcoref.errors import UsageError
from fastcoref.io.formats import FORMATS
from fastcoref.languages import DEFAULT_LANGUAGE, get_language


class LanguageCode(click.ParamType):
    name = "code"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            return get_language(value).code
        except UsageError as error:
            self.fail(str(error), param, ctx)


LANGUAGE = LanguageCode()


class Size(click.ParamType):
    """A number of bytes, written like `500M`, `1.5G` or `64KiB`."""

    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        match = re.fullmatch(r"(\d+\.?\d*) ?(?:([KMGT])I?)?B?", str(value).upper())
        if match is None:
            self.fail(f"{value!r} is not a size like 500M or 2G", param, ctx)
        return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


inputs = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
input_format = click.option(
    "--from", "format", type=click.Choice(FORMATS), help="The input's format, where its name does not tell."
)
lang = click.option(
    "--lang",
    type=LANGUAGE,
    default=DEFAULT_LANGUAGE,
    show_default=True,
    help="The language: en, fa, or any other code once a model is trained for it.",
)
bundled_lang = click.option(
    "--lang", type=LANGUAGE, help=f"The language that `bundled` means.  [default: {DEFAULT_LANGUAGE}]"
)
model = click.option(
    "--model", metavar="NAME|FILE", help="default, linear, medium, large, another bundled model, or a file."
)
lexicons = click.option(
    "--lexicon",
    "lexicons",
    metavar="FILE",
    multiple=True,
    help="A lexicon to use. Repeat it to add counts up; `bundled` names the bundled one.",
)
threshold = click.option(
    "--threshold", metavar="P", type=click.FloatRange(0, 1), help="Drop links of a lower confidence."
)
genders = click.option(
    "--genders", metavar="FILE", help="Nouns and their genders, a pair a line. They win over the counts."
)
mentions = click.option(
    "--mentions",
    type=click.Choice(["pronouns", "all"]),
    default="pronouns",
    show_default=True,
    help="What to link: third-person pronouns, or names, descriptions, I, you and we as well.",
)
aliases = click.option(
    "--aliases", metavar="FILE", help="Names that are one entity, in a table like that of --to entities."
)
parser = click.option(
    "--parser", metavar="builtin|spacy:NAME|udpipe:FILE", help="The parser for raw text.  [default: builtin]"
)
encoding = click.option(
    "--encoding", metavar="NAME", help="The input's encoding, such as cp1252 or utf-16.  [default: utf-8]"
)
text_field = click.option(
    "--text-field",
    metavar="NAME",
    help="The field or column that holds the text in JSON Lines, CSV and Parquet.  [default: text]",
)
title_field = click.option(
    "--title-field",
    metavar="NAME",
    help="The field of a record whose title may stand for a pronoun in the rewritten text.  [default: title]",
)
jobs = click.option(
    "-j", "--jobs", metavar="N", type=click.IntRange(min=1), help="Cores to use.  [default: all available]"
)
memory = click.option(
    "--memory",
    metavar="SIZE",
    type=Size(),
    help="Stay within this much memory, like 500M, by using the disk.",
)
skip_bad = click.option(
    "--skip-bad", is_flag=True, help="Go on past broken sentences, records and files, and report them."
)
resume = click.option(
    "--resume", is_flag=True, help="Keep finished shards, and go on from those of an interrupted run."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def run(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a run over a corpus."""
    for option in reversed((input_format, encoding, text_field, parser, jobs, skip_bad, resume, scheduler)):
        command = option(command)
    return command
