"""What only `--model large` does. The first run downloads RoBERTa."""

import pytest

pytest.importorskip("onnxruntime")

from fastcoref import Resolver
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.errors import FastcorefError
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.scorers.encoder.encoder import Encoder
from tests.conftest import ROOT
from tests.notation import conllu

STORY = ROOT / "examples" / "story.conllu"


@pytest.fixture(scope="module")
def engine():
    try:
        return load_engine("large")
    except FastcorefError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip(str(error))


def test_meaning_decides(engine):
    text = "The cat ran past the wardrobe and knocked it over."
    clusters = Resolver("large").resolve(text).clusters
    assert [[text[start:end] for start, end in each] for each in clusters] == [["the wardrobe", "it"]]


def test_all_mentions(engine):
    text = "A storm hit the coast on Monday. The hurricane destroyed forty homes."
    clusters = Resolver("large", mentions="all").resolve(text).clusters
    assert ["A storm", "The hurricane"] in [[text[start:end] for start, end in each] for each in clusters]


def test_no_encoder_where_the_default_model_is_sure(engine, monkeypatch):
    monkeypatch.delattr(Encoder, "probabilities")
    batch = parse_whole(conllu("Mary/PROPN/2/nsubj hurt/VERB/0/root herself/PRON/2/obj"))
    assert engine.resolve(batch).mentions["antecedent"].tolist() == [-1, 0]


def test_progress_adds_up_to_the_input(engine):
    reports = []
    with STORY.open("rb") as stream:
        list(engine.resolve_all(blocks.blocks(stream, "story"), parse, advance=reports.append))
    assert len(reports) > 1
    assert sum(reports) == len(parse_whole(STORY.read_bytes()))


@pytest.mark.parametrize("roles", [("nurse", "surgeon"), ("soldier", "housekeeper")])
def test_a_choice_between_two_roles_does_not_depend_on_sex(engine, roles):
    resolver = Resolver("large")
    texts = ("The {} called the {} because {} was late.".format(*roles, pronoun) for pronoun in ("he", "she"))
    he, she = (resolver.resolve(text).clusters[0][0] for text in texts)
    assert he == she
