"""Adds up what a document says of each entity, and keeps that of its characters."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from fastcoref.resolver.entities.cast import Member
from fastcoref.writers.characters.observations import Observed
from fastcoref.writers.characters.signs import is_character
from fastcoref.writers.excerpts import Excerpt


@dataclass(slots=True)
class Profile:
    start: int = -1  # of its first mention
    quotations: int = 0
    words_spoken: int = 0
    by_chapter: Counter[int] = field(default_factory=Counter)  # its mentions; 0 is before the first heading
    attributes: Counter[tuple[int, str, str]] = field(default_factory=Counter)  # as `Observed` has them
    signs: int = 0


class Profiles:
    """Takes the excerpts of one document in order. An entity that ends as no character is forgotten."""

    def __init__(self) -> None:
        self.chapters = 0
        self._open: dict[int, Profile] = defaultdict(Profile)  # by cluster
        self._characters: list[tuple[Member, Profile]] = []

    def add(self, part: Excerpt, observed: Observed) -> None:
        profiles = self._open
        for start, _, cluster in part.mentions:
            profile = profiles[cluster]
            profile.start = start if profile.start < 0 else profile.start
            begun = bisect_right(observed.chapter_starts, start - part.offset)
            profile.by_chapter[observed.earlier_chapters + begun] += 1
        for quote, words in zip(part.quotes or (), observed.quoted_words, strict=True):
            if quote.speaker is not None:
                profile = profiles[quote.speaker]
                profile.quotations += 1
                profile.words_spoken += words
        for cluster, role, word, light in observed.attributes:
            profiles[cluster].attributes[role, word, light] += 1
        for cluster, signs in observed.signs.items():
            profiles[cluster].signs |= signs
        self.chapters = observed.earlier_chapters + len(observed.chapter_starts)
        for member in part.members:
            profile = profiles.pop(member.number - 1, Profile())
            if is_character(member, profile.signs):
                self._characters.append((member, profile))

    def characters(self) -> list[tuple[Member, Profile]]:
        """Those whose last mention has been seen, the most mentioned first."""
        return sorted(self._characters, key=lambda each: (-each[0].mentions, each[0].number))
