"""A model with its lexicon: batches in, resolutions out.

    evidence ─► names ─► pronouns ─► descriptions ─► scorer ─► speakers ─► decode ─► finish

Each linker reads a draft of the entity table that has the proposals before its own, and only proposes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis, analyse
from fastcoref.analysis.skimming import sentences_to_read, skimmed
from fastcoref.analysis.stated import with_stated_types
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.choosing import ChooseSentences
from fastcoref.errors import UsageError
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.decode import close_names, decode, open_table
from fastcoref.resolver.entities.aliases import Aliases
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.linkers.descriptions.ranker import Ranker, bundled_ranker
from fastcoref.resolver.linkers.follow_ups import propose_follow_ups
from fastcoref.resolver.linkers.names.listed import propose_listed
from fastcoref.resolver.linkers.names.ranker import bundled_name_ranker
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.resolver.linkers.speakers.participants import propose_speakers
from fastcoref.resolver.linkers.stated_they import with_stated_they
from fastcoref.resolver.mentions.evidence import Evidence, gather_evidence
from fastcoref.resolver.models import Model
from fastcoref.resolver.pieces import Piece, in_turn, is_cut
from fastcoref.resolver.proposals import PROPOSAL, Proposals, proposed
from fastcoref.resolver.resolution import Resolution, finish
from fastcoref.resolver.scorers.scorer import Advance, Pace, Scorer, Spread

MENTIONS = ("pronouns", "all")

Block = TypeVar("Block")

_ALONE = Pace()


class Opinions(NamedTuple):
    """What the linkers propose before any scorer is asked."""

    names: list[Proposals]
    named: Table  # with the names alone linked
    pronouns: Proposals
    nouns: Proposals  # by rule
    descriptions: Proposals | None  # with all mentions


def check_mentions(mentions: str) -> None:
    if mentions not in MENTIONS:
        raise UsageError(f"unknown mentions {mentions!r}; choose from {', '.join(MENTIONS)}")


def link_names(evidence: Evidence, threshold: float = 0.0) -> tuple[list[Proposals], Table]:
    """The proposals for the names, the user's before our own, and the table that they make."""
    proposals = [] if evidence.aliases is None else [propose_listed(evidence)]
    proposals.append(bundled_name_ranker().decode(evidence, threshold).proposals)
    table = decoded(open_table(evidence), proposals, threshold)
    close_names(table, evidence.analysis.mentions)
    return proposals, table


def decoded(table: Table, proposals: Iterable[Proposals], threshold: float) -> Table:
    for each in proposals:
        decode(table, each, threshold)
    return table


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
        scorer: Scorer | None = None,
    ) -> None:
        check_mentions(mentions)
        if threshold is not None and not 0 <= threshold <= 1:
            raise UsageError(f"the threshold is a probability, from 0 to 1, not {threshold}")
        self.model = model
        self.language = model.read_as
        self.lexicon = lexicon
        self.threshold = model.threshold if threshold is None else float(threshold)
        self.genders = genders
        self.mentions = mentions
        self.all_mentions = mentions == "all"
        self.speakers = speakers or self.all_mentions
        self.aliases = aliases
        self.scorer = scorer
        self.is_slow = scorer is not None and scorer.is_slow
        self.follows_topics = False
        # What users list may be in any sentence, and the other linkers and scorers read them all.
        needs_every_tree = self.speakers or scorer or aliases or genders
        self.skims = (
            self.language.can_be_skimmed and isinstance(model.linker, EntityModel) and not needs_every_tree
        )

    def for_conversations(self) -> "Engine":
        """The same engine for batches that are each one conversation, whose topic may be in any sentence."""
        engine = copy(self)
        engine.follows_topics, engine.skims = True, False
        return engine

    @property
    def sentences_to_parse(self) -> ChooseSentences | None:
        """For a parser of raw text. The links are the same if it parses the other sentences too."""
        return partial(sentences_to_read, language=self.language) if self.skims else None

    @property
    def ranker(self) -> Ranker:
        return self.model.ranker or bundled_ranker(self.language)

    def analyse(self, batch: Batch) -> Analysis:
        if self.skims:  # writers get the batch with its own trees
            return replace(analyse(skimmed(batch, self.language), self.language), batch=batch)
        return with_stated_types(analyse(batch, self.language, in_compounds=self.all_mentions), self.genders)

    def evidence(self, batch: Batch) -> Evidence:
        return gather_evidence(
            self.analyse(batch), self.lexicon, self.genders, self.aliases, with_turns=self.speakers
        )

    def propose_pronouns(self, evidence: Evidence, named: Table) -> tuple[Proposals, Proposals]:
        """The proposals for third-person pronouns, and those that rules make for nouns."""
        linker = self.model.linker
        if isinstance(linker, EntityModel):
            decoding = linker.decode(evidence, named)
            return decoding.pronouns, decoding.nouns
        links = linker.link(evidence.analysis, self.lexicon, self.genders)
        linked = np.flatnonzero(links["antecedent"] >= 0)
        rows = proposed(linked, links["antecedent"][linked], links["confidence"][linked])
        return Proposals(rows), Proposals(np.zeros(0, PROPOSAL))

    def first_opinions(self, evidence: Evidence) -> Opinions:
        names, named = link_names(evidence, self.threshold)
        pronouns, nouns = self.propose_pronouns(evidence, named)
        descriptions = None
        if self.all_mentions:
            draft = self.draft(named, pronouns)
            descriptions = self.ranker.decode(evidence, draft, self.threshold).proposals
        return Opinions(names, named, pronouns, nouns, descriptions)

    def draft(self, table: Table, *proposals: Proposals) -> Table:
        """A copy of the table, with these proposals decoded."""
        return decoded(table.copy(), proposals, self.threshold)

    def propose(self, evidence: Evidence, pace: Pace = _ALONE) -> tuple[Piece, Table]:
        """What every linker proposes, and the table with the names alone linked."""
        names, named, pronouns, nouns, descriptions = self.first_opinions(evidence)
        if self.scorer is not None:
            draft = self.draft(named, pronouns, nouns)
            pronouns, descriptions = self.scorer.rescore(evidence, draft, pronouns, descriptions, pace)
        pronouns = with_stated_they(evidence.analysis, named, pronouns)
        if self.follows_topics:
            pronouns = propose_follow_ups(evidence, named, pronouns)
        others, quotes = [pronouns, descriptions or nouns], None
        if self.speakers:
            draft = self.draft(named, *others)
            speech = propose_speakers(evidence, draft, pronouns, self.all_mentions, self.threshold)
            others = [speech.pronouns, others[1], *speech.participants]
            quotes = speech.quotes if self.all_mentions else None
        return Piece(evidence, names, others, quotes, self.threshold), named

    def resolve(self, batch: Batch, pace: Pace = _ALONE) -> Resolution:
        """A batch on its own."""
        piece, named = self.propose(self.evidence(batch), pace)
        return finish(piece.evidence, decoded(named, piece.others, self.threshold), piece.quotes)

    def resolve_all(
        self,
        blocks: Iterable[Block],
        read: Callable[[Block], Batch],
        spread: Spread = map,
        advance: Advance | None = None,
    ) -> Iterator[Resolution]:
        """The consecutive blocks of an input, with the entities of a long document carried over its cuts.

        `spread` is a `map` that may work on several blocks at once. A slow scorer takes most of a minute
        over one, so then the blocks go in turn, and it is given `spread` and `advance` for its own work.
        """
        pace = Pace(spread, advance) if self.is_slow else _ALONE

        def work(block: Block) -> Piece | Resolution:
            batch = read(block)
            return self.propose(self.evidence(batch), pace)[0] if is_cut(batch) else self.resolve(batch, pace)

        return in_turn(map(work, blocks) if self.is_slow else spread(work, blocks))

    def candidates(self, batch: Batch) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int32]]:
        """For each pair that is considered: the pronoun's row, and the candidate's first and last."""
        evidence, linker = self.evidence(batch), self.model.linker
        mentions = evidence.analysis.mentions
        if self.scorer is not None:
            rows = self.propose(evidence)[0].others[0].rows
            pronouns, candidates = rows["mention"], rows["candidate"]
        elif isinstance(linker, EntityModel):
            pronouns, candidates = linker.considered(evidence, link_names(evidence, self.threshold)[1])
        else:
            pronouns, candidates = linker.considered(evidence.analysis, self.lexicon, self.genders)
        return mentions["head"][pronouns], mentions["first"][candidates], mentions["last"][candidates]
