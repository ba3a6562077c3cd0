import gzip

import pytest

from fastcoref.corpus.conllu.scanner import MAX_WORDS, Role
from fastcoref.corpus.conllu.triggers import triggers_of
from fastcoref.errors import InputError
from tests.corpus.conllu.samples import read, words_of
from tests.notation import conllu

GOOD = conllu("Ines/PROPN/2/nsubj left/VERB/0/root")
RANGE = b"\t_" * 9 + b"\n"

# A broken sentence, the line of its fault, and part of the message.
BAD_SHAPES = {
    "short row": (GOOD.replace(b"root\t_\t_", b"root"), 2, "expected 10 tab-separated fields, found 8"),
    "trailing tab": (GOOD.replace(b"_\n", b"_\t\n"), 1, "ends with a tab"),
    "spaces": (GOOD.replace(b"\t", b"  "), 1, "spaces, not tabs"),
    "prose": (b"Ines left.\nShe ran.\n\n", 1, "'Ines left.' is not CoNLL-U"),
    "latin-1": (GOOD.replace(b"left", b"l\xe9ft"), 2, "byte 0xE9 is not UTF-8"),
    "latin-1 comment": (b"# text = \xe9\n" + GOOD, 1, "not UTF-8"),
    "surrogate": (GOOD.replace(b"left", b"\xed\xa0\x80"), 2, "not UTF-8"),
    "no blank line": (GOOD[:-1] + GOOD, 3, "expected ID 3, found '1'; is a blank line missing"),
    "late comment": (GOOD[:-1] + b"# sent_id = 2\n" + GOOD, 3, "comment inside a sentence"),
    "no heads": (conllu("Ines/PROPN/_/_"), 1, "no HEAD"),
    "negative head": (conllu("Ines/PROPN/-1/root"), 1, "HEAD is '-1'"),
    "empty form": (conllu("/X/0/root"), 1, "FORM is empty"),
    "range past the end": (b"1-3" + RANGE + GOOD, 1, "range"),
    "misplaced range": (b"2-3" + RANGE + GOOD, 1, "range"),
    "only an empty node": (b"0.1" + RANGE + b"\n", 1, "no words"),
    "long sentence": (conllu("w/X/0/root " * (MAX_WORDS + 5)), MAX_WORDS + 1, "sentence is too long"),
}
BAD_TREES = {
    "cycle": (conllu("a/X/0/root b/X/3/dep c/X/3/dep"), 3, "cycle through word '3'"),
    "no root": (conllu("a/X/1/dep"), 1, "cycle"),
    "head out of range": (
        conllu("a/X/0/root b/X/3/dep"),
        2,
        "HEAD '3' is out of range: the sentence has 2 words",
    ),
    "huge head": (conllu("a/X/4294967296/dep"), 1, "HEAD is '4294967296'"),
    "no tags": (conllu("a/_/0/root b/_/1/obj"), 1, "neither universal tags in UPOS nor Penn tags"),
    "other labels": (conllu("a/X/2/SBJ b/X/0/ROOT c/X/2/OBJ"), 1, "such as 'SBJ'"),
}
BAD = BAD_SHAPES | BAD_TREES


@pytest.mark.parametrize("case", BAD)
def test_a_broken_sentence_is_refused_or_skipped_with_its_line_and_cause(case):
    sentence, line, cause = BAD[case]
    with pytest.raises(InputError) as raised:
        read(GOOD + sentence + GOOD)
    assert str(raised.value).startswith(f"f:{3 + line}: ")
    assert cause in raised.value.problem
    batches = read(GOOD + sentence + GOOD, skip_bad=True)
    assert [str(error) for batch in batches for error in batch.skipped] == [str(raised.value)]
    assert words_of(*batches) == words_of(*read(GOOD + GOOD))


@pytest.mark.parametrize("case", BAD_SHAPES)
def test_shape_is_checked_in_sentences_with_no_trigger(case):
    with pytest.raises(InputError, match=BAD_SHAPES[case][2]):
        read(BAD_SHAPES[case][0], triggers=triggers_of({"she": Role.ANYWHERE}))


@pytest.mark.parametrize("length", [2, 3, 9, 10, 1000])
def test_a_cycle_of_any_length_is_found(length):
    with pytest.raises(InputError, match="cycle"):
        read(conllu(" ".join(f"w/X/{word % length + 1}/dep" for word in range(1, length + 1))))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *(
            (GOOD.decode().encode(encoding), "UTF-16")
            for encoding in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        (gzip.compress(GOOD, mtime=1 << 30), "binary data"),
        ((b"# sent_id = 1\n" + GOOD).replace(b"\n", b"\r"), "carriage return"),
        (b"# global.columns = ID FORM UPOS\n1\tHi\tINTJ\n\n", "must name ID, FORM, HEAD"),
        (b"x" * (80 << 20), "no sentence ends in the 32 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_skipping_cannot_mend_is_refused(data, cause):
    with pytest.raises(InputError, match=f"f:1: .*{cause}"):
        read(data, skip_bad=True)
