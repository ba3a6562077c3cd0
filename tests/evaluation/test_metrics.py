import json
import subprocess
import sys

import pytest
from xopen import xopen

from fastcoref.evaluation.metrics import Tally, score, total
from fastcoref.languages import ENGLISH, LANGUAGES
from fastcoref.training.corpora import read_corpus
from tests.evaluation.systems import as_resolution, with_random_entities
from tests.notation import conllu

STORY = """
The/DET/2/det/{} cook/NOUN/3/nsubj/{} met/VERB/0/root Ann/PROPN/3/obj/{}
She/PRON/2/nsubj/{} lost/VERB/0/root her/PRON/4/nmod:poss/{} hat/NOUN/2/obj
It/PRON/2/expl/{} rained/VERB/0/root
"""
GOLD = ("(a", "a)", "(b)", "(a)", "(a)", "")


def story(*marks):
    return conllu(STORY.format(*(f"Entity={mark}" if mark else "_" for mark in marks)))


@pytest.mark.parametrize(
    ("marks", "link", "noun", "span"),
    [
        (GOLD, (2, 2, 2), (2, 2, 2), (2, 2, 2)),
        (("", "(a)", "", "(a)", "(a)", ""), (2, 2, 2), (2, 2, 2), (0, 2, 2)),
        (("", "", "(b)", "(b)", "(b)", ""), (1, 2, 2), (0, 2, 2), (0, 2, 2)),
        (("", "", "", "(b)", "(b)", ""), (1, 1, 2), (0, 0, 2), (0, 0, 2)),
        (("(a", "a)", "", "(a)", "(a)", "(a)"), (2, 3, 2), (2, 3, 2), (2, 3, 2)),
        (("",) * 6, (0, 0, 2), (0, 0, 2), (0, 0, 2)),
    ],
    ids=["right", "short span", "wrong noun", "no noun", "expletive linked", "nothing"],
)
def test_measures(tmp_path, marks, link, noun, span):
    (tmp_path / "gold.conllu").write_bytes(story(*GOLD))
    scores = score(read_corpus(tmp_path / "gold.conllu"), as_resolution(story(*marks)), ENGLISH)
    assert [scores[name] for name in ("link", "noun", "span")] == [Tally(*t) for t in (link, noun, span)]
    assert scores["link:she"] + scores["link:it"] == scores["link"]


def test_tallies_add_up_and_are_in_percent():
    sums = total([{"link": Tally(1, 1, 3)}, {"link": Tally(0, 1, 1), "gap": Tally()}])
    assert (sums["link"].p, sums["link"].r, round(sums["link"].f1)) == (50, 25, 33)
    assert sums["gap"].f1 == 0


@pytest.mark.parametrize(
    ("gold", "parsed", "lang"),
    [
        ("gum-dev.conllu.zst", "gum-dev.conllu.zst", "en"),
        ("gum-dev.conllu.zst", "gum-dev.spacy.conllu.zst", "en"),
        ("litbank-dev.spacy.conllu.zst", "litbank-dev.spacy.conllu.zst", "en"),
        ("mehr-dev.conllu.zst", "mehr-dev.conllu.zst", "fa"),
        ("gap-validation.tsv", "gap-validation.spacy.conllu.zst", "en"),
    ],
)
def test_equal_to_the_independent_scorer(shared_data, tmp_path, gold, parsed, lang):
    corpus = read_corpus(shared_data / gold, parsed=shared_data / parsed)
    with xopen(shared_data / parsed, "rb") as stream:
        system = with_random_entities(stream.read(), corpus, seed=0)
    (tmp_path / "system.conllu").write_bytes(system)
    scorer = [sys.executable, shared_data.parent / "tools" / "score.py", "--json", "--lang", lang]
    expected = json.loads(subprocess.check_output([*scorer, shared_data / gold, tmp_path / "system.conllu"]))
    scores = score(corpus, as_resolution(system), LANGUAGES[lang])
    assert expected == {
        name: {"p": round(t.p, 1), "r": round(t.r, 1), "f1": round(t.f1, 1), "n": t.due}
        for name, t in scores.items()
    }
