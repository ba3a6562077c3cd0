"""Persian headings: "فصل اول", "بخش ۲"."""

from fastcoref.languages.chapter_rules import ChapterRules
from fastcoref.languages.language import forms

_CARDINALS = """یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده
    نوزده"""
_TENS = "بیست سی چهل پنجاه شصت هفتاد هشتاد نود"
_IRREGULAR_ORDINALS = {"سه": "سوم", "سی": "سی ام"}


def _numbers() -> dict[str, int]:
    numbers = {"اول": 1, "نخست": 1}
    simple = [*enumerate(_CARDINALS.split(), 1), *zip(range(20, 100, 10), _TENS.split(), strict=True)]
    for number, word in simple:
        numbers[word] = numbers[_IRREGULAR_ORDINALS.get(word, f"{word}م")] = number
    units = {word: number for word, number in numbers.items() if number < 10}
    for tens, word in enumerate(_TENS.split(), 2):
        numbers |= {f"{word} و {unit}": 10 * tens + ones for unit, ones in units.items()}
    return numbers


RULES = ChapterRules(
    chapters=forms("فصل باب"), parts=forms("بخش کتاب جلد دفتر قسمت پرده"), numbers=_numbers()
)
