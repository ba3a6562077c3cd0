"""The `fastcoref` command. Subcommands are imported when they are called, so that it starts quickly."""

import importlib
import io
import os
import signal
import sys
import warnings
from types import FrameType
from typing import Any

import click

from fastcoref import __version__
from fastcoref.errors import FastcorefError, FastcorefWarning, UsageError

COMMANDS = {
    "resolve": "Link pronouns to what they refer to.",
    "count": "Count gender patterns in a corpus into a lexicon.",
    "gender": "Tell the gender and number of nouns.",
    "lexicon": "Inspect, merge, prune, import and export lexicons.",
    "parse": "Parse raw text and save it as CoNLL-U.",
    "explain": "Show why each pronoun was linked as it was.",
    "features": "List the features that models use, and their values.",
    "train": "Train a model on gold coreference.",
    "evaluate": "Score a model, or cross-validate a learner.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"fastcoref.cli.{cmd_name}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings():
            warnings.simplefilter("always", FastcorefWarning)
            warnings.showwarning = _show_warning
            try:
                result = super().invoke(ctx)
                sys.stdout.flush()
                return result
            except UsageError as error:
                raise click.UsageError(str(error)) from error
            except FastcorefError as error:
                raise click.ClickException(str(error)) from error
            except BrokenPipeError:
                raise  # click ends quietly
            except OSError as error:
                place = f"{error.filename}: " if error.filename else ""
                raise click.ClickException(f"{place}{error.strerror or error}") from error
            except MemoryError as error:
                raise click.ClickException("out of memory") from error


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    click.echo(f"Warning: {message}", err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="fastcoref")
def cli() -> None:
    """Resolve pronouns in English and Persian, in corpora of any size."""


def _terminate(number: int, _: FrameType | None) -> None:
    """Unwind as Ctrl-C does, so that unfinished files are removed."""
    raise SystemExit(128 + number)


def main() -> None:
    # The parallelism is our own. A BLAS pool costs start-up time, and its idle threads spin.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    signal.signal(signal.SIGTERM, _terminate)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Results are UTF-8 everywhere. A pipe on Windows would have a code page that lacks most names.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    cli(prog_name="fastcoref")
