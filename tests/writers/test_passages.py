import re
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.writers.page import passages
from fastcoref.writers.page.chart import Appearances
from fastcoref.writers.page.marks import Marked
from fastcoref.writers.page.passages import Passages

PLACES = st.integers(0, 150)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.text("ab<&. \n", min_size=151, max_size=160),
    st.lists(st.tuples(PLACES, st.integers(1, 60)), max_size=8),
    st.sets(PLACES, max_size=4),
    st.sets(PLACES, max_size=4),
)
def test_any_spans_give_sound_markup_wherever_the_text_is_cut(text, spans, chapters, cuts):
    spans = [Marked(a, min(a + size, len(text)), "mark", f' id="{n}"') for n, (a, size) in enumerate(spans)]

    def written(bounds):
        writer = Passages()
        return "".join(
            writer.add(
                text[start:end],
                [span for span in spans if start <= span.start < end],
                [chapter for chapter in chapters if start <= chapter < end],
                closes=end == len(text),
            )
            for start, end in zip(bounds, [*bounds[1:], len(text)], strict=True)
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "_PASSAGE", 16)
        patch.setattr(passages, "_LONGEST_HEADING", 4)
        html = written([0])
        assert written(sorted({0, *cuts})) == html
    tree = ElementTree.fromstring(f"<div>{html}</div>")
    assert "".join(tree.itertext()) == text
    assert len(tree.findall(".//h3")) == len(chapters)
    for number, span in enumerate(spans):
        marks = tree.findall(f'.//mark[@id="{number}"]')
        assert "".join("".join(mark.itertext()) for mark in marks) == text[span.start : span.end]


def test_wrapped_prose_flows_and_verse_keeps_its_lines():
    prose = "It had rained since the morning, and the road to the harbour was\nunder water.\n\n"
    verse = "The tide is out,\nThe boats are in."
    html = Passages().add(prose + verse, [], [], closes=True)
    assert [(kind, unescape(text)) for kind, text in re.findall(r"<p(.*?)>(.*?)</p>", html, re.DOTALL)] == [
        ("", prose),
        (' class="lines"', verse),
    ]


def test_the_chart_has_a_bar_where_an_entity_appears():
    appearances = Appearances()
    appearances.add(10, [(0, 1, 7), (3, 4, 7)])
    appearances.add(630, [(500, 501, 7), (600, 601, 8)])
    assert re.findall('(?:viewBox|d)="([^"]*)"', appearances.chart(7))[::2] == ["0 0 40 12"]
    assert re.findall(r"M(\d+) 12h1v-(\d+)", appearances.chart(7)) == [("0", "12"), ("31", "6")]
