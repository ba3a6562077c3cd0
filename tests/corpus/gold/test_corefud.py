import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.errors import InputError
from tests.notation import conllu


def mentions(data):
    gold = read_gold(parse_whole(data, "f"))
    return list(zip(gold.first.tolist(), gold.last.tolist(), gold.entity.tolist(), strict=True))


def test_nested_mentions_and_ids_that_two_documents_share():
    document = "# newdoc\nher/PRON/2/nmod:poss/Entity=(e1-thing-2(e2-person-1) cat/NOUN/0/root/Entity=e1)\n"
    data = conllu(document + "it/PRON/0/root/SpaceAfter=No|Entity=(e1[1-2])\n" + document)
    assert mentions(data) == [(0, 0, 0), (0, 1, 1), (2, 2, 1), (3, 3, 2), (3, 4, 3)]


def test_a_mention_that_is_only_an_empty_node_is_left_out():
    data = conllu("ran/VERB/0/root")[:-1] + b"1.1" + b"\t_" * 8 + b"\tEntity=(e1)\n\n"
    assert mentions(data) == []


def test_heads_are_found_in_the_files_own_tree():
    sentence = (
        "of/ADP/0/ROOT Ada/PROPN/3/compound/NER=B-PERSON King/PROPN/1/pobj/NER=I-PERSON ./PUNCT/1/punct"
    )
    gold = read_gold(parse_whole(conllu(sentence)))
    assert gold.head_of([0, 1, 0, 3], [3, 2, 1, 3]).tolist() == [2, 2, 1, 3]


@pytest.mark.parametrize(("value", "cause"), [("e1)", "none is open"), ("(e1", "never closes")])
def test_unbalanced_brackets_are_refused(value, cause):
    with pytest.raises(InputError, match=f"f:2: .*{cause}"):
        mentions(conllu(f"a/X/0/root b/X/1/dep/Entity={value}"))
