"""Fine-tunes the large model: `python -m recipes.large.train FOLDER [--minutes N]`.

FOLDER gets `en-large.encoder` at the end. Until then it has a checkpoint, from which the same command goes
on, and `latest.encoder`, for `recipes.measures.scorers`.
"""

import json
import time
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import save

from fastcoref.io.archive import read_archive, write_archive
from fastcoref.io.atomic import atomic_output
from fastcoref.resolver.scorers.encoder.base import TOKENIZER, WEIGHTS, base_file, checksum
from fastcoref.resolver.scorers.encoder.loading import BUNDLED, KIND, read_tokenizer
from fastcoref.resolver.scorers.encoder.roberta import read_roberta
from recipes.large.curriculum import Curriculum
from recipes.large.lessons import Lesson
from recipes.large.model import BASE, LAYERS, Model

TOKENS = 2_400_000  # of a run that has all the time it needs
TOKENS_PER_STEP = 500  # at least
RATES = (6e-4, 8e-4)  # of the low-rank updates and of the head
WARM_UP = 60  # steps
DECAY = 0.75  # the last share of the run, over which the rates fall to 0
LARGEST_GRADIENT = 120
SMOOTHING_WINDOWS = 5
REPORT_SECONDS, CHECKPOINT_SECONDS = 60, 180


def loss_of(model: Model, lesson: Lesson) -> torch.Tensor:
    """Any mention of the right entity is a right answer."""
    scores = model(lesson.inputs, lesson.anaphors)
    known, right = (
        scores.masked_fill(torch.from_numpy(~mask), -1e4).logsumexp(1)
        for mask in (lesson.known, lesson.right)
    )
    return (torch.from_numpy(lesson.weights) * (known - right)).sum()


class Run:
    def __init__(self, folder: Path) -> None:
        self._folder, self._checkpoint = folder, folder / "checkpoint.safetensors"
        files = {name: base_file(BASE, name) for name in (WEIGHTS, TOKENIZER)}
        self._checksums = {name: checksum(path) for name, path in files.items()}
        self.model = Model(read_roberta(files[WEIGHTS], LAYERS))
        parts = (self.model.layers, self.model.head)
        groups = [{"params": part.parameters()} for part in parts]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
        self.steps, self.progress = 0, 0.0
        read = self._restore() if self._checkpoint.exists() else {}
        self.curriculum = Curriculum(read_tokenizer(files[TOKENIZER]), read)
        if not read:
            lessons = [self.curriculum.next(0)[1] for _ in range(SMOOTHING_WINDOWS)]
            self.model.find_smoothing((lesson.inputs, lesson.anaphors) for lesson in lessons)
        self._losses: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2))
        self._norms: list[float] = []

    @property
    def tokens(self) -> int:
        return sum(tokens for _, tokens in self.curriculum.read.values())

    def step(self) -> None:
        enough = self.tokens + TOKENS_PER_STEP
        while self.tokens < enough:
            source, lesson = self.curriculum.next(self.progress)
            loss = loss_of(self.model, lesson)
            loss.backward()
            self._losses[source] += loss.item(), lesson.weights.sum()
        self.steps += 1
        for group, rate in zip(self._optimiser.param_groups, RATES, strict=True):
            group["lr"] = rate * min(self.steps / WARM_UP, (1 - self.progress) / DECAY, 1)
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), LARGEST_GRADIENT, foreach=True)
        self._norms.append(norm.item())
        if norm.isfinite():
            self._optimiser.step()
        self._optimiser.zero_grad()

    def report(self) -> None:
        losses = " ".join(
            f"{name} {loss / weight:.2f}" for name, (loss, weight) in sorted(self._losses.items())
        )
        print(
            f"{time.strftime('%X')} {self.progress:.1%}, step {self.steps}, {self.tokens:,} tokens, "
            f"{time.process_time() / 60:.1f} CPU minutes, "
            f"gradient {np.median(self._norms):.0f}, loss: {losses}",
            flush=True,
        )
        self._losses.clear()
        self._norms.clear()

    def export(self, name: str) -> None:
        arrays = {key: value.half().numpy() for key, value in self.model.state_dict().items()}
        header = {"base": BASE, "checksums": self._checksums, "layers": LAYERS, "tokens": self.tokens}
        write_archive(self._folder / name, KIND, header, arrays)

    def save(self) -> None:
        tensors = dict(self.model.state_dict())
        for name, parameter in self.model.named_parameters():
            tensors |= {f"{name}/{key}": value for key, value in self._optimiser.state[parameter].items()}
        state = json.dumps([self.steps, self.progress, self.curriculum.read])
        with atomic_output(self._checkpoint) as output:
            output.write(save(tensors, {"state": state}))

    def start_from(self, encoder: Path) -> None:
        """Takes its weights, and goes on from its place in the schedule. The optimiser starts afresh."""
        header, arrays = read_archive(encoder, KIND)
        self.model.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
        self.curriculum.skip(header["tokens"])
        self.progress = self.tokens / TOKENS

    def _restore(self) -> dict[str, list[int]]:
        with safe_open(self._checkpoint, "pt") as file:
            self.model.load_state_dict({name: file.get_tensor(name) for name in self.model.state_dict()})
            for name, parameter in self.model.named_parameters():
                self._optimiser.state[parameter] = {
                    key: file.get_tensor(f"{name}/{key}").clone() for key in ("step", "exp_avg", "exp_avg_sq")
                }
            self.steps, self.progress, read = json.loads(file.metadata()["state"])
        return read


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--minutes", type=float, default=np.inf, help="Finish within this time, on less text if need be."
)
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="Train this encoder further.")
def main(folder: Path, minutes: float, start: Path | None) -> None:
    started = reported = saved = time.monotonic()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    folder.mkdir(parents=True, exist_ok=True)
    run = Run(folder)
    if start and not run.steps:
        run.start_from(start)
    run.model.quantize()
    before = run.progress
    while run.progress < 1:
        run.step()
        now = time.monotonic()
        run.progress = max(run.tokens / TOKENS, before + (1 - before) * (now - started) / (60 * minutes))
        if now - reported > REPORT_SECONDS:
            run.report()
            reported = now
        if now - saved > CHECKPOINT_SECONDS:
            run.save()
            run.export("latest.encoder")
            saved = now
    run.export(BUNDLED.name)
    run.save()
    print(f"Wrote {folder / BUNDLED.name} after {run.tokens:,} tokens: {run.curriculum.read}")


if __name__ == "__main__":
    main()
