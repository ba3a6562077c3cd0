"""What the gold entities show of each pronoun: whether it refers, its person, and what it agrees with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.feats import feats_of
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import feat, pos, rel
from fastcoref.languages import agreement
from fastcoref.languages.grammar import ANY_FEATS, EMPTY, FIRST, OTHER, RELATIVE, SECOND, THIRD, Reading
from fastcoref.languages.respelling import possible_pronouns, read_by_feats, stated_agreement
from fastcoref.training.gold_corpus import GoldCorpus
from fastcoref.training.grammar.words import forms_at

ENOUGH_USES = 10  # to say that a form never refers, or does otherwise with certain FEATS
SELDOM, MOSTLY = 0.05, 0.5  # shares of a form's uses
SHARE_OF_PERSON = 0.4  # of the mentions nearest to a form that must be "I", or "you", for it to be so too
SHARE_OF_RELATIVES = 0.3

# A form does not agree with a class that it should have met this often, and met this much more seldom.
FEWEST_EXPECTED, AVOIDED = 3.0, 0.2
ABSENT = 0.01  # the share of all antecedents under which the language is taken to lack a class

_CLAUSE_STEPS = 3  # from a relative pronoun up to its clause
_NO_MATE = -1
_IN_CLASS = (np.arange(agreement.OPEN + 1)[:, None] >> np.arange(agreement.CLASSES)) & 1


class _Use(NamedTuple):
    """One occurrence. Its mate is the nearest mention of its entity that shows a person and a number."""

    form: str
    is_determiner: bool
    feats: int
    is_linked: bool  # it is a mention, and not its entity's only one
    is_anaphoric: bool
    is_relative: bool  # its entity is that of the noun on which its clause hangs
    mate_use: int
    mate_agreement: int


def learn_readings(corpora: Iterable[GoldCorpus]) -> tuple[Reading, ...]:
    """One for each form, and another for any FEATS with which the form behaves otherwise."""
    by_form: dict[tuple[str, bool], list[_Use]] = defaultdict(list)
    for corpus in corpora:
        for use in _uses(corpus):
            by_form[use.form, use.is_determiner].append(use)
    expected = _tally(use for uses in by_form.values() for use in uses)
    readings = []
    for (form, is_determiner), uses in sorted(by_form.items(), key=lambda item: -len(item[1])):
        general = _reading(uses, expected)
        by_feats = defaultdict(list)
        for use in uses:
            by_feats[use.feats].append(use)
        special = {
            feats: _reading(own, expected)
            for feats, own in by_feats.items()
            if len(own) >= ENOUGH_USES or _stated_use(own) not in (_stated_use(uses), OTHER)
        }
        special = {feats: reading for feats, reading in special.items() if reading != general}
        if special or general[0] != OTHER:
            found = {ANY_FEATS: general} | special
            readings += [Reading(form, is_determiner, feats, *reading) for feats, reading in found.items()]
    return tuple(readings)


def are_relatives_mentions(corpora: Iterable[GoldCorpus], readings: Iterable[Reading]) -> bool:
    relatives = keys_of(reading.form for reading in readings if reading.use == RELATIVE)
    uses = linked = 0
    for corpus in corpora:
        rows = np.flatnonzero(np.isin(corpus.batch.key, relatives) & (corpus.batch.pos == pos.PRON))
        uses, linked = uses + len(rows), linked + int(np.sum(corpus.chains.before(rows) >= 0))
    return bool(linked > SHARE_OF_RELATIVES * uses)


def _uses(corpus: GoldCorpus) -> Iterable[_Use]:
    batch, chains, feats = corpus.batch, corpus.chains, feats_of(corpus.batch)
    rows = possible_pronouns(batch, feats)
    rows = rows[corpus.judged[rows]]
    mentions = chains.mention_at[rows]
    is_mention = (mentions >= 0) & (chains.first[mentions] == chains.last[mentions])
    before, after = chains.before(rows), chains.after(rows)
    is_relative = chains.mention(rows, _noun_above(batch, rows)) >= 0

    persons, classes = _as_mates(corpus, feats)
    telling = chains.where(persons[:-1] != _NO_MATE)
    earlier, later = telling.before(rows), telling.after(rows)
    mates = np.where((earlier >= 0) & ((later < 0) | (rows - earlier <= 2 * (later - rows))), earlier, later)
    mates[~is_mention] = -1
    columns = (
        batch.pos[rows] != pos.PRON,
        feats[rows],
        is_mention & ((before >= 0) | (after >= 0)),
        is_mention & (before >= 0),
        is_mention & is_relative,
        persons[mates],
        classes[mates],
    )
    return map(_Use._make, zip(forms_at(batch, rows), *(column.tolist() for column in columns), strict=True))


def _noun_above(batch: Batch, rows: np.ndarray) -> np.ndarray:
    """The word on which each word's relative clause hangs; else -1."""
    heads, relations = np.append(batch.head, -1), np.append(batch.rel, rel.DEP)
    nouns = np.full(len(rows), -1)
    for _ in range(_CLAUSE_STEPS):
        rows = heads[rows]
        nouns = np.where((nouns < 0) & np.isin(relations[rows], (rel.ACL, rel.ACL_RELCL)), heads[rows], nouns)
    return nouns


def _as_mates(corpus: GoldCorpus, feats: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The person and the agreement of the mention that each word heads, with one more for -1."""
    batch, chains = corpus.batch, corpus.chains
    is_noun = (batch.pos == pos.NOUN) | (batch.pos == pos.PROPN)
    persons = np.select(
        [
            (feats & (feat.POSSESSIVE | feat.REFLEXIVE) != 0) | ~(is_noun | (batch.pos == pos.PRON)),
            feats & feat.FIRST_PERSON != 0,
            feats & feat.SECOND_PERSON != 0,
            is_noun | (feats & feat.THIRD_PERSON != 0),
        ],
        [_NO_MATE, FIRST, SECOND, THIRD],
        _NO_MATE,
    )
    classes = stated_agreement(feats)
    conjuncts = np.flatnonzero((batch.rel == rel.CONJ) & is_noun)
    lists = chains.mention_at[batch.head[conjuncts]]
    classes[batch.head[conjuncts[(lists >= 0) & (chains.last[lists] >= conjuncts)]]] = agreement.PLURAL
    return np.append(persons, _NO_MATE), np.append(classes, agreement.OPEN)


def _stated_use(uses: Sequence[_Use]) -> int:
    """What FEATS mostly say."""
    feats = Counter((use.feats, use.is_determiner) for use in uses)
    votes = Counter[int]()
    for word, count in feats.items():
        votes[read_by_feats(*word)[0]] += count
    return votes.most_common(1)[0][0]


def _reading(uses: Sequence[_Use], expected: "_Tally") -> tuple[int, int]:
    use = _use(uses)
    return use, _agreement(_tally(uses), expected) if use <= SECOND else agreement.OPEN


def _use(uses: Sequence[_Use]) -> int:
    stated, linked = _stated_use(uses), sum(use.is_linked for use in uses)
    if stated == THIRD and len(uses) >= ENOUGH_USES and linked < SELDOM * len(uses):
        return EMPTY
    if stated != OTHER:
        return stated
    # FEATS do not say, or say that it is no personal pronoun, as of a demonstrative that is used like one.
    is_possessive = sum(use.feats & feat.POSSESSIVE != 0 for use in uses) > MOSTLY * len(uses)
    if not is_possessive and sum(use.is_relative for use in uses) > MOSTLY * max(linked, 2):
        return RELATIVE
    is_anaphoric = sum(use.is_anaphoric for use in uses) > MOSTLY * max(len(uses), ENOUGH_USES)
    if not (is_anaphoric or (is_possessive and linked)):
        return OTHER
    mates = Counter(use.mate_use for use in uses if use.mate_use != _NO_MATE)
    participant = max((FIRST, SECOND), key=mates.__getitem__)
    return participant if mates[participant] > SHARE_OF_PERSON * mates.total() else THIRD


class _Tally(NamedTuple):
    """Of the mates that show them."""

    classes: np.ndarray
    numbers: np.ndarray  # singular and plural


def _tally(uses: Iterable[_Use]) -> _Tally:
    sets = np.bincount([use.mate_agreement for use in uses], minlength=len(_IN_CLASS))
    sizes, numbers = _IN_CLASS.sum(axis=1), _IN_CLASS.reshape(-1, 2, 3).max(axis=2)
    has_number = numbers.sum(axis=1) == 1
    has_gender = has_number & (sizes < 3)  # the common gender counts half for each of its two
    return _Tally((sets * has_gender / sizes.clip(1)) @ _IN_CLASS, (sets * has_number) @ numbers)


def _is_avoided(counts: np.ndarray, everywhere: np.ndarray) -> np.ndarray:
    expected = counts.sum() * everywhere / max(everywhere.sum(), 1)
    return (expected >= FEWEST_EXPECTED) & (counts < AVOIDED * expected)


def _agreement(own: _Tally, everywhere: _Tally) -> int:
    """The classes that a form does not avoid. One that the language lacks follows its number."""
    avoided = _is_avoided(own.classes, everywhere.classes).reshape(2, 3)
    is_absent = (everywhere.classes < ABSENT * everywhere.classes.sum()).reshape(2, 3)
    avoided |= is_absent & avoided.any(axis=1, keepdims=True)
    avoided |= _is_avoided(own.numbers, everywhere.numbers)[:, None]
    return sum(1 << int(place) for place in np.flatnonzero(~avoided)) or agreement.OPEN
