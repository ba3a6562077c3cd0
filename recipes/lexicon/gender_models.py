"""Train the bundled gender SVMs on GUM train, and measure them and the estimator.

python -m recipes.lexicon.gender_models
"""

from collections.abc import Sequence

import numpy as np

from fastcoref.gender.models import bundled_model_path, save_gender_model
from fastcoref.gender.phrases import Phrase, phrase_probabilities
from fastcoref.gender.stated import NOT_STATED
from fastcoref.lexicon.lexicon import Lexicon, open_lexicon
from fastcoref.training.corpora import read_corpus
from fastcoref.training.gender import GenderedNoun, gendered_nouns, train_portable_svms
from recipes.paths import DATA

FOLDS = 5


def gum_nouns(split: str) -> list[GenderedNoun]:
    return gendered_nouns(read_corpus(DATA / f"gum-{split}.conllu.zst"))


def folds_of(nouns: Sequence[GenderedNoun]) -> np.ndarray:
    return np.array([noun.document % FOLDS for noun in nouns])


def genders_of(nouns: Sequence[GenderedNoun]) -> np.ndarray:
    return np.array([noun.gender for noun in nouns])


def cross_validate(nouns: Sequence[GenderedNoun], lexicon: Lexicon) -> np.ndarray:
    """Each noun's probabilities from SVMs that have not seen its document."""
    folds, probabilities = folds_of(nouns), np.empty((len(nouns), 4))
    for fold in range(FOLDS):
        model = train_portable_svms([nouns[row] for row in np.flatnonzero(folds != fold).tolist()], lexicon)
        held_out = np.flatnonzero(folds == fold).tolist()
        probabilities[held_out] = model.probabilities([nouns[row].text for row in held_out], lexicon)
    return probabilities


def estimated(nouns: Sequence[GenderedNoun], lexicon: Lexicon) -> np.ndarray:
    return phrase_probabilities([Phrase(noun.text, NOT_STATED) for noun in nouns], lexicon)


def measures(probabilities: np.ndarray, nouns: Sequence[GenderedNoun]) -> str:
    """Accuracy, and the expected calibration error of the top probability in ten bins.

    Where two genders tie, either is half right.
    """
    confidence = probabilities.max(axis=1)
    best = np.isclose(probabilities, confidence[:, None])
    right = best[np.arange(len(nouns)), genders_of(nouns)] / best.sum(axis=1)
    gaps = np.bincount(np.minimum(10 * confidence, 9).astype(int), right - confidence)
    return f"{100 * right.mean():.1f} | {np.abs(gaps).sum() / len(nouns):.3f}"


def main() -> None:
    lexicon, training, dev = open_lexicon(), gum_nouns("train"), gum_nouns("dev")
    svms = train_portable_svms(training, lexicon)
    save_gender_model(svms, bundled_model_path(svms.name), lexicon)
    print(f"| model | dev ({len(dev)}) | calibration error | train ({len(training)}) | error |")
    print("|---|---|---|---|---|")
    for name, on_dev, on_train in (
        ("default", estimated(dev, lexicon), estimated(training, lexicon)),
        (
            svms.name,
            svms.probabilities([noun.text for noun in dev], lexicon),
            cross_validate(training, lexicon),
        ),
    ):
        print(f"| {name} | {measures(on_dev, dev)} | {measures(on_train, training)} |")


if __name__ == "__main__":
    main()
