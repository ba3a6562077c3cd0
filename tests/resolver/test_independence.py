"""A document's result depends neither on the others in its run nor on their order."""

import functools
import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fastcoref import FastcorefError, Resolver
from tests.parsing.saved import documents as resolved_lines
from tests.parsing.saved import json_lines, parsed

pytestmark = pytest.mark.filterwarnings("ignore::fastcoref.FastcorefWarning")

# Openings and endings that could be taken to go on from one document to the next.
PIECES = {
    "en": [
        *("Marta left.", "Tom Reed met Mrs. Reed.", "She saw him.", "It broke.", "They said so.", "and Mary"),
        *('"Hello."', '"I saw you."', '"I know," he said.', '"Where were you, Tom?"', "‘That is clear,", '"'),
        *(
            "said Tom.",
            "He said:",
            "— Thanks, said Ann.",
            "Ann: I told you.",
            "Bob: We did.",
            "The doctor",
            "Mr.",
            '"I want to speak to you about my father, Mr. Bold',
        ),
    ],
    "fa": [
        "مریم کلیدش را گم کرد.",
        "او رفت.",
        "علی گفت:",
        "«من تو را دیدم.»",
        "«سلام",
        "آنها آمدند.",
        "و رضا",
    ],
}
MODES = {
    "pronouns": {},
    "speakers": {"speakers": True},
    "all mentions": {"mentions": "all"},
    "by paragraph": {"mentions": "all", "replace": "paragraph"},
    "by sentence": {"replace": "sentence"},
    "stated": {"mentions": "all", "aliases": {"Tom Reed": ["The doctor"]}, "genders": {"Marta": "masculine"}},
    "linear": {"model": "linear"},
    "bergsma": {"model": "bergsma"},
    "medium": {"model": "medium"},
    "medium, all mentions": {"model": "medium", "mentions": "all"},
    "large": {"model": "large", "mentions": "all"},
    "Persian": {"lang": "fa"},
    "Persian, all mentions": {"lang": "fa", "mentions": "all"},
}


@functools.cache
def resolver(mode):
    try:
        return Resolver(**MODES[mode])
    except FastcorefError as error:
        if "the large model needs" not in str(error):
            raise
        pytest.skip(str(error))


def text_of(pieces, lang):
    return "".join(PIECES[lang][piece % len(PIECES[lang])] + gap for piece, gap in pieces)


PIECE = st.tuples(st.integers(0, len(PIECES["en"]) - 1), st.sampled_from([" ", "\n", "\n\n"]))


@pytest.mark.parametrize(
    "mode", [pytest.param(mode, marks=[pytest.mark.large_model] * (mode == "large")) for mode in MODES]
)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(documents=st.lists(st.lists(PIECE, max_size=5), min_size=2, max_size=10))
@example(documents=[[(6, "")], [(0, "\n\n"), (7, "\n\n"), (6, "")]])
def test_order_and_batching_change_nothing(mode, documents):
    texts = [text_of(pieces, MODES[mode].get("lang", "en")) for pieces in documents]
    alone = list(map(resolver(mode).resolve, texts))
    assert list(resolver(mode).resolve_many(texts)) == alone
    assert list(resolver(mode).resolve_many(texts[::-1])) == alone[::-1]


@pytest.mark.parametrize("mode", ["pronouns", "speakers", "all mentions"])
def test_nor_do_they_in_a_saved_parse(tmp_path, mode):
    chooser = random.Random(0)
    texts = ["\n\n".join(chooser.choices(PIECES["en"], k=chooser.randrange(5))) for _ in range(200)]
    lines = [{"id": at, "text": text} for at, text in enumerate(texts)]
    forwards, backwards = (
        resolved_lines(parsed(json_lines(tmp_path / "a.jsonl", *each)), **MODES[mode])
        for each in (lines, lines[::-1])
    )
    assert forwards == backwards[::-1]


def test_a_quotation_does_not_see_the_last_of_the_document_before():
    text = 'Marta left.\n\n"I saw you."\n\n"I know."'
    _, second = resolver("all mentions").resolve_many(['"Hello."', text])
    assert second == resolver("all mentions").resolve(text)
