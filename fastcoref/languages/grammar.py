"""What training learns of a language that has no package. A model stores it as JSON."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

# What a pronoun is used for. Models hold these codes, so only append.
(
    THIRD,  # it is resolved
    FIRST,
    SECOND,
    RELATIVE,
    OTHER,  # it may be an antecedent, as "someone" may
    EMPTY,  # it refers to nothing, like the reflexive that is part of a verb
) = USES = range(6)

ANY_FEATS = -1
MOST_FUNCTION_WORDS = 240  # a token is a byte

Forms = tuple[str, ...]


class Reading(NamedTuple):
    """One way in which a form is used as a pronoun."""

    form: str
    is_determiner: bool
    feats: int  # the bits of `tags.feat` with which it has this reading, or ANY_FEATS for all others
    use: int
    agreement: int  # the classes of what it stands for: see `languages.agreement`


@dataclass(frozen=True, slots=True)
class Grammar:
    """With nothing learnt, a language is read by FEATS and relations alone."""

    readings: tuple[Reading, ...] = ()  # the commonest first
    function_words: Forms = ()
    classes: tuple[tuple[int, Forms], ...] = ()  # by the bits of `word_class`
    genitive_markers: Forms = ()
    head_first: bool = False

    # Conventions of the gold file
    relatives_are_mentions: bool = False
    names_join_nouns: bool = False  # whether "the president, Ann Lee" is one mention

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Raises KeyError, TypeError or ValueError unless resolving with it is safe."""
        grammar = cls(
            tuple(
                Reading(str(form), bool(is_determiner), int(feats), int(use), int(agreement))
                for form, is_determiner, feats, use, agreement in stored["readings"]
            ),
            _forms(stored["function_words"]),
            tuple((int(bit), _forms(members)) for bit, members in stored["classes"]),
            _forms(stored["genitive_markers"]),
            bool(stored["head_first"]),
            bool(stored["relatives_are_mentions"]),
            bool(stored["names_join_nouns"]),
        )
        if not all(reading.use in USES and 0 < reading.agreement < 64 for reading in grammar.readings):
            raise ValueError("a pronoun has an impossible reading")
        if len(grammar.function_words) > MOST_FUNCTION_WORDS:
            raise ValueError("it has too many function words")
        if not all(0 < bit < 1 << 32 for bit, _ in grammar.classes):
            raise ValueError("it has an impossible class of words")
        return grammar


def _forms(stored: list[str]) -> Forms:
    return tuple(map(str, stored))
