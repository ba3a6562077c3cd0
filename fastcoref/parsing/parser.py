"""What a parser has to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Parse:
    """A passage as lines of CoNLL-U."""

    lines: list[str]  # the first nine fields
    misc: list[str]  # the tenth, without spacing; "" for none
    ends: list[int]  # the offset at which the line's token ends; 0 for a word of a multiword token
    sentence_starts: list[int]  # lines


class Parser(Protocol):
    """Both methods may be called from any thread."""

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        """Parse texts whose words are parted by single spaces."""

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        """Parse sentences as they are tokenised: one line a word."""
