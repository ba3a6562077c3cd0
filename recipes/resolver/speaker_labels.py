"""The labelled material for the model of speakers: who says each utterance, and whom each mention means.

An identity is a number for a gold character or entity. It is -1 where nobody knows.
"""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import flag
from fastcoref.languages import vocabulary
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.linkers.speakers.conversation import ADDRESSEE, SPEAKER, UNLISTED
from fastcoref.resolver.linkers.speakers.features import AS_NAME
from fastcoref.resolver.linkers.speakers.parties import Reading, read_speech
from fastcoref.resolver.linkers.speakers.tags import SAID_AFTER, SAID_BEFORE
from fastcoref.resolver.linkers.speakers.utterances import QUOTED
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.proposals import Proposals
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA
from recipes.resolver.books import Book, read_books

UNKNOWN = -1
FLATTENED = 3  # one book in so many is read again without its paragraphs
MOST_ADDRESSEES = 8
VOTES = {NAME: 100, NOUN: 3}  # that a mention has in its person's identity, where any other has one

Identities = NDArray[np.int64]


@dataclass(frozen=True)
class Draft:
    """What the other linkers hand over."""

    evidence: Evidence
    table: Table
    pronouns: Proposals

    @classmethod
    def of(cls, engine: Engine, batch: Batch) -> "Draft":
        evidence = engine.evidence(batch)
        _, named, pronouns, nouns, descriptions = engine.first_opinions(evidence)
        return cls(evidence, engine.draft(named, pronouns, descriptions or nouns), pronouns)


@dataclass(frozen=True)
class Material:
    draft: Draft
    reading: Reading
    of_mention: Identities  # by row of the table
    of_person: Identities  # likewise
    parties: Identities  # by utterance, SPEAKER or ADDRESSEE, and as many as there are
    folds: NDArray[np.int64]  # by utterance, a number that those of one document share
    has_chains: bool  # or else only names and quoted pronouns are labelled

    def right_candidates(self) -> NDArray[np.bool_]:
        """By utterance, party and candidate. Where the party is not known, any may be right."""
        persons = self.reading.candidates.persons
        identities = np.where(persons >= 0, self.of_person[persons], UNKNOWN)[:, None, :, None]
        right = ((identities == self.parties[:, :, None, :]) & (identities != UNKNOWN)).any(axis=3)
        could_be = np.isin(persons, UNLISTED)
        if not self.has_chains:  # a nameless person may be a character whom no candidate names
            could_be |= (persons >= 0) & (self.of_person[persons] == UNKNOWN)
        right |= ~right.any(axis=2, keepdims=True) & could_be[:, None, :]
        right |= (self.parties == UNKNOWN).all(axis=2, keepdims=True)
        # Where "said Ann" is not Ann's, the fault is in the names, and no choice of speaker should mend it.
        shared, features = self.reading.candidates.shared, self.reading.candidates.features
        is_named = (shared["tag_kind"] == SAID_AFTER) & (shared["tag_form"] == AS_NAME)
        right[is_named, SPEAKER] = features["is_tag"][is_named] > 0
        return right


def majorities(groups: np.ndarray, identities: Identities, votes: np.ndarray, size: int) -> Identities:
    """For each of `size` groups, the identity with the most votes."""
    known = (identities != UNKNOWN) & (groups >= 0)
    pairs, places = np.unique(np.column_stack([groups, identities])[known], axis=0, return_inverse=True)
    pairs, found = pairs[np.bincount(places, votes[known]).argsort(kind="stable")], np.full(size, UNKNOWN)
    found[pairs[:, 0]] = pairs[:, 1]
    return found


def without_paragraphs(book: Book) -> Book:
    """As text often comes: LitBank's does."""
    flags = book.batch.flags & ~np.array(flag.PARAGRAPH, book.batch.flags.dtype)
    return replace(book, batch=replace(book.batch, flags=flags))


def label_book(book: Book, draft: Draft, fold: int) -> Material:
    reading = read_speech(draft.evidence, draft.table, draft.pronouns)
    utterances, mentions, persons = (
        reading.speech.utterances,
        reading.speech.script.mentions,
        reading.people.of_mention,
    )
    numbers = {character["name"]: number for number, character in enumerate(book.record["characters"])}
    at_row = np.full(len(book.batch) + 1, UNKNOWN)
    parties = np.full((len(utterances), 2, MOST_ADDRESSEES), UNKNOWN)
    for quotation in book.record["quotations"]:
        for start, end, who in quotation["mentions"]:
            if len(who) == 1 and book.record["text"][start:end].isalpha():  # one word, and not "my father"
                at_row[book.rows_at(start)] = numbers.get(who[0], UNKNOWN)
        addressees = [numbers.get(name, UNKNOWN) for name in quotation["addressees"]][:MOST_ADDRESSEES]
        for row in book.rows_at(np.array(quotation["spans"], int).reshape(-1, 2).sum(axis=1) // 2).tolist():
            index = utterances["first"].searchsorted(row, "right") - 1
            if index >= 0 and row <= utterances["last"][index]:
                parties[index, SPEAKER, 0] = numbers.get(quotation["speaker"], UNKNOWN)
                parties[index, ADDRESSEE, : len(addressees)] = addressees

    of_mention = np.full(len(persons), UNKNOWN)
    pronouns = np.flatnonzero(np.isin(mentions["kind"], (PRONOUN, PARTICIPANT)))
    of_mention[pronouns] = at_row[mentions["head"][pronouns]]
    names = draft.evidence.names
    for spelling, use in enumerate(names.spellings["first_use"].tolist()):
        first, last = names.labels[["first", "last"]][use].item()
        owners = book.characters_named(first, last)
        if len(owners) == 1:
            of_mention[names.uses["mention"][names.uses["spelling"] == spelling]] = numbers[min(owners)]
    named = names.uses["mention"]
    of_person = majorities(persons[named], of_mention[named], np.ones(len(named)), len(persons))

    # Whoever has no name in the list is the character who speaks in most of their tags, if they have several.
    said = np.flatnonzero(utterances["tag_kind"] >= SAID_BEFORE)
    tags = utterances["tag"][said]
    is_own = np.isin(mentions["kind"][tags], (NAME, PARTICIPANT))
    by_tags = majorities(
        persons[tags[is_own]], parties[said[is_own], SPEAKER, 0], np.ones(is_own.sum()), len(persons)
    )
    of_person = np.where(of_person == UNKNOWN, by_tags, of_person)
    of_mention[tags] = parties[said, SPEAKER, 0]
    _narrow_addressees(reading, of_mention, parties)
    return Material(draft, reading, of_mention, of_person, parties, np.full(len(utterances), fold), False)


def _first_pronouns(reading: Reading, of_mention: Identities, token: int) -> Identities:
    """By utterance, the identity of most of its "I" or its "you"."""
    speech = reading.speech
    words = speech.script.words[speech.script.mentions["head"]]
    is_wanted = (words["token"] == token) & ~np.isin(words["key"], keys_of(ENGLISH.first_person_plural))
    own = np.flatnonzero(is_wanted & (speech.places["part"] >= QUOTED))
    return majorities(
        speech.places["utterance"][own], of_mention[own], np.ones(len(own)), len(speech.utterances)
    )


def _narrow_addressees(reading: Reading, of_mention: Identities, parties: Identities) -> None:
    """Of several who listen, the addressee is the one that "you" means."""
    you = _first_pronouns(reading, of_mention, vocabulary.SECOND_TOKEN)
    is_known = (you != UNKNOWN) & (you != parties[:, SPEAKER, 0])
    parties[is_known, ADDRESSEE] = you[is_known, None]


def label_corpus(corpus: GoldCorpus, draft: Draft, said_by: Identities) -> Material:
    """Speakers are those of `said_by`, by row. Where it has none, the tags and the "I" show them."""
    reading = read_speech(draft.evidence, draft.table, draft.pronouns)
    utterances, mentions, persons = (
        reading.speech.utterances,
        reading.speech.script.mentions,
        reading.people.of_mention,
    )
    of_mention, votes = np.full(len(persons), UNKNOWN), np.ones(len(persons))
    of_mention[: len(mentions) - 1] = corpus.chains.entity_at[mentions["head"][:-1]]
    for kind, count in VOTES.items():
        votes[np.flatnonzero(mentions["kind"] == kind)] = count
    of_person = majorities(persons, of_mention, votes, len(persons))

    speakers = _first_pronouns(reading, of_mention, vocabulary.FIRST_TOKEN)
    tags = np.where(utterances["tag_kind"] >= SAID_BEFORE, of_mention[utterances["tag"]], UNKNOWN)
    speakers = np.where(tags != UNKNOWN, tags, speakers)
    # The annotated speakers have numbers of their own. Each is the entity of most of its tags and its "I".
    annotated = said_by[utterances["first"] + 1]
    entities = majorities(annotated, speakers, np.ones(len(speakers)), said_by.max() + 2)[annotated]
    parties = np.full((len(utterances), 2, MOST_ADDRESSEES), UNKNOWN)
    parties[:, SPEAKER, 0] = np.where(entities != UNKNOWN, entities, speakers)
    _narrow_addressees(reading, of_mention, parties)
    return Material(
        draft, reading, of_mention, of_person, parties, utterances["document"].astype(np.int64), True
    )


def read_corpora(split: str) -> Iterator[tuple[GoldCorpus, Identities]]:
    """Each with its annotated speakers, by row."""
    for name in ("litbank", "gum", "tales", "dialogue"):
        path = DATA / f"{name}-{split}{'' if name == 'gum' else '.spacy'}.conllu.zst"
        corpus = read_corpus(path, partial=name in ("litbank", "tales"))
        yield (
            corpus,
            _litbank_speakers(corpus, split) if name == "litbank" else np.full(len(corpus.batch), UNKNOWN),
        )


def _litbank_speakers(corpus: GoldCorpus, split: str) -> Identities:
    batch, said_by = corpus.batch, np.full(len(corpus.batch), UNKNOWN)
    speakers: dict[tuple[int, str], int] = {}
    widths = [len(batch.form(row)) for row in range(len(batch))] + (batch.flags & flag.NO_SPACE == 0) * 1
    starts = np.cumulative_sum(widths, include_initial=True)
    with (DATA / f"litbank-quotes-{split}.tsv").open(encoding="utf-8") as table:
        for line in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            document = corpus.document_ids.index(line["document"])
            offsets = starts[corpus.document_rows[document]] + np.array([line["start"], line["end"]], int)
            said_by[slice(*starts.searchsorted(offsets))] = speakers.setdefault(
                (document, line["speaker"]), len(speakers)
            )
    return said_by


def read_materials(split: str, flattened: bool) -> list[Material]:
    """With `flattened`, some books come a second time, without their paragraphs."""
    engine, materials = load_engine(mentions="all"), []
    for number, book in enumerate(read_books(split)):
        materials.append(label_book(book, Draft.of(engine, book.batch), number))
        if flattened and number % FLATTENED == 0:
            flat = without_paragraphs(book)
            materials.append(label_book(flat, Draft.of(engine, flat.batch), number))
    for corpus, said_by in read_corpora(split):
        materials.append(label_corpus(corpus, Draft.of(engine, corpus.batch), said_by))
    return materials
