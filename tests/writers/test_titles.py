"""A record's title may stand for a pronoun, and is no part of its text."""

import pytest

from fastcoref import Resolver
from tests.parsing.saved import documents, json_lines, parsed, resolved

TEXT = "She was born in Łódź. Tom met her when he was young."
REWRITTEN = "Marie Curie was born in Łódź. Tom met Marie Curie when Tom was young."
ANY_LINK = {"replace_threshold": 0.3}


def test_only_the_rewritten_text_changes(tmp_path):
    records = {"text": TEXT}, {"Title": "Marie Curie (chemist)", "text": TEXT}, {"title": "Zoë", "text": ""}
    plain, titled, empty = documents(json_lines(tmp_path / "a.jsonl", *records), **ANY_LINK)
    assert titled["resolved_text"] == REWRITTEN
    assert plain["resolved_text"].startswith("She was")
    assert empty["resolved_text"] == ""
    assert all(titled[field] == plain[field] for field in ("text", "links", "clusters"))
    changes = [
        (TEXT[slice(*each["original"])], REWRITTEN[slice(*each["resolved"])])
        for each in titled["replacements"]
    ]
    assert changes == [("She", "Marie Curie"), ("her", "Marie Curie"), ("he", "Tom")]


def test_a_saved_parse_gives_the_same(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", {"title": "Ada Byron", "page": "Marie Curie", "text": TEXT})
    expected = resolved(path, "jsonl", title_field="page", **ANY_LINK)
    assert b"Marie Curie was born" in expected
    assert resolved(parsed(path), "jsonl", title_field="page", **ANY_LINK) == expected
    assert resolved(parsed(path, title_field="page"), "jsonl", **ANY_LINK) == expected


@pytest.mark.parametrize("title", [None, 7, "", "  ", "Marie Curie " * 30, "Mayor resigns after scandal"])
def test_a_title_that_names_nobody_changes_nothing(title):
    assert Resolver().resolve({"title": title, "text": "She was born."}).resolved_text == "She was born."


def test_the_other_options_hold():
    def rewritten(**options):
        return Resolver(**ANY_LINK, **options).resolve({"title": "Marie Curie", "text": TEXT}).resolved_text

    assert rewritten() == REWRITTEN
    assert rewritten(replace="paragraph") == TEXT.replace("She", "Marie Curie")
    without_title = TEXT.replace(" he ", " Tom ")
    assert rewritten(replace_if=lambda proposal: proposal.name == "Tom") == without_title
    assert "Curie" not in rewritten(title_field="")
