"""Any language with no package of its own, read from Universal Dependencies.

Its list of pronouns holds no real word, but a placeholder for each reading that a pronoun can have.
`respelling` puts those in the place of the text's own pronouns. From there on, every stage finds pronouns by
the list, as it does in English.
"""

import functools
from itertools import product

from fastcoref.languages import word_class
from fastcoref.languages.grammar import FIRST, SECOND, THIRD, Grammar
from fastcoref.languages.language import (
    ANY,
    FEMININE,
    MASCULINE,
    PLURAL,
    POSSESSIVE,
    REFLEXIVE,
    Language,
    Pronoun,
    forms,
    with_punctuation,
)

GENDERS, CASES = range(ANY + 1), range(REFLEXIVE + 1)

_GROUPS = {POSSESSIVE: "possessive", REFLEXIVE: "reflexive"}
_PUNCTUATION = {
    word_class.OPEN_QUOTE: forms("„ ‚ ‘ ‹ 「 『"),
    word_class.CLOSE_QUOTE: forms("’ › 」 』"),
    word_class.OPEN_BRACKET: forms("（"),
    word_class.CLOSE_BRACKET: forms("）"),
    word_class.COMMA: forms("-- ، ؛ ， 、 ； ："),
    word_class.QUESTION: forms("؟ ？"),
}
_RIGHT_TO_LEFT = forms("ar arc ckb dv he hbo ps sd ug ur yi")
_NOTHING_LEARNT = Grammar()


def placeholder(use: int, gender: int, case: int) -> str:
    return f"<pronoun:{use}:{gender}:{case}>"


def universal_language(code: str, grammar: Grammar = _NOTHING_LEARNT) -> Language:
    """The same object for the same arguments, so that the tables made from it are made once."""
    return _universal_language(code, grammar)


@functools.cache
def _universal_language(code: str, grammar: Grammar) -> Language:
    learnt = {bit: frozenset(members) for bit, members in grammar.classes}
    return Language(
        code=code,
        name=f"'{code}'",
        pronouns={
            placeholder(THIRD, gender, case): Pronoun(gender, case, _GROUPS.get(case, "personal"))
            for gender, case in product(GENDERS, CASES)
        },
        first_person=frozenset(map(_spelled, product([FIRST], GENDERS, CASES))),
        second_person=frozenset(map(_spelled, product([SECOND], GENDERS, CASES))),
        titles=dict.fromkeys(learnt.get(word_class.MALE, ()), MASCULINE)
        | dict.fromkeys(learnt.get(word_class.FEMALE, ()), FEMININE),
        classes=with_punctuation(_PUNCTUATION) | learnt,
        function_words=grammar.function_words,
        first_person_plural=frozenset(map(_spelled, product([FIRST], [PLURAL], CASES))),
        reflexive_participants=frozenset(map(_spelled, product([FIRST, SECOND], GENDERS, [REFLEXIVE]))),
        genitive_markers=frozenset(grammar.genitive_markers),
        head_first=grammar.head_first,
        direction="rtl" if code in _RIGHT_TO_LEFT else "ltr",
        grammar=grammar,
    )


def _spelled(reading: tuple[int, int, int]) -> str:
    return placeholder(*reading)
