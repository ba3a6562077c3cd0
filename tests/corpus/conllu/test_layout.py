import pytest

from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from tests.notation import conllu


def words_of(layout):
    return [layout.text[start:end] for start, end in zip(layout.start, layout.end, strict=True)]


def test_spacing():
    data = conllu(r"""
        # newdoc id = one
        # note = a|SpacesAfter=\n
        é/X/0/root/SpacesBefore=\t|SpaceAfter=No 🎉/X/1/dep/SpacesAfter=\r\n\u00A0 b/X/1/dep
        c/X/0/root/XSpacesAfter=\n
        # newpar
        d/X/0/root
        # newdoc
        e/X/0/root/SpacesAfter=\s
    """)
    layout = lay_out(parse_whole(data))
    assert layout.text == "\té🎉\r\n\xa0b c\n\nde "
    assert words_of(layout) == list("é🎉bcde")
    assert (layout.bounds, layout.ids) == ([0, 12, 14], ["one", None])


@pytest.mark.parametrize(
    ("token", "expected"),
    [("they're", ["they", "'re"]), ("they’re", ["they", "’re"]), ("theire", ["theire", "theire"])],
)
def test_a_multiword_token_keeps_its_spelling(token, expected):
    line = f"1-2\t{token}\t_\t_\t_\t_\t_\t_\t_\tSpacesAfter=\\t\n".encode()
    layout = lay_out(parse_whole(line + conllu("they/PRON/3/nsubj 're/AUX/3/cop late/ADJ/0/root")))
    assert layout.text == f"{token}\tlate"
    assert words_of(layout) == [*expected, "late"]
