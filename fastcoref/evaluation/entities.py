"""The measures of whole entities. docs/entities.md defines them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation.metrics import Tally, chains_of
from fastcoref.languages.language import Language
from fastcoref.resolver.resolution import Resolution
from fastcoref.training.chains import Chains
from fastcoref.training.gold_corpus import GoldCorpus

CLUSTER_MEASURES = ("muc", "b3", "ceafe")

Span = tuple[int, int, int]  # its first, last and head rows
Entities = list[set[Span]]


@dataclass(frozen=True, slots=True)
class Overlap(Tally):
    """A measure whose precision and recall have numerators of their own; `right` is not used."""

    precise: float = 0
    recalled: float = 0

    def __add__(self, other: Tally) -> "Overlap":
        assert isinstance(other, Overlap)
        said, due = self.said + other.said, self.due + other.due
        return Overlap(0, said, due, self.precise + other.precise, self.recalled + other.recalled)

    @property
    def p(self) -> float:
        return 100 * self.precise / max(self.said, 1)

    @property
    def r(self) -> float:
        return 100 * self.recalled / max(self.due, 1)

    @property
    def f1(self) -> float:
        return 2 * self.p * self.r / (self.p + self.r) if self.p + self.r else 0.0


@dataclass(frozen=True, slots=True)
class Mean(Tally):
    """The CoNLL score: each figure is the mean of those of its parts."""

    parts: tuple[Overlap, ...] = ()

    def __add__(self, other: Tally) -> "Mean":
        assert isinstance(other, Mean)
        parts = tuple(one + more for one, more in zip(self.parts, other.parts, strict=True))
        return Mean(due=self.due + other.due, parts=parts)

    @property
    def p(self) -> float:
        return sum(part.p for part in self.parts) / len(self.parts)

    @property
    def r(self) -> float:
        return sum(part.r for part in self.parts) / len(self.parts)

    @property
    def f1(self) -> float:
        return sum(part.f1 for part in self.parts) / len(self.parts)


def score_entities(corpus: GoldCorpus, resolution: Resolution, language: Language) -> dict[str, Tally]:
    """The tallies of `muc`, `b3`, `ceafe`, `conll`, `name`, `nominal` and `who`."""
    truth, guess = corpus.chains, chains_of(corpus, resolution)
    keys, responses = _by_document(corpus, truth), _by_document(corpus, guess)
    sums = [Overlap()] * len(CLUSTER_MEASURES)
    for document in range(len(corpus.document_ids)):
        scores = _compare(keys[document], _matched(keys[document], responses[document]))
        sums = [so_far + score for so_far, score in zip(sums, scores, strict=True)]
    is_name, is_noun = corpus.pos == pos.PROPN, corpus.pos == pos.NOUN
    people = keys_of(form for form, pronoun in language.pronouns.items() if pronoun.group in ("he", "she"))
    return dict(zip(CLUSTER_MEASURES, sums, strict=True)) | {
        "conll": Mean(due=sums[CLUSTER_MEASURES.index("b3")].due, parts=tuple(sums)),
        "name": _closest(truth, guess, is_name, is_name),
        "nominal": _closest(truth, guess, is_noun, is_name | is_noun),
        "who": _who(truth, guess, np.isin(corpus.batch.key, people) & ~is_name & ~is_noun, is_name),
    }


def _by_document(corpus: GoldCorpus, chains: Chains) -> Mapping[int, Entities]:
    """Without singletons."""
    entities: dict[tuple[int, int], set[Span]] = defaultdict(set)
    columns = corpus.document_of(chains.first), chains.entity, chains.first, chains.last, chains.head
    for document, entity, first, last, head in np.column_stack(columns).tolist():
        entities[document, entity].add((first, last, head))
    documents = defaultdict(list)
    for (document, _), spans in entities.items():
        if len(spans) > 1:
            documents[document].append(spans)
    return documents


def _matched(keys: Entities, responses: Entities) -> Entities:
    """A mention that shares a gold one's head takes its span; the closest spans pair first."""
    by_head = defaultdict(list)
    for key in set().union(*keys):
        by_head[key[2]].append(key)
    pairs = [
        (abs(span[0] - key[0]) + abs(span[1] - key[1]), span, key)
        for span in set().union(*responses)
        for key in by_head[span[2]]
    ]
    match: dict[Span, Span] = {}
    taken = set()
    for _, span, key in sorted(pairs):
        if span not in match and key not in taken:
            match[span] = key
            taken.add(key)
    return [{match.get(span, (span[0], span[1], -1)) for span in spans} for spans in responses]


def _parts(ours: Entities, theirs: Entities) -> list[Counter[int]]:
    """For each of our entities, how many of its mentions each of theirs has."""
    owner = {span: number for number, spans in enumerate(theirs) for span in spans}
    return [Counter(owner[span] for span in spans if span in owner) for spans in ours]


def _muc_and_b3(ours: Entities, theirs: Entities) -> tuple[int, float]:
    parts = _parts(ours, theirs)
    squares = (
        sum(n * n for n in part.values()) / len(spans) for part, spans in zip(parts, ours, strict=True)
    )
    return sum(part.total() - len(part) for part in parts), sum(squares)


def _compare(keys: Entities, responses: Entities) -> Iterable[Overlap]:
    (muc_p, b3_p), (muc_r, b3_r) = _muc_and_b3(responses, keys), _muc_and_b3(keys, responses)
    said, due = sum(map(len, responses)), sum(map(len, keys))
    holders = defaultdict(list)  # gold files may give one span to two entities
    for number, spans in enumerate(keys):
        for span in spans:
            holders[span].append(number)
    alike = np.zeros((len(keys), len(responses)))
    for column, spans in enumerate(responses):
        for number in (number for span in spans for number in holders[span]):
            alike[number, column] += 2 / (len(keys[number]) + len(spans))
    best = float(alike[linear_sum_assignment(alike, maximize=True)].sum())
    return (
        Overlap(0, said - len(responses), due - len(keys), muc_p, muc_r),
        Overlap(0, said, due, b3_p, b3_r),
        Overlap(0, len(responses), len(keys), best, best),
    )


def _closest(truth: Chains, guess: Chains, judged: np.ndarray, counted: np.ndarray) -> Tally:
    """Each `judged` word by the closest earlier `counted` one in its entity."""
    rows = np.flatnonzero(judged)
    said, due = guess.where(counted).before(rows), truth.where(counted).before(rows)
    return Tally(int((truth.mention(rows, said) >= 0).sum()), int((said >= 0).sum()), int((due >= 0).sum()))


def _who(truth: Chains, guess: Chains, pronouns: np.ndarray, is_name: np.ndarray) -> Tally:
    def names(chains: Chains) -> Mapping[int, set[int]]:
        heads = defaultdict(set)
        for entity, head in np.column_stack([chains.entity, chains.head])[is_name[chains.head]].tolist():
            heads[entity].add(head)
        return heads

    true_names, guessed_names, rows, tally = names(truth), names(guess), np.flatnonzero(pronouns), Tally()
    pairs = Counter(zip(truth.entity_at[rows].tolist(), guess.entity_at[rows].tolist(), strict=True))
    for (true, guessed), count in pairs.items():
        due, said = true_names[true], guessed_names[guessed]
        tally += Tally(count * (2 * len(said & due) > len(said)), count * bool(said), count * bool(due))
    return tally
