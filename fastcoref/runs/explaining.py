"""Explains the links of one input."""

from collections.abc import Iterator
from contextlib import closing

from fastcoref.errors import FastcorefError
from fastcoref.io.sources import find_sources
from fastcoref.resolver.engine import Engine
from fastcoref.runs.monitor import Monitor
from fastcoref.runs.reading import Reading
from fastcoref.runs.shards import Shard
from fastcoref.runs.summary import Summary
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
    sources, lang = (
        find_sources([path], format, encoding=encoding, text_field=text_field),
        engine.language.code,
    )
    texts = [source for source in sources if source.format != "conllu"]
    reading = Reading(lang, skip_bad=False, whole=engine.all_mentions).with_parser(parser, texts, processes=1)
    done, said = 0, False
    with closing(reading.blocks(list(map(Shard, sources)), Monitor(lang), Summary())) as blocks:
        for batch in map(reading.batch, blocks):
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
