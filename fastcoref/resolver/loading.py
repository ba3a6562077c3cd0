"""From the options of `fastcoref resolve` to an engine."""

import os
from collections.abc import Iterable

from fastcoref.errors import UsageError
from fastcoref.gender.stated import Genders, StatedGenders, read_genders
from fastcoref.io.storage import as_names
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.entities.aliases import AliasSource, read_aliases
from fastcoref.resolver.models import LARGE, load_model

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
    if model == LARGE:
        from fastcoref.resolver.scorers.encoder.loading import load_encoder
        from fastcoref.resolver.scorers.encoder.scorer import EncoderScorer

        scorer = EncoderScorer(load_encoder())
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
