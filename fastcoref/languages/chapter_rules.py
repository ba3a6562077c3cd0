"""What finding chapters needs of a language: the `RULES` of its `chapters` module."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True, eq=False)
class ChapterRules:
    """Words are in lower case. Without any, chapters are still found by their numerals and their markup."""

    chapters: frozenset[str] = frozenset()  # before a number, they head a chapter
    parts: frozenset[str] = frozenset()  # they head other divisions, which count where there are no chapters
    numbers: Mapping[str, int] = field(default_factory=dict)  # as headings spell them out
