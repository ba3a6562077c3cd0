"""One run of training."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from recipes.parser.augment import Augmenter
from recipes.parser.inputs import Arrays, Inputs
from recipes.parser.model import Model, Scores
from recipes.parser.optimiser import Optimiser, RowOptimiser
from recipes.parser.treebanks import (
    CACHE,
    COREFERENCE,
    DEV,
    EZAFE,
    HEAD,
    NAME,
    POS,
    REL,
    UNLABELLED,
    Sentence,
    name_tags,
    read,
    sentences_of,
)

BATCH_WORDS = 1500
LONGEST_SENTENCE = 100
WARM_UP = 40  # steps
NAME_WEIGHT = 0.7
DEV_SAMPLE = 4  # progress is measured on one sentence in so many


@dataclass(frozen=True)
class Run:
    name: str
    passes: int
    dropout: float
    folds: tuple[int, ...] = (0, 1)  # those of the coreference corpus that it reads
    start: "Run | None" = None
    decay: float = 0.7  # the last part of the run, in which the rate falls to zero

    def path(self, lang: str) -> Path:
        return CACHE / f"{lang}.{self.name}.safetensors"


def trained(lang: str, run: Run, inputs: Inputs) -> Model:
    """The run's model, from the cache if it is there."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    model = Model(len(inputs.features), inputs.vectors.shape[1], run.dropout)
    if run.path(lang).exists():
        model.load_state_dict(load_file(run.path(lang)))
        return model.eval()
    if run.start:
        model.load_state_dict(trained(lang, run.start, inputs).state_dict())
    random, generator = Random(run.name), np.random.default_rng(0)
    optimiser, row_optimiser = Optimiser(model), RowOptimiser(model.rows)
    dev = {file: sentences_of(gold := read(file), name_tags(gold))[::DEV_SAMPLE] for file in DEV[lang]}
    steps = 0
    for number, sentences in enumerate(_passes(lang, run, inputs, random)):
        batches = _batches(sentences)
        random.shuffle(batches)
        model.train()
        for done, batch in enumerate(batches):
            steps += 1
            left = 1 - (number + done / len(batches)) / run.passes
            arrays = inputs.arrays(batch, generator)
            scores, used, rows = _scores(model, inputs, arrays)
            _loss(model, scores, torch.from_numpy(arrays.labels)).backward()
            assert rows.grad is not None
            rate = min(steps / WARM_UP, left / max(run.decay, 1e-9), 1)
            optimiser.step(rate)
            row_optimiser.step(rate, used, rows.grad)
        figures = "; ".join(f"{file} {_accuracy(model.eval(), inputs, part)}" for file, part in dev.items())
        print(f"{lang} {run.name} pass {number + 1}, {time.process_time():.0f} s: {figures}", flush=True)
        save_file(model.state_dict(), run.path(lang).with_suffix(".partial"))
    run.path(lang).with_suffix(".partial").rename(run.path(lang))
    return model


def _passes(lang: str, run: Run, inputs: Inputs, random: Random) -> Iterator[list[Sentence]]:
    sources = {
        source: [
            s
            for s in sentences
            if len(s.forms) <= LONGEST_SENTENCE and (source.file != COREFERENCE[lang] or s.fold in run.folds)
        ]
        for source, sentences in inputs.sentences.items()
    }
    augmented = Augmenter(lang, [s for sentences in sources.values() for s in sentences], random)
    for _ in range(run.passes):
        chosen = []
        for source, sentences in sources.items():
            whole, part = divmod(source.share, 1)
            for s in map(
                augmented, sentences * int(whole) + random.sample(sentences, int(part * len(sentences)))
            ):
                if random.random() < source.names_only:
                    s.convention, s.labels[:, [HEAD, REL, POS]] = 0, UNLABELLED
                chosen.append(s)
        random.shuffle(chosen)
        yield chosen


def _batches(sentences: list[Sentence]) -> list[list[Sentence]]:
    batches: list[list[Sentence]] = [[]]
    for sentence in sorted(sentences, key=lambda s: len(s.forms)):
        if len(batches[-1]) * len(sentence.forms) >= BATCH_WORDS:
            batches.append([])
        batches[-1].append(sentence)
    return batches


def _scores(model: Model, inputs: Inputs, arrays: Arrays) -> tuple[Scores, Tensor, Tensor]:
    """Also the numbers of the feature rows in use, and the copy of them that gets the gradient."""
    used, places = map(torch.from_numpy, np.unique(arrays.rows, return_inverse=True))
    words, word_places = np.unique(arrays.static, return_inverse=True)
    rows = model.rows[used].requires_grad_()
    sums = functional.embedding_bag(places.view(-1, arrays.rows.shape[-1]), rows, mode="sum")
    static = model.project(torch.from_numpy(inputs.vectors[words]))
    sums = sums + static.index_select(0, torch.from_numpy(word_places.ravel()))
    embeddings = sums.view(*arrays.is_word.shape, -1).transpose(0, 1).contiguous()
    return model(embeddings, torch.from_numpy(arrays.is_word).T.contiguous()), used, rows


def _loss(model: Model, scores: Scores, labels: Tensor) -> Tensor:
    def entropy(logits: Tensor, column: int) -> Tensor:
        return functional.cross_entropy(logits.flatten(0, 1), labels[..., column].ravel(), reduction="sum")

    relations = model.relations(scores, labels[..., HEAD].clamp(min=0))
    ezafe = labels[..., EZAFE].float()
    return (
        entropy(scores.arcs, HEAD)
        + entropy(relations, REL)
        + entropy(scores.tags, POS)
        + entropy(scores.names, NAME) * NAME_WEIGHT
        + functional.binary_cross_entropy_with_logits(
            scores.ezafe, ezafe, (ezafe >= 0).float(), reduction="sum"
        )
    ) / BATCH_WORDS


@torch.no_grad()
def _accuracy(model: Model, inputs: Inputs, sentences: list[Sentence]) -> str:
    """With each word's best head, tree or not."""
    right = []
    for batch in _batches(sentences):
        arrays = inputs.arrays(batch)
        scores = _scores(model, inputs, arrays)[0]
        heads = scores.arcs.argmax(-1)
        found = torch.stack([heads, model.relations(scores, heads).argmax(-1), scores.tags.argmax(-1)], -1)
        right.append((found.numpy() == arrays.labels[..., [HEAD, REL, POS]])[arrays.is_word])
    head, relation, tag = np.concatenate(right).T
    return f"tags {tag.mean():.1%}, UAS {head.mean():.1%}, LAS {(head & relation).mean():.1%}"
