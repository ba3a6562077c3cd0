from pathlib import Path

import pytest
from click.testing import CliRunner
from scipy.stats import beta

import fastcoref
from fastcoref.cli import cli
from tests.lexicon.making import counted

HEADER = "noun\tpattern\tmasculine\tfeminine\tneutral\tplural\n"
RELEASED = Path(__file__).parents[1] / "lexicon" / "version-1.lex"


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, ["lexicon", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def rows(*arguments):
    header, *lines = (line.split("\t") for line in run(*arguments).stdout.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


@pytest.fixture(autouse=True)
def _two_lexicons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    counts = {
        "old": {"nurse": (2, 38), "stray": (0, 1), "judge": (40, 0), "cook": (5, 5), "=sum": (0, 9)},
        "new": {"nurse": (3, 37), "judge": (20, 20), "cook": (0, 2), "pilot": (4, 4)},
    }
    for name, nouns in counts.items():
        lines = (f"{noun}\tpossessive\t{men}\t{women}\t0\t0\n" for noun, (men, women) in nouns.items())
        Path(f"{name}.tsv").write_text(HEADER + "".join(lines))
        run("import", f"{name}.tsv", "-o", f"{name}.lex")


def test_one_stray_match_does_not_lead():
    found = rows("top", "old.lex", "--gender", "feminine")
    assert [row["noun"] for row in found] == ["nurse", "'=sum", "cook", "judge"]
    assert [float(found[0][end]) for end in ("low", "high")] == pytest.approx(
        beta(39, 3).interval(0.95), abs=1e-3
    )
    assert len(rows("top", "old.lex", "--gender", "feminine", "--limit", 2)) == 2


def test_a_list_of_nouns_as_a_spreadsheet_saves_it():
    Path("jobs.csv").write_bytes(b"\xef\xbb\xbfnoun,pay\r\nJudge,9\r\ncook,3\r\nastronaut,8\r\n")
    result = run("top", "old.lex", "--gender", "masculine", "--nouns", "jobs.csv")
    assert [line.split("\t")[0] for line in result.stdout.splitlines()] == ["noun", "judge", "cook"]
    assert "no matches for astronaut" in result.stderr


def test_the_surest_difference_comes_first():
    found = fastcoref.compare_lexicons("old.lex", "new.lex")
    assert (found[0].noun, {row.noun for row in found}) == ("judge", {"judge", "nurse"})
    assert abs(found[0].difference) == pytest.approx(41 / 42 - 0.5)
    assert [row.noun for row in found if row.low * row.high > 0] == ["judge"]
    assert [row["noun"] for row in rows("compare", "old.lex", "new.lex")] == [row.noun for row in found]


def test_a_noun_with_few_matches_is_ranked_on_request():
    (row,) = fastcoref.top_nouns("old.lex", "feminine", nouns=["stray"])
    assert row.feminine == 1
    assert [row.noun for row in fastcoref.compare_lexicons("old.lex", "new.lex", nouns=["cook"])] == ["cook"]


def test_a_name_that_is_tagged_as_a_noun_is_no_common_noun():
    bare = "Pocket/NOUN/2/nsubj sold/VERB/0/root his/PRON/4/nmod:poss shop/NOUN/2/obj\n"
    titled = "Mr./PROPN/2/nmod:desc Pocket/NOUN/3/nsubj left/VERB/0/root\n"
    office = "The/DET/2/det Judge/NOUN/3/nsubj sold/VERB/0/root his/PRON/5/nmod:poss car/NOUN/3/obj\n"
    counted("novel.lex", (bare + titled + office) * 5)
    assert [row.noun for row in fastcoref.top_nouns("novel.lex", "masculine", kind="common")] == ["judge"]
    assert [row.noun for row in fastcoref.top_nouns("novel.lex", "masculine", kind="name")] == ["pocket"]


def test_the_bundled_lexicon_has_no_character_among_its_common_nouns():
    nouns = [row.noun for row in fastcoref.top_nouns("bundled", "masculine", kind="common", limit=200)]
    assert "pocket" not in nouns
    assert {"king", "doctor", "warden"} <= set(nouns)


@pytest.mark.filterwarnings("ignore:no noun has 5 matches")
def test_names_and_common_nouns_are_counted_apart():
    sentence = "{}/2/nsubj sold/VERB/0/root {}/PRON/4/nmod:poss shop/NOUN/2/obj\n"
    counted("both.lex", sentence.format("Baker/PROPN", "his") * 2 + sentence.format("baker/NOUN", "her"))
    for kind, expected in (("name", (2, 0)), ("common", (0, 1)), (None, (2, 1))):
        (row,) = fastcoref.top_nouns("both.lex", "feminine", kind=kind)
        assert (row.noun, row.masculine, row.feminine) == ("baker", *expected)


def test_a_lexicon_without_kinds_says_so():
    assert (
        "count the corpus again"
        in run("top", RELEASED, "--gender", "plural", "--kind", "name", status=1).stderr
    )


def test_plots():
    pytest.importorskip("matplotlib")
    run("top", "old.lex", "--gender", "feminine", "--plot", "top.png")
    run("compare", "old.lex", "new.lex", "--plot", "compare.svg")
    assert Path("top.png").read_bytes().startswith(b"\x89PNG")
    assert "judge" in Path("compare.svg").read_text()
    assert ".png" in run("top", "old.lex", "--gender", "feminine", "--plot", "old.lex", status=2).stderr
