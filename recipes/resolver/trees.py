"""Gold corpora with the built-in parser's trees, in their gold words and sentences."""

from dataclasses import replace

import numpy as np

from fastcoref.corpus.tags import flag
from fastcoref.parsing.builtin.network import load_network
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.parser.folds import parsed_by_folds
from recipes.parser.measure import parsed
from recipes.parser.treebanks import COREFERENCE
from recipes.paths import DATA


def reparsed(corpus: GoldCorpus, lang: str = "en") -> GoldCorpus:
    """For a corpus that the parser did not train on."""
    return replace(corpus, batch=parsed(load_network(lang), corpus.batch))


def reparsed_by_folds(lang: str = "en") -> GoldCorpus:
    """GUM train or Mehr train. The bundled parser has seen them, and would make too few errors."""
    return read_corpus(DATA / f"{COREFERENCE[lang]}.conllu.zst", parsed=parsed_by_folds(lang))


def without_speakers(corpus: GoldCorpus) -> GoldCorpus:
    """As plain text has talk: each turn is a paragraph."""
    batch = corpus.batch
    flags = batch.flags.copy()
    flags[batch.sentence_starts[1:-1][np.diff(batch.speaker) != 0]] |= flag.PARAGRAPH
    return replace(corpus, batch=replace(batch, flags=flags, speaker=np.zeros_like(batch.speaker)))
