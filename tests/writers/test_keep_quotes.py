"""`--keep-quotes` leaves direct speech as it was said."""

import pickle

import pytest
from click.testing import CliRunner

from fastcoref import Resolver
from fastcoref.cli.resolve import command

SPEECHES = [
    '"She is late."',
    "“She is late.”",
    "‘She is late.’",
    '"' + "We wait. " * 15 + 'Marta knows she is late."',
]


@pytest.mark.parametrize("speech", SPEECHES)
def test_speech_stays_and_narration_does_not(speech):
    text = f"Marta lost her keys. Tom said, {speech}"
    plain = Resolver(replace_threshold=0).resolve(text)
    kept = pickle.loads(pickle.dumps(Resolver(replace_threshold=0, keep_quotes=True))).resolve(text)
    assert speech not in plain.resolved_text
    assert kept.resolved_text == text.replace("her keys", "Marta's keys")
    assert kept.links == plain.links


def test_a_pronoun_that_stays_is_not_the_first_mention_of_its_chunk():
    resolver = Resolver(replace="paragraph", replace_threshold=0, keep_quotes=True)
    text = 'Marta came home.\n\n"She is late." She sat down.'
    assert resolver.resolve(text).resolved_text == text.replace("She sat", "Marta sat")


def test_the_command(tmp_path):
    (source := tmp_path / "a.txt").write_text('Marta lost her keys. "She is late," Tom said.')
    options = ["--keep-quotes", "--replace-threshold", "0", "-j", "1", "-o", str(tmp_path / "b.txt")]
    assert CliRunner().invoke(command, [str(source), *options]).exit_code == 0
    assert (tmp_path / "b.txt").read_text() == 'Marta lost Marta\'s keys. "She is late," Tom said.'
