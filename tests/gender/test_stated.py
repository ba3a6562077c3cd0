import numpy as np
import pytest

from fastcoref.corpus.keys import key_of
from fastcoref.errors import InputError
from fastcoref.gender.stated import NOT_STATED, read_genders, stated_genders
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL


@pytest.mark.parametrize(
    "text",
    [
        "Zorn Vek\tfeminine\nR2\tneutral\n",
        "\ufeff# cast\r\n\r\nzorn  vek she # the pilot\r\nR2 IT",
        'noun,gender\n"Zorn Vek","Female"\n,\nR2,n,\n',
        "Zorn Vek: f\nR2 = neuter\nR2;neutral\n",
    ],
)
def test_files_as_people_type_them(tmp_path, text):
    (tmp_path / "g").write_bytes(text.encode())
    assert read_genders(tmp_path / "g") == {"zorn vek": FEMININE, "r2": NEUTRAL}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Ann\tshe\nBob\n", ":2: expected a noun"),
        (b"Ann\twoman\n", ":1: expected a noun"),
        (b"\tfeminine\n", ":1: expected a noun"),
        (b"Ann f\nann m\n", ":2: 'ann' was given another gender"),
        (b"Zo\xeb f\n", ":1: byte 0xEB"),
    ],
)
def test_a_bad_line_is_named(tmp_path, data, message):
    (tmp_path / "g").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_genders(tmp_path / "g")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent: cannot read"):
        read_genders(tmp_path / "absent")


def test_the_whole_name_wins_over_the_given_name_and_that_over_the_last_word():
    genders = {"kim lee": NEUTRAL, "kim": FEMININE, "lee": MASCULINE}
    names = [("kim", "lee"), ("kim", "ode"), ("sam", "lee"), ("sam", "ode")]
    keys = np.array([[key_of(f"{a} {b}"), key_of(a), key_of(b)] for a, b in names], np.uint64)
    assert stated_genders(genders, keys).tolist() == [NEUTRAL, FEMININE, MASCULINE, NOT_STATED]
    assert stated_genders({}, keys).tolist() == [NOT_STATED] * 4


@pytest.mark.filterwarnings("ignore:.*above the header")
@pytest.mark.parametrize(
    "table",
    [
        "gender,noun\nfeminine,ship\n",
        "id;Noun;Gender;remarks\n1;ship;f;checked\n2;sea;;\n",
        "sep=;\nnoun;gender\nship;f\n",
        "Our nouns\nthing\tgender\nship\tf\n",
    ],
)
def test_a_table_may_have_other_columns(tmp_path, table):
    (tmp_path / "genders.csv").write_text(table)
    assert read_genders(tmp_path / "genders.csv") == read_genders({"ship": "feminine"})
