"""Trains the medium model: `python -m recipes.medium.train FOLDER`.

FOLDER gets `en-medium.network` at the end, and until then a checkpoint, from which the same command goes on.
Shards of labels that appear during the run are taken in, so it can run beside `recipes.large.label`.
"""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save

from fastcoref.io.archive import read_archive, write_archive
from fastcoref.io.atomic import atomic_output
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import MEDIUM, scorer_path
from fastcoref.resolver.scorers.distilled import design
from fastcoref.resolver.scorers.distilled.vocabulary import Vocabulary
from recipes.large.shards import read_shard, shard_paths
from recipes.medium.batches import batch_of, grouped
from recipes.medium.export import arrays_of, restore
from recipes.medium.lessons import Lesson
from recipes.medium.model import Model
from recipes.medium.sources import gold_lessons, pronoun_lessons, taught_lessons
from recipes.medium.vectors import static_vectors
from recipes.parser.optimiser import Optimiser, RowOptimiser

PASSES = 4
ROUND = 600  # passages of the teacher's that are read between two looks for new shards
GOLD_WORDS = 0.14  # for each word that a model has labelled
HELD_OUT = 250  # passages of the first shard
WORD_DROPOUT = 0.04
WARM_UP = 30  # steps
DECAY = 0.9  # the last share of the run, over which the rates fall to 0
# The rates are shares of the parser's. With its settings, these noisy labels make the units saturate.
RATE, ROW_RATE = 0.5, 0.4
WEIGHT_DECAY = 0.3
FURTHER = 0.5  # the progress at which a trained network enters the schedule
REPORT_SECONDS = 240


class Library:
    """The lessons, and how often each has been read."""

    def __init__(self, vocabulary: Vocabulary, most_shards: int | None) -> None:
        self._engine, self._vocabulary = load_engine(mentions="all"), vocabulary
        self._most_shards = most_shards
        self._random, self._paths = np.random.default_rng(torch.initial_seed()), set[Path]()
        self._taught: list[Lesson] = []
        self._readings = np.zeros(0)
        self._gold = self._for_ever(gold_lessons(vocabulary))
        self.held_out: list[Lesson] = []
        self.words = 0  # that models have labelled
        if most_shards is None:
            self._add(pronoun_lessons(self._engine, vocabulary))

    def _for_ever(self, lessons: Sequence[Lesson]) -> Iterator[Lesson]:
        while True:
            yield from (lessons[at] for at in self._random.permutation(len(lessons)))

    def _take_in_shards(self) -> None:
        for path in shard_paths()[: self._most_shards]:
            if path not in self._paths:
                self._paths.add(path)
                new = taught_lessons(read_shard(path), self._engine, self._vocabulary)
                if not self.held_out:
                    self.held_out, new = new[:HELD_OUT], new[HELD_OUT:]
                self._add(new)

    def _add(self, lessons: Sequence[Lesson]) -> None:
        """Late ones make up for one of the passes that they have missed."""
        behind = self._readings.mean() - 1 if len(self._readings) else 0
        self._readings = np.append(self._readings, np.full(len(lessons), max(behind, 0)))
        self._taught += lessons
        self.words += words_in(lessons)

    def batches(self) -> Iterator[list[Lesson]]:
        while True:
            self._take_in_shards()
            chosen = np.argsort(self._readings + self._random.random(len(self._readings)))[:ROUND]
            lessons = [self._taught[at] for at in chosen]
            # Those with pronouns alone teach less for their length, and are read half as often.
            self._readings[chosen] += [1 if lesson.is_soft else 2 for lesson in lessons]
            wanted = GOLD_WORDS * words_in(lessons)
            while wanted > 0:
                lessons.append(next(self._gold))
                wanted -= len(lessons[-1].words)
            yield from grouped(lessons, self._random)


def words_in(lessons: Sequence[Lesson]) -> int:
    return sum(len(lesson.words) for lesson in lessons)


@torch.no_grad()
def agreement(model: Model, lessons: Sequence[Lesson]) -> str:
    """With the teacher: its mean probability for the entity that the model takes, and the cross-entropy."""
    model.eval()
    sums = torch.zeros(2, 3)  # of descriptions and of pronouns
    for batch in map(batch_of, grouped(lessons, np.random.default_rng(0))):
        scores = model(model.vectors(batch.words, model.rows[batch.words]), batch.inputs)
        chances, owners = batch.log_probabilities(scores)[1], batch.inputs.owners
        best = torch.zeros(len(scores)).scatter_reduce(0, owners, chances, "amax", include_self=False)[owners]
        columns = torch.stack([chances == best, -chances, torch.ones(len(scores))], dim=1)
        sums.index_add_(0, batch.is_pronoun.long(), columns * batch.targets[:, None])
    model.train()
    return "; ".join(
        f"{name} {right / total:.1%}, loss {loss / total:.3f}"
        for name, (right, loss, total) in zip(("descriptions", "pronouns"), sums.tolist(), strict=True)
    )


class Run:
    def __init__(self, model: Model, folder: Path) -> None:
        self._model, self._checkpoint = model, folder / "checkpoint.safetensors"
        self._optimiser, self._row_optimiser = Optimiser(model, WEIGHT_DECAY), RowOptimiser(model.rows)
        self._steps, self.words, self.progress = 0, 0, 0.0
        if self._checkpoint.exists():  # the optimisers start afresh, and warm up again
            with safe_open(self._checkpoint, "pt") as file:
                model.load_state_dict({name: file.get_tensor(name) for name in model.state_dict()})
                self.words, self.progress = int(file.metadata()["words"]), float(file.metadata()["progress"])

    def start_from(self, network: Path) -> None:
        restore(self._model, read_archive(network, design.KIND)[1])
        self.progress = FURTHER

    def step(self, lessons: Sequence[Lesson]) -> None:
        model, batch = self._model, batch_of(lessons, WORD_DROPOUT)
        rows = model.rows[batch.words].requires_grad_()
        batch.losses(model(model.vectors(batch.words, rows), batch.inputs)).sum().backward()
        self._steps += 1
        self.words += words_in(lessons)
        rate = min(self._steps / WARM_UP, (1 - self.progress) / DECAY, 1)
        assert rows.grad is not None
        self._optimiser.step(rate * RATE)
        self._row_optimiser.step(rate * ROW_RATE, batch.words, rows.grad)

    def save(self) -> None:
        state = {"words": str(self.words), "progress": str(self.progress)}
        with atomic_output(self._checkpoint) as output:
            output.write(save(dict(self._model.state_dict()), state))

    def finish(self, library: Library, passes: float, minutes: float) -> None:
        started = reported = time.monotonic()
        before = self.progress
        for lessons in library.batches():
            if self.progress >= 1:
                break
            self.step(lessons)
            now = time.monotonic()
            by_time = before + (1 - before) * (now - started) / (60 * minutes)
            self.progress = max(self.words / (passes * library.words * (1 + GOLD_WORDS)), by_time)
            if now - reported > REPORT_SECONDS or self.progress >= 1:
                self.save()
                print(
                    f"{time.strftime('%X')} {self.progress:.0%}, {self.words:,} words read of "
                    f"{library.words:,} labelled: {agreement(self._model, library.held_out)}",
                    flush=True,
                )
                reported = now


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--passes", type=float, default=PASSES, show_default=True)
@click.option("--minutes", type=float, default=np.inf, help="Finish within this time, in fewer passes.")
@click.option("--shards", type=int, help="Learn from no other model labels than so many shards.")
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Train this network further.")
@click.option("--seed", default=0)
def main(
    folder: Path, passes: float, minutes: float, shards: int | None, start: Path | None, seed: int
) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    folder.mkdir(parents=True, exist_ok=True)
    keys, static = static_vectors()
    model, library = Model(torch.from_numpy(static)), Library(Vocabulary(keys), shards)
    run = Run(model, folder)
    if start and not run.words:
        run.start_from(start)
    run.finish(library, passes, minutes)
    header = {"design": design.DESIGN, "labelled_words": library.words}
    write_archive(folder / scorer_path(MEDIUM, "en").name, design.KIND, header, arrays_of(model, keys))


if __name__ == "__main__":
    main()
