import random
import re
import subprocess
import sys
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from xopen import xopen

from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.resolver.entities.written import RESOLVED
from fastcoref.writers.conllu import write_conllu
from tests.corpus.conllu.samples import BOM, SAVED_AS, as_plus, random_conllu, read
from tests.notation import conllu

DECLARATION = "# global.Entity = eid-etype-head-other"


def write(batch, spans=()):
    """Spans are (first, last, head, entity)."""
    mentions = np.zeros(len(spans), RESOLVED)
    mentions[["first", "last", "head", "entity"]] = np.array(list(spans), "i4, i4, i4, i8")
    return bytes(write_conllu(SimpleNamespace(batch=batch, mentions=mentions)))


def nested_spans(batch):
    """Random mentions that depend on each sentence's words alone."""
    spans = []
    for first, end in pairwise(batch.sentence_starts.tolist()):
        rng, last = random.Random(int(batch.key[first]) + end - first), end - 1
        while first <= last:
            spans.append((first, last, rng.randint(first, last), rng.randrange(5)))
            left = rng.randrange(3)
            first, last = first + left, last - rng.randint(not left, 9)
    return spans


def annotate(data, **options):
    return b"".join(write(batch, nested_spans(batch)) for batch in read(data, **options))


def strip(output):
    output = re.sub(rb"# global.Entity.*\n", b"", output)
    output = re.sub(rb"Entity=[\w()-]+\||\|Entity=[\w()-]+", b"", output)
    return re.sub(rb"Entity=[\w()-]+", b"_", output)


def test_brackets_heads_and_the_declaration():
    sentence = "her/PRON/2/nmod:poss/{} cat/NOUN/0/root/{} of/ADP/4/case old/NOUN/2/nmod/{}"
    batch = parse_whole(
        conllu("# newdoc id = a\n# sent_id = 1\n" + sentence.format("_", "Case=X|Gloss=y", "SpaceAfter=No"))
    )
    output = write(batch, [(0, 3, 1, 7), (0, 1, 1, 8), (0, 0, 0, 9), (3, 3, 3, 10)])
    misc = (
        "Entity=(d1e7--2(d1e8--2(d1e9--1)",
        "Case=X|Entity=d1e8)|Gloss=y",
        "Entity=(d1e10--1)d1e7)|SpaceAfter=No",
    )
    assert output == conllu(f"# newdoc id = a\n{DECLARATION}\n# sent_id = 1\n" + sentence.format(*misc))


def test_old_annotation_goes_from_words_and_empty_nodes():
    node = "2.1" + "\t_" * 8 + "\t{}\n\n"
    old = conllu("# global.Entity = GRP\na/X/0/root/Bridge=1<2|Entity=(1)|MyEntity=x b/X/1/dep/SplitAnte=1<3")
    new = conllu(f"{DECLARATION}\na/X/0/root/MyEntity=x b/X/1/dep")
    assert (
        write(parse_whole(old[:-1] + node.format("Entity=(2)").encode()))
        == new[:-1] + node.format("_").encode()
    )


@pytest.mark.parametrize("variant", [name for name in SAVED_AS if not name.startswith(("no ", "boms"))])
def test_removing_the_annotation_gives_back_the_input(variant):
    data = SAVED_AS[variant](random_conllu(1))
    output = annotate(data)
    assert strip(output) == data
    assert annotate(output) == output
    batch = parse_whole(output)
    gold = read_gold(batch)
    assert sorted(zip(gold.first, gold.last, strict=True)) == sorted(span[:2] for span in nested_spans(batch))


def test_cuts_do_not_show_in_the_output(monkeypatch):
    data = random_conllu(2, 100, newdoc=0.03)
    whole = annotate(data)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 200)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 30)
    assert annotate(data, size=1) == whole


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("missing", [1, 2])
def test_outputs_can_be_concatenated(line_end, missing):
    data = conllu("# newdoc\nHi/INTJ/0/root")
    saved = BOM + data[:-missing].replace(b"\n", line_end)
    output = annotate(saved) + annotate(saved, first_document=1)
    assert output == BOM + annotate(data + data).replace(b"\n", line_end)


def test_a_file_with_no_misc_gets_the_column():
    data = conllu("Hi/INTJ/0/root\n" + "ha/INTJ/0/root " * 9)
    names = "ID FORM UPOS HEAD DEPREL"
    assert annotate(as_plus(data, names)) == as_plus(annotate(data), names + " MISC")


def test_a_new_misc_column_goes_before_any_trailing_space():
    data = b"# global.columns = ID FORM UPOS DEPREL HEAD\n1\tgo\tVERB\troot\t0\x0b\n\n"
    assert b"\t0\tEntity=(d1e0--1)\x0b\n" in annotate(data)


def test_a_skipped_sentence_is_copied_unchanged():
    good, bad = (
        conllu("Hi/INTJ/0/root"),
        conllu("# note\ncaf\xe9/X/1/dep/Entity=(1)").replace(b"\xc3\xa9", b"\xe9"),
    )
    assert annotate(bad + good + bad, skip_bad=True) == bad + annotate(good) + bad


@pytest.mark.parametrize(
    "spans", [[(0, 1, 0, 0), (1, 2, 1, 0)], [(1, 1, 1, 0), (0, 0, 0, 0)], [(2, 3, 2, 0)], [(0, 0, 1, 0)]]
)
def test_mentions_that_do_not_nest_in_order_are_a_bug(spans):
    with pytest.raises(ValueError, match="nested"):
        write(parse_whole(conllu("w/X/0/root " * 3)), spans)


def test_the_output_for_gum_is_valid_corefud(shared_data, tmp_path):
    udapi = pytest.importorskip("udapi")
    pytest.importorskip("udtools")
    with xopen(shared_data / "gum-dev.conllu.zst", "rb") as stream:
        data = b"# newdoc".join(stream.read().split(b"# newdoc")[:4])
    path = tmp_path / "out.conllu"
    path.write_bytes(annotate(data))
    validate = [sys.executable, "-m", "udtools.cli", "--lang", "ud", "--level", "2", "--coref", path]
    assert "PASSED" in subprocess.run(validate, capture_output=True, text=True, check=False).stderr
    assert len(udapi.Document(str(path)).coref_mentions) == len(nested_spans(parse_whole(data)))
