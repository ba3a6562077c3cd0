import pytest
from click.testing import CliRunner

from fastcoref.cli import cli


def lines(*arguments):
    return CliRunner().invoke(cli, ["features", *arguments], catch_exceptions=False).stdout.splitlines()


def test_each_language_and_set_lists_its_own_features():
    assert "same_role\tthe candidate has the pronoun's role\tno | yes" in lines()
    assert [any(line.startswith("fa_") for line in lines("--lang", lang)) for lang in ("en", "fa")] == [
        False,
        True,
    ]
    assert len(lines("--features", "denis-baldridge")) == 1 + 25


def test_a_name_lists_its_values():
    assert "13\tthird-person pronoun, singular" in lines("kind")
    assert any(line.endswith('\t"the"') for line in lines("determiner"))


@pytest.mark.parametrize("arguments", [["colour"], ["--features", "colour"]])
def test_an_unknown_name_is_an_error(arguments):
    result = CliRunner().invoke(cli, ["features", *arguments])
    assert result.exit_code == 2
    assert "'colour'" in result.stderr
