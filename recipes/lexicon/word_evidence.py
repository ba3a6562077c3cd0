"""What a parsed corpus says about single words, as common nouns and as words of names.

Beside the paper's patterns it uses relative pronouns ("the pilot who"), articles and prepositions before
names ("the Thames", "in Oslo"), kin and titles before them ("his wife Marta"), the pronoun that opens the
next sentence, and the tagger's number and class of name.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import fold, join_keys, keys_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.counting.parsed.patterns import find_matches
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, NOMINATIVE, PLURAL, forms
from fastcoref.lexicon import schema
from fastcoref.lexicon.names import name_keys
from recipes.lexicon.gendered_words import GENDERED

Keys = NDArray[np.uint64]

# How far each parsed pattern is trusted that a noun is a person. In biographies a great many things are
# the subjects of clauses with "his" and "he" in them: "the injury ended his career".
_PERSON_WEIGHTS = np.array([1.0, 0.2, 0.15, 1.0, 1.0])
_COMPANY_WORDS = forms("inc inc. corp corp. corporation ltd ltd. llc plc motors airlines technologies")
_BEFORE_SURNAMES = {*ENGLISH.titles} - {"sir", "dame"}


class Evidence:
    """Weighted counts by word, under names such as "noun:person"."""

    def __init__(self, batches: Iterable[Batch]) -> None:
        self._spellings: dict[int, str] = {}
        self._seen: dict[str, list[tuple[Keys, np.ndarray]]] = defaultdict(list)
        self._people: list[np.ndarray] = []
        for batch in batches:
            self._read(batch, find_matches(batch, ENGLISH))
        self._count_people()

    @property
    def words(self) -> list[str]:
        return list(self._spellings.values())

    def of(self, name: str, keys: Keys) -> NDArray[np.float64]:
        if len(parts := self._seen[name]) > 1:
            seen, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
            parts.clear()
            self._add(name, seen, weights)
        seen, weights = parts[0]
        at = np.searchsorted(seen, keys).clip(max=len(seen) - 1)
        return np.where(seen[at] == keys, weights[at], 0.0)

    def _add(self, name: str, keys: Keys, weights: np.ndarray | float = 1.0) -> None:
        distinct, where = np.unique(keys, return_inverse=True)
        self._seen[name].append((distinct, np.bincount(where, np.broadcast_to(weights, keys.shape))))

    def _read(self, batch: Batch, matches: np.ndarray) -> None:
        own = np.arange(len(batch)) >= batch.first_own_row
        is_name = (batch.pos == pos.PROPN) & (batch.flags & flag.CAPITAL != 0) & own
        is_noun = (batch.pos == pos.NOUN) & own
        self._spell(batch, np.flatnonzero(is_name | is_noun))
        for kind, used in (("noun", is_noun), ("name", is_name)):
            self._add(f"{kind}:uses", batch.key[used])
            self._add(f"{kind}:plural", batch.key[used & (batch.flags & flag.PLURAL != 0)])

        clues = _clues(batch, matches)
        nouns = np.flatnonzero(is_noun & (batch.flags & flag.PLURAL == 0))
        names = np.flatnonzero(is_name & (batch.rel != rel.FLAT) & (batch.rel != rel.COMPOUND))
        keys = name_keys(batch, names, ENGLISH)
        long = keys[:, 1] != 0
        last = np.where(long, keys[:, 2], keys[:, 0])
        clues["thing"][names] += 0.3 * _has_child(batch, rel.DET, "the")[names]
        clues["thing"][names] += 0.5 * _has_child(batch, rel.CASE, "in at near")[names]
        clues["thing"][names] += 0.15 * _has_child(batch, rel.CASE, "on via across throughout")[names]
        clues["person"][names] += 0.3 * (clues["he"] + clues["she"])[names]
        for clue in ("person", "thing", "it", "they"):
            self._add(f"noun:{clue}", batch.key[nouns], clues[clue][nouns])
            self._add(f"name:{clue}", last, clues[clue][names])
        self._read_tags(batch, names, keys, last)
        # "Victoria Station" says little about Victoria.
        self._add("name:person", keys[long, 1], clues["person"][names[long]])
        self._add("name:thing", keys[long, 1], 0.1 * clues["thing"][names[long]])
        modifiers = is_name & (batch.rel == rel.COMPOUND) & (batch.pos[batch.head] == pos.NOUN)
        self._add("name:thing", batch.key[modifiers], 0.1)  # "a Google search"
        self._read_people(batch, names, keys, last, clues)
        self._read_introductions(batch, is_name)

    def _spell(self, batch: Batch, rows: np.ndarray) -> None:
        keys, firsts = np.unique(batch.key[rows], return_index=True)
        for key, row in zip(keys.tolist(), rows[firsts].tolist(), strict=True):
            if key not in self._spellings:
                self._spellings[key] = fold(batch.form(row))

    def _read_tags(self, batch: Batch, rows: np.ndarray, keys: Keys, last: Keys) -> None:
        """Each document votes once for a class, so that one biography does not decide what "Tesla" is."""
        long, tags = keys[:, 1] != 0, batch.ner[rows]
        families = join_keys(last, _documents(batch, rows))
        is_person = np.isin(families, families[long & (tags == ner.PERSON)]) | (tags == ner.PERSON)
        for name, chosen in {
            "person": is_person,
            "firm": ~is_person & ~long & (tags == ner.ORG),
            "thing": ~is_person & (tags != ner.NONE),
        }.items():
            self._add(f"name:tagged-{name}", last[chosen][np.unique(families[chosen], return_index=True)[1]])
        companies = np.isin(keys[:, 2], keys_of(_COMPANY_WORDS))
        self._add("name:company", keys[companies & (join_keys(keys[:, 1], keys[:, 2]) == keys[:, 0]), 1])

    def _read_people(self, batch: Batch, rows: np.ndarray, keys: Keys, last: Keys, clues: dict) -> None:
        """A bare surname speaks for the first full name in its document that ends with it."""
        long = keys[:, 1] != 0
        families, family = np.unique(join_keys(last, _documents(batch, rows)), return_inverse=True)
        bearers = np.flatnonzero(long)[np.unique(family[long], return_index=True)[1]]
        people = np.zeros(len(rows), [("keys", np.uint64, 3), ("clues", float, 3)])
        people["keys"] = keys
        for column, clue in enumerate(("he", "she", "thing")):
            bare = np.bincount(family[~long], clues[clue][rows[~long]], len(families))
            people["clues"][:, column] = clues[clue][rows]
            people["clues"][bearers, column] += bare[family[bearers]]
        self._people.append(people[long])

    def _read_introductions(self, batch: Batch, is_name: np.ndarray) -> None:
        """Names after a gendered noun: "her brother Ivo", "his wife, Marta"."""
        rows = np.flatnonzero(is_name[2:]) + 2
        before = np.where(batch.key[rows - 1] == keys_of(","), rows - 2, rows - 1)
        common = (batch.flags[before] & flag.CAPITAL == 0) | np.isin(
            batch.key[before], keys_of(["sir", "dame"])
        )
        for gender, clue in ((MASCULINE, "men"), (FEMININE, "women")):
            words = keys_of({word for word in GENDERED if GENDERED[word] == gender} - _BEFORE_SURNAMES)
            named = batch.key[rows[common & np.isin(batch.key[before], words)]]
            self._add(f"name:{clue}", np.unique(named), 0.7)
            self._add("name:given", np.unique(named), 0.7)
            self._add("name:person", named)

    def _count_people(self) -> None:
        """Each full name votes once, so that no famous bearer decides for a given name."""
        people = np.concatenate(self._people)
        _, firsts, where = np.unique(people["keys"][:, 0], return_index=True, return_inverse=True)
        he, she, thing = (np.bincount(where, column) for column in people["clues"].T)
        keys, person = people["keys"][firsts], he + she > 2 * thing
        self._add("name:men", keys[person & (he > she), 1])
        self._add("name:women", keys[person & (she > he), 1])
        self._add("name:given", keys[person, 1])
        self._add("name:surname", keys[person, 2])

        # Most names never meet a pronoun. One with a sure given name or surname is a person's even so.
        keys = keys[~person & (thing == 0)]
        for known, other, role, opposite in ((1, 2, "given", "surname"), (2, 1, "surname", "given")):
            votes, against, people, things = (
                self.of(f"name:{name}", keys[:, known]) for name in (role, opposite, "person", "thing")
            )
            sure = (votes >= 2) & (votes > 2 * against) & (people > 4 * things)
            self._add(f"name:{opposite}", keys[sure, other], 0.5)
            self._add("name:person", keys[sure, other], 0.4)


def _documents(batch: Batch, rows: np.ndarray) -> np.ndarray:
    return np.searchsorted(batch.sentence_starts[batch.document_starts], rows, side="right")


def _has_child(batch: Batch, relation: int, words: str) -> NDArray[np.bool_]:
    children = (batch.rel == relation) & (batch.head >= 0)
    children[children] = np.isin(batch.key[children], keys_of(words.split()))
    return np.bincount(batch.head[children], minlength=len(batch)) > 0


def _relative_clauses(batch: Batch, words: str) -> NDArray[np.bool_]:
    subject = _has_child(batch, rel.NSUBJ, words) | _has_child(batch, rel.NSUBJ_PASS, words)
    clauses = subject & (batch.rel == rel.ACL_RELCL) & (batch.head >= 0)
    return np.bincount(batch.head[clauses], minlength=len(batch)) > 0


def _next_subjects(batch: Batch) -> NDArray[np.float64]:
    """[row, gender]: for a sentence's subject, whether the next sentence's is that pronoun."""
    is_subject = (batch.rel == rel.NSUBJ) | (batch.rel == rel.NSUBJ_PASS)
    subjects = np.flatnonzero(is_subject & (batch.rel[batch.head] == rel.ROOT))
    adjacent = np.diff(np.searchsorted(batch.sentence_starts, subjects, side="right")) == 1
    found = np.zeros((len(batch), 4))
    for form, pronoun in ENGLISH.pronouns.items():
        if pronoun.case == NOMINATIVE:
            found[subjects[:-1][adjacent & (batch.key[subjects[1:]] == keys_of([form]))], pronoun.gender] = 1
    return found


def _clues(batch: Batch, matches: np.ndarray) -> dict[str, np.ndarray]:
    """For each row, the weight of each kind of evidence."""

    def tally(genders: tuple[int, ...], weights: np.ndarray) -> np.ndarray:
        chosen = matches[np.isin(matches["gender"], genders)]
        return np.bincount(chosen["noun"], weights[chosen["pattern"]], len(batch)).astype(float)

    every, bound = np.ones(5), (np.arange(5) <= schema.NOMINATIVE).astype(float)
    following = _next_subjects(batch)
    return {
        "person": tally((MASCULINE, FEMININE), _PERSON_WEIGHTS) + _relative_clauses(batch, "who"),
        "thing": tally((NEUTRAL,), every * 0.6)
        + _relative_clauses(batch, "which")
        + 0.5 * following[:, NEUTRAL],
        "he": tally((MASCULINE,), every) + 0.7 * following[:, MASCULINE],
        "she": tally((FEMININE,), every) + 0.7 * following[:, FEMININE],
        "it": tally((NEUTRAL,), bound),
        "they": tally((PLURAL,), bound),
    }
