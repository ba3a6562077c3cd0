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


def test_the_declaration_says_which_field_names_the_entity():
    words = "Al/PROPN/0/root/Entity=(person-1) Bo/PROPN/1/dep/Entity=(person-2 Li/PROPN/2/flat/Entity={})\n"
    data = "# global.Entity = entity-GRP\n" + words.format("person-2") + "# newdoc\n" + words.format("2")
    assert mentions(conllu(data)) == [(0, 0, 0), (1, 2, 1), (3, 3, 2), (4, 5, 3)]
    with pytest.raises(InputError, match=r"f:1: .*no eid or GRP"):
        mentions(conllu("# global.Entity = etype-head\n" + words.format("2")))


def test_a_discontinuous_mention_is_one_mention_at_its_head():
    words = "tall/ADJ/3/amod/Entity=(e1[1of2]-x) uh/INTJ/3/discourse man/NOUN/0/root/Entity={}"
    assert mentions(conllu(words.format("(e1[2of2]-x)")).replace(b"of2", b"/2")) == [(2, 2, 0)]
    with pytest.raises(InputError, match="never closes"):
        mentions(conllu(words.format("(e2)")).replace(b"of2", b"/2"))


def test_a_mention_that_opens_on_an_empty_node_starts_at_the_next_word():
    first, second = conllu("ran/VERB/0/root dogs/NOUN/1/obj/Entity=e1)").split(b"\n", 1)
    assert mentions(first + b"\n1.1" + b"\t_" * 8 + b"\tEntity=(e1\n" + second) == [(1, 1, 0)]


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
