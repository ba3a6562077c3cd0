from itertools import pairwise

import numpy as np
import pytest

from fastcoref.resolver.scorers.encoder.loading import read_tokenizer
from fastcoref.resolver.scorers.encoder.text import Text
from fastcoref.resolver.scorers.encoder.windows import BEFORE, SLACK, plan_windows
from tests.resolver.scorers.encoder.material import SENTENCE, analysed, byte_tokenizer

ROBERTA_LIMIT = 512
TALK = """
    # speaker = Ada
    I/PRON/2/nsubj left/VERB/0/root
    # speaker = Ada
    Sorry/INTJ/0/root
    # speaker = Bo
    Why/ADV/0/root
"""


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    path = tmp_path_factory.mktemp("tokenizer") / "tokenizer.json"
    byte_tokenizer().save(str(path))
    return read_tokenizer(path)


def read(tokenizer, batch, rows=None, names=None):
    tokens, _ = Text(batch, tokenizer, names).tokens(rows or range(len(batch)))
    return tokenizer.decode(tokens.tolist())


def windows_of(tokenizer, batch, needed=None):
    rows = np.arange(len(batch)) if needed is None else np.array(needed)
    return list(plan_windows(batch, Text(batch, tokenizer).offsets, rows))


def flat(*forms):
    return " ".join(f"{form}/NOUN/0/root" for form in forms) + "\n"


def test_the_text_is_spaced_as_it_is_written(tokenizer):
    batch = analysed("""
        (/PUNCT/2/punct/SpaceAfter=No Do/VERB/0/root n't/PART/2/advmod )/PUNCT/2/punct
        # newpar
        Go/VERB/0/root
    """).batch
    assert read(tokenizer, batch) == " (Don't)\n Go"


def test_turns_have_names_or_letters(tokenizer):
    batch = analysed(TALK).batch
    assert read(tokenizer, batch) == " Ada: I left Sorry\n Bo: Why"
    assert read(tokenizer, batch, names={}) == " A: I left Sorry\n B: Why"
    assert read(tokenizer, batch, names={int(batch.speaker[0]): "Ada"}) == " Ada: I left Sorry\n B: Why"


def test_a_window_that_opens_inside_a_turn_names_its_speaker(tokenizer):
    batch = analysed(TALK).batch
    assert read(tokenizer, batch, range(2, 3), {int(batch.speaker[0]): "Ada"}) == " Ada: Sorry"


def test_each_word_is_found_at_its_first_token(tokenizer):
    batch = analysed(flat("Chloë", "𝄞", "met") + TALK).batch
    tokens, positions = Text(batch, tokenizer, {}).tokens(range(len(batch)))
    for row, position in enumerate(positions):
        assert tokenizer.decode(tokens[position:].tolist()).startswith(batch.form(row))


def test_a_special_token_in_the_text_is_text(tokenizer):
    assert read(tokenizer, analysed(flat("<s>", "<pad>")).batch) == " <s> <pad>"


@pytest.mark.parametrize("share", [1, 0.02])
@pytest.mark.parametrize("seed", range(6))
def test_windows_fit_and_own_each_needed_word_once(tokenizer, seed, share):
    random = np.random.default_rng(seed)

    def sentence():
        comment = random.choice(["", "# newpar\n", f"# speaker = speaker{random.integers(40)}\n"])
        forms = ["a", "word", "x" * 500, "𝄞" * 100]
        return comment + flat(
            *random.choice(forms, random.choice([1, 1, 1, 9, 200]), p=[0.5, 0.4, 0.05, 0.05])
        )

    batch = analysed(*("".join(sentence() for _ in range(size)) for size in (1, 30, 2, 10))).batch
    text = Text(batch, tokenizer, {int(key): "A long name" for key in batch.speaker})
    needed = np.flatnonzero(random.random(len(batch)) < share)
    windows = list(plan_windows(batch, text.offsets, needed))
    owned = [row for window in windows for row in window.own]
    assert owned == sorted({*owned, *needed})
    documents = batch.sentence_starts[batch.document_starts]
    for window in windows:
        assert window.rows.start <= window.own.start < window.own.stop == window.rows.stop
        assert not np.any((window.rows.start < documents) & (documents < window.rows.stop))
        assert len(text.tokens(window.rows)[0]) <= ROBERTA_LIMIT


def test_windows_overlap_by_whole_sentences(tokenizer):
    batch = analysed(SENTENCE * 100).batch
    offsets, windows = Text(batch, tokenizer, {}).offsets, windows_of(tokenizer, batch)
    assert len(windows) > 3
    for before, window in pairwise(windows):
        assert window.rows.start in batch.sentence_starts
        assert abs(offsets[before.rows.stop] - offsets[window.rows.start] - BEFORE) < SLACK


def test_only_the_context_of_the_needed_words_is_read(tokenizer):
    batch = analysed(SENTENCE * 100).batch  # 4 words and 16 tokens a sentence
    windows = windows_of(tokenizer, batch, [102, 110, 302])
    assert [window.rows for window in windows] == [range(76, 112), range(276, 304)]


def test_a_document_is_cut_alike_wherever_it_stands(tokenizer):
    alone = windows_of(tokenizer, analysed(SENTENCE * 100).batch)
    _, *later = windows_of(tokenizer, batch := analysed(TALK, SENTENCE * 100).batch)
    assert np.diff(Text(batch, tokenizer).offsets)[4] == len(" Ada")
    assert [(len(w.rows), len(w.own)) for w in later] == [(len(w.rows), len(w.own)) for w in alone]
