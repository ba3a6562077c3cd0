"""Fine-tunes the teacher on the training splits: `python -m recipes.teacher.train FILE.safetensors`."""

import sys
from collections.abc import Iterator

import numpy as np
import torch
from safetensors.torch import save_file
from tqdm import tqdm

from fastcoref.analysis.analysis import analyse
from fastcoref.languages.en.language import ENGLISH
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.resolver.english import gold_corpora
from recipes.resolver.model_labels import PROMPTED, model_labelled
from recipes.teacher.model import Teacher
from recipes.teacher.passages import WORDS, Lesson, cut, lesson_of, passage_of

WORDS_PER_STEP = 500
RATES = (4e-5, 8e-4)  # of the encoder and of the head


def _lessons(corpus: GoldCorpus, weight: float, with_nouns: bool, first_words: int) -> Iterator[Lesson]:
    analysis = analyse(corpus.batch, ENGLISH)
    for sentences in cut(corpus.batch, first_words):
        passage = passage_of(analysis, sentences)
        if len(passage.mentions) > 1:
            lesson = lesson_of(corpus, passage, weight, with_nouns)
            if lesson.weights.any():
                yield lesson


def _words(lesson: Lesson) -> int:
    return int(np.ptp(lesson.passage.mentions["head"])) + 1


def _densest(lessons: list[Lesson], words: int) -> list[Lesson]:
    """Those with the most labels for their length, up to a number of words."""
    lessons = sorted(lessons, key=lambda lesson: _words(lesson) / lesson.weights.sum())
    return lessons[: np.searchsorted(np.cumsum([_words(lesson) for lesson in lessons]), words)]


def curriculum() -> list[Lesson]:
    """Three rounds. Each has GUM, cut at other places, and the last has no labels but gold ones."""
    gum, gum_spacy, litbank, gap = gold_corpora()
    prompted = [
        lesson
        for corpus in model_labelled(PROMPTED)
        for lesson in _lessons(corpus, 0.7, with_nouns=False, first_words=WORDS)
    ]
    random = np.random.default_rng(0)

    def shuffled(lessons: list[Lesson]) -> list[Lesson]:
        return [lessons[at] for at in random.permutation(len(lessons))]

    prompted = shuffled(_densest(prompted, 330_000))
    novels = shuffled(_densest(list(_lessons(litbank, 0.6, False, WORDS)), 110_000))
    snippets = shuffled(list(_lessons(gap, 1.5, False, WORDS)))
    rounds = [
        [*_lessons(gum, 1, True, WORDS), *prompted[::2], *novels[::3], *snippets[::3]],
        [*_lessons(gum_spacy, 1, True, WORDS // 3), *prompted[1::2], *novels[1::3], *snippets[1::3]],
        [*_lessons(gum_spacy, 1, True, 2 * WORDS // 3), *novels[2::3], *snippets[2::3]],
    ]
    return [lesson for lessons in rounds for lesson in shuffled(lessons)]


def fit(teacher: Teacher, lessons: list[Lesson]) -> None:
    """The teacher computes in bfloat16, and the optimiser keeps a precise copy of its weights."""
    parts = [[p for p in part.parameters() if p.requires_grad] for part in (teacher.encoder, teacher.head)]
    copies = [[p.detach().clone() for p in part] for part in parts]
    groups = [{"params": part, "lr": rate} for part, rate in zip(copies, RATES, strict=True)]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    rough, precise = parts[0] + parts[1], copies[0] + copies[1]
    for copy in precise:
        copy.grad = torch.zeros_like(copy)

    step_of = np.cumsum([_words(lesson) for lesson in lessons]) // WORDS_PER_STEP
    steps = np.split(np.arange(len(lessons)), np.flatnonzero(np.diff(step_of)) + 1)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 80, 1.3 * (1 - step / len(steps)), 1)
    )
    teacher.bfloat16().train()
    mean, progress = 0.0, tqdm(steps, mininterval=30)
    for step in progress:
        teacher.zero_grad()
        for at in step:
            loss = teacher.loss(lessons[at])
            loss.backward()
            mean += 0.005 * (loss.item() / lessons[at].weights.sum() - mean)
        for weight, copy in zip(rough, precise, strict=True):
            copy.grad.copy_(weight.grad)
        torch.nn.utils.clip_grad_norm_(precise, 30, foreach=True)
        optimiser.step()
        schedule.step()
        for weight, copy in zip(rough, precise, strict=True):
            weight.data.copy_(copy)
        progress.set_postfix(loss=mean, refresh=False)


def main(path: str) -> None:
    torch.manual_seed(0)
    teacher = Teacher()
    fit(teacher, curriculum())
    save_file(teacher.state_dict(), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
