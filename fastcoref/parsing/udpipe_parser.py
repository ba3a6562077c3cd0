"""UDPipe 1 as a parser, for Persian and for UD trees."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ufal import udpipe

from fastcoref.errors import InputError
from fastcoref.parsing.parser import Parse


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

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        return [self._analyse(self._tokenise(text), text) for text in texts]

    def parse_words(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        parses = []
        for words in sentences:
            sentence = udpipe.Sentence()
            for word in words:
                sentence.addWord(word)
            parses.append(self._analyse([sentence], " ".join(words)))
        return parses

    def _tokenise(self, text: str) -> Iterable[udpipe.Sentence]:
        tokenizer = self._model.newTokenizer(udpipe.Model.DEFAULT)
        if tokenizer is None:
            raise InputError(self._path, "this UDPipe model has no tokenizer")
        tokenizer.setText(text)
        while tokenizer.nextSentence(sentence := udpipe.Sentence()):
            yield sentence

    def _analyse(self, sentences: Iterable[udpipe.Sentence], text: str) -> Parse:
        parse, end = Parse([], [], [], []), 0
        output, error = udpipe.OutputFormat.newConlluOutputFormat(), udpipe.ProcessingError()
        for sentence in sentences:
            if not all(
                step(sentence, udpipe.Model.DEFAULT, error) for step in (self._model.tag, self._model.parse)
            ):
                raise InputError(self._path, error.message)
            parse.sentence_starts.append(len(parse.lines))
            inside = 0  # words of a multiword token that are still to come
            for line in output.writeSentence(sentence).split("\n"):
                if not line[:1].isdigit():
                    continue
                number, form, _ = line.split("\t", 2)
                parse.lines.append(line.rpartition("\t")[0])
                parse.misc.append("")
                if inside:
                    parse.ends.append(0)
                    inside -= 1
                    continue
                end = text.index(form, end) + len(form)
                parse.ends.append(end)
                first, _, last = number.partition("-")
                inside = int(last) - int(first) + 1 if last else 0
        return parse
