"""What an external parser has to do."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fastcoref.corpus.text.token_block import Annotation


class Word(NamedTuple):
    start: int  # characters of the text that the parser was given
    end: int
    is_joined: bool  # a second or later word of a multiword token
    annotation: Annotation


Sentence = list[Word]


class ExternalParser(Protocol):
    """Both methods may be called from any thread."""

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """Parse texts whose words are parted by single spaces."""

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        """Parse sentences as they are tokenised."""
