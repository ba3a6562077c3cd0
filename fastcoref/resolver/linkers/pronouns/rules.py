"""What the search leaves to a language: agreement, the pruning of candidates, and features of its own."""

from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME
from fastcoref.analysis.relations import OBJECTS, SUBJECTS, bits
from fastcoref.corpus.tags import rel
from fastcoref.jit import method, part
from fastcoref.learn.features.declaration import FeatureGroup
from fastcoref.resolver.linkers.pronouns.accessibility import HE, IT, SELF, SHE, THEY, near_and_far, only_if
from fastcoref.resolver.linkers.pronouns.discourse import Discourse

_CORE_ROLES = SUBJECTS | OBJECTS | bits(rel.ROOT)
_ALL_PRONOUNS = HE | SHE | IT | THEY | SELF


@part
def is_prominent(mention: np.record) -> bool:
    return among(mention.role, _CORE_ROLES) or mention.repeats > 0


class _Notes(NamedTuple):
    notes: np.ndarray  # whatever a language works out about a batch beforehand


class Rules(_Notes):
    """These rule out next to nothing, and leave agreement to the model.

    Each module of `agreement` overrides some of them in a subclass. The search is compiled for each.
    """

    features: ClassVar[FeatureGroup] = FeatureGroup("language", {})

    @classmethod
    def for_batch(cls, analysis: Analysis) -> Self:
        return cls(np.zeros(0, np.uint8))

    @method
    def describe(self, text: Discourse, setting: np.record, index: int, row: np.record) -> None:
        """Give `features` their values for the pronoun and the candidate `index`."""

    @method
    def noun_accessibility(self, text: Discourse, mention: np.record, entity: np.record) -> int:
        """The pronouns worth trying on a new noun, name or pronoun. It should err on the side of too many."""
        is_lasting = mention.kind == NAME or is_prominent(mention)
        return near_and_far(_ALL_PRONOUNS, only_if(is_lasting, _ALL_PRONOUNS))

    @method
    def stated_pronouns(self, pronouns: int) -> int:
        """Those that may take a noun, given the pronouns of the gender that the user stated for it."""
        return pronouns | SELF

    @method
    def accessibility_after(self, text: Discourse, entity: np.record, gender: int) -> int:
        """What is left of an entity's accessibility to others once a pronoun of this gender has taken it."""
        return int(np.int64(entity.accessibility))

    @method
    def needs_precedent(self, candidates: int) -> bool:
        """Whether, with so many found, a far entity must have been called by the same pronoun before."""
        return False

    @method
    def is_hopeless(self, text: Discourse, setting: np.record, index: int) -> bool:
        """Whether to pass over a mention in an earlier sentence that no such pronoun has taken."""
        return False

    @method
    def prune(self, text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int) -> int:
        """Move the candidates worth scoring to the front, in order, and return their number."""
        return count
