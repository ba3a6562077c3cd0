"""From gold files to a model file."""

import os
from collections.abc import Iterable, Sequence

from fastcoref.errors import FastcorefError
from fastcoref.io.overwriting import MODEL, check_distinct
from fastcoref.io.storage import as_name, as_names
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.training import train as training
from fastcoref.training.corpora import PathLike, read_corpora


def train(
    gold: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    learner: str | None = None,
    features: str | None = None,
    lang: str = "en",
    lexicons: Sequence[PathLike] = (),
    partial: Iterable[PathLike] = (),
    format: str | None = None,
    parser: str | None = None,
    mentions: str = "pronouns",
    force: bool = False,
) -> None:
    """Train a model on gold files and save it. The arguments are the options of `fastcoref train`."""
    # Training can take minutes, which a mistyped path should not waste.
    if not os.path.isdir(folder := os.path.dirname(output) or "."):
        raise FastcorefError(f"{os.fspath(output)}: cannot write: there is no folder {folder}")
    gold, partial, lexicons = as_names(gold), as_names(partial), as_names(lexicons)
    check_distinct([as_name(output)], [*gold, *partial, *lexicons], kind=MODEL, force=force)
    language, lexicon = get_language(lang), open_lexicon(lexicons, lang)
    corpora = read_corpora(gold, partial=partial, format=format, parser=parser, lang=lang)
    training.train(corpora, learner, features, language, lexicon, mentions).save(output)
