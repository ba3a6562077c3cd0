"""The blend of two made-up opinions. Mentions go by their words, which all differ."""

import numpy as np
import pytest

from fastcoref.analysis.links import no_links
from fastcoref.languages.language import FEMININE
from fastcoref.resolver.large.blend import blend
from fastcoref.resolver.large.encoder import Ranking
from fastcoref.resolver.search.scratch import NOBODY
from tests.resolver.large.material import analysed

ANALYSIS = analysed("""
    Al/PROPN/0/root
    Bo/PROPN/0/root
    man/NOUN/0/root
    I/PRON/0/root
    he/PRON/0/root
    him/PRON/0/root
    Cy/PROPN/0/root
""")
WORDS = ["Al", "Bo", "man", "I", "he", "him", "Cy", "nobody"]


def number(word):
    return NOBODY if word == "nobody" else WORDS.index(word)


def ranking(word, chances, start):
    row = np.array([[chances.get(other, 0) for other in WORDS[number(start) : -1]]], np.float32)
    return Ranking(np.array([number(word)]), range(number(start), 7), row, 1 - row.sum(axis=1))


def blended(default, encoder, start="Al", given=(), women=()):
    """The links by their words, and the choices."""
    links, stated = no_links(ANALYSIS), np.zeros(len(WORDS), np.uint8)
    for word, antecedent in given:
        links["antecedent"][number(word)] = number(antecedent)
    stated[[number(word) for word in women]] = 1 << FEMININE
    opinions = {
        number(word): {number(other): chance for other, chance in opinion.items()}
        for word, opinion in default.items()
    }
    rankings = [ranking(word, chances, start) for word, chances in encoder.items()]
    choices = blend(ANALYSIS, links, opinions, rankings, stated)
    return {word: WORDS[other] for word, other in zip(WORDS, links["antecedent"], strict=True)}, choices


def test_the_encoder_outweighs_an_equally_sure_default():
    links, choices = blended({"he": {"Al": 0.8, "Bo": 0.2}}, {"he": {"Al": 0.2, "Bo": 0.8}})
    assert links["he"] == "Bo"
    assert choices["probability"].sum() == pytest.approx(1)


def test_the_default_decides_what_the_encoder_leaves_open():
    assert blended({"he": {"Al": 0.9, "Bo": 0.1}}, {"he": {"Al": 0.45, "Bo": 0.55}})[0]["he"] == "Al"


def test_the_defaults_filters_do_not_veto():
    assert blended({"he": {"nobody": 1}}, {"he": {"Bo": 0.95}})[0]["he"] == "Bo"


def test_an_entitys_mentions_add_up():
    default, encoder = {"he": {"Bo": 0.5, "man": 0.5}}, {"he": {"Al": 0.3, "Bo": 0.4, "man": 0.3}}
    assert blended(default, encoder)[0]["he"] == "Bo"
    assert blended(default, encoder, given=[("man", "Al")])[0]["he"] == "man"


def test_the_default_chooses_among_antecedents_before_the_window():
    default = {"he": {"Al": 0.25, "Bo": 0.1, "man": 0.6, "nobody": 0.05}}
    assert blended(default, {"he": {"man": 0.05}}, start="man")[0]["he"] == "Al"


def test_the_encoder_can_undo_a_link():
    assert blended({"he": {"man": 0.8, "nobody": 0.2}}, {"he": {"man": 0.05}})[0]["he"] == "nobody"


def test_a_mention_that_was_not_read_follows_the_default():
    links, choices = blended({"he": {"Al": 0.98, "Bo": 0.02}}, {})
    assert links["he"] == "Al"
    assert np.isnan(choices["encoder"]).all()


def test_a_first_person_stands_for_its_own_antecedent():
    default = {"he": {"Al": 0.5, "Bo": 0.5}}
    links, _ = blended(default, {"I": {"Bo": 0.9}, "he": {"I": 0.7, "Al": 0.3}})
    assert (links["he"], links["I"]) == ("Bo", "nobody")


def test_a_stated_gender_holds_against_the_encoder():
    default, encoder = {"he": {"Al": 0.9, "nobody": 0.1}}, {"he": {"Al": 0.01, "man": 0.99}}
    assert blended(default, encoder, given=[("man", "Bo")])[0]["he"] == "man"
    assert blended(default, encoder, given=[("man", "Bo")], women=["Bo"])[0]["he"] == "Al"


def test_the_encoder_alone_does_not_merge_two_names():
    encoder = {"Cy": {"man": 0.99}}
    assert blended({"Cy": {"nobody": 1}}, encoder)[0]["Cy"] == "man"
    assert blended({"Cy": {"nobody": 1}}, encoder, given=[("man", "Al")])[0]["Cy"] == "nobody"


def test_a_pronoun_can_point_ahead_and_makes_no_cycle():
    default = {"him": {"Cy": 0.8, "nobody": 0.2}, "Cy": {"nobody": 1}}
    links, _ = blended(default, {"him": {}, "Cy": {"him": 0.99}})
    assert (links["him"], links["Cy"]) == ("Cy", "nobody")
