"""Explains the links of one input."""

from collections.abc import Iterator

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.errors import FastcorefError
from fastcoref.io.sources import find_sources
from fastcoref.parsing.stream import open_conllu
from fastcoref.resolver.engine import Engine
from fastcoref.writers.explanation import explain


def explain_input(
    engine: Engine,
    path: str,
    sentence: int | None,
    format: str | None,
    parser: str | None,
    *,
    encoding: str | None = None,
    text_field: str | None = None,
) -> Iterator[str]:
    """The report's lines, for one sentence, counted from 1 through the whole input, or for all."""
    done, said = 0, False
    for source in find_sources([path], format, encoding=encoding, text_field=text_field):
        with open_conllu(source, parser, lang=engine.language.code) as stream:
            for batch in map(parse, blocks(stream, source.name)):
                own = range(batch.place.lead_in, len(batch.speaker))
                wanted = {
                    place: number for number, place in enumerate(own, done + 1) if sentence in (None, number)
                }
                for line in explain(engine, batch, wanted) if wanted else ():
                    said = True
                    yield line
                done += len(own)
                if sentence is not None and done >= sentence:
                    yield from () if said else [f"Sentence {sentence} has no third-person pronoun."]
                    return
    if sentence is not None:
        raise FastcorefError(f"{path}: there is no sentence {sentence}; the last is {done}")
    yield from () if said else [f"The input has no third-person pronoun of {engine.language.name}."]
