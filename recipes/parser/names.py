"""Name labels for treebanks that have none: spaCy's, corrected by whatever gold there is."""

import csv
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.gold.corefud import read_gold
from fastcoref.corpus.keys import key_of, keys_of
from fastcoref.corpus.tags import flag, ner, pos, rel
from recipes.parser.treebanks import CACHE, UNLABELLED, forms_of, name_tags, read
from recipes.paths import DATA

SPACY_MODEL = "en_core_web_lg"
_SPACY_CLASSES = {
    "PERSON": ner.PERSON, "ORG": ner.ORG, "GPE": ner.PLACE, "LOC": ner.PLACE, "FAC": ner.PLACE,
    "NORP": ner.GROUP, "DATE": ner.DATE, "TIME": ner.TIME, "MONEY": ner.MONEY, "QUANTITY": ner.QUANTITY,
    "PERCENT": ner.QUANTITY, "CARDINAL": ner.NUMBER, "ORDINAL": ner.NUMBER,
}  # fmt: skip
_GUM_CLASSES = {"person": ner.PERSON, "animal": ner.PERSON, "organization": ner.ORG, "place": ner.PLACE}
_PROPER = (ner.PERSON, ner.ORG, ner.PLACE)
_BRACKET = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")


def names_of(lang: str, file: str, batch: ConlluBatch) -> np.ndarray:
    if batch.ner.any():
        tags = name_tags(batch)
        return (
            _without_doubtful(batch, _consistent(batch, tags, _people(file, batch))) if lang == "en" else tags
        )
    if lang != "en":
        return np.full(len(batch), UNLABELLED)
    if file.startswith("gum"):
        return _without_doubtful(batch, _corrected(batch, name_tags(read(f"{file}.spacy"))))
    path = CACHE / f"{file.rpartition('/')[2]}.names.npy"
    if not path.exists():
        np.save(path, _tagged_by_spacy(batch))
    return _without_doubtful(batch, _consistent(batch, np.load(path), set()))


def spans(tags: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """The start, end and class of each name."""
    for start in np.flatnonzero((tags > 0) & (tags % 2 == 1)).tolist():
        end = start + 1
        while end < len(tags) and tags[end] == tags[start] + 1:
            end += 1
        yield start, end, int(tags[start] + 1) // 2


@cache
def spacy_model() -> Any:
    import spacy

    return spacy.load(SPACY_MODEL, enable=["ner"])


def _mark(tags: np.ndarray, start: int, end: int, name_class: int) -> None:
    tags[start:end] = 2 * name_class
    tags[start] -= 1


def _tagged_by_spacy(batch: ConlluBatch) -> np.ndarray:
    from spacy.tokens import Doc

    nlp, forms, tags = spacy_model(), forms_of(batch), np.zeros(len(batch), np.int64)
    bounds = list(pairwise(batch.sentence_starts.tolist()))
    docs = nlp.pipe(Doc(nlp.vocab, forms[a:b]) for a, b in bounds)
    for (row, _), doc in zip(bounds, docs, strict=True):
        for name in doc.ents:
            _mark(tags, row + name.start, row + name.end, _SPACY_CLASSES.get(name.label_, ner.OTHER))
    return tags


def _without_doubtful(batch: ConlluBatch, tags: np.ndarray) -> np.ndarray:
    """Where the names and the parts of speech disagree, neither side is taught."""
    is_proper = batch.pos == pos.PROPN
    for start, end, name_class in list(spans(tags)):
        if name_class in _PROPER and not is_proper[start:end].any():
            tags[start:end] = UNLABELLED
    is_title = np.roll(tags, -1) == 2 * ner.PERSON - 1  # Mrs. Doyle
    tags[is_proper & (tags == 0) & ~is_title] = UNLABELLED
    return tags


def _documents(batch: ConlluBatch) -> np.ndarray:
    sizes = np.diff(batch.sentence_starts[batch.document_starts])
    return np.repeat(np.arange(len(sizes)), sizes)


def _people(file: str, batch: ConlluBatch) -> set[tuple[int, int]]:
    """The document and key of words that the coreference labels show to be people's names."""
    if file.startswith("gap"):
        with open(DATA / f"{file.partition('.')[0]}.tsv", encoding="utf-8") as lines:
            rows = enumerate(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
            return {(number, key_of(row[name].split()[-1])) for number, row in rows for name in "AB"}
    gold = read_gold(batch)
    heads = gold.head_of(gold.first, gold.last)
    gendered = gold.entity[np.isin(batch.key[heads], keys_of(["he", "she", "him", "her", "his"]))]
    heads = heads[np.isin(gold.entity, gendered) & (batch.pos[heads] == pos.PROPN)]
    heads = heads[~np.isin(batch.key[heads - 1], keys_of(["the"]))]
    return set(zip(_documents(batch)[heads].tolist(), batch.key[heads].tolist(), strict=True))


def _consistent(batch: ConlluBatch, tags: np.ndarray, people: set[tuple[int, int]]) -> np.ndarray:
    """spaCy often takes a lone surname for a firm or a town. The rest of the document knows better."""
    words = list(zip(_documents(batch).tolist(), batch.key.tolist(), strict=True))
    names = list(spans(tags))
    full = [(start, end - 1) for start, end, kind in names if kind == ner.PERSON and end - start > 1]
    people = people | {words[row] for ends in full for row in ends}
    is_alone = tags <= 0
    is_alone[[start for start, end, _ in names if end - start == 1]] = True
    is_proper = batch.pos == pos.PROPN
    for row in np.flatnonzero(
        is_alone & is_proper & ~np.roll(is_proper, -1) & ~np.roll(is_proper, 1)
    ).tolist():
        if words[row] in people:
            _mark(tags, row, row + 1, ner.PERSON)
    return tags


def _typed_mentions(batch: ConlluBatch) -> Iterator[tuple[int, int, str]]:
    opened: dict[str, list[tuple[int, str]]] = {}
    for row in range(len(batch)):
        value = batch.fields(row)[-1].partition("Entity=")[2].partition("|")[0]
        for entity, kind, single, closing in _BRACKET.findall(value):
            if entity:
                opened.setdefault(entity, []).append((row, kind))
            if (single or closing) and opened.get(entity or closing):
                start, kind = opened[entity or closing].pop()
                yield start, row + 1, kind


def _corrected(batch: ConlluBatch, tags: np.ndarray) -> np.ndarray:
    """Give each name the class of the GUM mention that it heads, and add the names that spaCy missed."""
    found = {row: span for span in spans(tags) for row in range(span[0], span[1])}
    common = set(batch.key[batch.pos == pos.NOUN].tolist())

    def top(start: int, end: int) -> int:
        outward = (batch.head[start:end] < start) | (batch.head[start:end] >= end)
        return start + int(np.argmax(outward & (batch.pos[start:end] != pos.PUNCT)))

    for first, last, kind in _typed_mentions(batch):
        head = top(first, last)
        if batch.pos[head] != pos.PROPN or kind == "time":
            continue
        name_class = _GUM_CLASSES.get(kind, ner.OTHER)
        start, end, guess = found.get(head, (head, head + 1, ner.NONE))
        if top(start, end) != head or (name_class == ner.PERSON and batch.flags[head] & flag.PLURAL):
            continue
        if guess == ner.NONE and int(batch.key[head]) in common:  # the President
            continue
        if guess in (ner.NONE, ner.PERSON) or name_class == ner.PERSON:
            parts = (rel.FLAT,) if name_class == ner.PERSON else (rel.FLAT, rel.COMPOUND, rel.AMOD)
            own = [
                row
                for row in range(first, last)
                if batch.head[row] == head and batch.rel[row] in parts and batch.flags[row] & flag.CAPITAL
            ]
            start, end = min([start, *own]), max([end, *(row + 1 for row in own)])
        _mark(tags, start, end, name_class)
    # A name whose first words another has taken starts after them.
    classes = (tags + 1) // 2
    tags[1:] -= (tags[1:] > 0) & (tags[1:] % 2 == 0) & (classes[1:] != classes[:-1])
    return tags
