"""The columns of strings, against plain Python."""

import json
import random
from itertools import pairwise

import numpy as np
import pytest

from fastcoref.io.cells import to_cell
from fastcoref.writers.spelling import cells, encoded, json_strings, probabilities
from fastcoref.writers.strings import Strings, are_new, concatenated, joined, strings_of

ASCII = "\"\\'=+-@ \t\n\r\b\f\x0b\x00\x1f\x7f"
# A str has one, two or four bytes for each character, by its widest.
ALPHABETS = [ASCII, ASCII + "é\x85\xa0", ASCII + "ب’\u2028\u2029\u200c\u0122", ASCII + "🎉\ud800\udfff"]


def slices_of_a_text(alphabet):
    chance = random.Random(alphabet.encode(errors="replace"))
    text = "".join(chance.choice(alphabet) + "word" * chance.choice([0, 0, 0, 1, 9]) for _ in range(500))
    starts = [chance.randrange(len(text)) for _ in range(1000)]
    ends = [min(start + chance.choice([0, 1, 3, 16, 17, 200]), len(text)) for start in starts]
    return (text, starts, ends), [text[start:end] for start, end in zip(starts, ends, strict=True)]


@pytest.mark.parametrize("alphabet", ALPHABETS, ids=ascii)
def test_a_text_is_spelled_as_python_spells_it(alphabet):
    arguments, pieces = slices_of_a_text(alphabet)
    assert encoded(*arguments).tolist() == [piece.encode(errors="replace") for piece in pieces]
    due = [to_cell(" ".join(piece.split())).encode(errors="replace") for piece in pieces]
    assert cells(*arguments).tolist() == due
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    escaped = (json.dumps(piece, ensure_ascii=False)[1:-1].translate(breaks) for piece in pieces)
    assert json_strings(*arguments).tolist() == [each.encode(errors="backslashreplace") for each in escaped]


def test_probabilities_have_four_places():
    edges = [0, 1, 0.5, 0.03125, 0.00004, 0.0001, 0.99996]
    values = np.append(np.random.default_rng(0).random(5000), edges).astype(np.float32)
    assert probabilities(values).tolist() == [repr(round(value, 4)).encode() for value in values.tolist()]
    assert probabilities(values, padded=True).tolist() == [b"%.4f" % value for value in values.tolist()]


def test_columns_are_concatenated_row_by_row():
    numbers = np.array([0, 9, 10, -7, 2**63 - 1, -(2**63)])
    words = strings_of(["a", "", "é"]).take(np.array([2, 0, 1, 1, 0, 2]))
    due = [b"<%b:%d" % pair for pair in zip(words.tolist(), numbers.tolist(), strict=True)]
    assert concatenated(b"<", words, b":", numbers).tolist() == due


def test_groups_are_joined_and_their_repeats_found():
    chance = random.Random(0)
    words = chance.choices([b"", b"a", b"b", b"ab"], k=100)
    bounds = [0, *sorted(chance.choices(range(101), k=40)), 100]
    strings, groups = strings_of(map(bytes.decode, words)), [words[a:b] for a, b in pairwise(bounds)]
    assert joined(strings, b", ", bounds).tolist() == [b", ".join(group) for group in groups]
    due = [word not in group[:at] for group in groups for at, word in enumerate(group)]
    assert are_new(strings, bounds).tolist() == due


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Strings(b"ab", [0], [3]),
        lambda: Strings(b"ab", [0], []),
        lambda: encoded("ab", [2], [1]),
        lambda: joined(strings_of("ab"), b"", [0, 3]),
        lambda: joined(strings_of("ab"), b"", [0, 2, 0, 2]),
        lambda: concatenated(strings_of("ab"), np.arange(3)),
    ],
)
def test_what_would_reach_outside_a_buffer_is_refused(mistake):
    with pytest.raises(ValueError, match=r"inside|number|length"):
        mistake()
