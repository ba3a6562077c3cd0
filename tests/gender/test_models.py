import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from fastcoref.cli import cli
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import FastcorefWarning, InputError, UsageError
from fastcoref.gender.models import guess_genders, load_gender_model, save_gender_model
from fastcoref.gender.svms import source_counts
from fastcoref.io.archive import write_archive
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.lexicon.names import text_keys
from fastcoref.lexicon.schema import SOURCES


def genders(nouns, **options):
    return [guess.gender for guess in guess_genders(nouns, **options)]


def lexicon_of(path, *rows):
    counter = Counter(ENGLISH)
    for noun, source, gender, count in rows:
        counts = np.zeros((1, 40), np.uint64)
        counts[0, 4 * SOURCES.index(source) + GENDERS.index(gender)] = count
        counter.add_counts("gender", [noun], counts)
    write_lexicon(path, [counter])
    return path


@pytest.mark.parametrize(
    ("gender", "nouns"),
    [
        ("masculine", ["king", "John", "Mr. Lee", "Ahmed Zorblat", "the brother of my aunt", "he"]),
        (
            "feminine",
            [
                "aunt",
                "Chloë",
                "Marta",
                "marta",
                "Dr. Olga Smith",
                "anna lovelace",
                "Mrs. John Smith",
                "Mary's",
            ],
        ),
        (
            "neutral",
            ["table", "Microsoft", "Bank of America", "the king's horse race", "zorblification", "IT"],
        ),
        ("plural", ["doctors", "children", "the farmers", "John and Mary", "zorblifiers"]),
    ],
)
def test_the_default_model(gender, nouns):
    assert dict(zip(nouns, genders(nouns), strict=True)) == dict.fromkeys(nouns, gender)


def test_the_svms():
    assert genders(["father", "mother", "company", "people"], model="bergsma") == list(GENDERS)


def test_a_role_is_a_person_of_either_sex_whatever_the_counts(tmp_path):
    assert genders(["nurse", "engineer", "secretary", "teacher"]) == ["either"] * 4
    own = lexicon_of(tmp_path / "own.lex", ("nurse", "possessive", "feminine", 200))
    assert genders(["nurse"], lexicons=[own]) == ["either"]


@pytest.mark.parametrize("model", ["default", "bergsma"])
@pytest.mark.parametrize("source", ["possessive", "surface-possessive"])
def test_a_users_counts_decide(tmp_path, model, source):
    nouns = ["Zorn", "blicket", "Quillax", "zorblat"]
    wanted = ["feminine", "plural", "neutral", "masculine"]
    rows = [(noun, source, gender, 2000) for noun, gender in zip(nouns, wanted, strict=True)]
    assert genders(nouns, model=model, lexicons=[lexicon_of(tmp_path / "own.lex", *rows)]) == wanted


def test_each_source_backs_off_on_its_own(tmp_path):
    rows = [("ada king", "reflexive", "feminine", 1), ("ada", "reflexive", "feminine", 2)]
    rows += [("ada", "nominative", "feminine", 3), ("king", "nominative", "masculine", 4)]
    rows += [("king", "predicate", "masculine", 5)]
    counts = source_counts(text_keys(["Ada King"]), open_lexicon(lexicon_of(tmp_path / "own.lex", *rows)))
    assert counts.reshape(10, 4).sum(axis=1).tolist() == [1, 0, 3, 5, 0, 0, 0, 0, 0, 0]


def test_stated_genders_win(tmp_path):
    (tmp_path / "cast").write_text("John feminine\nthe ship she\nMr. Kim it\n")
    nouns = ["John", "John Smith", "Mr. John", "The Ship", "Mr. Kim"]
    assert genders(nouns, genders=tmp_path / "cast") == [
        "feminine",
        "feminine",
        "masculine",
        "feminine",
        "neutral",
    ]


def test_a_version_1_file_opens():
    model = Path(__file__).parent / "gender-v1.model"
    assert genders(["mother"], model=model) == ["feminine"]


def test_a_saved_model_gives_the_same_answers(tmp_path):
    save_gender_model(load_gender_model("bergsma"), tmp_path / "copy.model", open_lexicon())
    assert guess_genders(["Zorn"], model=tmp_path / "copy.model") == guess_genders(["Zorn"], model="bergsma")


def test_bad_models_and_nouns_are_refused(tmp_path):
    write_archive(tmp_path / "bad.model", "gender model", {"model": "bergsma"}, {"weights": np.zeros(3)})
    with pytest.raises(InputError, match="damaged"):
        load_gender_model(tmp_path / "bad.model")
    with pytest.raises(UsageError, match="choose from default, bergsma"):
        load_gender_model("bergsmaa")
    with pytest.raises(UsageError, match="empty"):
        guess_genders(["king", " "])
    assert guess_genders([]) == []


@pytest.mark.filterwarnings("ignore:.*English letters")
def test_the_command_prints_a_line_for_each_argument():
    nouns = ["Zoë", "kings", "Zoë", "'s", "語"]
    lines = [
        json.loads(line) for line in CliRunner().invoke(cli, ["gender", *nouns, "--json"]).stdout.splitlines()
    ]
    assert [line["noun"] for line in lines] == nouns
    for line in lines:
        assert tuple(line["probabilities"]) == GENDERS
        assert sum(line["probabilities"].values()) == pytest.approx(1)
    assert [lines[at]["gender"] for at in (0, 1, 4)] == ["feminine", "plural", "unknown"]
    assert CliRunner().invoke(cli, ["gender", "aunt"]).output.splitlines()[1].split()[:2] == [
        "aunt",
        "feminine",
    ]


def test_a_noun_in_another_script_is_not_guessed_at():
    with pytest.warns(FastcorefWarning, match="not in English letters"):
        assert [guess.gender for guess in guess_genders(["مریم", "Mary"])] == ["unknown", "feminine"]
    assert guess_genders(["مریم"], genders={"مریم": "she"})[0].gender == "feminine"


def test_the_files_of_version_0_1_open():
    nouns, folder = ["mother", "father", "company"], Path(__file__).parent
    assert guess_genders(nouns, model=folder / "default-0.1.model") == guess_genders(nouns)
    assert genders(nouns, model=folder / "bergsma-0.1.model") == ["feminine", "masculine", "neutral"]
