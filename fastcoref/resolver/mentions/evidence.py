"""All that a batch's mentions say of themselves, gathered once for every linker."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NOUN
from fastcoref.lexicon.lexicon import Lexicon
from fastcoref.resolver.entities.aliases import Aliases
from fastcoref.resolver.knowledge.beliefs import find_beliefs, forget_animacy
from fastcoref.resolver.mentions.entity_types import Text, text_of
from fastcoref.resolver.mentions.labels import label_mentions
from fastcoref.resolver.mentions.spellings import Names, read_names
from fastcoref.resolver.mentions.topics import find_topics
from fastcoref.resolver.mentions.traits import read_traits
from fastcoref.resolver.mentions.voices import NO_TURNS, find_turns
from fastcoref.resolver.mentions.votes import count_votes


@dataclass(frozen=True, slots=True)
class Evidence:
    analysis: Analysis
    lexicon: Lexicon
    genders: Mapping[str, int] | None  # as the user stated them
    aliases: Aliases | None
    text: Text  # with the lexicon's beliefs and the document's votes
    traits: np.ndarray  # of TRAITS, by mention
    topics: NDArray[np.int32]  # by mention
    names: Names
    turns: np.ndarray  # of TURN; empty unless speakers are wanted


def gather_evidence(
    analysis: Analysis,
    lexicon: Lexicon,
    genders: Mapping[str, int] | None = None,
    aliases: Aliases | None = None,
    *,
    with_turns: bool = False,
) -> Evidence:
    beliefs = find_beliefs(analysis.types, lexicon, genders or {})
    if analysis.language.has_grammatical_gender:
        forget_animacy(beliefs)
    text, traits = text_of(analysis, beliefs, count_votes(analysis)), read_traits(analysis, beliefs)
    names = read_names(analysis, text, traits)
    if aliases is not None:
        nouns = np.flatnonzero(analysis.mentions["kind"] == NOUN).astype(np.int32)
        traits["listed"][nouns] = aliases.find(analysis.batch, label_mentions(analysis, nouns))
        traits["listed"][names.uses["mention"]] = aliases.find(analysis.batch, names.labels)
    turns = find_turns(analysis) if with_turns else NO_TURNS
    return Evidence(analysis, lexicon, genders, aliases, text, traits, find_topics(analysis), names, turns)
