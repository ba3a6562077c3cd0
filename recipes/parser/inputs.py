"""Sentences as arrays for the model."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from fastcoref.corpus.tags import flag, pos
from recipes.parser import spelling
from recipes.parser.model import TAGS
from recipes.parser.names import names_of
from recipes.parser.perdt import to_perdt
from recipes.parser.treebanks import (
    CACHE,
    CONVENTIONS,
    FLAGS,
    MORPHOLOGY,
    POS,
    SOURCES,
    UNLABELLED,
    Sentence,
    read,
    sentences_of,
)
from recipes.parser.vectors import static_vectors

FEWEST_WORDS_WITH_AFFIX = 3
FORGET_WORD, FORGET_NAME = 0.03, 0.12  # how often training takes a known word for an unknown one
RARITY = 1.0  # a word seen n times goes without its own row RARITY / (RARITY + n) of the time
NONE, UNKNOWN, FIRST_SPACING, FIRST_CONVENTION = 0, 1, 2, 6  # rows
_SLOTS = 2 + len(spelling.PREFIXES) + len(spelling.SUFFIXES)
_MADE_UP_SHAPES = (
    "Mary_Jones",
    "mary_jones",
    "@mary",
    "@mary_jones",
    "@mary7",
    "@Mary",
    "@MaryJones",
    "@Mary_Jones",
    "@Mary7",
    "[NAME]",
    "[NAME_1]",
    "NAME_1",
    "NAME_A",
)


class Arrays(NamedTuple):
    """By sentence and position, padded to the longest sentence."""

    rows: np.ndarray  # the features to add up
    static: np.ndarray  # the word's vector; the last one is zero
    labels: np.ndarray  # with the tag in place of POS
    is_word: np.ndarray


class Inputs:
    """A language's training sentences, and the numbers of its words, features and tags."""

    def __init__(self, lang: str) -> None:
        CACHE.mkdir(parents=True, exist_ok=True)
        self.sentences = {}
        for source in SOURCES[lang]:
            batch = read(source.file)
            self.sentences[source] = sentences_of(
                batch, names_of(lang, source.file, batch), source.convention
            )
            if lang == "fa" and source.convention:
                for sentence in self.sentences[source]:
                    to_perdt(sentence)
        forms = Counter(form for part in self.sentences.values() for s in part for form in s.forms)
        words, vectors = static_vectors(lang, forms.elements())
        self.words = {word: number for number, word in enumerate(words)}
        self.vectors = np.vstack([vectors, np.zeros_like(vectors[:1])])

        seen: Counter[str] = Counter()
        for form, count in forms.items():
            seen[spelling.plain(form)] += count
        parts = Counter(affix for word in seen for affix in spelling.affixes(word))
        parts.update(map(spelling.shape, [*forms, *_MADE_UP_SHAPES * FEWEST_WORDS_WITH_AFFIX]))
        own = {spelling.WORD + word: n for word, n in seen.items() if n > 1 and word in self.words}
        features = [
            "",
            spelling.UNKNOWN,
            *(spelling.spacing(no_space, joined) for joined in (False, True) for no_space in (False, True)),
            *(spelling.CONVENTION + str(number) for number in range(CONVENTIONS)),
            *(part for part, count in parts.items() if count >= FEWEST_WORDS_WITH_AFFIX),
            *own,
        ]
        self.features = {feature: row for row, feature in enumerate(features)}
        self._rarity = np.array([RARITY / (RARITY + own.get(feature, 0)) for feature in features])
        self._known: dict[str, bytes] = {}
        self._choose_tags()

    def word_rows(self, word: str) -> list[int]:
        """The word's own row, then those of its affixes."""
        rows = [
            self.features.get(feature, NONE) for feature in (spelling.WORD + word, *spelling.affixes(word))
        ]
        return rows + [NONE] * (_SLOTS - 1 - len(rows))

    def arrays(self, sentences: list[Sentence], random: np.random.Generator | None = None) -> Arrays:
        lengths = np.array([len(s.forms) for s in sentences])
        found = b"".join(
            [self._known.get(form) or self._look_up(form) for s in sentences for form in s.forms]
        )
        table = np.frombuffer(found, np.int64).reshape(-1, _SLOTS + 1).copy()
        rows, static = table[:, :-1], table[:, -1]
        labels = np.concatenate([s.labels for s in sentences])
        if random:
            rows[random.random(len(rows)) < self._rarity[rows[:, 0]], 0] = NONE
            forget = np.where(labels[:, POS] == pos.PROPN, FORGET_NAME, FORGET_WORD)
            static[random.random(len(rows)) < forget] = len(self.words)
        rows[static == len(self.words), 0] = UNKNOWN
        spacing = (labels[:, FLAGS] & flag.NO_SPACE != 0) + 2 * (labels[:, FLAGS] & flag.JOINED != 0)
        convention = np.repeat([s.convention for s in sentences], lengths)
        rows = np.column_stack([rows, FIRST_SPACING + spacing, FIRST_CONVENTION + convention])
        labels[:, POS] = np.where(labels[:, POS] < 0, UNLABELLED, self._tag_of[_joint(labels).clip(0)])
        is_word = np.arange(lengths.max()) < lengths[:, None]

        def padded(values: np.ndarray, padding: int) -> np.ndarray:
            result = np.full(is_word.shape + values.shape[1:], padding)
            result[is_word] = values
            return result

        return Arrays(
            padded(rows, NONE), padded(static, len(self.words)), padded(labels, UNLABELLED), is_word
        )

    def _look_up(self, form: str) -> bytes:
        word, shape = spelling.plain(form), self.features.get(spelling.shape(form), NONE)
        found = [*self.word_rows(word), shape, self.words.get(word, len(self.words))]
        return self._known.setdefault(form, np.array(found, np.int64).tobytes())

    def _choose_tags(self) -> None:
        """A tag is a part of speech with its morphology. A rare one counts as the nearest common one."""
        counts: Counter[int] = Counter()
        for source, part in self.sentences.items():
            tags, numbers = np.unique(_joint(np.concatenate([s.labels for s in part])), return_counts=True)
            counts.update(dict(zip(tags.tolist(), numbers * (0.1 if source.convention else 1), strict=True)))
        self.tags = [tag for tag, _ in counts.most_common(TAGS)]
        self._tag_of = np.full((pos.PUNCT + 1) << 8, UNLABELLED)
        for tag in counts:
            if alike := [other for other in self.tags if other >> 8 == tag >> 8]:
                self._tag_of[tag] = self.tags.index(min(alike, key=lambda other: (other ^ tag).bit_count()))


def _joint(labels: np.ndarray) -> np.ndarray:
    return labels[:, POS] << 8 | labels[:, FLAGS] & MORPHOLOGY
