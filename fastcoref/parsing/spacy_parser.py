"""spaCy as a parser. Its labels are written as they are: the reader converts them."""

import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.attrs import DEP, ENT_IOB, ENT_TYPE, HEAD, IDX, LEMMA, LENGTH, MORPH, POS, SENT_START, TAG
from spacy.tokens import Doc

from fastcoref.errors import FastcorefError, InputError
from fastcoref.parsing.parser import Parse

_NUMBERS = [IDX, LENGTH, HEAD, SENT_START]
_LABELS = [LEMMA, POS, TAG, MORPH, DEP, ENT_TYPE, ENT_IOB]
_BEGINS = 3  # in ENT_IOB


class _Labels(dict[int, str]):
    """spaCy's strings by their hash, as CoNLL-U fields."""

    def __init__(self, strings: spacy.strings.StringStore) -> None:
        self._strings = strings

    def __missing__(self, key: int) -> str:
        label = self[key] = self._strings[key] or "_"
        return label


class SpacyParser:
    def __init__(self, model: str) -> None:
        if not (spacy.util.is_package(model) or Path(model).exists()):
            raise FastcorefError(
                f"the spaCy model {model} is not installed; install it with: python -m spacy download {model}"
            )
        try:
            self._nlp = spacy.load(model)
        except (OSError, ValueError) as error:
            raise InputError(model, f"not a spaCy model that can be loaded: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(name).assigns for name in self._nlp.pipe_names):
            raise InputError(model, "this spaCy model has no dependency parser")
        self._lock = threading.Lock()

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        return self._run(texts)

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        return self._run(
            Doc(self._nlp.vocab, words=list(words), sent_starts=[at == 0 for at in range(len(words))])
            for words in sentences
        )

    def _run(self, inputs: Iterable[str | Doc]) -> list[Parse]:
        with self._lock:
            labels = _Labels(self._nlp.vocab.strings)
            return [_parse_of(doc, labels) for doc in self._nlp.pipe(inputs)]


def _parse_of(doc: Doc, labels: _Labels) -> Parse:
    table = doc.to_array([*_NUMBERS, *_LABELS, spacy.attrs.ORTH]).T
    start, length, to_head, opens = table[: len(_NUMBERS)].view(np.int64)
    rows = np.arange(len(doc))
    opens = opens == 1
    opens[0] = True
    number = rows - np.maximum.accumulate(rows * opens) + 1
    head = (number + to_head) * (to_head != 0)
    *_, names, iob, _ = columns = table[len(_NUMBERS) :].tolist()
    lines = [
        f"{n}\t{labels[form]}\t{labels[lemma]}\t{labels[pos]}\t{labels[tag]}\t{labels[morph]}\t{h}\t{labels[dep]}\t_"
        for n, h, lemma, pos, tag, morph, dep, _, _, form in zip(
            number.tolist(), head.tolist(), *columns, strict=True
        )
    ]
    misc = [
        f"NER={'B' if mark == _BEGINS else 'I'}-{labels[name]}" if name else ""
        for name, mark in zip(names, iob, strict=True)
    ]
    return Parse(lines, misc, (start + length).tolist(), rows[opens].tolist())
