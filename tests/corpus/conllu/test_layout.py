import random
from itertools import pairwise

import pytest

from fastcoref.corpus.conllu.layout import lay_out
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.conllu.running_text import AFTER, BEFORE, FORM, gather
from fastcoref.corpus.tags import flag
from tests.corpus.conllu.samples import random_conllu
from tests.notation import conllu


def words_of(layout):
    return [layout.text[start:end] for start, end in zip(layout.start, layout.end, strict=True)]


def test_spacing():
    data = conllu(r"""
        # newdoc id = one
        # note = a|SpacesAfter=\n
        é/X/0/root/SpacesBefore=\t|SpaceAfter=No 🎉/X/1/dep/SpacesAfter=\r\n\u00A0 b/X/1/dep
        c/X/0/root/XSpacesAfter=\n
        # newpar
        d/X/0/root
        # newdoc
        e/X/0/root/SpacesAfter=\s
    """)
    layout = lay_out(parse_whole(data))
    assert layout.text == "\té🎉\r\n\xa0b c\n\nde "
    assert words_of(layout) == list("é🎉bcde")
    assert (layout.bounds, layout.ids) == ([0, 12, 14], ["one", None])


@pytest.mark.parametrize(
    ("token", "expected"),
    [("they're", ["they", "'re"]), ("they’re", ["they", "’re"]), ("theire", ["theire", "theire"])],
)
def test_a_multiword_token_keeps_its_spelling(token, expected):
    line = f"1-2\t{token}\t_\t_\t_\t_\t_\t_\t_\tSpacesAfter=\\t\n".encode()
    layout = lay_out(parse_whole(line + conllu("they/PRON/3/nsubj 're/AUX/3/cop late/ADJ/0/root")))
    assert layout.text == f"{token}\tlate"
    assert words_of(layout) == [*expected, "late"]


def plainly_gathered(batch, given):
    text, starts, ends, bounds = "", [], [], []
    for first, stop in pairwise(batch.sentence_starts[batch.document_starts].tolist()):
        bounds.append(len(text))
        for row in range(first, stop):
            text += given.get((row, BEFORE), "")
            starts.append(len(text))
            text += given.get((row, FORM), batch.form(row))
            ends.append(len(text))
            text += given.get((row, AFTER), usual_gap(batch, given, row) if row + 1 < stop else "")
    return text, starts, ends, [*bounds, len(text)]


def usual_gap(batch, given, row):
    touches = batch.flags[row] & flag.NO_SPACE or batch.flags[row + 1] & flag.JOINED
    if batch.flags[row + 1] & flag.PARAGRAPH:
        return "" if touches and (row + 1, BEFORE) in given else "\n\n"
    return "" if touches else " "


@pytest.mark.parametrize("seed", range(5))
def test_the_kernel_gathers_what_plain_python_does(seed):
    batch, chance = parse_whole(random_conllu(seed)), random.Random(seed)
    batch.flags[:] = chance.choices([0, flag.NO_SPACE, flag.PARAGRAPH, flag.JOINED], k=len(batch))
    segments = [(chance.randrange(len(batch)), chance.randrange(3)) for _ in range(len(batch) // 2)]
    given = {segment: chance.choice(["", "\t", "é🎉"]) for segment in segments}
    text, starts, ends, bounds = gather(batch, given)
    assert (text, starts.tolist(), ends.tolist(), bounds) == plainly_gathered(batch, given)
