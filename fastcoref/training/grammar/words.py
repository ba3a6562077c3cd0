"""A language's small words and word order, counted in its trees. None of this reads the gold entities."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.relations import bits
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.keys import fold, keys_of
from fastcoref.corpus.tags import feat, flag, pos, rel
from fastcoref.languages import word_class
from fastcoref.languages.grammar import MOST_FUNCTION_WORDS, RELATIVE, Forms, Reading
from fastcoref.languages.language import Language
from fastcoref.languages.universal import universal_language

Classes = dict[int, Collection[str]]
Choose = Callable[[Batch], NDArray[np.bool_]]

FEWEST_FOR_TOKEN = 10  # uses of a function word; a rarer one's weights would be noise
MOST_POSSESSED = 40
FEWEST_FOR_CLASS = 2
SHARE_OF_SPEECH = 0.25  # of a verb's uses that must be beside a quotation
SHARE_OF_QUOTES = 0.2  # of a mark's uses that must open a quotation, or close one

_CONTENT = (pos.NOUN, pos.PROPN, pos.ADJ, pos.NUM, pos.X)
_BY_FEATS = {
    word_class.DEFINITE: feat.DEFINITE,
    word_class.INDEFINITE: feat.INDEFINITE,
    word_class.DEMONSTRATIVE: feat.DEMONSTRATIVE,
    word_class.QUANTIFIER: feat.QUANTIFYING,
    word_class.NEGATION: feat.NEGATIVE,
}
_GRAMMATICAL = (pos.DET, pos.ADP, pos.PRON, pos.ADV, pos.PART)


def forms_at(batch: Batch, rows: np.ndarray) -> list[str]:
    """In lower case. Each distinct word is spelled out once."""
    _, examples, places = np.unique(batch.key[rows], return_index=True, return_inverse=True)
    spellings = [fold(batch.form(row)) for row in rows[examples].tolist()]
    return [spellings[place] for place in places.tolist()]


def count_forms(batches: Iterable[Batch], choose: Choose) -> Counter[str]:
    return Counter(form for batch in batches for form in forms_at(batch, np.flatnonzero(choose(batch))))


def usual(some: Counter[str], among: Counter[str], share: float) -> list[str]:
    """The forms of which `some` are at least this share."""
    return [form for form, count in some.items() if count >= max(FEWEST_FOR_CLASS, share * among[form])]


def function_words(batches: Sequence[Batch]) -> Forms:
    """The commonest words that are no nouns, adjectives or numbers, and the nouns most often possessed.

    The latter tell a possessive in a fixed phrase, such as "in its turn", from one that refers.
    """

    def is_possessed(batch: Batch) -> NDArray[np.bool_]:
        heads = batch.head[feats_of(batch) & feat.POSSESSIVE != 0]
        return np.isin(np.arange(len(batch)), heads) & (batch.pos == pos.NOUN)

    small = count_forms(batches, lambda batch: ~np.isin(batch.pos, _CONTENT))
    commonest = small.most_common(MOST_FUNCTION_WORDS - MOST_POSSESSED)
    commonest += count_forms(batches, is_possessed).most_common(MOST_POSSESSED)
    return tuple(dict.fromkeys(form for form, count in commonest if count >= FEWEST_FOR_TOKEN))


def closed_classes(batches: Sequence[Batch], readings: Iterable[Reading]) -> Classes:
    """Articles and the like, by the FEATS that each form mostly has."""

    def with_feats(wanted: int) -> Choose:
        def choose(batch: Batch) -> NDArray[np.bool_]:
            feats = feats_of(batch)
            is_counted = np.isin(batch.pos, _GRAMMATICAL) & (feats & feat.PERSONAL == 0)
            return is_counted & (feats & wanted == wanted)

        return choose

    uses = count_forms(batches, with_feats(0))
    classes: Classes = {
        bit: usual(count_forms(batches, with_feats(feats)), uses, 0.5) for bit, feats in _BY_FEATS.items()
    }
    return classes | {word_class.RELATIVE: {each.form for each in readings if each.use == RELATIVE}}


def quotation_marks(batches: Sequence[Batch]) -> Classes:
    """Which way each mark faces, by the sentences with one pair: “ opens in English, closes in German."""
    usually = universal_language("und").classes
    opening, closing = usually[word_class.OPEN_QUOTE], usually[word_class.CLOSE_QUOTE]
    firsts, seconds = Counter[str](), Counter[str]()
    for batch in batches:
        rows = np.flatnonzero(np.isin(batch.key, keys_of(opening | closing)) & (batch.pos == pos.PUNCT))
        sentences = batch.sentence_starts.searchsorted(rows, side="right")
        paired = forms_at(batch, rows[np.bincount(sentences, minlength=1)[sentences] == 2])
        firsts.update(paired[::2])
        seconds.update(paired[1::2])
    uses = firsts + seconds
    known = {form for form, count in uses.items() if count >= FEWEST_FOR_TOKEN}
    return {
        word_class.OPEN_QUOTE: opening - known | known.intersection(usual(firsts, uses, SHARE_OF_QUOTES)),
        word_class.CLOSE_QUOTE: closing - known | known.intersection(usual(seconds, uses, SHARE_OF_QUOTES)),
    }


def genitive_markers(batches: Sequence[Batch]) -> Forms:
    """The commonest preposition between two nouns."""

    def choose(batch: Batch) -> NDArray[np.bool_]:
        is_before = batch.head > np.arange(len(batch))
        return (batch.rel == rel.CASE) & is_before & (batch.rel[batch.head] == rel.NMOD)

    return tuple(form for form, _ in count_forms(batches, choose).most_common(1))


def is_head_first(batches: Sequence[Batch]) -> bool:
    """Whether most adjectives follow their noun."""
    lead = 0
    for batch in batches:
        rows = np.flatnonzero(batch.rel == rel.AMOD)
        lead += int(np.sign(rows - batch.head[rows]).sum())
    return lead > 0


def speech_verbs(batches: Sequence[Batch], language: Language) -> Classes:
    """Verbs that often report a clause, and stand beside a quotation when they do."""

    def reports(batch: Batch) -> NDArray[np.bool_]:
        words = analyse(batch, language).words[:-1]
        has_quotation = np.isin(words["sentence"], words["sentence"][words["quoted"] != 0])
        is_inserted = np.isin(words["rel"], (rel.PARATAXIS, rel.ADVCL)) & (
            words["quoted"][words["head"]] != 0
        )
        has_clause = words["children"] & np.uint64(bits(rel.CCOMP, rel.PARATAXIS)) != 0
        is_narrated = (words["quoted"] == 0) & (
            words["flags"] & (flag.FIRST_PERSON | flag.SECOND_PERSON) == 0
        )
        return (batch.pos == pos.VERB) & is_narrated & has_quotation & (has_clause | is_inserted)

    verbs = count_forms(batches, lambda batch: batch.pos == pos.VERB)
    return {word_class.SPEECH: usual(count_forms(batches, reports), verbs, SHARE_OF_SPEECH)}
