import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.parsing import passages as module
from fastcoref.parsing.passages import is_blank, passages


def rebuilt(passage):
    characters = [passage.gaps.get(at, character) for at, character in enumerate(passage.text + " ")]
    return passage.before + "".join(characters)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("aB.é🎉  \t\r\n\xa0\ufeff\0", max_size=60))
def test_passages_keep_every_character(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "LONGEST", 6)
        found = list(passages(text))
    assert "".join(map(rebuilt, found)) == ("" if is_blank(text) else text)
    assert all(
        0 < len(passage.text) <= 6 and passage.text.split() == passage.text.split(" ") for passage in found
    )


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_paragraphs(line_end):
    long = "Words and more words" + " and more" * 20
    text = f"A wrapped\nLine.\n \nA heading\n{long}\nstill going".replace("\n", line_end)
    assert [passage.text for passage in passages(text)] == [
        "A wrapped Line.",
        "A heading",
        f"{long} still going",
    ]


def test_a_long_paragraph_is_cut_after_a_sentence():
    first, second = passages("She left at noon. " * 600)
    assert first.text.endswith("noon.")
    assert (first.opens_paragraph, second.opens_paragraph) == (True, False)
