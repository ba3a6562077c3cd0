"""Which mentions a scorer is asked about, and their proposals on the way in and out."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import COORDINATION, NOUN, OTHER_PRONOUN, PRONOUN
from fastcoref.corpus.tags import rel
from fastcoref.resolver.proposals import PROPOSAL, Policy, Proposals

SETTLED = 0.97  # a choice of a linker's that is not worth reading the text for


def joined(pronouns: Proposals, descriptions: Proposals | None) -> np.ndarray:
    """The PROPOSALs of both, in the order of their mentions."""
    rows = np.concatenate([each.rows for each in (pronouns, descriptions) if each], dtype=PROPOSAL)
    return rows[rows["mention"].argsort(kind="stable")]


def parted(
    analysis: Analysis, rows: np.ndarray, for_pronouns: Policy, for_descriptions: Policy | None
) -> tuple[Proposals, Proposals | None]:
    """The inverse of `joined`. With no policy for descriptions, there are none."""
    is_pronoun = analysis.mentions["kind"][rows["mention"]] == PRONOUN
    rows["gender"] = analysis.words["gender"][analysis.mentions["head"][rows["mention"]]]
    others = None if for_descriptions is None else Proposals(rows[~is_pronoun], for_descriptions)
    return Proposals(rows[is_pronoun], for_pronouns), others


def are_revisable(analysis: Analysis, with_descriptions: bool) -> NDArray[np.bool_]:
    """Names are not, since they are linked before any scorer is asked."""
    kinds = (PRONOUN, NOUN, COORDINATION, OTHER_PRONOUN) if with_descriptions else (PRONOUN,)
    revisable = np.isin(analysis.mentions["kind"], kinds)
    revisable[-1] = False  # the blank record
    return revisable


def are_doubtful(analysis: Analysis, rows: np.ndarray) -> NDArray[np.bool_]:
    """Whether these PROPOSALs leave each mention open."""
    mentions = analysis.mentions
    likeliest = np.zeros(len(mentions), np.float32)
    np.maximum.at(likeliest, rows["mention"], rows["probability"])
    unlinked = 1 - np.bincount(rows["mention"], rows["probability"], len(mentions))
    # A pronoun may seem to have no antecedent only because the filters let none through.
    may_be_alone = (analysis.words["rel"][mentions["head"]] == rel.EXPL) | (mentions["kind"] != PRONOUN)
    return (likeliest < SETTLED) & ~((unlinked >= SETTLED) & may_be_alone)
