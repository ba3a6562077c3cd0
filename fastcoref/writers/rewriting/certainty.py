"""How sure it is that a mention stands for the noun up its links, and for its entity's name."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.corpus.tags import rel
from fastcoref.jit import kernel, part

CERTAINTY = np.dtype(
    [
        ("noun", np.int32),  # the nearest mention up its links that is no pronoun or predicate; -1 for none
        ("to_noun", np.float32),
        ("to_name", np.float32),  # of such a noun
        ("named_in", np.int32),  # the sentence of the nearest name up its links
    ],
    align=True,
)
# The links from pronoun to pronoun in a chain tend to be right or wrong together.
PRONOUN_LINK_WEIGHT = 0.5
NAME_REACH = 2  # sentences; further on, "the church" is too often another church


def new_certainties(mentions: np.ndarray) -> np.ndarray:
    """One for each of the RESOLVED mentions, as if none had a link, and a blank one for -1."""
    found = np.zeros(len(mentions) + 1, CERTAINTY)
    found["noun"] = np.append(np.where(mentions["kind"] <= COORDINATION, np.arange(len(mentions)), -1), -1)
    found["to_noun"][:-1] = 1
    return found


@part
def is_description(words: np.ndarray, head: int) -> bool:
    """Whether a phrase says something of another: "Ada, *a poet*" and "Ada was *a poet*"."""
    word = words[head]
    return word.rel == rel.APPOS or (among(rel.COP, word.children) and not among(rel.CASE, word.children))


@part
def _follow_noun(
    words: np.ndarray, mentions: np.ndarray, index: int, is_topic: bool, found: np.ndarray
) -> None:
    mention, own = mentions[index], found[index]
    before, link = found[mention.antecedent], mention.confidence
    if is_description(words, mention.head) and (
        before.noun >= 0 or mentions[mention.antecedent].kind == PRONOUN
    ):
        own.noun, own.to_noun = before.noun, before.to_noun * link
    elif before.noun >= 0:
        noun, reached = found[before.noun], link * before.to_noun
        own.named_in = noun.named_in
        if is_topic or words[mention.head].sentence - noun.named_in <= NAME_REACH:
            is_repeated = words[mention.head].key == words[mentions[before.noun].head].key
            own.to_name = min(reached, noun.to_name) if is_repeated else reached * noun.to_name


@kernel
def follow_links(
    words: np.ndarray,
    mentions: np.ndarray,
    labels: np.ndarray,
    summaries: np.ndarray,
    own: int,
    found: NDArray,
) -> None:
    """Fill in the CERTAINTY of the mentions from `own` on, which are those after the lead-in."""
    for index in range(own, len(mentions)):
        mention, main = mentions[index], summaries[mentions[index].summary].main_mention
        if mention.kind == NAME:
            is_spelt_alike = main < 0 or labels[main].key == labels[index].key
            is_variant = mention.antecedent >= 0 and mentions[mention.antecedent].kind == NAME
            found[index].to_name = mention.confidence if is_variant and not is_spelt_alike else 1
            found[index].named_in = words[mention.head].sentence
    for index in range(own, len(mentions)):
        mention = mentions[index]
        if mention.antecedent < 0:
            continue
        before, link = found[mention.antecedent], mention.confidence
        if mention.kind in (PRONOUN, PARTICIPANT):
            follows_pronoun = mentions[mention.antecedent].kind in (PRONOUN, PARTICIPANT)
            found[index].noun = before.noun
            found[index].to_noun = before.to_noun * (link**PRONOUN_LINK_WEIGHT if follows_pronoun else link)
        elif mention.kind == NOUN:
            _follow_noun(words, mentions, index, summaries[mention.summary].is_topic, found)
        elif mention.kind == NAME and before.noun >= 0 and is_description(words, mention.head):
            described = found[before.noun]  # "my neighbour, Ann Lee"
            described.to_name = max(described.to_name, link * before.to_noun)
            described.named_in = words[mention.head].sentence
