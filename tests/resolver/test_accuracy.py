import json

import pytest
from xopen import xopen

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.evaluation.evaluate import evaluate
from fastcoref.resolver.loading import load_engine


@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("gum-dev.conllu.zst", {"link": 79.3, "noun": 71.1}),
        ("gum-dev.spacy.conllu.zst", {"link": 77.6, "noun": 70.4}),
        ("litbank-dev.spacy.conllu.zst", {"link:he": 92.7, "link:she": 93.1}),
        ("gap-validation.tsv", {"gap": 75.0}),
    ],
)
def test_the_default_model_keeps_its_f1(shared_data, name, floors):
    gold = shared_data / name
    scores = evaluate(gold, partial=[gold] if "litbank" in name else []).scores
    assert {measure: scores[measure].f1 for measure in floors if scores[measure].f1 < floors[measure]} == {}


def test_all_mentions_keep_their_f1_and_cost_the_pronouns_little(shared_data):
    gold = shared_data / "gum-dev.conllu.zst"
    scores = evaluate(gold, mentions="all").scores
    assert scores["conll"].f1 > 66
    assert scores["link"].f1 > evaluate(gold).scores["link"].f1 - 1.5


LEEWAY = 2  # points of F1 that a released model may lose


@pytest.mark.filterwarnings("ignore:.*another lexicon")
@pytest.mark.parametrize("name", ["network", "ranker", "bergsma", "persian", "persian-c45", "entities"])
def test_a_released_model_still_works(shared_data, name):
    released = shared_data / "released"
    lang, gold, f1 = json.loads((released / "expected.json").read_text())["models"][f"{name}.model"]
    report = evaluate(shared_data / gold, model=released / f"{name}.model", lang=lang)
    assert report.scores["link"].f1 > f1 - LEEWAY


def test_a_released_ranker_of_descriptions_still_works(shared_data):
    released = shared_data / "released"
    gold, f1 = json.loads((released / "expected.json").read_text())["entities.model --mentions all"]
    report = evaluate(shared_data / gold, model=released / "entities.model", mentions="all")
    assert report.scores["conll"].f1 > f1 - LEEWAY


@pytest.mark.parametrize("mentions", ["pronouns", "all"])
def test_a_document_is_resolved_alike_whatever_comes_before_it(shared_data, mentions):
    with xopen(shared_data / "gum-dev.spacy.conllu.zst", "rb") as file:
        documents = [b"# newdoc" + each for each in file.read().split(b"# newdoc")[1:]]
    engine = load_engine(mentions=mentions)

    def confidences(data):
        return engine.resolve(parse_whole(data)).mentions["confidence"].tolist()

    alone = [each for document in documents for each in confidences(document)]
    assert confidences(b"".join(documents)) == alone
