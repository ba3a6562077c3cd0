"""What a model with a scorer must do. The first run of `large` downloads RoBERTa."""

import json
import pickle

import pytest
from click.testing import CliRunner

from fastcoref import Resolver, evaluate, resolve_files
from fastcoref.cli import cli
from fastcoref.corpus.conllu import blocks
from fastcoref.errors import FastcorefError, UsageError
from fastcoref.resolver.loading import load_engine
from fastcoref.runs import threads
from fastcoref.writers.formats import FORMATS
from tests.conftest import ROOT, skip_unless_writable

STORY = ROOT / "examples" / "story.conllu"
TALK = "Ann: I ordered the soup.\nBob: Was it cold?\nAnn: Yes, so the waiter took it back. He said sorry.\n"


@pytest.fixture(scope="module", params=["medium", pytest.param("large", marks=pytest.mark.large_model)])
def model(request):
    try:
        load_engine(request.param)
    except FastcorefError as error:
        if "the large model needs" not in str(error):
            raise
        pytest.skip(str(error))
    return request.param


@pytest.fixture(scope="module")
def resolver(model):
    return Resolver(model)


def written(model, tmp_path, source, to="jsonl", **options):
    resolve_files(source, tmp_path / "output", to=to, model=model, **options)
    return (tmp_path / "output").read_bytes()


@pytest.mark.parametrize(
    ("text", "resolved"),
    [
        ("I ordered the soup. It was cold.", "I ordered the soup. The soup was cold."),
        ("Tesla raised its prices.", "Tesla raised Tesla's prices."),
        ("The train stopped. It was snowing.", "The train stopped. It was snowing."),
    ],
)
def test_everyday_texts(resolver, text, resolved):
    assert resolver.resolve(text).resolved_text == resolved


def test_odd_texts(resolver):
    for text in ("", "It", "Ada \ud800 <s> fed her cat.", "he " * 20 + "x" * 5000):
        assert resolver.resolve(text).text == text


def test_a_stated_gender_holds(model):
    text = "Robin thanked Sam. She smiled."
    for woman, man in (("Robin", "Sam"), ("Sam", "Robin")):
        stated = Resolver(model, genders={woman: "feminine", man: "masculine"})
        assert stated.resolve(text).resolved_text.endswith(f"{woman} smiled.")


def test_a_long_document_gives_the_same_bytes_on_any_number_of_threads(model, tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 3)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 480)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    (book := tmp_path / "book.txt").write_text(STORY.with_suffix(".txt").read_text() * 6)
    assert written(model, tmp_path, book, jobs=1) == written(model, tmp_path, book, jobs=3)


def test_a_transcript_and_its_saved_parse_agree(model, tmp_path):
    (talk := tmp_path / "talk.txt").write_text(TALK)
    CliRunner().invoke(cli, ["parse", str(talk), "-o", str(saved := tmp_path / "talk.conllu")])
    links = [json.loads(written(model, tmp_path, source))["links"] for source in (talk, saved)]
    assert len(links[0]) == 3
    assert [link["confidence"] for link in links[0]] == [link["confidence"] for link in links[1]]


@pytest.mark.parametrize("to", FORMATS)
def test_every_output(model, tmp_path, to):
    skip_unless_writable(to)
    (text := tmp_path / "text.txt").write_text('"I lost my hat," said Ada. She found it later.')
    assert b"Ada" in written(model, tmp_path, text, to)


def test_explain_gives_each_models_part(model):
    text = "The cat ran past the wardrobe and knocked it over."
    output = CliRunner().invoke(cli, ["explain", "-", "--from", "text", "--model", model], text).output
    assert "it (word 9) -> " in output
    assert "the encoder's probability" in output


def test_evaluate(model, tmp_path):
    resolve_files(STORY, gold := tmp_path / "gold.conllu", model=model)
    report = evaluate(gold, model=model, calibration=True, errors=True)
    assert report.scores["link"].f1 == 100


def test_a_resolver_can_be_sent_to_a_worker(resolver):
    assert pickle.loads(pickle.dumps(resolver)).resolve(TALK) == resolver.resolve(TALK)


@pytest.mark.parametrize("options", [{}, {"mentions": "all"}, {"keep_quotes": True, "title_field": "topic"}])
def test_dask(model, tmp_path, options):
    distributed = pytest.importorskip("distributed")
    records = {"text": TALK}, {"topic": "Ada Byron", "text": 'She wrote a note. "It is hers," Tom said.'}
    (talk := tmp_path / "talk.jsonl").write_text(
        "".join(json.dumps({"topic": ""} | each) + "\n" for each in records)
    )
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        on_cluster = written(model, tmp_path, talk, scheduler=client, **options)
    assert on_cluster == written(model, tmp_path, talk, **options)


def test_the_spacy_component(model):
    spacy = pytest.importorskip("spacy")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("fastcoref", config={"model": model})
    tree = {"heads": [1, 1, 3, 1], "deps": ["nsubj", "ROOT", "poss", "dobj"]}
    words, tags = ["Tesla", "raised", "its", "prices"], ["PROPN", "VERB", "PRON", "NOUN"]
    doc = pipeline(spacy.tokens.Doc(pipeline.vocab, words, pos=tags, **tree))
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Tesla", "its"]


def test_persian_has_none(model):
    with pytest.raises(UsageError, match=f"'{model}' is neither a file nor a bundled model for --lang fa"):
        Resolver(model, lang="fa")
