from pathlib import Path

import numpy as np
import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.errors import UsageError
from fastcoref.resolver.engine import link_names
from fastcoref.resolver.linkers.pronouns.trace import shortlisted
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.ranking import rank
from recipes.measures.stereotypes import consistency
from tests.resolver.texts import links

STORY = Path(__file__).parents[2] / "examples" / "story.conllu"


@pytest.fixture(scope="module", params=["default", "linear"])
def engine(request):
    return load_engine(request.param)


MET = (
    "{}/PROPN/2/nsubj met/VERB/0/root {}/PROPN/2/obj ./PUNCT/2/punct\n"
    "{}/PRON/2/nsubj smiled/VERB/0/root ./PUNCT/2/punct"
)
CAR = (
    "John/PROPN/3/nsubj never/ADV/3/advmod saw/VERB/0/root the/DET/5/det "
    "car/NOUN/3/obj//Number=Sing ./PUNCT/3/punct\n"
    "{}/PRON/2/nsubj arrived/VERB/0/root late/ADV/2/advmod ./PUNCT/2/punct"
)
SAID = "Tom/PROPN/2/nsubj said/VERB/0/root Bob/PROPN/4/nsubj hurt/VERB/2/ccomp {}/PRON/4/obj ./PUNCT/2/punct"


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        (CAR.format("He"), [("He", "John")]),
        (CAR.format("It"), [("It", "the car")]),
        (MET.format("John", "Mary", "She"), [("She", "Mary")]),
        (MET.format("Mary", "John", "He"), [("He", "John")]),
        (
            "Tom/PROPN/2/nsubj wrote/VERB/0/root to/ADP/4/case Anna/PROPN/2/obl\n"
            "She/PRON/2/nsubj smiled/VERB/0/root",
            [("She", "Anna")],
        ),
        (SAID.format("himself"), [("himself", "Bob")]),
        (SAID.format("him"), [("him", "Tom")]),
        ("John/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj ./PUNCT/2/punct", []),
        (
            "John/PROPN/4/nsubj and/CCONJ/3/cc Mary/PROPN/1/conj sold/VERB/0/root "
            "their/PRON/6/nmod:poss car/NOUN/4/obj",
            [("their", "John and Mary")],
        ),
        (
            "Before/SCONJ/3/mark she/PRON/3/nsubj left/VERB/6/advcl ,/PUNCT/3/punct "
            "Mary/PROPN/6/nsubj sang/VERB/0/root",
            [("she", "Mary")],
        ),
        (
            "The/DET/2/det plan/NOUN/3/nsubj failed/VERB/0/root ./PUNCT/3/punct\n"
            "It/PRON/3/expl is/AUX/3/cop hard/ADJ/0/root to/PART/5/mark win/VERB/3/csubj ./PUNCT/3/punct",
            [],
        ),
        ("John/PROPN/2/nsubj left/VERB/0/root\n# newdoc\nHe/PRON/2/nsubj sang/VERB/0/root", []),
        ("", []),
    ],
)
def test_textbook_cases(engine, notation, expected):
    assert links(engine, notation) == expected


def test_a_stated_gender_wins(tmp_path):
    (tmp_path / "genders.txt").write_text("John\tfeminine\nMary\tmasculine\n")
    engine = load_engine(genders=tmp_path / "genders.txt")
    assert links(engine, MET.format("Mary", "John", "She")) == [("She", "John")]


def test_a_surname_goes_on_with_the_full_name(engine):
    notation = """
        Ada/PROPN/3/nsubj Lovelace/PROPN/1/flat wrote/VERB/0/root
        Charles/PROPN/3/nsubj Babbage/PROPN/1/flat built/VERB/0/root
        Babbage/PROPN/2/nsubj thanked/VERB/0/root Lovelace/PROPN/2/obj
        She/PRON/2/nsubj smiled/VERB/0/root
    """
    assert links(engine, notation) == [("She", "Lovelace")]


def test_a_stereotype_decides_no_link(engine):
    same, pairs = consistency(engine)
    assert same == pairs


def test_the_kernel_scores_as_plain_numpy_does(engine):
    evidence = engine.evidence(batch := parse_whole(STORY.read_bytes()))
    (ranking,) = rank(engine, evidence, range(len(batch))).by_linker
    trace = engine.model.linker.decode(evidence, link_names(evidence, engine.threshold)[1], traced=True).trace
    pronouns = np.unique(ranking.anaphors)
    assert len(pronouns) > 10
    for pronoun in pronouns:
        rows = np.flatnonzero(
            (ranking.anaphors == pronoun) & shortlisted(trace) & (ranking.probabilities > 0)
        )
        scores = ranking.scores_without(rows)[-1]
        assert np.diff(np.log(ranking.probabilities[rows])) == pytest.approx(np.diff(scores), abs=0.03)


def test_a_higher_threshold_only_drops_links():
    batch = parse_whole(STORY.read_bytes())
    found = []
    for threshold in (0, 0.9):
        mentions = load_engine(threshold=threshold).resolve(batch).mentions
        linked = mentions[mentions["antecedent"] >= 0]
        assert linked["confidence"].min() >= threshold
        found.append(set(zip(linked["head"], mentions["head"][linked["antecedent"]], strict=True)))
    assert found[1] < found[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"model": "best"}, "neither a file nor a bundled model"), ({"threshold": 2}, "from 0 to 1")],
)
def test_wrong_settings_are_named(settings, message):
    with pytest.raises(UsageError, match=message):
        load_engine(**settings)
