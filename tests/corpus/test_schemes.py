import random
import re
from pathlib import Path

import numpy as np
import pytest

from fastcoref.corpus.blocks import whole_block
from fastcoref.corpus.conllu import parse, parse_whole
from fastcoref.corpus.schemes import label_of, name_class, read_tags, to_ud
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.errors import InputError
from recipes.conversion import agreement, read_pair
from tests.notation import conllu

# A sentence in another scheme, and each word's head and relation in UD v2.
SPACY = [
    ("He/PRON/2/nsubj is/AUX/0/ROOT a/DET/4/det father/NOUN/2/attr", "4/nsubj 4/cop 4/det 0/root"),
    ("She/PRON/2/nsubj was/AUX/0/ROOT not/PART/2/neg in/ADP/2/prep Rome/PROPN/4/pobj", "5/nsubj 5/cop 5/advmod 5/case 0/root"),
    ("She/PRON/2/nsubj is/AUX/0/ROOT here/ADV/2/advmod", "3/nsubj 3/cop 0/root"),
    ("He/PRON/2/nsubj became/VERB/0/ROOT king/NOUN/2/attr", "2/nsubj 0/root 2/xcomp"),
    ("There/PRON/2/expl is/VERB/0/ROOT hope/NOUN/2/attr", "2/expl 0/root 2/nsubj"),
    ("It/PRON/2/nsubj 's/AUX/0/ROOT hard/ADJ/2/acomp to/PART/5/aux say/VERB/2/xcomp", "3/expl 3/cop 0/root 5/mark 3/csubj"),
    ("Truth/NOUN/2/nsubj is/AUX/0/ROOT he/PRON/4/nsubj lied/VERB/2/ccomp", "4/nsubj_outer 4/cop 4/nsubj 0/root"),
    ("ran/VERB/0/ROOT out/ADP/1/prep of/ADP/2/prep cups/NOUN/3/pobj of/ADP/4/prep tea/NOUN/5/pobj", "0/root 4/case 4/case 1/obl 6/case 4/nmod"),
    ("He/PRON/3/nsubjpass was/AUX/3/auxpass hit/VERB/0/ROOT by/ADP/3/agent her/PRON/6/poss car/NOUN/4/pobj", "3/nsubj_pass 3/aux_pass 0/root 6/case 6/nmod_poss 3/obl_agent"),
    ("gave/VERB/0/ROOT him/PRON/1/dative tea/NOUN/1/dobj today/NOUN/1/npadvmod", "0/root 1/iobj 1/obj 1/obl_unmarked"),
    ("gave/VERB/0/ROOT it/PRON/1/dobj to/ADP/1/dative him/PRON/3/pobj", "0/root 1/obj 4/case 1/obl"),
    ("won/VERB/0/ROOT by/ADP/1/prep being/AUX/2/pcomp calm/ADJ/3/acomp", "0/root 4/mark 4/cop 1/advcl"),
    ("fear/NOUN/0/ROOT of/ADP/1/prep flying/VERB/2/pcomp", "0/root 3/mark 1/acl"),
    ("men/NOUN/0/ROOT who/PRON/3/nsubj ran/VERB/1/relcl", "0/root 3/nsubj 1/acl_relcl"),
    ("saw/VERB/0/ROOT him/PRON/3/nsubj go/VERB/1/ccomp/_/VerbForm=Inf", "0/root 1/obj 1/xcomp"),
    ("said/VERB/0/ROOT he/PRON/3/nsubj went/VERB/1/ccomp/_/VerbForm=Fin", "0/root 3/nsubj 1/ccomp"),
    ("Al/PROPN/0/ROOT Bo/PROPN/1/conj and/CCONJ/2/cc Cy/PROPN/2/conj", "0/root 1/conj 4/cc 1/conj"),
    ("go/VERB/0/ROOT by/ADP/1/prep bus/NOUN/2/pobj or/CCONJ/2/cc on/ADP/2/conj foot/NOUN/5/pobj", "0/root 3/case 1/obl 6/cc 6/case 3/conj"),
    ("met/VERB/0/ROOT with/ADP/1/prep Dr./PROPN/5/compound Ada/PROPN/5/compound King/PROPN/2/pobj", "0/root 4/case 4/nmod_desc 1/obl 4/flat"),
    ("Ada/PROPN/2/compound/NER=B-PERSON King/PROPN/4/poss/NER=I-PERSON 's/PART/2/case cat/NOUN/0/ROOT", "4/nmod_poss 1/flat 1/case 0/root"),
    ("Ural/PROPN/2/compound Mountains/PROPN/0/ROOT", "2/compound 0/root"),
    ("Ines/PROPN/0/ROOT herself/PRON/1/appos", "0/root 1/nmod_unmarked"),
]  # fmt: skip
OTHERS = [
    # UD v1
    ("saw/VERB/0/root Al/PROPN/1/dobj Li/PROPN/2/name and/CONJ/2/cc Bo/PROPN/2/conj", "0/root 1/obj 2/flat 5/cc 2/conj"),
    ("sat/VERB/0/root on/ADP/3/case top/NOUN/1/nmod of/ADP/5/case it/PRON/3/nmod", "0/root 3/case 1/obl 5/case 3/nmod"),
    # Stanford
    ("Al/PROPN/3/nsubj is/AUX/3/cop king/NOUN/0/root of/ADP/3/prep it/PRON/4/pobj", "3/nsubj 3/cop 0/root 5/case 3/nmod"),
    # UD v2, from a spaCy model: nested conjuncts stay nested.
    ("eat/VERB/0/ROOT a/X/1/obj or/CCONJ/4/cc b/X/2/conj and/CCONJ/6/cc c/X/4/conj", "0/root 1/obj 4/cc 2/conj 6/cc 4/conj"),
]  # fmt: skip


def constants(module):
    return {name: value for name, value in vars(module).items() if name.isupper()}


def arcs(batch):
    names = {value: name.lower() for name, value in constants(rel).items()}
    return " ".join(f"{head + 1}/{names[label]}" for head, label in zip(batch.head, batch.rel, strict=True))


@pytest.mark.parametrize(("sentence", "expected"), SPACY + OTHERS)
def test_each_construction_gets_its_ud_shape(sentence, expected):
    assert arcs(parse_whole(conllu(sentence))) == expected


def test_neighbours_do_not_sway_a_sentence():
    sentences = [sentence for sentence, _ in SPACY + OTHERS]
    random.Random(0).shuffle(sentences)
    together = parse_whole(conllu("\n".join(sentences)))
    assert together.rel.tolist() == [label for one in sentences for label in parse_whole(conllu(one)).rel]


def unconverted(data):
    batch = parse(whole_block(data, "f"), convert=False)
    return batch, np.array([label_of(batch.fields(row)[7]) for row in range(len(batch))], np.uint16)


def test_any_tree_with_any_labels_stays_a_tree_and_arrays_convert_as_files_do():
    rng = random.Random(1)
    words = [word.split("/") for sentence, _ in SPACY for word in sentence.split()]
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


@pytest.mark.parametrize(("prefix", "module"), [("POS", pos), ("REL", rel), ("NER", ner), ("FLAG", flag)])
def test_the_c_enums_equal_the_python_constants(prefix, module):
    header = (Path(__file__).parents[2] / "csrc" / "tags.h").read_text("utf-8")
    members = re.findall(rf"\b{prefix}_(\w+)(?: = 1 << (\d+))?,", header)
    values = {name: 1 << int(shift) if shift else at for at, (name, shift) in enumerate(members)}
    assert values == constants(module)


def test_spacys_parse_of_gum_comes_close_to_the_gold_trees(shared_data):
    heads, both = agreement(*read_pair(shared_data, "dev"))
    assert heads > 85
    assert both > 80
