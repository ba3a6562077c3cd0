"""`--replace paragraph` with all mentions, on stated links."""

import numpy as np
import pytest

from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.pieces import in_turn
from fastcoref.resolver.resolution import QUOTE
from fastcoref.writers.rewriting.rewriter import Rewriter
from tests.writers.stated_links import piece_as_stated, story, write

RAIN = "Rain/NN/2/nsubj fell/VBD/0/root"
TOWN = "Oban/NNP/2/nsubj/NER=B-GPE grew/VBD/0/root"
FIRM = "We/PRON/2/nsubj met/VBD/0/root Lidl/NNP/2/obj/NER=B-ORG"
SURNAME = "Ann/NNP/3/nsubj/NER=B-PERSON Lee/NNP/1/flat/NER=I-PERSON won/VBD/0/root"


def the(noun, antecedent):
    return f"The/DET/2/det {noun}/NN/3/nsubj/To={antecedent} changed/VBD/0/root"


def names_put_in(*paragraphs):
    batch = parse_whole(story("\n".join(f"# newpar\n{each}" for each in paragraphs)))
    (resolution,) = in_turn([piece_as_stated(batch)._replace(quotes=np.zeros(0, QUOTE))])
    edits = Rewriter(ENGLISH, scope="paragraph").edits(resolution, lay_out(batch))
    return [edit.text for edit in edits.listed()]


def test_a_description_takes_the_topics_name_from_afar():
    assert names_put_in(TOWN, RAIN, RAIN, RAIN, the("town", "Oban")) == ["Oban"]


def test_it_takes_another_name_only_from_nearby():
    assert names_put_in(TOWN, FIRM, the("firm", "Lidl")) == ["Lidl"]
    assert names_put_in(TOWN, FIRM, RAIN, RAIN, the("firm", "Lidl")) == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Lee/NNP/2/nsubj/NER=B-PERSON|To=Ann left/VBD/0/root", ["Ann Lee"]),
        ("Lee/NNP/4/nsubj/NER=B-PERSON|To=Ann +–/PUNCT/3/punct +Roy/NNP/1/appos left/VBD/0/root", []),
        ("Lee/NNP/4/nsubj/NER=B-PERSON|To=Ann and/CCONJ/3/cc Roy/NNP/1/conj left/VBD/0/root", []),
        ("Roy/NNP/4/nsubj and/CCONJ/3/cc Lee/NNP/1/conj/NER=B-PERSON|To=Ann left/VBD/0/root", []),
        ("Lee/NNP/3/nmod:poss/NER=B-PERSON|To=Ann +'s/PART/1/case College/NNP/0/root", []),
        ("Lee/NNP/3/nmod:poss/NER=B-PERSON|To=Ann +'s/PART/1/case dog/NN/0/root", ["Ann Lee"]),
        ("AL/NNP/2/nsubj/NER=B-PERSON|To=Ann left/VBD/0/root", ["Ann Lee"]),
        ("A/DET/2/det Lee/NNP/3/nsubj/NER=B-PERSON|To=Ann left/VBD/0/root", []),
        ("The/DET/2/det Lee/NNP/3/nsubj/NER=B-PERSON|To=Ann left/VBD/0/root", []),
    ],
)
def test_a_surname_is_filled_out_only_where_it_stands_alone(sentence, expected):
    assert names_put_in(SURNAME, sentence) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("this/DET/3/det town", ["Oban"]),
        ("this/DET/3/det agreement", []),  # the text itself
        ("this/DET/3/det License", []),
        ("the/DET/3/det Program", []),  # a defined term
    ],
)
def test_a_texts_own_terms_stay(phrase, expected):
    assert names_put_in(TOWN, f"Then/ADV/4/advmod {phrase}/NN/4/nsubj/To=Oban changed/VBD/0/root") == expected


@pytest.mark.parametrize("scope", ["sentence", "paragraph"])
def test_a_cut_opens_no_new_chunk(monkeypatch, scope):
    again = "She/PRON/2/nsubj/To=She lost/VBD/0/root her/PRON/4/nmod:poss/To=She keys/NNS/2/obj\n"
    data = story(f"{SURNAME}\nShe/PRON/2/nsubj/To=Ann left/VBD/0/root\n" + f"# newpar\n{again * 9}" * 4)
    whole = write(data, "text", scope=scope)
    assert whole.count("Ann Lee lost her keys") == {"sentence": 36, "paragraph": 4}[scope]
    monkeypatch.setattr(blocks, "PIECE_WORDS", 14)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 6)
    assert write(data, "text", scope=scope) == whole


def test_the_topics_own_name_is_full_enough():
    topic = "Lidl/NNP/2/nsubj/NER=B-ORG grew/VBD/0/root"
    longer = "Lidl/NNP/2/compound/NER=B-ORG Group/NNP/3/nsubj/NER=I-ORG|To=Lidl won/VBD/0/root"
    assert names_put_in(topic, longer, "Lidl/NNP/2/nsubj/NER=B-ORG|To=Group left/VBD/0/root") == []
