"""What a run, or a part of one, has read and found."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from fastcoref.errors import InputError

MAX_LISTED = 100


@dataclass(slots=True)
class Summary:
    """The totals of a run."""

    documents: int = 0
    sentences: int = 0  # of parsed input, the skipped ones included
    words: int = 0
    lines: int = 0  # of CoNLL-U
    patterns: int = 0  # counted by `count`
    links: int = 0  # made by `resolve`
    old_marks: int = 0  # `Entity=`, `Bridge=` and `SplitAnte=` of the input, which CoNLL-U output replaces
    skipped: int = 0  # broken sentences, or lines and records of raw text
    foreign_pages: int = 0  # WET records left out because they are marked as in another language
    errors: list[InputError] = field(default_factory=list)  # those of the first hundred skipped
    other_language: str = ""  # the first input that does not seem to be in the language
    likely_language: str = ""  # the code of the one that it seems to be in, if we have that
    used_genders: list[str] = field(default_factory=list)  # the stated ones that the text has
    reused_shards: int = 0  # finished by an earlier run
    seconds: float = 0.0

    def add(self, other: "Summary") -> None:
        for name in _COUNTS:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.errors = (self.errors + other.errors)[:MAX_LISTED]
        if not self.other_language:
            self.other_language, self.likely_language = other.other_language, other.likely_language
        if other.used_genders:
            self.used_genders = sorted({*self.used_genders, *other.used_genders})

    def leave_out(self) -> None:
        self.foreign_pages += 1

    def skip(self, error: InputError) -> None:
        self.skipped += 1
        if len(self.errors) < MAX_LISTED:
            self.errors.append(error.with_traceback(None))


_COUNTS = [each.name for each in fields(Summary) if each.type is int]


def total(summaries: Iterable[Summary]) -> Summary:
    result = Summary()
    for summary in summaries:
        result.add(summary)
    return result
