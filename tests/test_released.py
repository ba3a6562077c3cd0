"""The two promises: what a release offered keeps working, and the files that it wrote still open."""

import dataclasses
import hashlib
import inspect
import json
import re

import click
import pytest

import fastcoref
from fastcoref.cli import cli

_PYTHON = re.compile(r"(\w+)(?:\.(\w+))?(?:\((\w+)(?: at (\d+))?\))?")
_BY_POSITION = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
_BY_NAME = (inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def command_offers(words):
    """For a line such as `fastcoref lexicon show --lang fa`, without its first word."""
    context = cli.make_context("fastcoref", [], resilient_parsing=True)
    while not words[0].startswith("-"):
        command = context.command.get_command(context, words.pop(0))
        if command is None:
            return False
        context = click.Context(command, parent=context)
    option = next((each for each in context.command.get_params(context) if words[0] in each.opts), None)
    try:
        return option is not None and all(option.type.convert(value, option, context) for value in words[1:])
    except click.BadParameter:
        return False


def package_offers(line):
    """For a line such as `Resolver.resolve(text at 1)`."""
    name, member, parameter, position = _PYTHON.fullmatch(line).groups()
    if name not in fastcoref.__all__:
        return False
    found = getattr(fastcoref, name)
    if member and not hasattr(found, member):
        is_field = dataclasses.is_dataclass(found) and member in found.__dataclass_fields__
        return is_field and not parameter
    if not parameter:
        return True
    parameters = inspect.signature(getattr(found, member) if member else found).parameters
    if position is None:
        return parameter in parameters and parameters[parameter].kind in _BY_NAME
    by_position = [each.name for each in parameters.values() if each.kind in _BY_POSITION]
    return by_position[int(position) :][:1] == [parameter]


def offers(line):
    return command_offers(line.split()[1:]) if line.startswith("fastcoref ") else package_offers(line)


def test_every_line_of_the_released_interface(shared_data):
    lines = (shared_data / "released" / "interface.txt").read_text("utf-8").splitlines()
    assert lines
    assert [line for line in lines if not offers(line)] == []


@pytest.mark.parametrize(
    "line",
    [
        "fastcoref sing -h",
        "fastcoref resolve --loudly",
        "fastcoref count --lang klingon",
        "Singer",
        "Document.tune",
        "count(tune)",
        "count(output at 0)",
        "count(lang at 2)",
    ],
)
def test_a_missing_line_would_be_noticed(line):
    assert not offers(line)


def test_every_table_of_the_released_lexicon(shared_data, tmp_path):
    released, exported = shared_data / "released", tmp_path / "table.tsv"
    expected, found = json.loads((released / "expected.json").read_bytes())["tables"], {}
    for table in expected:
        arguments = ["lexicon", "export", str(released / "counts.lex"), "--table", table, "-o", str(exported)]
        cli.main(arguments, standalone_mode=False)
        lines = sorted(exported.read_bytes().splitlines())
        found[table] = hashlib.sha256(b"\n".join(lines)).hexdigest()
    assert found == expected
