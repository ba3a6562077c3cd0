"""Keeps the encoder's stereotypes out of a choice between two people whose sex the text does not give.

    The nurse called the surgeon because he was late.

Such a window is read again with "he" and "she" swapped, and the two readings decide together between those
nouns. What they have between them, against names and words such as "aunt", stays as it was first read.
"""

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.kinds import NOUN, PRONOUN
from fastcoref.corpus.tags import rel
from fastcoref.languages.language import FEMININE
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.traits import OPEN
from fastcoref.resolver.scorers.encoder.inputs import Inputs
from fastcoref.resolver.scorers.pair_features import Indices

if TYPE_CHECKING:
    from tokenizers import Tokenizer

RIVAL = 0.01  # the linker's probability from which a noun is in the running
LEAST_AT_STAKE = 0.3  # the encoder's probability for all such nouns that is worth a second reading
DECIDED = 0.99  # the share of that from which one noun would seldom be overturned

# By whether the pronoun stands before a noun that it owns.
_PAIRS = {
    False: (("he", "she"), ("him", "her"), ("his", "hers"), ("himself", "herself")),
    True: (("his", "her"),),
}
_SPACE = "Ġ"  # opens a token of RoBERTa's that follows one

Chances = NDArray[np.float32]


class Mirror:
    """`rows` has the linkers' PROPOSALs, which are the same for "he" and "she"."""

    def __init__(self, evidence: Evidence, draft: Table, rows: np.ndarray, tokenizer: "Tokenizer") -> None:
        mentions = evidence.analysis.mentions
        heads = evidence.analysis.words[mentions["head"]]
        is_named = draft.entities["is_named"][draft.roots()[: len(mentions)]]
        self._is_sexless = (mentions["kind"] == NOUN) & (evidence.traits["genders"] == OPEN) & ~is_named
        self._is_he_or_she = (mentions["kind"] == PRONOUN) & (heads["gender"] <= FEMININE)
        self._nouns = mentions["type"]
        self._owns = heads["rel"] == rel.NMOD_POSS
        rivals = rows[self._is_sexless[rows["candidate"]] & (rows["probability"] >= RIVAL)]
        self._is_torn = self._is_he_or_she & (np.bincount(rivals["mention"], minlength=len(mentions)) > 1)
        self._partners = _partners(tokenizer)

    def even_out(
        self,
        chances: Chances,
        anaphors: Indices,
        window: range,
        inputs: Inputs,
        read: Callable[[Inputs], Chances],
    ) -> None:
        """`chances` is what `read` gave for `inputs`: a row for each anaphor, a column for each mention."""
        sexless = np.flatnonzero(self._is_sexless[window])
        nouns = self._nouns[window][sexless]
        by_noun = chances[:, sexless] @ (nouns[:, None] == np.unique(nouns))
        at_stake = by_noun.sum(axis=1)
        is_open = by_noun.max(axis=1, initial=0) < DECIDED * at_stake
        is_torn = self._is_torn[anaphors] & (at_stake >= LEAST_AT_STAKE) & is_open
        if is_torn.any():
            cells = np.ix_(is_torn, sexless)
            first = chances[cells]
            both = np.sqrt(first.astype(float) * read(self._swapped(inputs, window))[cells])
            chances[cells] = both * (first.sum(axis=1) / both.sum(axis=1).clip(np.finfo(float).tiny))[:, None]

    def _swapped(self, inputs: Inputs, window: range) -> Inputs:
        tokens, is_swapped = inputs.tokens.copy(), self._is_he_or_she[window]
        for position, owns in zip(inputs.positions[is_swapped], self._owns[window][is_swapped], strict=True):
            tokens[position] = self._partners.get((tokens[position], owns), tokens[position])
        return inputs._replace(tokens=tokens)


def _partners(tokenizer: "Tokenizer") -> dict[tuple[int, bool], int]:
    """By a pronoun's token and whether it owns a noun, the token of the other sex's."""
    partners: dict[tuple[int, bool], int] = {}
    for owns, space, case in product(_PAIRS, ("", _SPACE), (str.lower, str.capitalize)):
        for pair in _PAIRS[owns]:
            one, other = (tokenizer.token_to_id(space + case(form)) for form in pair)
            if one is not None and other is not None:
                partners |= {(one, owns): other, (other, owns): one}
    return partners
