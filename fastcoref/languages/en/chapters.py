"""English headings: "CHAPTER IV.", "Chapter Twenty-One", "BOOK THE SECOND"."""

from fastcoref.languages.chapter_rules import ChapterRules
from fastcoref.languages.language import forms

_CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_LAST = 1000  # "CHAPTER THE LAST" has no number, and comes after all that have one


def _numbers() -> dict[str, int]:
    cardinals = {word: number for number, word in enumerate(_CARDINALS.split(), 1)}
    ordinals = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
    for tens, word in enumerate(_TENS.split(), 2):
        cardinals[word] = ordinals[word.removesuffix("y") + "ieth"] = 10 * tens
        for numbers, units in (cardinals, _CARDINALS), (ordinals, _ORDINALS):
            for ones, unit in enumerate(units.split()[:9], 1):
                numbers[f"{word} {unit}"] = 10 * tens + ones
    ordinals["last"] = _LAST
    return cardinals | ordinals | {f"the {word}": number for word, number in ordinals.items()}


RULES = ChapterRules(
    chapters=forms("chapter chap ch stave canto scene"),
    parts=forms("book part volume vol act letter section"),
    numbers=_numbers(),
)
