import numpy as np
import pytest

from fastcoref import Resolver
from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import PARTICIPANT, PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.decode import decode, open_table
from fastcoref.resolver.entities.table import NOBODY
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.proposals import Proposals, proposed
from fastcoref.resolver.scorers.distilled import stretches
from fastcoref.resolver.scorers.distilled.candidates import NEAREST, Candidates
from fastcoref.resolver.scorers.distilled.features import find_anchors
from fastcoref.resolver.scorers.distilled.network import Network
from fastcoref.resolver.scorers.distilled.stretches import FAR_MARGIN, MARGIN, Stretches
from recipes.measures.stereotypes import consistency
from tests.conftest import ROOT
from tests.notation import conllu

SENTENCE = conllu(
    "I/PRON/2/nsubj gave/VERB/0/root Ada/PROPN/2/iobj tea/NOUN/2/obj for/ADP/6/case it/PRON/2/obl"
)
WORDS = 6  # of that sentence


def documents(*sentences):
    return parse_whole(b"".join(b"# newdoc\n" + SENTENCE * count for count in sentences))


def test_candidates_are_the_nearest_in_the_document_and_the_proposed():
    analysis = analyse(documents(2, 20), ENGLISH)
    kinds, last = analysis.mentions["kind"], len(analysis.mentions) - 2
    opening = analysis.mentions["opening"][last]
    first = opening + 3
    pairs = Candidates(
        analysis, proposed([first, last, last], [last, opening + 1, last - 1], [0.5, 0.25, 0.5])
    )
    pairs = pairs.of(np.array([first, last]))

    def nearest(anaphor):
        return [other for other in range(opening, anaphor) if kinds[other] != PARTICIPANT][-NEAREST:]

    assert pairs.candidates[pairs.anaphors == first].tolist() == [NOBODY, *nearest(first), last]
    assert pairs.candidates[pairs.anaphors == last].tolist() == [NOBODY, opening + 1, *nearest(last)]
    assert pairs.probabilities[pairs.probabilities > 0].tolist() == [0.5, 0.5, 0.25, 0.25, 0.5]


def test_stretches_join_where_they_touch_but_not_across_documents():
    second = 30 * WORDS
    near = 5 + 2 * MARGIN
    wanted = np.array([second, 5, 10, near, 75, 120, second - 1])
    rows, edges = Stretches(documents(30, 1)).around(wanted, np.isin(wanted, (10, 75)))
    assert [(part[0], part[-1]) for part in np.split(rows, edges[1:-1])] == [
        (0, near + MARGIN),
        (75 - FAR_MARGIN, 75 + FAR_MARGIN),
        (120 - MARGIN, 120 + MARGIN),
        (second - 1 - MARGIN, second - 1),
        (second, second + WORDS - 1),
    ]


def test_a_pronoun_is_read_with_the_noun_to_which_its_links_lead():
    engine = load_engine("medium")
    evidence = engine.evidence(documents(3))
    mentions, table = evidence.analysis.mentions[:-1], open_table(evidence)
    tea, (first, second, unlinked) = 2, np.flatnonzero(mentions["kind"] == PRONOUN)
    decode(table, Proposals(proposed([first, second], [tea, first], 1)))
    words = find_anchors(evidence.analysis, table)[[tea, first, second, unlinked], -1]
    assert words.tolist() == mentions["head"][[tea, tea, tea, unlinked]].tolist()


@pytest.mark.parametrize("before", [1, 7, 16])
def test_a_documents_sections_do_not_depend_on_what_comes_before(monkeypatch, before):
    monkeypatch.setattr(stretches, "SECTION", 50)
    starts = Stretches(documents(before, 20)).section_starts(before * WORDS + np.arange(20 * WORDS))
    assert starts.tolist() == [50, 100]


def test_long_documents_are_independent_too(monkeypatch):
    monkeypatch.setattr(stretches, "SECTION", 64)
    story, resolver = (ROOT / "examples" / "story.txt").read_text("utf-8"), Resolver("medium", mentions="all")
    texts = ["Tom lost it.", story, story * 2]
    assert list(resolver.resolve_many(texts)) == list(map(resolver.resolve, texts))


def test_no_network_where_the_default_model_is_sure(monkeypatch):
    monkeypatch.delattr(Network, "scores")
    batch = parse_whole(conllu("Mary/PROPN/2/nsubj hurt/VERB/0/root herself/PRON/2/obj"))
    assert load_engine("medium").resolve(batch).mentions["antecedent"].tolist() == [-1, 0]


def test_he_and_she_are_linked_alike():
    alike, pairs = consistency(load_engine("medium"), most_roles=8)
    assert alike >= 0.98 * pairs
