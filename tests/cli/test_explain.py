import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from fastcoref.cli import cli

STORY = str(Path(__file__).parents[2] / "examples" / "story.conllu")


def explain(*arguments):
    return CliRunner().invoke(cli, ["explain", STORY, *arguments])


@pytest.mark.parametrize("model", ["default", "linear", "bergsma"])
def test_it_shows_candidates_counts_and_reasons(model):
    lines = explain("--sentence", "4", "--model", model).stdout.splitlines()
    assert lines[0].startswith("Sentence 4: He put down his hammer")
    assert lines[1].startswith("  He (word 1) -> ")
    assert any("Daniel  [masculine " in line for line in lines)
    reason = lines[lines.index("    decided by:") + 1]
    assert re.fullmatch(r" {6}\+\d+\.\d  \w+ [^:]+: .+  \[.+\]", reason)
    assert sum(line.startswith("Sentence") for line in lines) == 1


def test_a_sentence_with_no_pronoun_says_so():
    assert explain("--sentence", "1").stdout == "Sentence 1 has no third-person pronoun.\n"


def test_a_sentence_past_the_end_is_an_error():
    result = explain("--sentence", "999")
    assert result.exit_code == 1
    assert "there is no sentence 999" in result.stderr
