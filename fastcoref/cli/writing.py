"""Commands that write a file, and the slip that would make them overwrite an input.

With the output's name forgotten, the shell turns `-o *.txt` into `-o a.txt b.txt`.
"""

import os
from collections.abc import Iterator
from typing import Any

import click

from fastcoref.errors import UsageError
from fastcoref.io.formats import split_compression


class OutputOption(click.Option):
    """An option whose value is a file to write."""


class WritingCommand(click.Command):
    """It has `--force`, without which an output may not stand just before an input of its kind."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        meaning = "Replace an existing output even where that looks like a mistake."
        self.params.append(click.Option(["--force"], is_flag=True, help=meaning))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = list(args)  # click uses its list up
        rest = super().parse_args(ctx, args)
        if not ctx.resilient_parsing and not ctx.params["force"]:
            for option in self.params:
                if isinstance(option, OutputOption) and (output := ctx.params[str(option.name)]):
                    _check_name_given(option, output, given, set(self._inputs(ctx)))
        return rest

    def _inputs(self, ctx: click.Context) -> Iterator[str]:
        for argument in self.params:
            if isinstance(argument, click.Argument):
                value = ctx.params[str(argument.name)]
                yield from [value] if isinstance(value, str) else value


def _check_name_given(option: click.Option, output: str, given: list[str], inputs: set[str]) -> None:
    from fastcoref.io.overwriting import holds_data

    for before, argument, following in zip(["", *given], given, given[1:], strict=False):
        is_attached = any(argument in (f"{flag}={output}", f"{flag}{output}") for flag in option.opts)
        is_output = is_attached or (before in option.opts and argument == output)
        if (
            is_output
            and following in inputs - {output}
            and _are_alike(output, following)
            and holds_data(output)
        ):
            flag = option.opts[0]
            raise UsageError(
                f"{output} exists, and `{flag} {output} {following}` looks as if the output's name was "
                f"left out. If it is to be replaced, put {flag} last, or pass --force"
            )


def _are_alike(output: str, source: str) -> bool:
    return source != "-" and not os.path.isdir(source) and _extension(output) == _extension(source)


def _extension(name: str) -> tuple[str, str | None]:
    plain, compression = split_compression(name)
    return os.path.splitext(plain)[1].lower(), compression
