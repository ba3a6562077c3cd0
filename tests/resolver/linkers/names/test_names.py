"""Names on given trees. Only the hard rules and the plainest choices of the ranker are tested."""

import numpy as np
import pytest

from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import link_names
from fastcoref.resolver.linkers.names import matching
from fastcoref.resolver.linkers.names.features import PAIR_AT
from fastcoref.resolver.linkers.names.ranker import bundled_name_ranker
from fastcoref.resolver.linkers.names.records import NEW
from fastcoref.resolver.mentions.evidence import gather_evidence
from tests.resolver.texts import analysed


def sentence(name, tag="PERSON", partner=None):
    """The name as the subject of a verb, and perhaps another as its object."""
    words = [f"{word}/PROPN/1/flat/NER=I-{tag}" for word in name.split()]
    verb = len(words) + 1
    words[0] = f"{name.split()[0]}/PROPN/{verb}/nsubj/NER=B-{tag}"
    return " ".join([*words, "saw/VERB/0/root", *[f"{partner}/PROPN/{verb}/obj/NER=B-{tag}"] * bool(partner)])


def evidence_of(*sentences):
    return gather_evidence(analysed("\n".join(sentences)), open_lexicon())


def entities(*sentences):
    """The names, grouped by entity."""
    evidence, found = evidence_of(*sentences), {}
    roots = link_names(evidence)[1].roots()[evidence.names.uses["mention"]]
    for root, label in zip(roots.tolist(), evidence.names.labels, strict=True):
        found.setdefault(root, []).append(evidence.analysis.batch.phrase(label["first"], label["last"]))
    return list(found.values())


@pytest.mark.parametrize(
    ("short", "full", "expected"),
    [
        ("Mr. Dunn", "Peter Dunn", matching.LAST_WORDS),
        ("Peter", "Peter Dunn", matching.FIRST_WORDS),
        ("P. Dunn", "Peter Dunn", matching.VARIANT),
        ("Peter Dunn", "Peter Simon Dunn", matching.SAME_ENDS),
        ("Lizzy", "Elizabeth Dunn", matching.NICKNAME),
        ("Liz Dunn", "Elizabeth Dunn", matching.VARIANT),
        ("Colonel", "Colonel Peter Dunn", matching.TITLE_ALONE),
        ("NWB", "National Water Board", matching.ACRONYM),
    ],
)
def test_how_a_short_name_matches(short, full, expected):
    ranker = bundled_name_ranker()
    trace = ranker.decode(evidence_of(sentence(full), sentence(full), sentence(short)), traced=True).trace
    assert trace["features"][trace["referent"] != NEW, PAIR_AT].tolist() == [expected]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Peter Dunn", "Simon Dunn"),
        ("Mr. Dunn", "Mrs. Dunn"),
        ("Mr. Dunn", "Ruth Dunn"),
        ("Miss Dunn", "Mrs. Dunn"),
        ("Miss Dunn", "Captain Dunn"),
        ("Miss De Vere", "Lady Anne de Vere"),
        ("Mrs. John Dunn", "John Dunn"),
        ("Henry VII", "Henry VIII"),
        ("Peter Dunn Jr.", "Peter Dunn Sr."),
    ],
)
def test_names_that_can_never_be_one(one, other):
    assert entities(*map(sentence, [one, other, one, other])) == [[one, one], [other, other]]


def test_two_short_names_that_the_narration_uses_side_by_side_are_two_people():
    found = entities(sentence("Tom Ashby"), sentence("Tom"), *[sentence("Mr. Ashby", partner="Tom")] * 3)
    assert found == [["Tom Ashby", *["Tom"] * 4], ["Mr. Ashby"] * 3]


def test_miss_and_a_surname_is_the_sister_who_needs_no_given_name():
    names = ["Miss Clara Ashby", "Ruth Ashby", *["Clara", "Ruth"] * 6, "Miss Ashby", "Miss Ashby"]
    assert not any({"Clara", "Miss Ashby"} <= set(found) for found in entities(*map(sentence, names)))


def test_a_mother_is_not_her_seldom_named_daughter():
    found = entities(*map(sentence, ["Clara Ashby", *["Mrs. Ashby"] * 20, *["Clara"] * 3]))
    assert ["Mrs. Ashby"] * 20 in found
    assert len(entities(*map(sentence, [*["Mrs. Ashby"] * 20, "Clara Ashby"]))) == 2


def test_a_name_in_brackets_that_never_comes_again_is_no_alias():
    film = "Lena/PROPN/5/nsubj (/PUNCT/3/punct Undertow/PROPN/1/appos )/PUNCT/3/punct won/VERB/0/root"
    assert entities(film) == [["Lena"], ["Undertow"]]


def test_two_names_with_one_nickname_stay_two():
    found = entities(*map(sentence, ["Elizabeth Dunn", "Elizabeth Dunn", "Eliza Dunn", "Louisa"]))
    assert found[-1] == ["Louisa"]


def test_a_bare_title_of_address_names_nobody_in_particular():
    assert entities(sentence("Sir Peter Dunn"), *[sentence("Sir")] * 2) == [
        ["Sir Peter Dunn"],
        ["Sir"],
        ["Sir"],
    ]


def test_the_case_of_a_particle_makes_no_other_spelling():
    assert len(evidence_of(sentence("Miss De Vere"), sentence("Miss de Vere")).names.spellings) == 1


def test_an_abbreviation_makes_no_other_spelling():
    names = ["Belmar Corporation", "Belmar Corp.", "Dr. Lee", "Doctor Lee"]
    assert len(evidence_of(*(sentence(name, "ORG") for name in names)).names.spellings) == 2


def test_a_shared_name_goes_to_the_one_just_named():
    gap = ["Rain/NOUN/2/nsubj fell/VERB/0/root"] * 300
    scenes = [[sentence(f"{given} Dunn"), sentence("Dunn"), *gap] for given in ("Peter", "Simon") * 2]
    found = entities(*(line for scene in scenes for line in scene))
    assert found == [["Peter Dunn", "Dunn"] * 2, ["Simon Dunn", "Dunn"] * 2]


def test_a_full_name_may_come_last():
    assert entities(sentence("Okafor"), sentence("Helen Okafor")) == [["Okafor", "Helen Okafor"]]


def test_a_name_is_cleaned():
    strays = [
        "Good/PROPN/2/compound God/PROPN/0/root",
        "Eeyore/PROPN/2/compound gloomily/PROPN/0/root",
        "Zenith/PROPN/3/compound/NER=B-ORG ,/PUNCT/1/punct Inc./PROPN/4/nsubj/NER=I-ORG grew/VERB/0/root",
        "Miss/PROPN/3/nsubj Thorpe/PROPN/3/nsubj left/VERB/0/root",
    ]
    assert entities(*strays) == [["God"], ["Eeyore"], ["Zenith , Inc."], ["Miss Thorpe"]]


def test_a_place_and_a_person_in_a_row_are_no_name():
    torn = "In/ADP/3/case London/PROPN/3/compound Lydia/PROPN/4/obl/NER=B-PERSON sang/VERB/0/root"
    town = "We/PRON/2/nsubj live/VERB/0/root in/ADP/4/case London/PROPN/2/obl/NER=B-GPE"
    assert entities(torn, town, *[sentence("Lydia")] * 3) == [["Lydia"] * 4, ["London"]]


def test_the_kernel_scores_as_plain_numpy_does():
    ranker = bundled_name_ranker()
    trace = ranker.decode(evidence_of(*map(sentence, ["Ann Lee", "Bo Lee", "Lee"])), traced=True).trace
    is_present = (np.arange(trace["features"].shape[1]) < PAIR_AT) == (trace["referent"] == NEW)[:, None]
    odds = np.exp((ranker.weights[ranker.coding.slots(trace["features"])] * is_present).sum(axis=1))
    assert len(trace) == 3
    assert trace["probability"] == pytest.approx(odds / odds.sum(), abs=1e-5)
