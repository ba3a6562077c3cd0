import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.evaluation.evaluate import evaluate
from fastcoref.resolver.loading import load_engine
from tests.notation import conllu


@pytest.mark.parametrize(("pronoun", "expected"), [("He", "John"), ("She", "Mary")])
def test_counted_gender_decides(pronoun, expected):
    text = "John/PROPN/2/nsubj slept/VERB/0/root Mary/PROPN/4/nsubj read/VERB/2/parataxis\n"
    batch = parse_whole(conllu(f"{text}{pronoun}/PRON/2/nsubj left/VERB/0/root"), "example")
    heads = load_engine("bergsma").resolve(batch).mentions["head"]
    assert [batch.form(head) for head in heads] == [expected, pronoun]


def test_link_recall_on_gum(shared_data):
    assert evaluate(shared_data / "gum-dev.conllu.zst", model="bergsma").scores["link"].r >= 65
