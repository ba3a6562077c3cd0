"""An endless mixture of sentences of every genre, with a network's own analysis for labels."""

import json
from collections.abc import Iterator
from itertools import islice
from random import Random

from xopen import xopen

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.corpus.origin import Origin
from fastcoref.parsing.batches import annotated_by
from fastcoref.parsing.builtin.network import Network
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part
from recipes.parser.augment import Augmenter
from recipes.parser.measure import parsed
from recipes.parser.train import LONGEST_SENTENCE
from recipes.parser.treebanks import Sentence, name_tags, sentences_of
from recipes.paths import DATA

# The sentences that each file gives to a pool.
MIXTURE = {
    "en": {
        "text/wikipedia-general.jsonl.zst": 5000,
        "raw/novels.jsonl.zst": 6000,
        "raw/meetings.jsonl.zst": 2500,
        "parsed/slate.conllu.zst": 4000,
        "parsed/news.conllu.zst": 2000,
        "gum-train.conllu.zst": 3000,
        "treebanks/ewt-train.conllu.zst": 3500,
    },
}
_LONGEST_TEXT = 100_000  # characters, so that a few books do not fill a pool


def pools(lang: str, network: Network, random: Random) -> Iterator[list[Sentence]]:
    """Each is shuffled, and changed as the treebanks are in training."""
    streams = {file: _sentences(file, lang, network) for file in MIXTURE[lang]}
    while True:
        pool = [
            sentence for file, count in MIXTURE[lang].items() for sentence in islice(streams[file], count)
        ]
        random.shuffle(pool)
        yield list(map(Augmenter(lang, pool, random), pool))


def _sentences(file: str, lang: str, network: Network) -> Iterator[Sentence]:
    while True:
        for batch in _batches(file, lang, network):
            sentences = sentences_of(batch, name_tags(batch))
            yield from (sentence for sentence in sentences if len(sentence.forms) <= LONGEST_SENTENCE)


def _batches(file: str, lang: str, network: Network) -> Iterator[Batch]:
    with xopen(DATA / file, "rb", threads=0) as stream:
        if ".conllu" in file:
            yield from (parsed(network, parse(block)) for block in blocks(stream, file, lead_in=False))
            return
        parser = choose_parser(None, lang)
        parts = (Part(file, Origin(), json.loads(line)["text"][:_LONGEST_TEXT].encode()) for line in stream)
        for block in parser.blocks(parser.tokenise(parts), lead_in=False):
            yield annotated_by(network.annotate, block)
