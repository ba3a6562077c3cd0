"""The passages of unlabelled text that the large model labels, in an order that never changes."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import cycle, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from fastcoref.corpus.conllu.reader import ConlluBatch, parse_whole
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.io.sources import find_sources
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part
from fastcoref.training.corpora import read_whole
from recipes.paths import DATA

# Each source's file, and how many of every 20 passages it gives until it runs out.
SOURCES = {
    "slate": ("parsed/slate.conllu.zst", 6),
    "novels": ("raw/novels.jsonl.zst", 4),
    "meetings": ("raw/meetings.jsonl.zst", 4),
    "articles": ("text/wikipedia-general.jsonl.zst", 2),
    "biographies": ("parsed/wikipedia-biographies.conllu.zst", 2),
    "news": ("parsed/news.conllu.zst", 1),
    "web": ("treebanks/ewt-train.conllu.zst", 1),
}
MOST_CHARACTERS = 30_000_000  # that are read of a source
SHORTEST, LONG_ENOUGH, LONGEST = 300, 1250, 1750  # characters of a passage; the longest fills one window
RIVALS = 3  # passages that are drawn together, and taken in the order of their pronouns' density

_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)


class Passage(NamedTuple):
    source: str
    document: int  # its number in the source
    start: int  # characters
    end: int

    @property
    def text(self) -> str:
        return documents_of(self.source)[self.document][self.start : self.end]


@cache
def documents_of(source: str) -> list[str]:
    file = SOURCES[source][0]
    documents, characters = [], 0
    for text in _written_out(file) if ".conllu" in file else _records(file):
        documents.append(text)
        characters += len(text)
        if characters > MOST_CHARACTERS:
            break
    return documents


def _records(file: str) -> Iterator[str]:
    with xopen(DATA / file, threads=0) as lines:
        yield from (json.loads(line)["text"] for line in lines)


def _written_out(file: str) -> Iterator[str]:
    """The documents of a parsed file as plain text."""
    (source,) = find_sources([DATA / file])
    batch = read_whole(source)
    opens_paragraph = batch.flags[batch.sentence_starts[:-1]] & flag.PARAGRAPH != 0
    gaps = np.where(opens_paragraph, "\n\n", " ").tolist()
    for first, stop in pairwise(batch.document_starts.tolist()):
        yield "".join(gaps[at] + batch.sentence_text(at) for at in range(first, stop)).strip()


def _cut(text: str) -> Iterator[tuple[int, int]]:
    """At the ends of paragraphs where they are near, and else at those of sentences."""
    start = 0
    while len(text) - start > LONGEST:
        ends = (text.rfind(gap, start + LONG_ENOUGH, start + LONGEST) for gap in ("\n", ". ", " "))
        end = next((end + 1 for end in ends if end >= 0), start + LONGEST)
        yield start, end
        start = end
    if len(text) - start >= SHORTEST:
        yield start, len(text)


def _pronoun_density(passage: Passage) -> float:
    return len(_PRONOUN.findall(passage.text)) / (passage.end - passage.start)


def _densest_first(source: str) -> Iterator[Passage]:
    documents = enumerate(documents_of(source))
    passages = [Passage(source, number, *span) for number, text in documents for span in _cut(text)]
    order = np.random.default_rng(0).permutation(len(passages) // RIVALS * RIVALS).reshape(-1, RIVALS)
    for place in range(RIVALS):
        for rivals in order:
            yield sorted((passages[at] for at in rivals), key=_pronoun_density, reverse=True)[place]


def in_order() -> Iterator[Passage]:
    """The sources take turns, so that any run of passages has a fair share of each."""
    queues = {source: _densest_first(source) for source in SOURCES}
    for source in cycle(SOURCES):
        if source in queues:
            taken = list(islice(queues[source], SOURCES[source][1]))
            yield from taken
            if not taken:
                del queues[source]
        elif not queues:
            return


def parse(texts: Iterable[str]) -> tuple[ConlluBatch, NDArray[np.int64]]:
    """A document for each text, and each word's start and end in the texts laid end to end."""
    parser, conllu, offsets, done = choose_parser(None, "en"), [], [], 0
    parts = (Part(str(number), Origin(), text.encode()) for number, text in enumerate(texts))
    for batch in map(parser.batch, parser.blocks(parser.tokenise(parts))):
        layout = batch.layout()
        conllu.append(print_conllu(batch))
        offsets.append(done + np.column_stack([layout.start, layout.end]))
        done += len(layout.text)
    return parse_whole(b"".join(conllu)), np.concatenate(offsets)
