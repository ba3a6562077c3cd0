"""Names with and without their accents. Keys keep accents, so each spelling needs a row of its own."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

_LEAST_NAMES = 2  # that must show an accent between the same neighbours


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )


def _contexts(word: str) -> list[str]:
    """Each letter between its neighbours."""
    return [f" {word} "[at : at + 3] for at in range(len(word))]


def accented_spellings(names: Iterable[str], examples: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name with one accent added where `examples` have one: "zoë" makes "chloë" of "chloe"."""
    seen = Counter(
        (context, letter)
        for example in examples
        if not example.isascii() and len(plain := unaccented(example)) == len(example)
        for context, letter in zip(_contexts(plain), example, strict=True)
        if not letter.isascii()
    )
    accents = defaultdict(list)
    for (context, letter), count in seen.items():
        if count >= _LEAST_NAMES:
            accents[context].append(letter)
    for name in names:
        for at, context in enumerate(_contexts(name)):
            yield from ((name[:at] + letter + name[at + 1 :], name) for letter in accents[context])
