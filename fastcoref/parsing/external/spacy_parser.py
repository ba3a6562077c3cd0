"""spaCy as a parser. Its labels are kept as they are, and converted when the Batch is made."""

import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc, Span

from fastcoref.corpus.text.token_block import Annotation
from fastcoref.errors import FastcorefError, InputError
from fastcoref.parsing.external.parser import Sentence, Word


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

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return self._run(texts)

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        docs = (
            Doc(self._nlp.vocab, words=list(words), sent_starts=[at == 0 for at in range(len(words))])
            for words in sentences
        )
        return [sentence for (sentence,) in self._run(docs)]

    def _run(self, inputs: Iterable[str | Doc]) -> list[list[Sentence]]:
        # Outside a memory zone, the vocabulary keeps every word that it has ever met.
        with self._lock, self._nlp.memory_zone():
            return [[_words(sentence) for sentence in doc.sents] for doc in self._nlp.pipe(inputs)]


def _words(sentence: Span) -> Sentence:
    words = []
    for token in sentence:
        labels = (label or "_" for label in (token.lemma_, token.pos_, token.tag_, str(token.morph)))
        lemma, upos, xpos, feats = labels
        head = 0 if token.head.i == token.i else token.head.i - sentence.start + 1
        name = token.ent_type_ and f"{token.ent_iob_}-{token.ent_type_}"
        annotation = Annotation(token.text, lemma, upos, xpos, feats, head, token.dep_ or "_", name)
        words.append(Word(token.idx, token.idx + len(token), False, annotation))
    return words
