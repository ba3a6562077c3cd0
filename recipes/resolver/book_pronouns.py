"""The "he" and "she" inside the books' quotations, as lessons for the ranker of pronouns.

The books say which character each of these is, and which words name a character. They say nothing of the
narration's pronouns. So a candidate is right if it, or its entity's latest noun, is known to be that
character.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import analyse
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.entities.table import NOBODY, Table
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.training.entity import TrainingSet, read_names
from fastcoref.training.labels import LOST_NOUN, LabelledTrace, concatenate
from recipes.resolver.books import Book, read_books

WEIGHT = 0.4  # of a pronoun
_UNKNOWN = -1


class Lesson(NamedTuple):
    reading: tuple[Evidence, Table]
    characters: NDArray[np.int64]  # by mention


def lesson(book: Book, lexicon: Lexicon) -> Lesson:
    evidence, table = read_names(analyse(book.batch, ENGLISH), lexicon)
    numbers = {character["name"]: number for number, character in enumerate(book.record["characters"])}

    def only(names: Sequence[str] | frozenset[str]) -> int:
        return numbers.get(min(names), _UNKNOWN) if len(names) == 1 else _UNKNOWN

    characters, names = np.full(len(evidence.analysis.mentions), _UNKNOWN), evidence.names
    spans = names.labels[names.spellings["first_use"]][["first", "last"]].tolist()
    by_spelling = np.array([only(book.characters_named(*span)) for span in spans])
    characters[names.uses["mention"]] = by_spelling[names.uses["spelling"]]
    labelled = [
        (end - 1, only(who)) for each in book.record["quotations"] for _, end, who in each["mentions"]
    ]
    offsets, who = np.array(labelled).T
    mentions = evidence.analysis.words["mention"][book.rows_at(offsets)]
    characters[mentions[who != _UNKNOWN]] = who[who != _UNKNOWN]
    characters[NOBODY] = _UNKNOWN
    return Lesson((evidence, table), characters)


def label(model: EntityModel, taught: Lesson) -> LabelledTrace:
    """Only the pronouns that have a right candidate: where none is known to be, any may be."""
    characters, decoding = taught.characters, model.decode(*taught.reading, traced=True)
    text, trace = decoding.text, decoding.trace
    is_person = text.words["gender"][text.mentions["head"]] <= FEMININE
    trace = trace[(is_person & (characters != _UNKNOWN))[trace["pronoun"]]]
    own, candidate, noun = (characters[trace[field]] for field in ("pronoun", "candidate", "noun"))
    rewards = np.where(noun == own, (candidate == _UNKNOWN) | (candidate == own), 0).astype(np.float32)
    rewards[(candidate == own) & (noun != own)] = LOST_NOUN
    is_nobody = trace["candidate"] == NOBODY
    group = np.cumsum(is_nobody) - is_nobody
    is_answered = np.bincount(group, rewards) > 0
    kept = is_answered[group]
    return LabelledTrace(trace[kept], rewards[kept], np.full(is_answered.sum(), WEIGHT, np.float32))


class WithBooks(TrainingSet):
    """A training set that has the books' lessons too."""

    lessons: Sequence[Lesson] = ()

    def teach(self, lessons: Sequence[Lesson]) -> Self:
        self.lessons = lessons
        return self

    def part(self, held_out: bool) -> Self:
        return super().part(held_out).teach(() if held_out else self.lessons)

    def label(self, model: EntityModel) -> LabelledTrace:
        return concatenate([super().label(model), *(label(model, each) for each in self.lessons)])


def book_lessons(lexicon: Lexicon) -> list[Lesson]:
    return [lesson(book, lexicon) for book in read_books("train")]
