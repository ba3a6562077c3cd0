import json

import pytest
from click.testing import CliRunner

from fastcoref.cli import cli
from tests.training.gold_files import stories, write_gap


def run(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)


def scores(*arguments):
    result = run("evaluate", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(stories(40))
    return tmp_path / "gold.conllu"


@pytest.mark.parametrize(
    "options", [[], ["--learner", "maxent-ranker"], ["--learner", "svm", "--features", "bergsma"]], ids=str
)
def test_a_trained_model_has_learnt_its_corpus(gold, tmp_path, options):
    assert run("train", gold, "-o", tmp_path / "mine.model", *options).exit_code == 0
    link = scores(gold, "--model", tmp_path / "mine.model")["link"]
    assert (link["n"], link["r"]) == (80, 100)


def test_the_table_has_a_row_for_each_pronoun(gold):
    rows = [line.split() for line in run("evaluate", gold).stdout.splitlines()]
    assert rows[0] == ["precision", "recall", "F1", "n"]
    assert [(row[0], row[-1]) for row in rows[1:4]] == [("link", "80"), ("link:he", "20"), ("link:it", "40")]


def test_cross_validation_scores_every_pronoun_once(gold):
    found = scores(gold, "--learner", "maxent", "--features", "denis-baldridge", "--folds", 3)
    assert found["link"]["n"] == 80


@pytest.mark.parametrize("protocol", ["bergsma", "moosavi", "moosavi-samples"])
def test_learners_are_compared_under_the_papers_protocols(gold, protocol):
    options = ["--learner", "c45", "--learner", "perceptron", "--folds", 2, "--protocol", protocol]
    found = scores(gold, *options)
    assert [found[learner]["resolver"]["n"] for learner in ("c45", "perceptron")] == [80, 80]
    table = run("evaluate", gold, *options).stdout
    assert [line.split()[0] for line in table.splitlines()] == ["resolver", "c45", "perceptron"]


def test_errors_add_up_to_what_the_scores_miss(gold):
    found = scores(gold, "--errors", "--calibration", "--threshold", 1)
    missed = round(80 * (1 - found["link"]["r"] / 100))
    assert sum(found["errors"]["by_kind"].values()) == len(found["errors"]["list"]) == missed > 0
    assert found["calibration"]["high_precision"]["r"] == found["link"]["r"]


def test_the_gap_system_file(tmp_path):
    found = scores(write_gap(tmp_path), "--gap-output", tmp_path / "system.tsv", "--errors")
    rows = [line.split("\t") for line in (tmp_path / "system.tsv").read_text().splitlines()]
    assert [row[0] for row in rows] == ["g-1", "g-2"]
    assert all(len(row) == 3 and set(row[1:]) <= {"TRUE", "FALSE"} for row in rows)
    assert found["gap"]["r"] == 100 * (rows[0][1] == "TRUE")
    wrong = [row[0] for row in rows if row not in (["g-1", "TRUE", "FALSE"], ["g-2", "FALSE", "FALSE"])]
    assert [mistake["document"] for mistake in found["errors"]["list"]] == wrong


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("evaluate GOLD --learner forest", 2, "unknown learner 'forest'"),
        ("train GOLD -o OUT --learner forest", 2, "unknown learner 'forest'"),
        ("train GOLD -o OUT --features few", 2, "few"),
        ("evaluate GOLD --folds 41", 2, "more folds (41) than documents (40)"),
        ("evaluate GOLD --model linear --folds 2", 2, "--model scores a trained model"),
        ("evaluate GOLD --gap-output OUT", 2, "GAP"),
        ("evaluate GOLD --model linear --protocol bergsma", 2, "feature sets"),
        ("evaluate", 2, "no gold file"),
        ("train GOLD -o GOLD", 2, "also an input"),
        ("train GOLD -o nowhere/my.model", 1, "no folder nowhere"),
        ("train PLAIN -o OUT", 1, "no coreference"),
        ("evaluate PLAIN", 1, "no coreference"),
        ("train GOLD -o OUT --lang fa", 1, "no Persian pronoun"),
    ],
)
def test_mistakes_get_a_message(gold, tmp_path, arguments, status, message):
    (tmp_path / "plain.conllu").write_bytes(stories(2).replace(b"Entity=", b"Other="))
    files = {"GOLD": gold, "OUT": tmp_path / "out", "PLAIN": tmp_path / "plain.conllu"}
    result = run(*(files.get(word, word) for word in arguments.split()))
    assert (result.exit_code, message in result.stderr) == (status, True), result.stderr
    assert not files["OUT"].exists()
