import io

import numpy as np
import pytest

from fastcoref.analysis.kinds import NOUN, PRONOUN
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.resolver.resolution import RESOLVED, Resolution
from fastcoref.resolver.stitch import stitch
from tests.notation import conllu

PIECE, LEAD_IN = 10, 4


@pytest.fixture
def pieces(monkeypatch):
    """A document of 30 one-word sentences in three batches, and then a short one in the last."""
    monkeypatch.setattr(blocks, "PIECE_WORDS", PIECE)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", LEAD_IN)
    data = conllu("w/X/0/root\n" * 30 + "# newdoc\n" + "w/X/0/root\n" * 8)
    batches = [parse(block) for block in blocks.blocks(io.BytesIO(data), "test")]
    assert [batch.place.word for batch in batches] == [0, 6, 16]
    return batches


def resolution(batch, *entities):
    """Each entity is a list of words, numbered through the file, and each word links to the one before.

    A pair stands for a span. An entity's id is its first word's number in the document.
    """
    spans = [[word if isinstance(word, tuple) else (word, word) for word in entity] for entity in entities]
    order = sorted((span for entity in spans for span in entity), key=lambda span: (span[0], -span[1]))
    mentions = np.zeros(len(order), RESOLVED)
    for entity in spans:
        for before, span in zip([None, *entity], entity, strict=False):
            first, last = (word - batch.place.word for word in span)
            link = (
                (order.index(before), entity[0][1] % 30, 1, PRONOUN)
                if before
                else (-1, span[1] % 30, 1, NOUN)
            )
            mentions[order.index(span)] = (first, last, last, *link)
    return Resolution(batch, mentions)


def written(pieces, *entities_by_piece):
    """The entity and the antecedent of each word that heads a mention outside a lead-in."""
    found = {}
    for each in stitch(
        resolution(batch, *entities) for batch, entities in zip(pieces, entities_by_piece, strict=True)
    ):
        heads = each.mentions["head"] + each.batch.place.word
        for head, mention in zip(heads.tolist(), each.mentions, strict=True):
            if mention["head"] >= each.batch.first_own_row:
                found[head] = (
                    mention["entity"],
                    heads[mention["antecedent"]] if mention["antecedent"] >= 0 else None,
                )
    return found


def test_a_chain_keeps_its_id_through_every_piece(pieces):
    found = written(pieces, [[1, 8]], [[8, 18]], [[18, 25]])
    assert found == {1: (1, None), 8: (1, 1), 18: (1, 8), 25: (1, 18)}


def test_an_antecedent_that_only_the_next_piece_needs_is_added(pieces):
    found = written(pieces, [[1, 8, 9]], [[7, 12]], [])
    assert found == {1: (1, None), 7: (7, None), 8: (1, 1), 9: (1, 8), 12: (7, 7)}


def test_a_chain_within_the_lead_in_adds_nothing(pieces):
    assert written(pieces, [], [[7, 9]], []) == {}


def test_a_pronoun_follows_its_antecedent_where_the_pieces_disagree(pieces):
    first, second = resolution(pieces[0], [1, 7], [2, 9]), resolution(pieces[1], [7, 9, 12, 13])
    second.mentions["antecedent"][2] = 0
    assert list(stitch([first, second]))[1].mentions["entity"].tolist() == [1, 2, 1, 1]


def test_the_next_document_keeps_its_ids(pieces):
    found = written(pieces, [], [[3 + PIECE, 19]], [[19, 22], [33, 35]])
    assert (found[22], found[35]) == ((13, 19), (3, 33))


def test_a_span_that_would_cross_is_not_added(pieces):
    assert set(written(pieces, [[1, (5, 7)]], [[(7, 8), 12]], [])) == {1, 7, 12}
