import random
import re
from pathlib import Path

import numpy as np
import pytest

from fastcoref.corpus.conllu.blocks import whole_block
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.corpus.schemes import label_of, name_class, read_tags, to_ud
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.errors import InputError
from recipes.measures.conversion import agreement, read_pair
from tests.notation import conllu

TABLE = Path(__file__).with_name("schemes.txt").read_text("utf-8")
CASES = re.findall(r"^(.+)\n    (.+)$", TABLE, re.MULTILINE)


def constants(module):
    return {name: value for name, value in vars(module).items() if name.isupper() and name != "SPELLINGS"}


def arcs(batch):
    names = {value: name.lower() for name, value in constants(rel).items()}
    return " ".join(f"{head + 1}/{names[label]}" for head, label in zip(batch.head, batch.rel, strict=True))


@pytest.mark.parametrize(("sentence", "expected"), CASES)
def test_each_construction_gets_its_ud_shape(sentence, expected):
    assert arcs(parse_whole(conllu(sentence))) == expected


def test_neighbours_do_not_sway_a_sentence():
    sentences = [sentence for sentence, _ in CASES]
    random.Random(0).shuffle(sentences)
    together = parse_whole(conllu("\n".join(sentences)))
    assert together.rel.tolist() == [label for one in sentences for label in parse_whole(conllu(one)).rel]


def unconverted(data):
    batch = parse(whole_block(data, "f"), convert=False)
    return batch, np.array([label_of(batch.fields(row)[7]) for row in range(len(batch))], np.uint16)


def test_any_tree_with_any_labels_stays_a_tree_and_arrays_convert_as_files_do():
    rng = random.Random(1)
    words = [word.split("/") for sentence, _ in CASES for word in sentence.split()]
    lines = []
    for _ in range(2000):
        order = rng.sample(range(1, 9), 8)
        heads = {word: rng.choice(order[:at]) if at else 0 for at, word in enumerate(order)}
        picked = zip(range(1, 9), rng.choices(words, k=8), rng.choices(words, k=8), strict=True)
        lines.append(" ".join("/".join([*a[:2], str(heads[n]), *b[3:]]) for n, a, b in picked))
    batch = parse_whole(conllu("\n".join(lines)))
    assert batch.rel.max() <= rel.PUNCT
    assert np.count_nonzero(batch.rel == rel.ROOT) == len(lines)
    above = batch.head
    for _ in range(8):
        above = np.where(above < 0, -1, batch.head[above])
    assert (above < 0).all()
    from_arrays, labels = unconverted(conllu("\n".join(lines)))
    to_ud(from_arrays, labels)
    assert arcs(from_arrays) == arcs(batch)


@pytest.mark.parametrize(("head", "cause"), [(1, "cycle"), (2, "outside its sentence")])
def test_arrays_that_hold_no_tree_are_refused(head, cause):
    batch, labels = unconverted(conllu("a/X/0/root b/X/1/dep"))
    batch.head[0] = head
    with pytest.raises(InputError, match=cause):
        to_ud(batch, labels)


def test_feats_win_over_the_penn_tag():
    assert read_tags("PROPN", "NNS", "Number=Sing") == (pos.PROPN, flag.SINGULAR)
    assert read_tags("", "VBD", "") == (pos.VERB, flag.FINITE | flag.PAST)
    assert [name_class(label) for label in ("GPE", "LAW", "")] == [ner.PLACE, ner.OTHER, ner.NONE]


def test_each_spelling_reads_as_its_code():
    for module, read in (
        (pos, lambda upos: read_tags(upos, "", "")[0]),
        (rel, lambda deprel: label_of(deprel) & 0xFF),
        (ner, name_class),
    ):
        assert list(map(read, module.SPELLINGS)) == list(constants(module).values())


def test_spacys_parse_of_gum_comes_close_to_the_gold_trees(shared_data):
    heads, both = agreement(*read_pair(shared_data, "dev"))
    assert heads > 85
    assert both > 80
