"""The words that a network knows, each with a static vector."""

import json
import re
from collections import Counter
from collections.abc import Iterable

import numpy as np
from xopen import xopen

from recipes.parser.names import spacy_model
from recipes.parser.spelling import plain
from recipes.parser.treebanks import CACHE
from recipes.paths import DATA

ENGLISH_WORDS = 150_000
ENCODER = "FacebookAI/xlm-roberta-base"
COMPONENTS = 192  # kept of each half of a vector
_FITTED_ON = 20_000
_PERSIAN_WORD = re.compile("[\u0621-\u065f\u067e-\u06d3\u200c]+")
_PERSIAN_ENDINGS = ("ی", "\u200cها", "\u200cهای")


def static_vectors(lang: str, forms: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """Plain words and their vectors. `forms` are those of the training sentences."""
    path = CACHE / f"{lang}.vectors.npz"
    if not path.exists():
        words, halves = {"en": _english, "fa": _persian}[lang](Counter(forms))
        vectors = np.hstack([reduced(half) for half in halves]).astype(np.float16)
        np.savez(path, words=np.frombuffer("\n".join(words).encode(), np.uint8), vectors=vectors)
    with np.load(path) as saved:
        return saved["words"].tobytes().decode().split("\n"), saved["vectors"].astype(np.float32)


def reduced(vectors: np.ndarray) -> np.ndarray:
    """Principal components, half whitened, of mean square 1. A missing vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    present = lengths[:, 0] > 0
    vectors = vectors / np.maximum(lengths, 1e-9)
    vectors[present] -= vectors[present][:_FITTED_ON].mean(axis=0)
    sample = vectors[present][:_FITTED_ON]
    variances, axes = np.linalg.eigh(sample.T @ sample)
    axes = axes[:, -COMPONENTS:] / variances[-COMPONENTS:] ** 0.25
    return vectors @ (axes / (sample @ axes).std())


def _english(counts: Counter[str]) -> tuple[list[str], list[np.ndarray]]:
    """Keys ignore case, so a word has the vectors of both "may" and "May"."""
    vocab = spacy_model().vocab
    rows: dict[str, list[int]] = {}
    for key, row in sorted(vocab.vectors.key2row.items(), key=lambda item: item[1]):
        form = vocab.strings[key]
        if (word := plain(form)) and form.isprintable():
            pair, is_cased = rows.setdefault(word, [-1, -1]), form != form.lower()
            if pair[is_cased] < 0:
                pair[is_cased] = row
    seen = [word for form, count in counts.items() if (word := plain(form)) in rows or count > 2]
    words = list(dict.fromkeys([*list(rows)[:ENGLISH_WORDS], *seen]))
    table = np.vstack([vocab.vectors.data, np.zeros_like(vocab.vectors.data[:1])])
    return words, [table[column] for column in np.array([rows.get(word, [-1, -1]) for word in words]).T]


def _persian(counts: Counter[str]) -> tuple[list[str], list[np.ndarray]]:
    """The encoder's input embeddings: a mean of pieces that favours the long ones, and the last piece."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    with xopen(DATA / "raw" / "persian-wikipedia.jsonl.zst", threads=0) as lines:
        for line in lines:
            counts.update(_PERSIAN_WORD.findall(json.loads(line)["text"]))
    common = [form for form, count in counts.most_common() if count > 2 and _PERSIAN_WORD.fullmatch(form)]
    pieces = sorted(p[1:] for p in tokenizer.get_vocab() if p[0] == "▁" and _PERSIAN_WORD.fullmatch(p[1:]))
    inflected = [form + ending for form in common if len(form) > 2 for ending in _PERSIAN_ENDINGS]
    spellings: dict[str, str] = {}
    for form in [*(form for form, _ in counts.most_common()), *pieces, *inflected]:
        spellings.setdefault(plain(form), form)
    spellings.pop("", None)
    with safe_open(hf_hub_download(ENCODER, "model.safetensors"), "np") as weights:
        table = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    stems, endings = [], []
    for form in spellings.values():
        split = tokenizer.encode(form, add_special_tokens=False)
        ids, weights = (
            split.ids or [0],
            np.array([len(piece) ** 2 for piece in split.tokens] or [1], np.float32),
        )
        stems.append(weights @ table[ids])
        endings.append(table[ids[-1]])
    return list(spellings), [np.array(stems), np.array(endings)]
