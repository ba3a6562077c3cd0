import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.languages import get_language
from fastcoref.parsing.parser import choose_parser
from fastcoref.writers.rewriting.escaping import Edit, fitted
from fastcoref.writers.rewriting.words import Words
from tests.corpus.markup.reading import blocks_of, saved, tei


def words_in(folder, name, text):
    (block,) = blocks_of(saved(folder, name, text))
    batch = choose_parser(None, "en").batch(block)
    return Words(analyse(batch, get_language("en")), batch.layout())


CUE = "WEBVTT\n\n00:01.000 --> 00:02.000\n"


@pytest.mark.parametrize(
    ("name", "text", "new", "due"),
    [
        ("a.html", "<p>She left", "AT&T <Labs>", "<p>AT&amp;T &lt;Labs&gt; left"),
        ("a.html", "She left", "The `a <b>` tool", "The <code>a &lt;b&gt;</code> tool left"),
        ("a.html", "<b>S</b>he left", "Marta", "<b>M</b>arta left"),
        ("a.html", "<b>S</b>he left", "`x`", "<b>S</b>he left"),
        ("a.html", "&#83;he left", "Marta", "Marta left"),
        ("a.tei", tei("She left"), "AT&T", tei("AT&amp;T left")),
        ("a.vtt", CUE + "She left", "AT&T", CUE + "AT&amp;T left"),
        ("a.md", "She left", "A*B | _c_ d_e `f*` R&D", r"A\*B \| \_c\_ d_e `f*` R&D left"),
        ("a.md", "She left", "1. FC Köln", r"1\. FC Köln left"),
        ("a.md", "**S**he left", "Marta", "**M**arta left"),
        ("a.md", "[She left]\n\n[She left]: a.md", "Marta", "[She left]\n\n[She left]: a.md"),
        ("a.md", "[She left][]\n\n[She left]: a.md", "Marta", "[She left][]\n\n[She left]: a.md"),
        ("a.md", "[She left][a]\n\n[a]: a.md", "Marta", "[Marta left][a]\n\n[a]: a.md"),
        ("a.md", "[She left](a.md)", "Marta", "[Marta left](a.md)"),
        ("a.md", "[She] left", "Marta", "[Marta] left"),
        ("a.txt", "[[She left]]", "Marta", "[[She left]]"),
        ("a.txt", "She left", "AT&T", "AT&T left"),
        ("a.txt", "She left AT&amp;T", "AT&T", "AT&amp;T left AT&amp;T"),
        ("a.txt", "S\xadhe left", "Marta", "Marta left"),
    ],
)
def test_a_replacement_is_fitted_to_its_place(tmp_path, name, text, new, due):
    words = words_in(tmp_path, name, text)
    batch, layout = words.analysis.batch, words.layout
    row = next(row for row in range(len(batch)) if batch.form(row) == "She")
    start, end = int(layout.start[row]), int(layout.end[row])
    if (written := fitted(batch, layout, Edit(start, end, new))) is not None:
        text = text[:start] + written + text[end:]
    assert text == due


@pytest.mark.parametrize(
    ("name", "text", "due"),
    [
        ("a.txt", "Cliﬀord Halvor-\nsen", "Clifford Halvorsen"),
        ("a.html", "<a>T&ouml;m</a>'s <code>git  add</code> tool", "Töm's `git add` tool"),
        ("a.md", "**M**arta\n*Lo*pez", "Marta Lopez"),
    ],
)
def test_a_name_is_copied_in_its_clean_spelling(tmp_path, name, text, due):
    words = words_in(tmp_path, name, text)
    assert words.clean_phrase(0, len(words.layout.start) - 1) == due
