import collections
import math

import numpy as np
import pytest

from fastcoref.corpus.keys import keys_of
from fastcoref.counting.contexts.paths import path_keys
from fastcoref.counting.contexts.slots import slot_keys
from fastcoref.languages import ENGLISH
from fastcoref.lexicon.contexts import mutual_information
from tests.lexicon.making import batch_of, counted, listed

WENT = "She/PRON/2/nsubj went/VERB/0/root to/ADP/5/case her/PRON/5/nmod:poss office/NOUN/2/obl"
WENT_BY_SPACY = "She/PRON/2/nsubj went/VERB/0/ROOT to/ADP/2/prep her/PRON/5/poss office/NOUN/3/pobj"


@pytest.mark.parametrize("notation", [WENT, WENT_BY_SPACY])
def test_slots_and_paths_are_the_same_in_both_schemes(notation):
    batch = batch_of(notation)
    slots = keys_of(["went nsubj", "office nmod:poss", "went obl to"]).tolist()
    assert slot_keys(batch, [0, 3, 4, 1]).tolist() == [*slots, 0]
    levels = [("went", "office"), ("went", "_"), ("_", "office"), ("_", "_")]
    paths = keys_of(f"<nsubj {top} >obl to {noun} >nmod:poss" for top, noun in levels).tolist()
    assert path_keys(batch, [0, 3, 0], [3, 0, 0], ENGLISH).tolist() == [paths, paths, [0] * 4]


def test_fillers_are_counted_by_kind(tmp_path):
    subjects = "he/PRON she/PRON she/PRON it/PRON they/PRON we/PRON this/PRON dogs/NOUN Rex/PROPN who/PRON"
    notation = "\n".join(f"{subject}/2/nsubj Ran/VERB/0/root" for subject in subjects.split())
    assert listed(counted(tmp_path / "a.lex", notation), "slots") == {"ran nsubj": [1, 2, 1, 1, 1, 1, 1, 1]}


def test_mutual_information_follows_its_definition(tmp_path):
    pairs = [("ate", "fish")] * 3 + [("ate", "cake"), ("drove", "car"), ("drove", "car"), ("sold", "fish")]
    lexicon = counted(tmp_path / "a.lex", "\n".join(f"{v}/VERB/0/root {n}/NOUN/1/obj" for v, n in pairs))
    verbs, nouns = map(collections.Counter, zip(*pairs, strict=True))
    expected = [math.log2(pairs.count((v, n)) * len(pairs) / verbs[v] / nouns[n]) for v, n in pairs]
    asked = [*pairs, ("ate", "car"), ("met", "bee")]
    values, available = mutual_information(
        lexicon, keys_of(f"{v} obj" for v, _ in asked), keys_of(n for _, n in asked)
    )
    np.testing.assert_allclose(values, [*expected, 0, 0], rtol=1e-5)
    assert available.tolist() == [True] * len(pairs) + [False] * 2


def test_paths_count_agreement_within_a_sentence(tmp_path):
    notation = """
        He/PRON/2/nsubj saw/VERB/0/root her/PRON/2/obj
        He/PRON/2/nsubj saw/VERB/0/root him/PRON/2/obj
        I/PRON/2/nsubj/_/Number=Sing met/VERB/0/root us/PRON/2/obj/_/Number=Plur
        I/PRON/2/nsubj saw/VERB/0/root myself/PRON/2/obj
        She/PRON/2/nsubj saw/VERB/0/root herself/PRON/2/obj
    """
    assert listed(counted(tmp_path / "a.lex", notation), "paths") == {
        "<nsubj saw >obj": [1, 1],
        "<nsubj met >obj": [0, 1],
        "<nsubj _ >obj": [1, 2],
        "<nsubj saw >obj self": [2, 0],
        "<nsubj _ >obj self": [2, 0],
    }


def test_a_chain_of_pronouns_has_only_short_paths(tmp_path):
    chain = "he/PRON/0/root " + " ".join(f"he/PRON/{head}/obj" for head in range(1, 3000))
    assert max(path.count(">") for path in listed(counted(tmp_path / "a.lex", chain), "paths")) == 6
    assert not path_keys(batch_of(chain), [0], [7], ENGLISH).any()
