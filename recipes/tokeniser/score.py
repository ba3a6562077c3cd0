"""Print the tokeniser's F1 for words and sentences on the treebanks' dev files.

    python -m recipes.tokeniser.score

As in `udeval`, a word or a sentence is right if both of its ends are. `udeval` itself refuses a text from
which anything is left out; here a gold word that we take for markup is a miss.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from fastcoref.languages import get_language
from fastcoref.languages.token_rules import TokenRules
from fastcoref.parsing.builtin.tokeniser import PADDING, Tokeniser
from recipes.paths import DATA
from recipes.tokeniser.treebanks import sentences

TREEBANKS = {"gum-dev": "en", "treebanks/ewt-dev": "en", "persian-ud/perdt-dev": "fa", "mehr-dev": "fa"}


@dataclass
class Document:
    text: bytearray = field(default_factory=bytearray)
    words: set[tuple[int, int]] = field(default_factory=set)
    sentences: set[tuple[int, int]] = field(default_factory=set)


def documents(path: Path) -> Iterator[Document]:
    document = Document()
    for sentence in sentences(path):
        if sentence.opens_document and document.text:
            yield document
            document = Document()
        if sentence.opens_paragraph and document.text:
            document.text = document.text.removesuffix(b" ") + b"\n\n"
        start = end = len(document.text)
        for token in sentence.tokens:
            lengths = (len(word.encode()) for word in token.words)
            document.words.update(pairwise(accumulate(lengths, initial=len(document.text))))
            document.text += token.form.encode()
            end = len(document.text)
            document.text += b" " * token.is_spaced
        document.sentences.add((start, end))
    yield document


def score(path: Path, rules: TokenRules) -> dict[str, float]:
    tokeniser = Tokeniser(rules)
    right: Counter[str] = Counter()
    both: Counter[str] = Counter()
    for gold in documents(path):
        data = np.frombuffer(gold.text + bytes(PADDING), np.uint8)
        tokens = tokeniser.tokenise(data, np.array([0, len(gold.text)], np.uint32))
        words = list(zip(tokens.form_start.tolist(), tokens.form_end.tolist(), strict=True))
        spans = {(words[first][0], words[end - 1][1]) for first, end in pairwise(tokens.sentence_starts)}
        for unit, due, found in ("words", gold.words, set(words)), ("sentences", gold.sentences, spans):
            right[unit] += len(due & found)
            both[unit] += len(due) + len(found)
    return {unit: 200 * right[unit] / both[unit] for unit in both}


if __name__ == "__main__":
    print("| treebank | words | sentences |\n|---|---|---|")
    for name, code in TREEBANKS.items():
        f1 = score(DATA / f"{name}.conllu.zst", get_language(code).rules("tokens", TokenRules()))
        print(f"| {Path(name).name} | {f1['words']:.1f} | {f1['sentences']:.1f} |")
