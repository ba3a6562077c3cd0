import json
import subprocess
import sys

import numpy as np
import pytest

import fastcoref
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.errors import FastcorefError
from fastcoref.resolver.linkers.descriptions.search import BETWEEN_MARGIN
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import load_model
from fastcoref.resolver.ranking import rank
from tests.conftest import ROOT
from tests.notation import conllu
from tests.training.gold_files import stories


@pytest.fixture(scope="module")
def clusters():
    resolver = fastcoref.Resolver(mentions="all")
    return lambda text: resolver.resolve(text).cluster_strings()


@pytest.mark.parametrize(
    ("text", "together"),
    [
        ("Helen Okafor won the seat. Okafor thanked the voters.", {"Helen Okafor", "Okafor"}),
        (
            "The World Trade Organization met in May. The WTO has a new head.",
            {"The World Trade Organization", "The WTO"},
        ),
        ("Siemens opened a plant in Ohio. The company hired 500 people.", {"Siemens", "The company"}),
        ("We found an old boat on the shore. The boat was full of sand.", {"an old boat", "The boat"}),
    ],
)
def test_names_and_descriptions_are_linked(clusters, text, together):
    assert any(together <= set(cluster) for cluster in clusters(text))


@pytest.mark.parametrize(("one", "other"), [("Mr. Dunn", "Mrs. Dunn"), ("Peter Dunn", "Simon Dunn")])
def test_people_with_one_surname_stay_apart(clusters, one, other):
    found = clusters(f"{one} came home. {other} was out. Later {one} slept, and {other} read.")
    assert [one, one] in found
    assert [other, other] in found


def test_only_a_name_is_written_alone(clusters):
    assert clusters("Helen Okafor bought a lamp.") == [["Helen Okafor"]]


def test_the_kernel_scores_as_plain_numpy_does():
    engine = load_engine(mentions="all")
    batch = parse_whole((ROOT / "examples" / "village.conllu").read_bytes() + stories(1))
    *_, ranking = rank(engine, engine.evidence(batch), range(len(batch))).by_linker
    compared = 0
    for mention in np.unique(ranking.anaphors):
        rows = np.flatnonzero((ranking.anaphors == mention) & (ranking.probabilities > 1e-6))
        (margin,) = set(engine.ranker.margins)
        is_between = ranking.features[rows, list(ranking.declared).index("is_between")]
        margins = margin * (ranking.candidates[rows] < 0) - BETWEEN_MARGIN * is_between
        expected = np.diff(ranking.scores_without(rows)[-1] + margins)
        assert np.diff(np.log(ranking.probabilities[rows])) == pytest.approx(expected, abs=0.05)
        compared += len(expected)
    assert compared


def test_a_users_corpus_teaches_its_own_convention(tmp_path):
    """In this one, a repeated noun is always a new thing."""
    document = """
        # newdoc
        Ann/PROPN/2/nsubj/Entity=(a) saw/VERB/0/root a/DET/4/det {0}/NOUN/2/obj
        She/PRON/2/nsubj/Entity=(a) fed/VERB/0/root the/DET/4/det {0}/NOUN/2/obj
        Ann/PROPN/2/nsubj/Entity=(a) left/VERB/0/root
    """
    gold, model = tmp_path / "gold.conllu", tmp_path / "own.model"
    gold.write_bytes(conllu("".join(document.format(noun) for noun in ["dog", "cat", "goat", "horse"] * 10)))
    fastcoref.train(gold, model, learner="maxent-ranker", mentions="all")
    assert load_model(model, "en").ranker is not None
    assert fastcoref.evaluate(gold, model=model, mentions="all").scores["conll"].f1 == 100
    assert fastcoref.evaluate(gold, mentions="all").scores["conll"].f1 < 90


def test_a_corpus_with_pronouns_alone_cannot_teach_it(tmp_path):
    (tmp_path / "gold.conllu").write_bytes(stories(8))
    with pytest.raises(FastcorefError, match="no names or descriptions"):
        fastcoref.train(
            tmp_path / "gold.conllu", tmp_path / "own.model", learner="maxent-ranker", mentions="all"
        )


def test_the_scores_are_the_shared_scorers(shared_data, tmp_path):
    gold, output = shared_data / "gum-dev.conllu.zst", tmp_path / "system.conllu"
    fastcoref.resolve_files(gold, output, mentions="all")
    command = [
        sys.executable,
        shared_data.parent / "tools" / "score.py",
        gold,
        output,
        "--entities",
        "--json",
    ]
    theirs, ours = (
        json.loads(subprocess.check_output(command)),
        fastcoref.evaluate(gold, mentions="all").scores,
    )
    for measure in ("muc", "b3", "ceafe", "conll", "name", "nominal", "who"):
        assert ours[measure].f1 == pytest.approx(theirs[measure]["f1"], abs=0.06)
    assert ours["conll"].f1 > 65
