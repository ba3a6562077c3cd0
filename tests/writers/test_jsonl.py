"""A JSON line, which is written from arrays, against `Document.to_dict`."""

import json

import pytest

import fastcoref
from fastcoref.corpus.conllu import blocks

STORY = (
    "CHAPTER I\n\n"
    'Zoë Lee, a vet at "AT&T", met Mr. O\'Neil.\u2028“I like your 🎉,” she said to him. He smiled.\n\n'
    "Lee washed her\tdog and his car. “Where is it?” The vet took them \\ home. They're glad.\n\n"
)
MEETING = "Ada: Is the bread fresh?\nBob: I baked it today, Ada.\nAda: Thank you.\n"
RECORDS = [
    {"id": 1, "text": STORY},
    {"text": "", "links": 3, "entities": [None]},
    {"id": "long", "text": STORY * 12, "quotes": "theirs"},
    {"text": MEETING * 20},
    {"sentences": [["Zoë", "lost", "her", "keys", "."], ["She", "found", "them", "."]] * 30},
    {"sentences": [["Bo", "hurt", "himself"]]},
    {"turns": [{"speaker": "Ada", "text": "I met Bo."}, {"speaker": "Cy", "text": "Did you like him?"}]},
    {"text": "Nothing happened."},
]


@pytest.mark.parametrize("is_cut", [False, True])
@pytest.mark.parametrize(("mentions", "replace"), [("pronouns", "every"), ("all", "paragraph")])
def test_a_line_says_what_its_document_does(tmp_path, monkeypatch, mentions, replace, is_cut):
    raw, parsed, output = (tmp_path / name for name in ("raw.jsonl", "parsed.conllu", "out.jsonl"))
    raw.write_text("".join(json.dumps(record) + "\n" for record in RECORDS))
    fastcoref.parse_files(raw, parsed)
    if is_cut:
        monkeypatch.setattr(blocks, "PIECE_WORDS", 100)
        monkeypatch.setattr(blocks, "WHOLE_WORDS", 100)
        monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    options = {"mentions": mentions, "replace": replace, "replace_threshold": 0.1}
    fastcoref.resolve_files(parsed, output, jobs=2, **options)
    documents = list(fastcoref.Resolver(**options).resolve_file(parsed))
    assert sum(len(document.replacements) for document in documents) > 10
    due = [json.dumps(document.to_dict(), ensure_ascii=False) for document in documents]
    assert output.read_text("utf-8").splitlines() == [line.replace("\u2028", "\\u2028") for line in due]
