"""Makes a network with half the multiplications: one layer fewer, and a bottleneck after each layer.

The narrow network starts as an approximation of the wide one. It then learns to give the wide one's
probabilities, on text that needs no labels.
"""

import functools
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from random import Random
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from fastcoref.corpus.batch import Batch, Place
from fastcoref.corpus.tags import flag
from fastcoref.io.archive import read_archive
from fastcoref.parsing.builtin.network import KIND, Network
from recipes.parser import spelling
from recipes.parser.export import NEVER, ROW_UNIT, SCORE_UNIT, scorer_from, write_network
from recipes.parser.model import OUTPUT_GAIN, OUTPUTS, STATE_GAIN, WIDTH, Layer, Scorer, Scores
from recipes.parser.optimiser import Optimiser
from recipes.parser.train import BATCH_WORDS, WARM_UP
from recipes.parser.treebanks import FLAGS, Sentence
from recipes.parser.unlabelled import pools

PUPIL_LAYERS = 2
RATE = 0.6  # of that of training from scratch
SPREAD = 0.3  # of a bottleneck's values at first, where tanh is all but straight
SAMPLE_BATCHES = 40  # from which the bottlenecks start
TEMPERATURE = 1.5


class Teacher:
    """The wide network, run by the package's own code."""

    def __init__(self, path: Path) -> None:
        header, self.arrays = read_archive(path, KIND)
        self.network, self.scorer = Network(header, self.arrays), scorer_from(self.arrays).eval()
        self._row_of = {key: row for row, key in enumerate(self.arrays["keys"].tolist())}
        self._spacings = np.array(
            [
                self._sum([spelling.spacing(no_space, joined)])
                for joined in (False, True)
                for no_space in (False, True)
            ]
        )
        self._embedding = functools.cache(self._embed)

    def embeddings(self, sentences: list[Sentence]) -> Tensor:
        """By position and sentence. The sentences are of one length."""
        flags = np.array([sentence.labels[:, FLAGS] for sentence in sentences])
        spacings = self._spacings[(flags & flag.NO_SPACE != 0) + 2 * (flags & flag.JOINED != 0)]
        words = np.array([list(map(self._embedding, sentence.forms)) for sentence in sentences])
        return torch.from_numpy(words + spacings).transpose(0, 1).contiguous() / ROW_UNIT

    def parse(self, sentences: list[Sentence]) -> tuple[Tensor, Tensor]:
        """Its outputs and heads, by sentence and position."""
        batch, length = _blank(sentences), len(sentences[0].forms)
        outputs = np.empty((len(batch), sum(OUTPUTS)), np.int16)
        self.network.annotate(batch, outputs=outputs)
        heads = np.where(batch.head < 0, np.arange(len(batch)), batch.head) % length
        return (
            torch.from_numpy(outputs).view(len(sentences), length, -1) / SCORE_UNIT,
            torch.from_numpy(heads).view(len(sentences), length),
        )

    def _embed(self, form: str) -> np.ndarray:
        word = spelling.plain(form)
        is_known = spelling.feature_key(spelling.WORD + word) in self._row_of
        features = [spelling.WORD + word] if is_known else [spelling.UNKNOWN, *spelling.affixes(word)]
        return self._sum([*features, spelling.shape(form)])

    def _sum(self, features: list[str]) -> np.ndarray:
        rows = [self._row_of.get(spelling.feature_key(feature), 0) for feature in features]
        return self.arrays["rows"][rows].sum(axis=0, dtype=np.int16)


def narrow(lang: str, wide: Path, path: Path, steps: int) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    teacher, random = Teacher(wide), Random(0)
    batches = (batch for pool in pools(lang, teacher.network, random) for batch in _batches(pool, random))
    pupil = _approximation(teacher.scorer, list(map(teacher.embeddings, islice(batches, SAMPLE_BATCHES))))
    optimiser, losses = Optimiser(pupil), []
    for step, sentences in enumerate(islice(batches, steps), 1):
        loss = _loss(pupil, teacher, sentences)
        loss.backward()
        optimiser.step(RATE * min(step / WARM_UP, 1 - (step - 1) / steps))
        losses.append(loss.item())
        if step % (steps // 10) == 0:
            print(f"{lang} step {step}, {time.process_time():.0f} s: loss {np.mean(losses):.4f}", flush=True)
            losses.clear()
    tables = {name: teacher.arrays[name] for name in ("keys", "rows", "tag_pos", "tag_flags")}
    untaught = np.flatnonzero(teacher.arrays["outputs.biases"] == NEVER * SCORE_UNIT).tolist()
    write_network(path, pupil, tables, untaught)


def _batches(sentences: list[Sentence], random: Random) -> list[list[Sentence]]:
    """Each has sentences of one length. Those that would be less than half full are left out."""
    by_length = defaultdict(list)
    for sentence in sentences:
        by_length[len(sentence.forms)].append(sentence)
    batches = []
    for length, alike in by_length.items():
        size = BATCH_WORDS // length
        batches += [alike[first : first + size] for first in range(0, len(alike) - size // 2, size)]
    random.shuffle(batches)
    return batches


@torch.no_grad()
def _approximation(wide: Scorer, sample: list[Tensor]) -> Scorer:
    """The wide network's first layers, with bottlenecks that are fitted to a sample of embeddings."""
    pupil = Scorer(layers=PUPIL_LAYERS, bottlenecks=True).eval()
    shapes = {name: tensor.shape for name, tensor in pupil.state_dict().items()}
    kept = {name: tensor for name, tensor in wide.state_dict().items() if tensor.shape == shapes.get(name)}
    pupil.load_state_dict(kept, strict=False)

    states = [wide.layers[0](torch.tanh(embeddings)) for embeddings in sample]
    by_layer = [_rows(states)]
    for layer in wide.layers[1:]:
        states = [(each + layer(each * STATE_GAIN)) / 2 for each in states]
        by_layer.append(_rows(states))

    for number, bottleneck in enumerate(pupil.bottlenecks):
        if number + 1 < PUPIL_LAYERS:
            old, reader = (cast(Layer, scorer.layers[number + 1]) for scorer in (wide, pupil))
            gain, products = STATE_GAIN, by_layer[number] @ torch.cat(list(old.from_input)).T
            matrices, biases = list(reader.from_input), list(reader.bias)
        else:
            gain, products = OUTPUT_GAIN, by_layer[-1] @ wide.outputs.weight.T
            matrices, biases = [pupil.outputs.weight], [pupil.outputs.bias]
        widening = _fit_bottleneck(cast(nn.Linear, bottleneck), by_layer[number], products)
        for own, part in zip(matrices, widening.chunk(len(matrices)), strict=True):
            own[:] = part
        for own, part in zip(biases, products.mean(0).chunk(len(biases)), strict=True):
            own += gain * part
    return pupil


def _rows(states: list[Tensor]) -> Tensor:
    return torch.cat([each.flatten(0, 1) for each in states])


def _fit_bottleneck(bottleneck: nn.Linear, states: Tensor, products: Tensor) -> Tensor:
    """Make it predict the products' principal components. Returns the matrix from those to the products."""
    variances, directions = torch.linalg.eigh(products.T.cov())
    stretch, directions = variances[-WIDTH:].sqrt() / SPREAD, directions[:, -WIDTH:]
    components = (products - products.mean(0)) @ (directions / stretch)
    bottleneck.weight[:] = torch.linalg.lstsq(states - states.mean(0), components).solution.T
    bottleneck.bias[:] = -bottleneck.weight @ states.mean(0)
    return directions * stretch


def _loss(pupil: Scorer, teacher: Teacher, sentences: list[Sentence]) -> Tensor:
    embeddings, (outputs, heads) = teacher.embeddings(sentences), teacher.parse(sentences)
    is_word = torch.ones(embeddings.shape[:2], dtype=torch.bool)

    def choices(scorer: Scorer, scores: Scores) -> list[Tensor]:
        ezafe = functional.pad(scores.ezafe[..., None], (0, 1))
        every = scores.arcs, scorer.relations(scores, heads), scores.tags, scores.names, ezafe
        return [(each / TEMPERATURE).log_softmax(-1) for each in every]

    with torch.no_grad():
        wanted = choices(teacher.scorer, teacher.scorer.scores(outputs, is_word))
    divergences = [
        functional.kl_div(found, due, reduction="sum", log_target=True)
        for found, due in zip(choices(pupil, pupil(embeddings, is_word)), wanted, strict=True)
    ]
    return torch.stack(divergences).sum() / BATCH_WORDS


def _blank(sentences: list[Sentence]) -> Batch:
    forms = [form.encode() for sentence in sentences for form in sentence.forms]
    offsets = np.cumsum([0, *map(len, forms)]).astype(np.uint32)
    return Batch(
        place=Place(),
        data=np.frombuffer(b"".join(forms) + b" ", np.uint8),
        key=np.zeros(len(forms), np.uint64),
        head=np.zeros(len(forms), np.int32),
        pos=np.zeros(len(forms), np.uint8),
        rel=np.zeros(len(forms), np.uint8),
        ner=np.zeros(len(forms), np.uint8),
        flags=np.concatenate([sentence.labels[:, FLAGS] for sentence in sentences]).astype(np.uint16),
        form_start=offsets[:-1],
        form_end=offsets[1:],
        sentence_starts=np.cumsum([0, *(len(sentence.forms) for sentence in sentences)]).astype(np.int32),
        speaker=np.zeros(len(sentences), np.uint64),
        document_starts=np.array([0, len(sentences)], np.int32),
    )
