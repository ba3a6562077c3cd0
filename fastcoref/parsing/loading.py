"""Find the parser that `--parser` names."""

import functools
from importlib.util import find_spec

from fastcoref.errors import FastcorefError, UsageError
from fastcoref.parsing.parser import Parser

_ENGLISH_MODELS = ("en_core_web_md", "en_core_web_sm")
_SPACY = 'python -m pip install "spacy>=3.8"'
_UDPIPE = 'python -m pip install "ufal.udpipe>=1.3"'


def choose_parser(name: str | None, lang: str) -> str:
    """`name` if it can be used, or else the language's default. Nothing slow is imported."""
    if name is None:
        if lang != "en":
            raise UsageError(
                f"text in language {lang!r} needs a parser: install UDPipe with `{_UDPIPE}`, get a model "
                "from https://ufal.mff.cuni.cz/udpipe/1/models and name it with --parser udpipe:FILE"
            )
        name = "spacy:" + next((model for model in _ENGLISH_MODELS if find_spec(model)), _ENGLISH_MODELS[0])
    kind, _, model = name.partition(":")
    if kind not in ("spacy", "udpipe") or not model:
        raise UsageError(f"unknown parser {name!r}; write spacy:NAME or udpipe:FILE")
    if kind == "spacy" and not find_spec("spacy"):
        raise FastcorefError(
            f"parsing text needs spaCy; install it with: {_SPACY} && python -m spacy download {model}"
        )
    if kind == "udpipe" and not (find_spec("ufal") and find_spec("ufal.udpipe")):
        raise FastcorefError(f"this parser needs UDPipe; install it with: {_UDPIPE}")
    return name


@functools.lru_cache(maxsize=2)
def load_parser(name: str) -> Parser:
    """The parser for a name that `choose_parser` gave, loaded once in each process."""
    kind, _, model = name.partition(":")
    if kind == "spacy":
        from fastcoref.parsing.spacy_parser import SpacyParser

        return SpacyParser(model)
    from fastcoref.parsing.udpipe_parser import UDPipeParser

    return UDPipeParser(model)
