import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from fastcoref.cli import cli
from fastcoref.counting.writer import write_lexicon
from fastcoref.lexicon import exporting
from fastcoref.lexicon.file import check_file
from fastcoref.lexicon.schema import CONTEXT_TABLES, SOURCES
from tests.lexicon.making import counter_of, random_counts

FIXTURE = Path(__file__).parent.parent / "lexicon" / "version-1.lex"
HEADER = "noun\tpattern\tmasculine\tfeminine\tneutral\tplural\n"
PAPER = HEADER + "doctor\treflexive\t224\t126\t0\t14\ngretzky\tpossessive\t4650\t0\t54\t40\n"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, ["lexicon", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def imported(data, *options):
    Path("in.tsv").write_bytes(data if isinstance(data, bytes) else data.encode())
    run("import", "in.tsv", "-o", "a.lex", *options)
    return "a.lex"


def shown(noun, lexicon):
    return json.loads(run("show", noun, "--lexicon", lexicon, "--json").stdout)


def test_the_papers_examples():
    lexicon = imported(PAPER)
    gretzky, doctor = shown("Gretzky", lexicon), shown("doctor", lexicon)
    assert tuple(gretzky) == SOURCES
    assert gretzky["possessive"]["masculine"]["mean"] == 4651 / (4651 + 95)
    assert gretzky["possessive"]["masculine"]["std"] ** 2 == pytest.approx(4.1e-6, rel=0.01)
    assert gretzky["reflexive"]["plural"] == {"count": 0, "mean": 0.5, "std": pytest.approx(12**-0.5)}
    counts = [estimate["count"] for estimate in doctor["reflexive"].values()]
    assert round(100 * counts[0] / sum(counts)) == 62
    text = run("show", "gretzky", "nobody", "--lexicon", lexicon).stdout
    assert "4,650 (0.980 ± 0.002)" in text
    assert "nobody: no counts" in text


def test_an_unseen_name_shows_its_back_off():
    assert "given-names" in run("show", "Zoë Unseen", "--lexicon", FIXTURE).stdout


def test_export_is_sorted_and_imports_to_the_same_counts(monkeypatch):
    monkeypatch.setattr(exporting, "_LINES_IN_MEMORY", 100)
    nouns, counts = random_counts(400)
    nouns[:8] = ["=1+1", "'=x", '"quoted"', "o'brien", "-", "'", "noun", "@ x"]
    counts[:8, 0] = 2**40
    write_lexicon("own.lex", [counter_of(nouns, counts)])
    text = run("export", "own.lex").stdout
    rows = [line.split("\t") for line in text.splitlines()[1:]]
    assert text.startswith(HEADER)
    assert rows == sorted(rows, key=lambda row: (row[0], SOURCES.index(row[1])))
    assert not any(row[0].lstrip('"').startswith(("=", "-", "@")) for row in rows)
    own, back = check_file("own.lex"), check_file(imported(text))
    for table in ("gender", "given-names", "last-words"):
        assert (
            run("export", back.path, "--table", table).stdout
            == run("export", own.path, "--table", table).stdout
        )


@pytest.mark.parametrize("table", ["given-names", "last-words", *CONTEXT_TABLES])
def test_other_tables_make_the_round_trip_alone(table):
    text = run("export", FIXTURE, "--table", table).stdout
    assert text.count("\n") > 1
    assert run("export", imported(text, "--table", table), "--table", table).stdout == text
    assert list(check_file("a.lex").sections) == [table]


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff" + PAPER.replace("\n", "\r\n"),
        PAPER.rstrip(),
        "\n" + PAPER.replace("\n", "\n \n"),
        PAPER.replace("doctor", '"Doctor"').replace("noun", '"Noun"'),
        HEADER + PAPER,
        "".join("\t".join(["x", *line.split("\t")[::-1]]) + "\n" for line in PAPER.splitlines()),
    ],
)
def test_files_as_users_save_them(data):
    assert run("export", imported(data)).stdout == PAPER


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "in.tsv: the file is empty"),
        (PAPER.replace("\t", ","), "in.tsv:1: expected the header"),
        (PAPER.encode("utf-16"), "in.tsv:1: the file is UTF-16"),
        (PAPER.replace("\n", "\r"), "in.tsv:1: lines end with a carriage return"),
        (PAPER.replace("doctor", "café").encode("latin-1"), "in.tsv:2: the line is not UTF-8"),
        (PAPER.replace("\t40", ""), "in.tsv:3: expected 6 fields"),
        (PAPER.replace("224", "-224"), "in.tsv:2: '-224' is not a count"),
        (PAPER.replace("224", str(2**64)), "in.tsv:2: '18446744073709551616' is not a count"),
        (PAPER.replace("reflexive", "reflex"), "in.tsv:2: unknown pattern 'reflex'"),
        (PAPER.replace("doctor", ""), "in.tsv:2: the noun is empty"),
        (PAPER.replace("doctor", '"doctor'), "in.tsv:2: a cell that opens with a quotation mark"),
        (PAPER.replace("doctor", "x" * 1001), "in.tsv:2: the noun is longer than"),
        ("cat\t1 2 3 4\ndog\t1 2 3\n", "in.tsv:2: expected a phrase, a tab and four counts"),
    ],
    ids=range(13),
)
def test_a_malformed_import_names_the_line(data, message):
    Path("in.tsv").write_bytes(data if isinstance(data, bytes) else data.encode())
    assert message in run("import", "in.tsv", "-o", "a.lex", status=1).stderr
    assert not Path("a.lex").exists()


def test_bergsma_and_lins_layout():
    lines = b'! smith\t9 2 1 1\n"a\t0 0 1 0\napollo #\t0 0 7 0\n'
    lines += b"mary !\t1 8 0 0\nmary lo\t0 3 0 0\nvi\xed\xb0\t2 0 0 0\n"
    Path("gender.aa.gz").write_bytes(gzip.compress(lines))
    result = run("import", "gender.aa.gz", "-o", "a.lex", "--source", "surface-reflexive")
    assert "gender.aa.gz:6: skipped a line that is not UTF-8" in result.stderr
    assert run("export", "a.lex").stdout.count("\tsurface-reflexive\t") == 3
    assert run("export", "a.lex", "--table", "given-names").stdout.endswith("plural\nmary\t1\t8\t0\t0\n")
    assert run("export", "a.lex", "--table", "last-words").stdout.endswith("plural\nsmith\t9\t2\t1\t1\n")
    assert shown("Apollo 11", "a.lex")["surface-reflexive"]["neutral"]["count"] == 7
    assert shown("cat", imported("cat\t1 2 3 4\n"))["possessive"]["plural"]["count"] == 4


def test_merge_and_prune():
    run("merge", imported(PAPER), "a.lex", "-o", "twice.lex", "--memory", "500M")
    run("prune", "twice.lex", "--min-count", 729, "-o", "pruned.lex")
    assert run("export", "pruned.lex").stdout == HEADER + "gretzky\tpossessive\t9300\t0\t108\t80\n"
    run("prune", "twice.lex", "--min-count", 729, "--table", "last-words", "-o", "pruned.lex")
    assert Path("pruned.lex").read_bytes() == Path("twice.lex").read_bytes()
    unknown = run("prune", "a.lex", "--min-count", 2, "--table", "nouns", "-o", "pruned.lex", status=2)
    assert "no table 'nouns'" in unknown.stderr
    assert "also an input" in run("merge", "a.lex", "twice.lex", "-o", "a.lex", status=2).stderr


def test_info_lists_the_tables():
    assert json.loads(run("info", imported(PAPER), "--json").stdout)["tables"]["gender"]["entries"] == 2
    assert "format version 1, language en" in run("info", "a.lex").stdout
    assert "no table 'slots'; it has gender," in run("export", "a.lex", "--table", "slots", status=1).stderr
