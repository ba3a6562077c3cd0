import numpy as np

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from fastcoref.papers.pairs import MOST_CANDIDATES, find_pairs, own_pronouns
from fastcoref.papers.search import STEP, search_backward
from tests.notation import conllu


def candidates(text, sentences):
    analysis = analyse(parse_whole(conllu(text), "test"), ENGLISH)
    pairs = find_pairs(analysis, own_pronouns(analysis)[-1:], sentences)
    return [analysis.batch.form(head) for head in analysis.mentions["head"][pairs.candidates]]


def test_the_window_ends_at_its_sentences_and_its_document():
    text = "Al/PROPN/0/root\n# newdoc\nBo/PROPN/0/root\nCy/PROPN/0/root\n"
    text += "Di/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj"
    assert candidates(text, 1) == ["Di", "Cy"]
    assert candidates(text, None) == ["Di", "Cy", "Bo"]


def test_a_coordination_is_no_candidate_for_a_pronoun_inside_it():
    text = "Al/PROPN/0/root and/CCONJ/4/cc his/PRON/4/nmod:poss dog/NOUN/1/conj"
    assert candidates(text, 1) == ["Al"]


def test_candidates_are_bounded():
    assert len(candidates("it/PRON/0/root\n" * 300, None)) == MOST_CANDIDATES


def test_search_equals_lowering_the_threshold_pass_by_pass():
    random = np.random.default_rng(0)
    starts = np.r_[0, np.cumsum(random.integers(0, 8, 500))]
    scores = random.normal(-0.7, 0.6, starts[-1]).astype(np.float32)
    for start, end, chosen in zip(starts, starts[1:], search_backward(scores, starts), strict=False):
        passes = (row for step in range(100) for row in range(start, end) if scores[row] > -step * STEP)
        assert chosen == next(passes, -1)
