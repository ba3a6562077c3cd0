"""A Batch of raw text as CoNLL-U, from which the text can be rebuilt exactly.

CoNLL-U has no empty documents. One with no words gets a sentence of one token, whose `SpacesInToken` holds
whatever text there is:

    # newdoc id = b
    # sent_id = b-1
    # text = _
    1  _  _  PUNCT  _  _  0  root  _  SpacesInToken=
"""

import functools
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.conllu.blocks import MAX_PIECE_BYTES, MAX_SENTENCE_BYTES
from fastcoref.corpus.conllu.cutter import PADDING
from fastcoref.corpus.conllu.reader import Lines
from fastcoref.corpus.conllu.scanner import SENTENCE
from fastcoref.corpus.conllu.spacing import escape
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.corpus.text.batch import TextBatch, sentence_prefix
from fastcoref.corpus.text.morphology import FEATS, MORPHOLOGY
from fastcoref.corpus.text.print_kernel import Column, Printer, Strings
from fastcoref.errors import InputError

_PLACEHOLDER = "1\t_\t_\tPUNCT\t_\t_\t0\troot\t_\tSpacesInToken={}\n"
_MOST_BYTES = MAX_PIECE_BYTES // 2  # a reader holds a piece together with the end of the one before


class Words(NamedTuple):
    """By word, its line after the form, but for what MISC says of spacing."""

    tags: Column  # from LEMMA to FEATS, with the tabs around them
    heads: NDArray[np.int32]
    relations: Column  # DEPREL and DEPS, with the tabs around them
    labels: Column  # the first items of MISC


class Comments(NamedTuple):
    openings: Column  # by document, the lines with which it opens
    prefixes: Column  # by document, of its sentences' ids
    placeholders: Column  # by document, the line of its one token if it has no words
    speakers: Column  # by sentence, a whole line or nothing


def print_conllu(batch: TextBatch) -> bytes:
    """The batch's own sentences."""
    data, _, places = _printed(batch)
    return data[places[batch.place.lead_in, 0] :]


def printed_lines(batch: TextBatch) -> Lines:
    """What reading the saved parse would find at the same place."""
    data, form_end, places = _printed(batch)
    sentences = np.zeros(len(places), SENTENCE)
    sentences["start"], sentences["body"], sentences["end"] = places.T
    sentences["annotated"] = batch.block.entities is not None
    blank = _blank_documents(batch)
    opening_rows = batch.sentence_starts[batch.document_starts[blank]]
    document_starts = batch.document_starts + blank.searchsorted(np.arange(len(batch.document_starts)))
    return Lines(
        padded=np.frombuffer(data + bytes(PADDING), np.uint8),
        length=len(data),
        own_start=int(sentences["start"][batch.place.lead_in]),
        token_lines=2 * len(batch) + len(blank),  # at the most
        form_end=form_end,
        sentences=sentences,
        sentence_starts=np.insert(batch.sentence_starts, batch.document_starts[blank], opening_rows),
        document_starts=document_starts.astype(np.int32),
        document_offsets=sentences["start"][document_starts[:-1]],
    )


def _printed(batch: TextBatch) -> tuple[bytes, NDArray[np.uint32], NDArray[np.uint32]]:
    data, form_end, places = Printer(batch, _words(batch), _comments(batch)).run()
    sizes = places[:, 2] - places[:, 0]
    if sizes.max() > MAX_SENTENCE_BYTES or len(data) - places[batch.place.lead_in, 0] > _MOST_BYTES:
        document = int(
            np.maximum(np.diff(batch.document_starts), 1).cumsum().searchsorted(sizes.argmax() + 1)
        )
        first, stop = batch.sentence_starts[batch.document_starts[document : document + 2]]
        problem = (
            f"the document {batch.document_id(document)!r} cannot be saved as CoNLL-U, in which a "
            f"sentence may take {MAX_SENTENCE_BYTES >> 20} MiB: its other fields, or the gaps between its "
            "words, are too long. Resolve it to another format"
        )
        raise InputError(batch.place.source, problem, batch.line_of(first) if first < stop else None)
    return data, form_end, places


def _blank_documents(batch: TextBatch) -> NDArray[np.intp]:
    return np.flatnonzero(np.diff(batch.document_starts) == 0)


def _comments(batch: TextBatch) -> Comments:
    block = batch.block
    declaration = "" if block.entities is None else "# global.Entity = eid\n"
    openings = [
        (f"# newdoc id = {text.id}\n" if text.id else "# newdoc\n") + declaration + text.origin.comment()
        for text in block.texts
    ]
    prefixes = [sentence_prefix(text.id) for text in block.texts]
    placeholders = [""] * len(block.texts)
    for document in _blank_documents(batch).tolist():
        text = block.texts[document]
        openings[document] += f"# sent_id = {prefixes[document]}1\n# text = _\n"
        unread = block.text[text.start : text.end].decode(errors="surrogatepass")
        placeholders[document] = _PLACEHOLDER.format(escape(unread))
    voices = {name: number for number, name in enumerate(dict.fromkeys(block.speakers))}
    speakers = Strings(name and f"# speaker = {name}\n" for name in voices)
    by_sentence = Column(speakers, list(map(voices.__getitem__, block.speakers)))
    return Comments(_column(openings), _column(prefixes), _column(placeholders), by_sentence)


def _words(batch: TextBatch) -> Words:
    if (words := batch.block.annotations) is not None:
        return Words(
            _column(f"\t{word.lemma}\t{word.upos}\t{word.xpos}\t{word.feats}\t" for word in words),
            np.array([word.head for word in words], np.int32),
            _column(f"\t{word.deprel}\t_\t" for word in words),
            _column(_with_entities(batch, (word.name and f"NER={word.name}" for word in words))),
        )
    tags, relations, labels = _spellings()
    firsts = np.repeat(batch.sentence_starts[:-1], np.diff(batch.sentence_starts))
    has_ezafe, opens_name = (batch.flags & bit != 0 for bit in (flag.EZAFE, flag.NAME_START))
    label_of = np.ravel_multi_index((has_ezafe, opens_name, batch.ner), (2, 2, len(ner.SPELLINGS)))
    return Words(
        Column(tags, batch.pos.astype(np.intp) * len(FEATS) + (batch.flags & MORPHOLOGY)),
        np.where(batch.parsed_head < 0, 0, batch.parsed_head - firsts + 1).astype(np.int32),
        Column(relations, batch.parsed_rel),
        Column(Strings(labels), label_of)
        if batch.block.entities is None
        else _column(_with_entities(batch, map(labels.__getitem__, label_of.tolist()))),
    )


@functools.cache
def _spellings() -> tuple[Strings, Strings, list[str]]:
    """Of all that the built-in parser can say of a word: its tags, its relation and its labels."""
    labels = product(("", "Ezafe=Yes"), "IB", enumerate(ner.SPELLINGS))
    return (
        Strings(f"\t_\t{tag}\t_\t{features}\t" for tag, features in product(pos.SPELLINGS, FEATS)),
        Strings(f"\t{relation}\t_\t" for relation in rel.SPELLINGS),
        [
            _items(ezafe, f"NER={mark}-{name}" if code != ner.NONE else "")
            for ezafe, mark, (code, name) in labels
        ],
    )


def _with_entities(batch: TextBatch, labels: Iterable[str]) -> Iterable[str]:
    """The labels, after the brackets of a gold file."""
    if batch.block.entities is None:
        return labels
    return map(_items, (brackets and f"Entity={brackets}" for brackets in batch.block.entities), labels)


def _items(*items: str) -> str:
    return "|".join(filter(None, items))


def _column(strings: Iterable[str]) -> Column:
    return Column(Strings(strings))
