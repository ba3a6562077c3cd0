"""Model files, and the bundled ones by name."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from fastcoref.errors import InputError, UsageError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.languages import LANGUAGES, get_language
from fastcoref.languages.grammar import Grammar
from fastcoref.languages.language import Language
from fastcoref.languages.universal import universal_language
from fastcoref.learn.features.declaration import Feature
from fastcoref.resolver.linkers.descriptions.features import NOMINAL_FEATURES
from fastcoref.resolver.linkers.descriptions.ranker import Ranker
from fastcoref.resolver.linkers.names.features import NAME_FEATURES
from fastcoref.resolver.linkers.pronouns.features.entity_set import entity_features
from fastcoref.resolver.linkers.pronouns.model import EntityModel

if TYPE_CHECKING:
    from fastcoref.papers.model import PairwiseModel

ENTITY_FEATURES = "entity"
# Each of these is the default model with a scorer, whose file has this extension.
MEDIUM, LARGE = "medium", "large"
_SCORERS = {MEDIUM: "network", LARGE: "encoder"}

_KIND = "resolver model"
_OF_RANKER = "nominal_"  # opens the names of its arrays
_BUNDLED = Path(__file__).parent.parent / "data"


@dataclass(frozen=True, slots=True)
class Model:
    language: str
    features: str
    learner: str
    lexicon: Mapping[str, Any]  # a description of the one that it was trained with
    linker: "EntityModel | PairwiseModel"
    threshold: float = 0.0  # the least confidence of a link, unless the user says otherwise
    ranker: Ranker | None = None  # of names and descriptions, in place of the language's bundled one
    grammar: Grammar | None = None  # what was learnt of a language that has no package

    @property
    def read_as(self) -> Language:
        """Its language, with what it has learnt of it."""
        return _language(self.language, self.grammar)

    def save(self, path: str | os.PathLike[str]) -> None:
        header = {
            name: getattr(self, name) for name in ("language", "features", "learner", "lexicon", "threshold")
        }
        if self.grammar is not None:
            header["grammar"] = self.grammar.as_json()
        more = (
            {_OF_RANKER + name: array for name, array in self.ranker.arrays().items()} if self.ranker else {}
        )
        write_archive(path, _KIND, header, self.linker.arrays() | more)


def _language(code: str, grammar: Grammar | None) -> Language:
    return get_language(code) if grammar is None else universal_language(code, grammar)


def bundled_path(name: str, lang: str) -> Path:
    return _BUNDLED / f"{lang}-{name}.model"


def scorer_path(name: str, lang: str) -> Path:
    return _BUNDLED / f"{lang}-{name}.{_SCORERS[name]}"


def bundled_names(lang: str) -> list[str]:
    names = [path.stem.partition("-")[2] for path in _BUNDLED.glob(bundled_path("*", lang).name)]
    return sorted(names + [name for name in _SCORERS if scorer_path(name, lang).exists()])


def model_path(model: str | os.PathLike[str] | None, lang: str) -> Path:
    """The file behind `--model`: a bundled model's name, or a path."""
    names = bundled_names(lang)
    if not names and (model is None or _is_name(model)):
        raise UsageError(
            f"no model is bundled for --lang {lang}, only for {' and '.join(LANGUAGES)}. Train one on a "
            f"CorefUD file with `fastcoref train GOLD.conllu --lang {lang} -o {lang}.model`, "
            f"then give --model {lang}.model"
        )
    model = "default" if model is None else model
    if model in names:
        return bundled_path("default" if model in _SCORERS else str(model), lang)
    if _is_name(model):
        raise UsageError(
            f"{model!r} is neither a file nor a bundled model for --lang {lang} ({', '.join(names)})"
        )
    return Path(model)


def _is_name(model: str | os.PathLike[str]) -> bool:
    return isinstance(model, str) and model.replace("-", "_").isidentifier() and not os.path.exists(model)


def load_model(model: str | os.PathLike[str] | None = None, lang: str = "en") -> Model:
    path = model_path(model, lang)
    header, arrays = read_archive(path, _KIND)
    try:
        language, features, learner = (str(header[name]) for name in ("language", "features", "learner"))
        if language not in LANGUAGES and "grammar" not in header:
            raise ValueError(f"its language {language!r} is unknown")
        grammar = Grammar.from_json(header["grammar"]) if "grammar" in header else None
        linker = _linker(_language(language, grammar), features, learner, arrays)
        more = {name.removeprefix(_OF_RANKER): arrays[name] for name in arrays if name.startswith(_OF_RANKER)}
        ranker, threshold = Ranker.from_arrays(more) if more else None, float(header["threshold"])
        return Model(language, features, learner, dict(header["lexicon"]), linker, threshold, ranker, grammar)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(str(path), f"the model is damaged or from a newer release: {error}") from None


def _linker(
    language: Language, features: str, learner: str, arrays: Mapping[str, np.ndarray]
) -> "EntityModel | PairwiseModel":
    if features == ENTITY_FEATURES:
        return EntityModel.from_arrays(language, learner, arrays)
    from fastcoref.papers.model import PairwiseModel

    return PairwiseModel.from_arrays(features, learner, arrays)


def declared_features(features: str, language: Language) -> Mapping[str, Feature]:
    """Those of the feature set with this name."""
    from fastcoref.papers.model import FEATURE_SETS

    sets = {ENTITY_FEATURES: entity_features(language).features, "nominal": NOMINAL_FEATURES.features}
    sets["name"] = NAME_FEATURES.features
    sets |= {name: feature_set.features for name, feature_set in FEATURE_SETS.items()}
    if features not in sets:
        raise UsageError(f"unknown feature set {features!r}: choose from {', '.join(sets)}")
    return sets[features]
