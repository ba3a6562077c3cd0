"""What the network sees of a word. csrc/parser/spelling.h computes the same."""

from itertools import groupby

from fastcoref.corpus.keys import fold

LONGEST_FORM = 32
LONGEST_SHAPE = 5
WORD, PREFIX, SUFFIX, SHAPE, SPACING, UNKNOWN, CONVENTION = "wpscjut"  # the first letter of a feature
PREFIXES, SUFFIXES = (1, 2, 3), (1, 2, 3, 4)

_DIGITS = {chr(zero + digit): "0" for zero in (0x30, 0x660, 0x6F0) for digit in range(10)}
_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', " ": None} | _DIGITS)
_END_OF_LATIN, _END_OF_LETTERS = "\u0250", "\u2000"


def plain(form: str) -> str:
    """Folded, with straight quotes, 0 for every digit and no space."""
    return fold(form[:LONGEST_FORM]).translate(_PLAIN)


def affixes(word: str) -> list[str]:
    return [PREFIX + word[:n] for n in PREFIXES if n <= len(word)] + [
        SUFFIX + word[-n:] for n in SUFFIXES if n <= len(word)
    ]


def shape(form: str) -> str:
    """McCain has XxXx, and @mary_2 has @x_x0."""
    classes = (_class_of(letter) for letter in form[:LONGEST_FORM] if plain(letter))
    return SHAPE + "".join(name for name, _ in groupby(classes))[:LONGEST_SHAPE]


def spacing(no_space: bool, joined: bool) -> str:
    return SPACING + str(no_space + 2 * joined)


def feature_key(feature: str) -> int:
    """FNV-1a over code points."""
    key = 0xCBF29CE484222325
    for letter in feature:
        key = (key ^ ord(letter)) * 0x100000001B3 % 2**64
    return key


def _class_of(letter: str) -> str:
    if letter.lower() != letter:
        return "X"
    letter = plain(letter)[0]
    if letter.isascii() and not letter.isalpha():
        return letter
    return "x" if letter < _END_OF_LATIN else "o" if letter < _END_OF_LETTERS else "*"
