import functools

import numpy as np
import pytest

from fastcoref.corpus.keys import fold, join_keys, key_of, keys_of


def test_fold_is_lower_case_in_the_common_scripts():
    codes = [*range(0x590), *range(0x1E00, 0x2000), *range(0x10400, 0x10450)]
    for letter in map(chr, codes):
        assert fold(letter) == letter.lower().replace("ς", "σ")


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("آن\u200cها", "آنها"),
        ("وي", "وی"),
        ("كتاب", "کتاب"),
        ("خُودَش", "خودش"),
        ("خـود", "خود"),
        ("خانۀ", "خانه"),
    ],
)
def test_persian_spellings_share_a_key(typed, plain):
    assert fold(typed) == plain
    assert key_of(typed) == key_of(plain)


def test_a_phrase_is_the_join_of_its_words():
    words = ["Ada", "King", "of", "Llanfairpwllgwyngyllgogerychwyrndrobwll"]
    assert key_of("  ".join(words) + " ") == functools.reduce(join_keys, map(key_of, words))


def test_keys_are_distinct_and_never_zero():
    texts = ["", *(f"{n:0{width}}" for n in range(5000) for width in (8, 16, 17, 33))]
    keys = keys_of(texts)
    assert len(np.unique(keys)) == len(texts)
    assert keys.all()


def test_arrays_join_as_integers_do():
    keys = keys_of(["a", "b", "c"])
    assert join_keys(keys, key_of("d")).tolist() == [key_of(f"{word} d") for word in "abc"]


def test_keys_never_change():
    assert keys_of(["Doctor", "کتاب‌خانه‌های", "ada lovelace"]).tolist() == [
        0x93044E879DAD1EB2,
        0x576E72FC55A99506,
        0x9B783D030815AFCB,
    ]
