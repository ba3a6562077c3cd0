"""Each format, through the commands."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref import InputError, count
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.markup.documents import read_prose
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.parsing import parser as parsing
from fastcoref.parsing.parts import Part
from tests.corpus.markup.reading import docx, epub, saved, tei
from tests.parsing.saved import parsed, resolved
from tests.parsing.test_parser import COLUMNS

pytestmark = pytest.mark.filterwarnings("ignore:nothing found")

PAGE = "<p><b>M</b>arta Lo&shy;pez is a chemist. <i>S</i>he lost <q>her</q> keys.</p>\n<script>he</script>\n"
FILES = {
    "a.txt": "Mar\xadta Lo-\npez is a chemist. She lost her keys.\n\n" * 30,
    "a.html": PAGE * 30,
    "a.md": "**M**arta Lopez is a `chemist`. She lost [her keys], *Bo*'s too.\n\n[her keys]: a.md\n\n" * 30,
    "a.tei": tei(
        '<sp who="#Bo"><p>Marta Lopez<note>x</note> is a chemist. She lost her keys.</p></sp>\n' * 30
    ),
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nMarta Lopez is a <i>chemist</i>. She lost her keys.\n\n" * 30,
    "a.vtt": "WEBVTT\n\n"
    + "00:01.000 --> 00:02.000\n<v Bo>Marta Lopez is a chemist. She lost her keys.\n\n" * 30,
    "a.epub": epub(PAGE * 30),
    "a.docx": docx("<w:p><w:r><w:t>Marta Lopez is a chemist. She lost her keys.</w:t></w:r></w:p>" * 30),
    "a.eml": "Subject: Keys\n\n" + "Marta Lopez is a chemist. She lost her keys.\n\n" * 30,
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_and_its_saved_parse_give_the_same_bytes_across_cuts(tmp_path, monkeypatch, name):
    monkeypatch.setattr(parsing, "PIECE_SIZE", 300)
    monkeypatch.setattr(parsing, "STRETCH_SIZE", 300)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 100)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    path = saved(tmp_path, name, FILES[name])
    parse = parsed(path)
    for to in ("text", "jsonl", "conllu"):
        assert resolved(path, to) == resolved(parse, to)
    assert b"arta Lopez lost" in resolved(path, "text")


SURFACE = {
    "a.txt": "One.\nan-\nthem\nThe sis\xadter lost h\u2060er keys. The oven in t\u2060he",
    "a.html": "<script>\nThe boy lost his\n</script>\nThe <b>s</b>ister lost <i>her</i> keys.",
    "a.md": "```\nThe boy lost his\n```\nThe **s**ister lost *her* keys.",
}


@pytest.mark.parametrize("name", SURFACE)
def test_surface_patterns_are_counted_in_the_prose_and_placed_in_the_file(tmp_path, name):
    count(saved(tmp_path, name, SURFACE[name]), tmp_path / "a.lex", surface=True, matches=tmp_path / "a.tsv")
    header, *rows = (line.split("\t") for line in (tmp_path / "a.tsv").read_text().splitlines())
    assert [(row[0], row[header.index("line")]) for row in rows] == [("sister", "4")]


PIECES = [
    "She",
    "lost",
    "'s",
    ".",
    " ",
    " ",
    "\n",
    "\n\n",
    "-\n",
    "\xad",
    "ﬃ",
    "é",
    "کتاب",
    "ش",
    "\x02",
    "\x1b[0m",
]
PIECES += [
    "<b>",
    "</b>",
    "<p>",
    "<q>",
    "</q>",
    "<code>",
    "</code>",
    "<br>",
    "&amp;",
    "&nvlt;",
    "&#10;",
    "<sup>",
]
PIECES += ["**", "`", "[", "](a)", "> ", "|", "\\", "\t", "\n0:01.0 --> 0:02.0\n", "<v A>", "BO: ", "x" * 199]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    st.sampled_from(["", "html", "markdown", "vtt"]),
    st.sampled_from(["en", "fa"]),
)
def test_any_markup_reads_back_from_its_saved_parse(text, markup, lang):
    parser, data = parsing.choose_parser(None, lang), text.encode()
    try:
        part = Part("a", Origin(markup=markup), data, prose=read_prose(data, markup, "a") if markup else None)
    except InputError:
        assert markup == "vtt"
        return
    for block in parser.blocks(parser.tokenise([part])):
        batch = parser.batch(block)
        parse = parse_whole(print_conllu(batch))
        for column in COLUMNS:
            assert getattr(parse, column).tolist() == getattr(batch, column).tolist(), column
        own, other = batch.layout(), lay_out(parse)
        assert own.text == other.text == text
        assert (own.start.tolist(), own.end.tolist()) == (other.start.tolist(), other.end.tolist())
