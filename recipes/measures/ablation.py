"""Retrains the English model without each group of features or of corpora, over several seeds.

python -m recipes.measures.ablation
"""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest import mock

import numpy as np

from fastcoref.counting.writer import write_lexicon
from fastcoref.learn.network import Member, assemble
from fastcoref.learn.smoothing import smoothing
from fastcoref.lexicon.lexicon import Lexicon, bundled_path, find_file, open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.knowledge.vectors import no_vectors
from fastcoref.resolver.linkers.pronouns.model import NETWORK, EntityModel
from fastcoref.resolver.models import ENTITY_FEATURES, Model
from fastcoref.training.entity import TrainingSet, choices_of, fit_linear
from fastcoref.training.labels import LabelledTrace
from fastcoref.training.train import THRESHOLD
from recipes.measures.model_card import COLUMNS, Corpora, dev_corpora, figures, print_table
from recipes.resolver.english import BLEND, MEMBER, training_set
from recipes.resolver.english_corpora import first_pass_corpora, gold_corpora, teacher_corpora

SEEDS = 3
SHORT_RUN = replace(MEMBER, epochs=3, groups_per_step=256, rate=0.005)
GROUPS = {
    "the entity's history": """n_alike_pronouns n_other_pronouns n_entity_size n_salience n_subjects
        n_since_subject n_since_speech n_since_same_voice n_since_previous n_since_noun n_since_first
        n_weakest_link n_entity_order previous_role previous_kind first_role noun_role was_last_alike""",
}


class _Ablated(TrainingSet):
    """A feature that is always 0 in training is no part of the model."""

    def __init__(self, whole: TrainingSet, left_out: str) -> None:
        vars(self).update(vars(whole))
        self.left_out = left_out.split()

    def label(self, model: EntityModel) -> LabelledTrace:
        labelled = super().label(model)
        names = model.coding.computed.names
        labelled.trace["features"][:, [names.index(name) for name in self.left_out]] = 0
        return labelled


def _engines(first: TrainingSet, second: TrainingSet, left_out: str = "") -> Iterator[Engine]:
    """One network for each seed, after the same first pass."""
    linear = fit_linear(_Ablated(first, left_out))
    choices = choices_of(_Ablated(second, left_out).label(linear).shortlist(), linear.coding, no_vectors())
    basis = smoothing(linear.coding.levels, linear.coding.is_amount)
    for seed in range(SEEDS):
        network = assemble([Member(choices, basis, seed).fit(choices, SHORT_RUN)])
        linker = replace(linear, network=network, blend=BLEND)
        yield Engine(Model("en", ENTITY_FEATURES, NETWORK, {}, linker, THRESHOLD), first.lexicon)


def _row(name: str, engines: Iterator[Engine], corpora: Corpora) -> list[str]:
    scores = np.array([figures(engine, corpora) for engine in engines])
    means = scores.mean(axis=1)
    return [
        name,
        *(f"{f1:.1f}" for f1 in scores.mean(axis=0)),
        f"{means.mean():.1f} ± {means.std(ddof=1):.1f}",
    ]


def _without_genders(path: Path) -> Lexicon:
    """This takes away the candidate filters that rest on the lexicon, as well as its features."""
    file = find_file(bundled_path("en"))
    for table in file.sections.keys() - {"slots", "fillers"}:
        del file.sections[table]
    write_lexicon(path, [file])
    with mock.patch("fastcoref.lexicon.lexicon.bundled_path", return_value=path):
        return Lexicon([], "en")


def _rows(folder: Path) -> Iterator[list[str]]:
    dev, lexicon, first = dev_corpora(), open_lexicon(), first_pass_corpora()
    second = first | teacher_corpora()
    sets = training_set(first, lexicon), training_set(second, lexicon)
    yield _row("With everything", _engines(*sets), dev)
    for name, features in GROUPS.items():
        yield _row(f"Without {name}", _engines(*sets, features), dev)
    bare = _without_genders(folder / "bare.lex")
    yield _row(
        "Without the lexicon's genders", _engines(training_set(first, bare), training_set(second, bare)), dev
    )
    gold = training_set(gold_corpora(), lexicon)
    yield _row("Gold labels alone", _engines(gold, gold), dev)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(["F1", *COLUMNS, "mean"], _rows(Path(folder)))


if __name__ == "__main__":
    main()
