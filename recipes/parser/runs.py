"""How long each network trains. A fold's network starts from one that has not seen the coreference corpus."""

from recipes.parser.train import Run
from recipes.parser.treebanks import FOLDS

_BASE = Run("base", 8, 0.1, folds=(), decay=0)
BUNDLED = {"en": Run("final", 14, 0.12, start=_BASE, decay=0.8), "fa": Run("final", 12, 0.25)}
NARROWING_STEPS = {"en": 8000}  # Persian has too little text at hand, and stays wide


def without_fold(lang: str, fold: int) -> Run:
    others = tuple(other for other in range(FOLDS) if other != fold)
    if lang == "en":
        return Run(f"without-{fold}", 2, 0.1, others, start=_BASE, decay=1)
    return Run(f"without-{fold}", 5, 0.2, others)
