"""`--model large` for real. The first run downloads RoBERTa."""

import json
import pickle

import pytest

pytest.importorskip("onnxruntime")

from click.testing import CliRunner

from fastcoref import Resolver, evaluate, resolve_files
from fastcoref.cli import cli
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.errors import FastcorefError, UsageError
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.scorers.encoder.encoder import Encoder
from fastcoref.runs import threads
from fastcoref.writers.formats import FORMATS
from tests.conftest import ROOT
from tests.notation import conllu

STORY = ROOT / "examples" / "story.conllu"
TALK = "Ann: I ordered the soup.\nBob: Was it cold?\nAnn: Yes, so the waiter took it back. He said sorry.\n"


@pytest.fixture(scope="module")
def resolver():
    try:
        return Resolver("large")
    except FastcorefError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def engine(resolver):
    return load_engine("large")


def written(tmp_path, source, to="jsonl", **options):
    resolve_files(source, tmp_path / "output", to=to, model="large", **options)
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


def test_a_stated_gender_holds(resolver):
    text = "Robin thanked Sam. She smiled."
    for woman, man in (("Robin", "Sam"), ("Sam", "Robin")):
        stated = Resolver("large", genders={woman: "feminine", man: "masculine"})
        assert stated.resolve(text).resolved_text.endswith(f"{woman} smiled.")


def test_all_mentions(resolver):
    text = "A storm hit the coast on Monday. The hurricane destroyed forty homes."
    clusters = Resolver("large", mentions="all").resolve(text).clusters
    assert ["A storm", "The hurricane"] in [[text[start:end] for start, end in each] for each in clusters]


def test_no_encoder_where_the_default_model_is_sure(engine, monkeypatch):
    monkeypatch.delattr(Encoder, "probabilities")
    batch = parse_whole(conllu("Mary/PROPN/2/nsubj hurt/VERB/0/root herself/PRON/2/obj"))
    assert engine.resolve(batch).mentions["antecedent"].tolist() == [-1, 0]


def test_a_long_document_gives_the_same_bytes_on_any_number_of_threads(resolver, tmp_path, monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 3)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 480)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    (book := tmp_path / "book.txt").write_text(STORY.with_suffix(".txt").read_text() * 6)
    assert written(tmp_path, book, jobs=1) == written(tmp_path, book, jobs=3)


def test_progress_adds_up_to_the_input(engine):
    reports = []
    with STORY.open("rb") as stream:
        list(engine.resolve_all(blocks.blocks(stream, "story"), parse, advance=reports.append))
    assert len(reports) > 1
    assert sum(reports) == len(parse_whole(STORY.read_bytes()))


def test_a_transcript_and_its_saved_parse_agree(resolver, tmp_path):
    (talk := tmp_path / "talk.txt").write_text(TALK)
    CliRunner().invoke(cli, ["parse", str(talk), "-o", str(saved := tmp_path / "talk.conllu")])
    links = [json.loads(written(tmp_path, source))["links"] for source in (talk, saved)]
    assert len(links[0]) == 3
    assert [link["confidence"] for link in links[0]] == [link["confidence"] for link in links[1]]


@pytest.mark.parametrize("to", FORMATS)
def test_every_output(resolver, tmp_path, to):
    (text := tmp_path / "text.txt").write_text('"I lost my hat," said Ada. She found it later.')
    assert b"Ada" in written(tmp_path, text, to)


def test_explain_gives_each_models_part(resolver):
    text = "The cat ran past the wardrobe and knocked it over."
    output = CliRunner().invoke(cli, ["explain", "-", "--from", "text", "--model", "large"], text).output
    assert "it (word 9) -> the wardrobe" in output
    assert "the encoder's probability" in output


def test_evaluate(resolver, tmp_path):
    resolve_files(STORY, gold := tmp_path / "gold.conllu", model="large")
    report = evaluate(gold, model="large", calibration=True, errors=True)
    assert report.scores["link"].f1 == 100


def test_a_resolver_can_be_sent_to_a_worker(resolver):
    assert pickle.loads(pickle.dumps(resolver)).resolve(TALK) == resolver.resolve(TALK)


def test_dask(resolver, tmp_path):
    distributed = pytest.importorskip("distributed")
    (talk := tmp_path / "talk.txt").write_text(TALK)
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert written(tmp_path, talk, scheduler=client) == written(tmp_path, talk)


def test_the_spacy_component(resolver):
    spacy = pytest.importorskip("spacy")
    pipeline = spacy.blank("en")
    pipeline.add_pipe("fastcoref", config={"model": "large"})
    tree = {"heads": [1, 1, 3, 1], "deps": ["nsubj", "ROOT", "poss", "dobj"]}
    words, tags = ["Tesla", "raised", "its", "prices"], ["PROPN", "VERB", "PRON", "NOUN"]
    doc = pipeline(spacy.tokens.Doc(pipeline.vocab, words, pos=tags, **tree))
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["Tesla", "its"]


def test_persian_has_none():
    with pytest.raises(UsageError, match="'large' is neither a file nor a bundled model for --lang fa"):
        Resolver("large", lang="fa")
