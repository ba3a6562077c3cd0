"""The decoder, on proposals that the tests make up."""

import functools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastcoref.analysis.kinds import NAME, PRONOUN
from fastcoref.gender.stated import read_genders
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.decode import close_names, decode, open_table
from fastcoref.resolver.entities.aliases import read_aliases
from fastcoref.resolver.mentions.evidence import gather_evidence
from fastcoref.resolver.proposals import Policy, Proposals, proposed
from fastcoref.resolver.resolution import finish
from tests.resolver.texts import analysed

TEXT = """
    Mrs./PROPN/2/nmod:desc Lee/PROPN/3/nsubj/NER=B-PERSON met/VERB/0/root Zorn/PROPN/3/obj
    # speaker = Ann
    She/PRON/2/nsubj gave/VERB/0/root him/PRON/2/iobj boxes/NOUN/2/obj//Number=Plur
    # speaker = Bob
    It/PRON/2/nsubj amused/VERB/0/root uncle/NOUN/2/obj and/CCONJ/5/cc me/PRON/3/conj
    They/PRON/2/nsubj paid/VERB/0/root clerk/NOUN/2/obj for/ADP/5/case Blick/PROPN/2/obl
    # newdoc
    Her/PRON/2/nmod:poss frog/NOUN/3/nsubj hid/VERB/0/root its/PRON/5/nmod:poss ball/NOUN/3/obj
    He/PRON/2/nsubj hopped/VERB/0/root
    toads/NOUN/2/nsubj saw/VERB/0/root them/PRON/2/obj
    newts/NOUN/2/nsubj hid/VERB/0/root themselves/PRON/2/obj
"""


@functools.cache
def evidence():
    genders, aliases = read_genders({"Zorn": "feminine"}), read_aliases({"Blick": ["clerk"]})
    return gather_evidence(analysed(TEXT), open_lexicon(), genders, aliases, with_turns=True)


def row(form):
    """The mention that a word heads; of a coordination and its first part, the part."""
    analysis = evidence().analysis
    return max(
        at for at, head in enumerate(analysis.mentions["head"][:-1]) if analysis.batch.form(head) == form
    )


def named_table():
    table = open_table(evidence())
    close_names(table, evidence().analysis.mentions)
    return table


def antecedents(*proposals, policy=None, threshold=0.0):
    """Each proposal is a word, its candidate and a probability. Gives each linked word's antecedent."""
    table, analysis = named_table(), evidence().analysis
    words, candidates, probabilities = zip(*proposals, strict=True)
    rows = proposed([*map(row, words)], [*map(row, candidates)], probabilities)
    decode(table, Proposals(rows, policy or Policy()), threshold)
    linked = {word: table.links[row(word)].item() for word in words}
    return {
        word: (analysis.batch.form(analysis.mentions["head"][at]), round(confidence, 2))
        for word, (at, confidence) in linked.items()
        if at >= 0
    }


def test_the_likeliest_candidate_is_taken():
    assert antecedents(("She", "Lee", 0.6), ("She", "Zorn", 0.3)) == {"She": ("Lee", 0.6)}


def test_the_mentions_of_one_entity_pool_their_probabilities():
    found = antecedents(("She", "Lee", 1), ("They", "boxes", 0.4), ("They", "She", 0.3), ("They", "Lee", 0.2))
    assert found["They"] == ("She", 0.5)


def test_a_refused_candidate_leaves_its_share_to_the_others():
    assert antecedents(("him", "Lee", 0.6), ("him", "uncle", 0.3)) == {"him": ("uncle", 0.75)}


def test_no_antecedent_wins_by_the_policy_and_a_threshold_only_drops():
    assert antecedents(("She", "Lee", 0.3), policy=Policy(nobody=1.0)) == {}
    assert antecedents(("She", "Lee", 0.3), threshold=0.31) == {}
    assert antecedents(("She", "Lee", 0.3), threshold=0.29) == {"She": ("Lee", 0.3)}


@pytest.mark.parametrize(
    ("word", "candidate"),
    [("It", "Lee"), ("him", "Zorn"), ("They", "Zorn"), ("She", "boxes"), ("She", "uncle"), ("Her", "Lee")],
    ids=["animacy", "stated gender", "stated number", "number", "gender", "document"],
)
def test_a_clash_is_refused_however_sure(word, candidate):
    assert antecedents((word, candidate, 1)) == {}


def test_an_object_is_not_its_own_subject_nor_a_subject_its_object():
    assert antecedents(("them", "toads", 0.6), ("them", "ball", 0.3)) == {"them": ("ball", 0.75)}
    assert antecedents(("They", "clerk", 0.6), ("They", "boxes", 0.3)) == {"They": ("boxes", 0.75)}
    assert antecedents(("themselves", "newts", 1)) == {"themselves": ("newts", 1)}


def test_a_pronoun_does_not_join_two_names():
    table = named_table()
    for name in ("Lee", "Zorn"):
        decode(table, Proposals(proposed([row("She")], [row(name)], 1)))
    roots = table.roots()
    assert roots[row("Lee")] == roots[row("She")] != roots[row("Zorn")]


def test_an_animal_may_be_it_and_he():
    assert antecedents(("its", "frog", 1), ("He", "its", 1)).keys() == {"its", "He"}


def test_a_second_opinion_is_blended_by_its_weight():
    rows = proposed([row("She")] * 2, [row("Lee"), row("Zorn")], [0.8, 0.2])
    rows["second_opinion"] = 0.1, 0.9
    chosen = []
    for weight in (0.25, 0.75):
        decode(table := named_table(), Proposals(rows, Policy(weight=weight)))
        chosen.append(table.links["antecedent"][row("She")])
    assert chosen == [row("Lee"), row("Zorn")]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.data())
def test_any_scores_give_a_sound_table(data):
    table, found = named_table(), evidence()
    analysis, size = found.analysis, len(table.parents) - 1
    rows = st.integers(0, size - 1).filter(lambda at: at != len(analysis.mentions) - 1)
    scores = st.floats(0, 1, width=32) | st.floats(width=32)
    drawn = data.draw(st.lists(st.tuples(rows, rows, scores, scores), min_size=1, max_size=60))
    *columns, second = zip(*drawn, strict=True)
    proposals = proposed(*columns)
    proposals["second_opinion"] = second
    decode(table, Proposals(proposals, Policy(weight=data.draw(st.sampled_from([0.0, 0.7])))))

    roots, links, mentions = table.roots()[:-1], table.links[:-1], analysis.mentions[:-1]
    assert ((links["confidence"] >= 0) & (links["confidence"] <= 1)).all()
    tops = np.arange(size)
    for _ in range(size):
        tops = np.where(links["antecedent"][tops] >= 0, links["antecedent"][tops], tops)
    assert (links["antecedent"][tops] == -1).all()  # so there is no cycle
    assert np.array_equal(tops[:, None] == tops, roots[:, None] == roots)

    genders = analysis.words["gender"][mentions["head"]]
    for root in np.unique(roots):
        members = np.flatnonzero(roots == root)
        own = members[members < len(mentions)]
        pronouns = set(genders[own[mentions["kind"][own] == PRONOUN]].tolist())
        assert len(set(mentions["opening"][own].tolist())) <= 1
        assert np.count_nonzero(mentions["kind"][own] == NAME) <= 1
        assert np.count_nonzero(members >= len(analysis.mentions)) <= 1  # voices
        assert not {MASCULINE, FEMININE} <= pronouns
        assert row("frog") in own or not (NEUTRAL in pronouns and pronouns & {MASCULINE, FEMININE})
        assert row("Zorn") not in own or pronouns <= {FEMININE}
    resolution = finish(found, table)
    assert resolution.cast.summaries["mentions"].sum() == len(resolution.mentions)
