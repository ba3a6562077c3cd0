import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref import FastcorefWarning, InputError, Resolver, UsageError, count, parse_files
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text import pages
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.errors import FastcorefError
from fastcoref.parsing import parser as parsing
from fastcoref.parsing.parts import Part
from fastcoref.writers.formats import FORMATS
from tests.conftest import ROOT, skip_unless_writable
from tests.parsing.saved import AWKWARD, documents, json_lines, parsed, resolved

pytestmark = pytest.mark.filterwarnings("ignore:nothing found")

STORY = (ROOT / "examples" / "story.txt").read_text("utf-8")
PERSIAN = (ROOT / "examples" / "story-fa.txt").read_text("utf-8") + " او کتاب\u200cهایش را می\u200cبرد."
MARKED_UP = "# Ada\n\n**Ada King** wrote &quot;notes&quot;.<sup>[1]</sup> She&rsquo;s known for them.\n"
CHAT = "ANN: I lost my keys.\nBO LEE: I found them.\nANN: Thanks."
COLUMNS = ("key", "head", "pos", "rel", "ner", "flags", "sentence_starts", "speaker", "document_starts")


@pytest.mark.parametrize("text", [AWKWARD, "\ufeff" + AWKWARD, "No end", "", " \r\n\t", "x" * 10_500])
def test_a_text_file_comes_back_byte_for_byte(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert resolved(tmp_path / "a.txt", "text", threshold=1).decode() == text


def test_a_file_that_is_read_in_pieces_is_one_document(tmp_path, monkeypatch):
    text = " " * 100 + (AWKWARD + "\n" * 150) * 400
    (tmp_path / "a.txt").write_bytes(text.encode())
    monkeypatch.setattr(pages, "PIECE_SIZE", 400)
    monkeypatch.setattr(parsing, "PIECE_SIZE", 4000)
    monkeypatch.setattr(parsing, "STRETCH_SIZE", 4000)
    assert [document["text"] for document in documents(tmp_path / "a.txt")] == [text]


def test_line_ends_and_markup_do_not_change_the_parse(tmp_path):
    trees = []
    for gap in (" ", "\n", "\r\n", " \t ", " <b>"):
        (tmp_path / "a.txt").write_bytes(f"The old{gap}farmer sold{gap}his tractor.{gap}He wept.".encode())
        batch = parse_whole(parsed(tmp_path / "a.txt").read_bytes())
        trees.append((batch.key.tolist(), batch.head.tolist(), batch.flags.tolist()))
    assert trees == [trees[0]] * 5


PIECES = ["She", "lost", "her", "keys", "Ada", ".", ",", "'s", " ", " ", " ", "\n", "\n\n", "\t", "|", "\\"]
PIECES += [
    "**",
    "<i>",
    "&amp;",
    "-LRB-",
    "e\u0301",
    "🎉",
    "Bo:",
    "کتابش",
    "ها",
    "\u200c",
    "\xa0",
    "\x1b",
    "#",
    "_",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["en", "fa"]))
def test_the_saved_parse_reads_back_as_the_same_batch(text, lang):
    parser = parsing.choose_parser(None, lang)
    for block in parser.blocks(parser.tokenise([Part("a", Origin(), text.encode())])):
        batch = parser.batch(block)
        saved = parse_whole(print_conllu(batch))
        for column in COLUMNS:
            assert getattr(saved, column).tolist() == getattr(batch, column).tolist(), column
        own, other = batch.layout(), lay_out(saved)
        assert own.text == other.text == text
        assert (own.start.tolist(), own.end.tolist()) == (other.start.tolist(), other.end.tolist())


@pytest.mark.parametrize("to", FORMATS)
def test_text_and_its_saved_parse_give_the_same_bytes_across_cuts(tmp_path, monkeypatch, to):
    skip_unless_writable(to)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 150)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 40)
    texts = [AWKWARD, (STORY + "\n") * 8, MARKED_UP, CHAT, STORY.replace("\n", " ") * 4]
    lines = [{"id": f"n {at}", "text": text, "rank": at} for at, text in enumerate(texts)]
    path = json_lines(tmp_path / "a.jsonl", *lines, {"sentences": [STORY.split()] * 5})
    assert resolved(path, to, jobs=1) == resolved(path, to, jobs=2) == resolved(parsed(path), to)


@pytest.mark.parametrize(
    ("lang", "texts"), [("en", [STORY, AWKWARD, MARKED_UP, CHAT]), ("fa", [PERSIAN] * 2)]
)
def test_the_parse_is_valid_ud(tmp_path, lang, texts):
    pytest.importorskip("udtools")
    saved = parsed(json_lines(tmp_path / "a.jsonl", *({"text": text} for text in texts)), lang=lang)
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", lang, "--level", "2", saved]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_json_lines_keep_their_fields_and_their_empty_texts(tmp_path):
    lines = [
        {"id": 7, "text": "Bo left.", "tags": ["a", {"b": None}]},
        {"id": "two\nlines", "text": " "},
        {"text": "One\u2028two."},
        {"id": "last", "text": ""},
    ]
    path = json_lines(tmp_path / "a.jsonl", *lines)
    for line, document in zip(lines, documents(path), strict=True):
        assert document.items() >= {"id": "a.jsonl:3", **line}.items()
    assert documents(parsed(path)) == documents(path)


def test_a_number_too_large_for_a_float_is_carried(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "Bo left.", "mass": 1e400}\n')
    assert b'"mass": 1E+400' in resolved(path, "jsonl")
    assert resolved(parsed(path), "jsonl") == resolved(path, "jsonl")


def test_a_field_longer_than_a_line_of_conllu_is_carried(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", {"text": "Bo left.", "page": "é " * 800_000})
    assert documents(parsed(path))[0]["page"] == "é " * 800_000


def test_skip_bad_hides_neither_a_damaged_archive_nor_the_only_input(tmp_path):
    (tmp_path / "a.txt").write_text(STORY, "utf-16")
    with pytest.raises(InputError, match="--encoding"):
        documents(tmp_path / "a.txt", skip_bad=True)
    assert documents(tmp_path / "a.txt", encoding="utf-16")[0]["text"] == STORY
    (tmp_path / "b.txt.gz").write_bytes(gzip.compress(STORY.encode())[:-20])
    with pytest.raises(InputError, match="truncated"):
        count(tmp_path, tmp_path.parent / "a.lex", skip_bad=True)


def test_given_tokens_are_kept_and_index_the_result(tmp_path):
    sentences = [["Mary-Ann", "Lee", "-LRB-", "New York", "-RRB-", "came", "."], ["She", "sat", "."]]
    path = json_lines(tmp_path / "a.jsonl", {"sentences": sentences})
    batch = parse_whole(parsed(path).read_bytes())
    assert [batch.form(row) for row in range(len(batch))] == sentences[0] + sentences[1]
    (document,) = documents(path)
    assert document["token_clusters"] == [[[0, 2], [7, 8]]]
    assert Resolver().resolve({"sentences": sentences}).token_clusters == [[(0, 2), (7, 8)]]
    assert Resolver().resolve(sentences).cluster_strings() == [["Mary-Ann Lee", "She"]]


def test_each_turn_has_its_own_speaker():
    said = [("Ann", "I lost my keys."), ("Bo", "I found a key in my car."), ("Ann", "I am glad.")]
    resolver = Resolver(speakers=True)
    turns = resolver.resolve({"turns": [{"speaker": speaker, "text": text} for speaker, text in said]})
    labelled = resolver.resolve("\n".join(f"{speaker}: {text}" for speaker, text in said))
    assert turns.cluster_strings() == labelled.cluster_strings() == [["I", "my", "I"], ["I", "my"]]


def test_a_broken_line_is_named_and_leaves_no_output(tmp_path):
    path = json_lines(tmp_path / "a.jsonl", {"text": "Bo left."}, {"body": "He ran."})
    with pytest.raises(InputError, match=r'a\.jsonl:2: no "text"'):
        parse_files(path, tmp_path / "a.conllu")
    assert not (tmp_path / "a.conllu").exists()
    with pytest.warns(FastcorefWarning, match=r"skipped .*a\.jsonl:2"):
        assert parsed(path, skip_bad=True).read_bytes().count(b"# newdoc") == 1


def test_unreadable_files_of_a_folder_are_reported_and_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "PIECE_SIZE", 400)
    (folder := tmp_path / "texts").mkdir()
    (folder / "a.txt").write_bytes((STORY * 3 + "Zoë left.").encode("cp1252"))
    (folder / "b.txt").symlink_to("nowhere")
    (folder / "c.txt").write_text(STORY)
    (folder / "d.txt").write_text(STORY, "utf-16")
    with pytest.raises(InputError, match="--encoding"):
        documents(folder)
    with pytest.warns(FastcorefWarning) as caught:
        assert [document["id"] for document in documents(folder, skip_bad=True)] == ["c.txt"]
    assert [f"{name}.txt" in str(each.message) for name, each in zip("abd", caught, strict=True)] == [
        True
    ] * 3


def test_matches_have_the_users_line_and_the_document(tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "PIECE_WORDS", 20)
    (tmp_path / "a.txt").write_text("It rained.\n\n" * 20 + "Last year,\nthe farmer sold his tractor.")
    json_lines(tmp_path / "b.jsonl", {"text": "No."}, {"id": "note", "text": "Oh.\n\nThe vet lost her keys."})
    count([tmp_path / "a.txt", tmp_path / "b.jsonl"], tmp_path / "a.lex", matches=tmp_path / "matches.tsv")
    rows = [row.split("\t") for row in (tmp_path / "matches.tsv").read_text().splitlines()]
    assert [(row[0], row[5], row[7]) for row in rows] == [
        ("noun", "line", "document"),
        ("farmer", "42", "a.txt"),
        ("vet", "2", "note"),
    ]


def test_conll2012_is_parsed_as_it_is_tokenised(tmp_path):
    words = [("Bo-Lee's", "(0"), ("son", "0)"), (".", "-"), ("-LRB-", "-"), ("He", "(0)"), ("ran", "-")]
    rows = "".join(f"a 0 {number} {word} {label}\n" for number, (word, label) in enumerate(words))
    (path := tmp_path / "a.gold_conll").write_text(f"#begin document (a b);\n{rows}\n#end document\n")
    batch = parse_whole(parsed(path).read_bytes())
    gold = read_gold(batch)
    assert lay_out(batch).text == "Bo-Lee's son . -LRB- He ran"
    assert (batch.sentence_starts.tolist(), gold.first.tolist(), gold.last.tolist()) == (
        [0, 6],
        [0, 4],
        [1, 4],
    )
    assert resolved(path, "conll2012").startswith(b"#begin document (a b);\na_b\t0\t0\tBo-Lee's\t")
    assert resolved(parsed(path), "conll2012") == resolved(path, "conll2012")


def test_what_is_parsed_already_is_refused():
    with pytest.raises(UsageError, match="parsed already"):
        parse_files(ROOT / "examples" / "story.conllu")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("spacy:en_core_web_md", 'pip install "spacy>=3.8" && python -m spacy download en_core_web_md'),
        ("udpipe:fa.udpipe", 'pip install "ufal.udpipe'),
        ("stanza", "write builtin, spacy:NAME or udpipe:FILE"),
    ],
)
def test_a_missing_parser_comes_with_advice(monkeypatch, name, advice):
    monkeypatch.setattr(parsing, "find_spec", lambda _: None)
    with pytest.raises(FastcorefError, match=advice):
        parsing.choose_parser(name, "en")


def test_workers_get_a_model_folder_by_its_whole_path(tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "find_spec", lambda _: True)
    monkeypatch.chdir(tmp_path)
    Path("own").mkdir()
    Path("own", "meta.json").touch()
    assert parsing.choose_parser("spacy:own", "en").for_workers().name == f"spacy:{tmp_path / 'own'}"
    assert parsing.choose_parser("spacy:other", "en").for_workers().name == "spacy:other"
