import pickle

import numpy as np
import pytest

from fastcoref.corpus.keys import keys_of
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import FastcorefError
from fastcoref.languages import ENGLISH
from fastcoref.lexicon import lexicon as module
from fastcoref.lexicon.lexicon import open_lexicon
from tests.lexicon.making import counter_of, listed, random_counts


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A user's lexicon, beside a bundled one that has contexts too."""
    monkeypatch.setattr(module, "_DATA", tmp_path)
    bundled = Counter(ENGLISH, contexts=True)
    bundled.add_counts("gender", ["cat", "dog"], np.full((2, 40), 5))
    bundled.add_counts("paths", ["path"], np.array([3, 4]))
    write_lexicon(tmp_path / "en.lex", [bundled])
    write_lexicon(tmp_path / "own.lex", [counter_of(["cat"], np.ones((1, 40)))])
    return tmp_path / "own.lex"


def first_column(lexicon):
    return lexicon.table("gender").lookup(keys_of(["cat", "dog"]))[:, 0].tolist()


def test_files_add_up_and_lacking_tables_are_the_bundled_ones(own):
    assert first_column(open_lexicon()) == [5, 5]
    assert first_column(open_lexicon([own])) == [1, 0]
    assert first_column(open_lexicon([own, "bundled", own])) == [7, 5]
    assert listed(open_lexicon([own]), "paths") == {"path": [3, 4]}
    with pytest.raises(FastcorefError, match="no table 'colours'"):
        open_lexicon().table("colours")


def test_a_lexicon_can_be_sent_to_another_process(own):
    lexicon = open_lexicon([own, "bundled"])
    sent = pickle.loads(pickle.dumps(lexicon))
    assert first_column(sent) == [6, 5]
    assert sent.description == lexicon.description != open_lexicon().description


@pytest.mark.parametrize("size", [0, 1, 33, 2000])
def test_projecting_is_looking_up_and_multiplying(tmp_path, size):
    nouns, counts = random_counts(1000)
    write_lexicon(tmp_path / "a.lex", [counter_of(nouns, counts)])
    table = open_lexicon([tmp_path / "a.lex"] * 2).table("gender")
    keys = keys_of(random_counts(size)[0])
    weights = np.random.default_rng(0).random((40, 3))
    np.testing.assert_allclose(table.project(keys, weights), table.lookup(keys) @ weights, rtol=1e-5)
    assert not table.lookup(keys[1000:]).any()
    with pytest.raises(ValueError, match="weights"):
        table.project(keys, weights[:39])
