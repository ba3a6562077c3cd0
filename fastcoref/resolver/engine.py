"""A model with its lexicon: batches in, resolutions out."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.analysis.stated import with_stated_types
from fastcoref.corpus.batch import Batch
from fastcoref.errors import UsageError
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.cast.aliases import Aliases
from fastcoref.resolver.cast.register import with_lasting_names
from fastcoref.resolver.chains import chain
from fastcoref.resolver.knowledge.agreement import find_beliefs
from fastcoref.resolver.models import Model
from fastcoref.resolver.nominals.ranker import Ranker, bundled_ranker
from fastcoref.resolver.participants import link_participants
from fastcoref.resolver.resolution import Resolution
from fastcoref.resolver.stitch import stitch

MENTIONS = ("pronouns", "all")

Block = TypeVar("Block")
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
Advance = Callable[[int], None]


def check_mentions(mentions: str) -> None:
    if mentions not in MENTIONS:
        raise UsageError(f"unknown mentions {mentions!r}; choose from {', '.join(MENTIONS)}")


class Engine:
    """It keeps nothing from one batch to the next, so threads can share it."""

    def __init__(
        self,
        model: Model,
        lexicon: Lexicon,
        *,
        threshold: float | None = None,
        genders: Mapping[str, int] | None = None,
        speakers: bool = False,
        mentions: str = "pronouns",
        aliases: Aliases | None = None,
    ) -> None:
        check_mentions(mentions)
        if threshold is not None and not 0 <= threshold <= 1:
            raise UsageError(f"the threshold is a probability, from 0 to 1, not {threshold}")
        self.model = model
        self.language = get_language(model.language)
        self.lexicon = lexicon
        self.threshold = model.threshold if threshold is None else float(threshold)
        self.genders = genders
        self.speakers = speakers
        self.mentions = mentions
        self.aliases = aliases

    @property
    def ranker(self) -> Ranker:
        return self.model.ranker or bundled_ranker(self.language)

    def analyse(self, batch: Batch) -> Analysis:
        return with_stated_types(analyse(batch, self.language), self.genders)

    def link(self, analysis: Analysis) -> np.ndarray:
        """A `links.LINK` for each mention, before the user's aliases and the speakers are taken in."""
        links = self.model.linker.link(analysis, self.lexicon, self.genders)
        if self.mentions == "all":
            self.ranker.decode(analysis, self.lexicon, self.genders, links, self.threshold)
        return links

    def resolve(self, batch: Batch) -> Resolution:
        analysis = self.analyse(batch)
        links = self.link(analysis)
        quotes = beliefs = None
        if self.aliases is not None:
            self.aliases.link(analysis, links)
        if self.mentions == "all":
            quotes = link_participants(analysis, links, self.threshold, all_mentions=True)
            beliefs = find_beliefs(analysis.types, self.lexicon, self.genders or {})
        elif self.speakers:
            link_participants(analysis, links, self.threshold)
        return replace(chain(analysis, links, self.threshold, quotes), beliefs=beliefs, aliases=self.aliases)

    def resolve_all(
        self,
        blocks: Iterable[Block],
        read: Callable[[Block], Batch],
        spread: Spread = map,
        advance: Advance | None = None,
    ) -> Iterator[Resolution]:
        """The consecutive blocks of an input, with the entities of a long document joined across its cuts.

        `spread` is a `map` that may read and resolve several blocks at once. An engine that takes long over
        a block tells `advance` how many more words it has got through.
        """
        return with_lasting_names(stitch(spread(lambda block: self.resolve(read(block)), blocks)))

    def candidates(self, batch: Batch) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
        """For each pair that the search considers: the pronoun's row, and the candidate's first and last."""
        analysis = self.analyse(batch)
        pronouns, candidates = self.model.linker.considered(analysis, self.lexicon, self.genders)
        mentions = analysis.mentions
        return mentions["head"][pronouns], mentions["first"][candidates], mentions["last"][candidates]
