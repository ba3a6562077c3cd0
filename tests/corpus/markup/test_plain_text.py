import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.corpus.markup.splits import find_splits
from fastcoref.parsing import parser as parsing
from tests.corpus.markup.reading import read

SPLIT_WORDS = {
    "The moth\xader met t\u2060he fa\u200bther's si\ufeffs\u200dter": "The mother met the father 's sister",
    "\x1b[1;32mM\x1b[0marta saw \x1b]8;;http://a.b\x1b\\it\x1b]8;;\x1b\\.": "Marta saw it .",
    "the an-\nthem of Halvor- \r\n  sen, moth\xad\ner, AN-\nTHEM": (
        "the anthem of Halvorsen , mother , ANTHEM"
    ),
    "a well-\nknown Anglo-\nSaxon son-in-\nlaw": "a well - known Anglo - Saxon son - in - law",
    "Ji-woo met Ji-\nwoo at short-\nand long-term talks": (
        "Ji-woo met Ji-woo at short - and long - term talks"
    ),
    "al: I was-\nbo: you were?": "{al} I was - ¶ {bo} you were ?",
    "Cliﬀord's ﬁrst oﬃce": "Clifford 's first office",
    "**T**he <span class=a>o</span>ven is un*believ*able, a*b": "The oven is unbelievable , a * b",
}


@pytest.mark.parametrize(("text", "due"), SPLIT_WORDS.items())
def test_a_word_stays_one_word(tmp_path, text, due):
    assert read(tmp_path, "a.txt", text) == due


def test_no_word_is_joined_across_documents_or_turns(tmp_path):
    records = [{"text": "an-\n"}, {"text": "them t\xad"}, {"text": "he"}]
    records.append({"turns": [{"speaker": "A", "text": "t\xadhe an-"}, {"speaker": "B", "text": "them"}]})
    lines = "\n".join(map(json.dumps, records))
    assert read(tmp_path, "a.jsonl", lines) == "an - ¶ them t ¶ he ¶ {A} the an - ¶ {B} them"


def test_persian_keeps_its_non_joiner(tmp_path):
    assert read(tmp_path, "a.txt", "می\u200cرود", lang="fa") == "می\u200cرود"


_SPLIT = re.compile(
    rb"\x1b(?=.)|\xc2(?=\xad)|\xef(?=\xac\x80)|(?<=[a-z\x80-\xff])(?:[<*](?=[a-z*\x80-\xff])|-(?=\n|.\n)|\xe2(?=\x80\x8b))",
    re.DOTALL,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*"a -\n<*\x1b\xadﬀ\u200bé«", "word " * 13]), max_size=30))
def test_the_scan_for_splits_agrees_with_a_regular_expression(pieces):
    text = "".join(pieces).encode()
    assert find_splits(text) == [found.start() for found in _SPLIT.finditer(text)]


BOOK = """Title: Emma

*** START OF THIS PROJECT GUTENBERG EBOOK EMMA,
A NOVEL ***

Produced by Owen
Platt

Emma left.

She wept.

End of the Project Gutenberg EBook of Emma

*** END OF THIS PROJECT GUTENBERG EBOOK EMMA ***

"""
LICENCE = "Write to Gordon Vane.\n\n" * 100


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.jsonl"])
def test_project_gutenbergs_frame_is_left_out(tmp_path, monkeypatch, name):
    monkeypatch.setattr(parsing, "PIECE_SIZE", 400)
    text = BOOK + LICENCE
    if name == "a.html":
        text = text.replace("\n\n", "<p>")
    if name == "a.jsonl":
        text = json.dumps({"text": text}) + '\n{"text": "Bo came."}'
    assert read(tmp_path, name, text) == "Emma left . ¶ She wept ." + " ¶ Bo came ." * (name == "a.jsonl")
