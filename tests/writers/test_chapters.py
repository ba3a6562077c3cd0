import json

import pytest
from xopen import xopen

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse
from fastcoref.languages import get_language
from fastcoref.languages.en.chapters import RULES
from fastcoref.writers.chapters import find_chapters
from fastcoref.writers.headings import CAPITALS, CHAPTER, NUMERAL, PART, read_heading
from tests.parsing.saved import parsed, resolved

PROSE = "The rain fell all day, and nobody came to the house."


def headings(tmp_path, text, suffix=".txt", lang="en"):
    (path := tmp_path / f"book{suffix}").write_text(text, "utf-8")
    with parsed(path, lang=lang).open("rb") as stream:
        (batch,) = map(parse, blocks(stream, "book", whole=True))
    found = find_chapters(batch, lay_out(batch), get_language(lang))
    return [batch.phrase(first, last) for first, last in zip(found.first, found.last, strict=True)]


def book(*titles, prose=PROSE):
    return "".join(f"{title}\n\n{prose}\n\n" for title in titles)


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("CHAPTER XLIV.", (CHAPTER, 44)),
        ("Chapter Twenty-One", (CHAPTER, 21)),
        ("CHAPTER THE THIRD", (CHAPTER, 3)),
        ("CHAP. II. THE MILL.", (CHAPTER, 2)),
        ("Chapter 7: Home", (CHAPTER, 7)),
        ("BOOK THE FIRST SOWING", (PART, 1)),
        ("IV", (NUMERAL, 4)),
        ("12. The Flight", (NUMERAL, 12)),
        ("Three", (NUMERAL, 3)),
        ("TWO SISTERS", (CAPITALS, 0)),
        ("Chapter 3 describes the method.", None),
        ("Part one of the plan failed.", None),
        ("I went home.", None),
        ("I'll go.", None),
        ("1813.", None),
        ("DEAR SIR,", None),
    ],
)
def test_a_line_as_a_heading(line, heading):
    assert read_heading(line, RULES) == heading


@pytest.mark.parametrize(
    "titles",
    [["CHAPTER I.", "CHAPTER II."], ["Chapter One"], ["I", "II", "III"], ["1", "2"], ["PART I", "PART II"]],
)
def test_kinds_of_heading(tmp_path, titles):
    assert headings(tmp_path, "A Title\n\n" + book(*titles)) == titles


def test_chapters_count_on_through_books(tmp_path):
    chapters = book("Chapter 1", "Chapter 2")
    assert headings(tmp_path, f"BOOK I\n\n{chapters}BOOK II\n\n{chapters}") == ["Chapter 1", "Chapter 2"] * 2


def test_the_text_may_begin_right_under_its_heading(tmp_path):
    text = "".join(f"Chapter {number}\n{PROSE * 4}\n\n" for number in (1, 2))
    assert headings(tmp_path, text) == ["Chapter 1", "Chapter 2"]


@pytest.mark.parametrize(
    "contents",
    [
        "Chapter I. Rain\nChapter II. Sun\nChapter III. Snow",
        "Chapter I. Rain\n\nChapter II. Sun\n\nChapter III. Snow",
        "Chapter I\n\nThe Rain\n\nChapter II\n\nThe Sun\n\nChapter III\n\nThe Snow",
        "Chapter I\n\nIt rains.\n\nChapter II\n\nIt clears.\n\nChapter III\n\nIt snows.",
    ],
)
def test_a_table_of_contents_is_no_chapter(tmp_path, contents):
    titles = ["CHAPTER I", "CHAPTER II", "CHAPTER III"]
    text = f"Contents\n\n{contents}\n\nPreface\n\n{PROSE}\n\n" + book(*titles, prose=f"{PROSE} " * 5)
    assert headings(tmp_path, text) == titles


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".md", "# The Book\n\n" + book("## Rain", "### An aside", "## Sun")),
        (".md", book("Rain\n====", "Sun\n===")),
        (".html", f'<h1>The Book</h1><h2 id="a">Rain</h2><p>{PROSE}</p><h2><i>Sun</i></h2><p>{PROSE}</p>'),
    ],
)
def test_headings_in_markup(tmp_path, suffix, text):
    assert headings(tmp_path, text, suffix) == ["Rain", "Sun"]


def test_titles_in_capitals_count_if_they_are_far_apart(tmp_path):
    titles = ["THE RAIN", "THE SUN", "THE SNOW"]
    assert headings(tmp_path, book(*titles, prose=f"{PROSE} " * 50)) == titles
    assert headings(tmp_path, book(*titles)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"{PROSE}\n\n1. Buy milk.\n\n2. Feed the cat.\n\n3. Go home.\n",
        book("7", "8", "9", prose=f"came home. {PROSE} Then she"),
        book("I", "V"),
    ],
)
def test_lists_pages_and_stray_numerals_are_no_chapters(tmp_path, text):
    assert headings(tmp_path, text) == []


def test_persian(tmp_path):
    titles = ["فصل اول", "فصل ۲", "فصل بیست و سوم"]
    assert headings(tmp_path, book(*titles, prose="مریم به خانه رفت."), lang="fa") == titles


def test_nothing_before_the_first_heading_has_a_chapter(tmp_path):
    said = '"Go home," said Mary.'
    (path := tmp_path / "a.txt").write_text(f"{said}\n\n" + book("CHAPTER I.", "CHAPTER II.", prose=said))
    quotes = json.loads(resolved(path, "jsonl", mentions="all"))["quotes"]
    assert [quote["chapter"] for quote in quotes] == [None, 1, 2]


@pytest.mark.parametrize(
    ("author", "chapters"),
    [("18952_Wells", 16), ("18872_Lyall", 8), ("18910_Yeats", 29), ("19150_Buchan", 10)],
)
def test_real_novels(shared_data, tmp_path, author, chapters):
    with xopen(shared_data / "raw" / "novels.jsonl.zst", encoding="utf-8") as lines:
        text = next(json.loads(line)["text"] for line in lines if author in line[:100])
    assert len(headings(tmp_path, text)) == chapters
