import io
from itertools import pairwise

import pytest

from fastcoref.corpus.conllu import blocks as module
from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse, parse_whole
from fastcoref.errors import InputError
from tests.corpus.conllu.samples import SAVED_AS, as_plus, oracle, random_conllu, read, words_of
from tests.notation import conllu

PIECE, LEAD_IN = 300, 40


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(module, "PIECE_WORDS", PIECE)
    monkeypatch.setattr(module, "LEAD_IN_WORDS", LEAD_IN)
    monkeypatch.setattr(module, "_READ_SIZE", 777)


def cuts(batches):
    return [
        (after.place.document, after.place.sentence, after.place.word, after.place.lead_in)
        for before, after in pairwise(batches)
        if before.place.continues
    ]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [1, 5000, 1 << 20])
def test_any_block_size_gives_the_same_words_and_cuts(seed, size):
    data = random_conllu(seed, 100, newdoc=0.05)
    batches = read(data, size=size)
    assert words_of(*batches) == oracle(data)
    assert cuts(batches) == cuts(read(data)) != []
    assert b"".join(batch.data[batch.block.own_start :].tobytes() for batch in batches) == data
    totals = [sum(counts) for counts in zip(*(batch.block.own for batch in batches), strict=True)]
    assert totals == [oracle(data)[-1][0] + 1, 100, len(oracle(data)), data.count(b"\n")]


@pytest.mark.parametrize("variant", SAVED_AS)
def test_how_a_file_is_saved_moves_no_cut(variant):
    data = random_conllu(5, 100, newdoc=0)
    assert cuts(read(SAVED_AS[variant](data))) == cuts(read(data))


def test_a_lead_in_repeats_the_end_of_the_piece_before():
    data = random_conllu(6, 100, newdoc=0)
    whole = parse_whole(data)
    for before, after in pairwise(read(data)):
        assert len(before) - before.first_own_row >= PIECE
        assert after.first_own_row >= LEAD_IN
        assert after.key[: after.first_own_row].tolist() == before.key[-after.first_own_row :].tolist()
        assert whole.sentence_starts[after.place.sentence] == after.place.word
        assert after.line_of(0) == whole.line_of(after.place.word)


def test_no_lead_in_on_request():
    data = random_conllu(6, 100, newdoc=0)
    assert b"".join(batch.data.tobytes() for batch in read(data, lead_in=False)) == data


def test_a_broken_sentence_in_a_lead_in_is_reported_once():
    good, bad = conllu("w/X/0/root " * 10), conllu("w/X/99/dep " * 10)
    first, second = read(good * 28 + bad + good * 5, skip_bad=True, first_line=101)
    assert [error.line for error in first.skipped] == [101 + 28 * 11]
    assert (second.skipped, second.place.lead_in, len(second)) == ((), 3, 70)


def test_concatenated_files_may_differ_in_their_columns():
    data = random_conllu(7, 5, newdoc=0)
    joined = data + as_plus(data, "DEPREL HEAD MISC FEATS UPOS FORM ID")
    assert words_of(*read(joined)) == oracle(data + b"# newdoc\n" + data)
    with pytest.raises(InputError, match="columns change"):
        parse_whole(joined)


def test_a_line_that_only_the_new_columns_make_a_token_is_counted():
    declared = b"# global.columns = FORM ID HEAD DEPREL UPOS\n"
    hidden = b"#\t1\t0\troot\tX\n\n"
    with pytest.raises(InputError, match="columns"):
        read(hidden * 50 + declared + b"a\t1\t0\troot\tX\n\n")


def test_a_sentence_that_new_columns_make_longer_may_span_two_reads():
    plus = as_plus(conllu("a/X/0/root"), "FORM ID HEAD DEPREL UPOS")
    standard = as_plus(b"#\t\t\t\t\t\n\n" + conllu("b/X/0/root " * 99), "ID FORM HEAD DEPREL UPOS")
    batches = read(plus + standard, skip_bad=True)
    assert [len(batch) for batch in batches] == [1, 99]


def test_a_stream_that_gives_a_few_bytes_at_a_time():
    class Pipe(io.BytesIO):
        def readinto(self, target):
            return super().readinto(target[:13])

    data = random_conllu(8)
    assert words_of(*map(parse, blocks(Pipe(data), "-"))) == oracle(data)


def test_lines_too_long_to_cut_between_are_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_PIECE_BYTES", 10_000)
    with pytest.raises(InputError, match="lines are too long"):
        read(conllu("x" * 1000 + "/X/0/root") * 20, size=1)
