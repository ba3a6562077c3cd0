from pathlib import Path

import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.resolver.loading import load_engine
from tests.notation import conllu


@pytest.mark.parametrize("learner", ["c45", "svm-rbf"])
def test_version_1_files_still_resolve(learner):
    text = "John/PROPN/2/nsubj fed/VERB/0/root dogs/NOUN/2/obj\nHe/PRON/2/nsubj left/VERB/0/root"
    engine = load_engine(Path(__file__).with_name(f"{learner}-v1.model"))
    assert engine.resolve(parse_whole(conllu(text), "test")).mentions["head"].tolist() == [0, 3]
