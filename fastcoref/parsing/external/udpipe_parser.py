"""UDPipe 1 as a parser, with any of its models."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ufal import udpipe

from fastcoref.corpus.text.token_block import Annotation
from fastcoref.errors import InputError
from fastcoref.parsing.external.parser import Sentence, Word


class UDPipeParser:
    def __init__(self, path: str) -> None:
        if not Path(path).is_file():
            raise InputError(
                path, "no such file; UDPipe's models are at https://ufal.mff.cuni.cz/udpipe/1/models"
            )
        self._path = path
        self._model = udpipe.Model.load(path)
        if self._model is None:
            raise InputError(path, "not a UDPipe 1 model")

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return [self._analyse(self._tokenise(text), text) for text in texts]

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Sentence]:
        parses = []
        for words in sentences:
            sentence = udpipe.Sentence()
            for word in words:
                sentence.addWord(word)
            parses += self._analyse([sentence], " ".join(words))
        return parses

    def _tokenise(self, text: str) -> Iterable[udpipe.Sentence]:
        tokenizer = self._model.newTokenizer(udpipe.Model.DEFAULT)
        if tokenizer is None:
            raise InputError(self._path, "this UDPipe model has no tokenizer")
        tokenizer.setText(text)
        while tokenizer.nextSentence(sentence := udpipe.Sentence()):
            yield sentence

    def _analyse(self, sentences: Iterable[udpipe.Sentence], text: str) -> list[Sentence]:
        analysed: list[Sentence] = []
        error = udpipe.ProcessingError()
        for sentence in sentences:
            if not all(
                step(sentence, udpipe.Model.DEFAULT, error) for step in (self._model.tag, self._model.parse)
            ):
                raise InputError(self._path, error.message)
            analysed.append(_words(sentence, text, analysed[-1][-1].end if analysed else 0))
        return analysed


def _words(sentence: udpipe.Sentence, text: str, end: int) -> Sentence:
    """A multiword token's words take its letters in turn; those that it does not spell share the rest."""
    tokens = {token.idFirst: token for token in sentence.multiwordTokens}
    words, start, last = [], end, 0
    for word in list(sentence.words)[1:]:
        is_joined = word.id <= last
        if not is_joined:
            token = tokens.get(word.id)
            form, last = (token.form, token.idLast) if token else (word.form, word.id)
            start = text.index(form, end)
            end = start + len(form)
        is_spelled = word.id < last and text.startswith(word.form, start, end - 1)
        stop = start + len(word.form) if is_spelled else end
        lemma, upos, xpos, feats = (
            label or "_" for label in (word.lemma, word.upostag, word.xpostag, word.feats)
        )
        annotation = Annotation(word.form, lemma, upos, xpos, feats, word.head, word.deprel or "_", "")
        words.append(Word(start, stop, is_joined, annotation))
        start = stop if is_spelled else start
    return words
