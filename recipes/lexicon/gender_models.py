"""Train the two bundled gender models on GUM train, and measure them.

python -m recipes.lexicon.gender_models
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from fastcoref.gender.models import GenderModel, bundled_model_path, save_gender_model
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gender import (
    GenderedNoun,
    gendered_nouns,
    train_maxent,
    train_portable_svms,
    train_spelling,
)
from recipes.paths import DATA

FOLDS = 5

Train = Callable[[Sequence[GenderedNoun], Lexicon], GenderModel]


def gum_nouns(split: str) -> list[GenderedNoun]:
    return gendered_nouns(read_corpus(DATA / f"gum-{split}.conllu.zst"))


def folds_of(nouns: Sequence[GenderedNoun]) -> np.ndarray:
    return np.array([noun.document % FOLDS for noun in nouns])


def genders_of(nouns: Sequence[GenderedNoun]) -> np.ndarray:
    return np.array([noun.gender for noun in nouns])


def cross_validate(train: Train, nouns: Sequence[GenderedNoun], lexicon: Lexicon) -> np.ndarray:
    """Each noun's probabilities from a model that has not seen its document."""
    folds, probabilities = folds_of(nouns), np.empty((len(nouns), 4))
    for fold in range(FOLDS):
        model = train([nouns[row] for row in np.flatnonzero(folds != fold).tolist()], lexicon)
        held_out = np.flatnonzero(folds == fold).tolist()
        probabilities[held_out] = model.probabilities([nouns[row].text for row in held_out], lexicon)
    return probabilities


def measures(probabilities: np.ndarray, nouns: Sequence[GenderedNoun]) -> str:
    """Accuracy, and the expected calibration error of the top probability in ten bins."""
    right, confidence = probabilities.argmax(axis=1) == genders_of(nouns), probabilities.max(axis=1)
    gaps = np.bincount(np.minimum(10 * confidence, 9).astype(int), right - confidence)
    return f"{100 * right.mean():.1f} | {np.abs(gaps).sum() / len(nouns):.3f}"


def main() -> None:
    lexicon, training, dev = open_lexicon(), gum_nouns("train"), gum_nouns("dev")
    trainers: list[Train] = [partial(train_maxent, spelling=train_spelling(lexicon)), train_portable_svms]
    print(f"| model | dev ({len(dev)}) | calibration error | train ({len(training)}), by folds | error |")
    print("|---|---|---|---|---|")
    for train in trainers:
        model = train(training, lexicon)
        save_gender_model(model, bundled_model_path(model.name))
        on_dev = measures(model.probabilities([noun.text for noun in dev], lexicon), dev)
        print(f"| {model.name} | {on_dev} | {measures(cross_validate(train, training, lexicon), training)} |")


if __name__ == "__main__":
    main()
