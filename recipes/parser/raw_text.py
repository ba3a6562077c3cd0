"""Print `udeval`'s scores for the built-in tokeniser and network on the dev files' raw text."""

import io
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from udtools import udeval
from xopen import xopen

from fastcoref.corpus.batch import Batch, Place
from fastcoref.corpus.tags import flag
from fastcoref.languages import get_language
from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.network import load_network
from fastcoref.parsing.builtin.tokeniser import PADDING, Tokeniser
from recipes.parser.folds import analysis
from recipes.paths import DATA
from recipes.tokeniser.score import documents

TREEBANKS = {"gum-dev": "en", "treebanks/ewt-dev": "en", "persian-ud/perdt-dev": "fa"}
METRICS = ("Words", "Sentences", "UPOS", "UAS", "LAS")


def parse(text: bytes, lang: str) -> Batch:
    data = np.frombuffer(text + bytes(PADDING), np.uint8)
    tokeniser = Tokeniser(get_language(lang).rules("tokens", TokenRules()))
    tokens = tokeniser.tokenise(data, np.array([0, len(text)], np.uint32))
    pos, rel, ner = np.zeros((3, len(tokens)), np.uint8)
    head, speakers = np.zeros(len(tokens), np.int32), np.zeros(len(tokens.sentence_starts) - 1, np.uint64)
    words = tokens.key, head, pos, rel, ner, tokens.flags, tokens.form_start, tokens.form_end
    batch = Batch(Place(), data, *words, tokens.sentence_starts, speakers, tokens.text_starts)
    load_network(lang).annotate(batch)
    return batch


def conllu(batch: Batch, text: bytes) -> Iterator[list[str]]:
    """`udeval` wants every character, so what was taken for markup joins a word, and makes that one wrong."""
    starts = [0, *batch.form_start[1:].tolist(), len(text)]
    forms = ["".join(text[start:end].decode().split()) for start, end in pairwise(starts)]
    for first, end in pairwise(batch.sentence_starts.tolist()):
        for row in range(first, end):
            last = row
            while (
                not batch.flags[row] & flag.JOINED and last + 1 < end and batch.flags[last + 1] & flag.JOINED
            ):
                last += 1
            if last > row:
                yield [f"{row - first + 1}-{last - first + 1}", "".join(forms[row : last + 1]), *"_" * 8]
            yield [str(row - first + 1), forms[row], *analysis(batch, row, first), "_"]
        yield []


def scores(file: str, lang: str) -> list[float]:
    path = DATA / f"{file}.conllu.zst"
    texts = [bytes(document.text) for document in documents(path)]
    ours = "".join("\t".join(line) + "\n" for text in texts for line in conllu(parse(text, lang), text))
    with xopen(path, threads=0) as lines:
        gold = udeval.load_conllu(lines, file, {})
    result = udeval.evaluate(gold, udeval.load_conllu(io.StringIO(ours), "ours", {}))
    return [100 * result[metric].f1 for metric in METRICS]


if __name__ == "__main__":
    for file, lang in TREEBANKS.items():
        print(file, *(f"{metric} {f1:.1f}" for metric, f1 in zip(METRICS, scores(file, lang), strict=True)))
