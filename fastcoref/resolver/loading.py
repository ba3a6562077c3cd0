"""From the options of `fastcoref resolve` to an engine."""

import os
from collections.abc import Iterable
from pathlib import Path

from fastcoref.errors import UsageError
from fastcoref.gender.stated import Genders, StatedGenders, read_genders
from fastcoref.io.storage import as_names
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.aliases import AliasSource, read_aliases
from fastcoref.resolver.models import LARGE, MEDIUM, bundled_names, load_model, scorer_path
from fastcoref.resolver.scorers.scorer import Scorer

PathLike = str | os.PathLike[str]


def load_engine(
    model: PathLike | None = None,
    lang: str = "en",
    lexicons: Iterable[PathLike] = (),
    threshold: float | None = None,
    genders: Genders | None = None,
    speakers: bool = False,
    mentions: str = "pronouns",
    aliases: AliasSource | None = None,
) -> Engine:
    language = get_language(lang)
    loaded = load_model(model, lang)
    if loaded.language != lang:
        other = loaded.read_as
        raise UsageError(f"{model} is a model of {other.name}, not {language.name}: give --lang {other.code}")
    stated = None if genders is None else read_genders(genders)
    listed = None if aliases is None else read_aliases(aliases)
    if listed is not None and listed.genders():
        stated = StatedGenders(listed.genders() | (stated or {}))
    lexicon = open_lexicon(as_names(lexicons), lang)
    lexicon.warn_unless(loaded.lexicon, f"the model {model or 'default'}")
    scorer = None
    if model in (MEDIUM, LARGE) and model in bundled_names(lang):  # and is not a file of that name
        scorer = load_scorer(str(model), scorer_path(str(model), lang))
    return Engine(
        loaded,
        lexicon,
        threshold=threshold,
        genders=stated,
        speakers=speakers,
        mentions=mentions,
        aliases=listed,
        scorer=scorer,
    )


def load_scorer(model: str, path: Path) -> Scorer:
    """That of `medium` or of `large`. Their modules are imported only here, since most runs have neither."""
    if model == MEDIUM:
        from fastcoref.resolver.scorers.distilled.network import read_network
        from fastcoref.resolver.scorers.distilled.scorer import DistilledScorer

        return DistilledScorer(read_network(path))
    from fastcoref.resolver.scorers.encoder.loading import load_encoder
    from fastcoref.resolver.scorers.encoder.scorer import EncoderScorer

    return EncoderScorer(load_encoder(path))
