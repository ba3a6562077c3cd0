"""Follows each mention's links to the noun and the name that stand for it, and says how sure they are."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import COORDINATION, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import pos, rel
from fastcoref.jit import kernel, part
from fastcoref.languages import word_class
from fastcoref.resolver.cast.labels import FULL_NAME, ORGANIZATION, PERSON, UNKNOWN

CHAIN = np.dtype(
    [
        ("noun", np.int32),  # the nearest mention up its links that is no pronoun or predicate; -1 for none
        ("name", np.int32),  # of such a noun: the mention with its entity's name, or -1
        ("to_noun", np.float32),  # the confidence of each
        ("to_name", np.float32),
        ("named_in", np.int32),  # the sentence of the nearest name up its links
    ],
    align=True,
)
# The links from pronoun to pronoun in a chain tend to be right or wrong together.
PRONOUN_LINK_WEIGHT = 0.5
NAME_REACH = 2  # sentences; further on, "the church" is too often another church
TOPIC_SENTENCES = 2  # a title may come before the first


def new_chains(mentions: np.ndarray) -> np.ndarray:
    """A CHAIN for each of the RESOLVED mentions, as if none had a link, and a blank one for -1."""
    chains, own, kinds = np.zeros(len(mentions) + 1, CHAIN), np.arange(len(mentions)), mentions["kind"]
    chains["noun"] = np.append(np.where(kinds <= COORDINATION, own, -1), -1)
    chains["name"] = np.append(np.where(kinds == NAME, own, -1), -1)
    chains["to_noun"][:-1] = chains["to_name"][:-1] = 1
    return chains


def find_topics(
    batch: Batch, words: np.ndarray, mentions: np.ndarray, documents: NDArray[np.intp]
) -> NDArray[np.int32]:
    """For each mention, the subject with which its document opens, or -1."""
    is_subject = (np.uint64(SUBJECTS) >> words["rel"][mentions["head"]]) & 1 == 1
    is_early = words["sentence"][mentions["head"]] - batch.document_starts[documents] < TOPIC_SENTENCES
    is_early &= (documents > 0) | (batch.place.sentence == 0)
    found = np.flatnonzero(is_subject & is_early & (mentions["kind"] < COORDINATION))[::-1]
    topics = np.full(len(batch.document_starts), -1, np.int32)
    topics[documents[found]] = found
    return topics[documents]


@part
def is_description(words: np.ndarray, head: int) -> bool:
    """Whether a phrase says something of another: "Ada, *a poet*" and "Ada was *a poet*"."""
    word = words[head]
    return word.rel == rel.APPOS or (among(rel.COP, word.children) and not among(rel.CASE, word.children))


@part
def _shortens(words: np.ndarray, short: np.record, full: np.record) -> bool:
    """ "Lee" for "Ann Lee" and "Harvard" for "Harvard University", but not "Canon" for "Canon Pixma"."""
    start, is_part = short.last + 1 - short.length, False
    for first in range(full.first, full.last + 2 - short.length):
        is_same = True
        for offset in range(short.length):
            is_same = is_same and words[first + offset].key == words[start + offset].key
        is_part = is_part or is_same
    if not is_part or (full.type == PERSON and short.type in (PERSON, UNKNOWN)):
        return is_part
    if full.type == UNKNOWN:  # there is no name tagger
        return words[short.last].key == words[full.last].key
    classes, is_numbered = np.uint32(0), False
    for row in range(full.first, full.last + 1):
        classes |= words[row].classes
        is_numbered = is_numbered or words[row].pos == pos.NUM
    is_body = short.type == full.type == ORGANIZATION and classes & word_class.COLLECTIVE != 0
    return is_body and not is_numbered


@kernel
def follow(
    words: np.ndarray,
    mentions: np.ndarray,
    labels: np.ndarray,
    entities: NDArray[np.intp],
    topics: NDArray[np.int32],
    own: int,
    full_names: NDArray[np.int32],
    chains: np.ndarray,
) -> None:
    """Fill in the `chains` from `own` on. `entities` index `full_names`, which starts as -1 for each."""
    for index in range(len(mentions)):
        mention, chain, label = mentions[index], chains[index], labels[index]
        before, link = chains[mention.antecedent], mention.confidence
        other = mentions[max(mention.antecedent, 0)]
        is_other_pronoun = mention.antecedent >= 0 and other.kind in (PRONOUN, PARTICIPANT)
        is_said = mention.antecedent >= 0 and is_description(words, mention.head)
        sentence, topic = words[mention.head].sentence, topics[index]
        is_topic = 0 <= topic < index and entities[topic] == entities[index]
        chain.named_in = sentence
        if mention.kind == NAME:
            full = full_names[entities[index]]
            # In "Ann Lee (Anna Maria Lee)", the first name stands.
            is_variant = is_said and before.noun >= 0 and chains[before.noun].name >= 0
            # An article on Ethernet needs no longer name for it.
            may_grow = index >= own and not (0 <= topic < index and labels[topic].key == label.key)
            if label.parts >= FULL_NAME and not (is_variant and full >= 0):
                full_names[entities[index]] = index
            elif may_grow and full >= 0 and (is_variant or _shortens(words, label, labels[full])):
                chain.name = full
                chain.to_name = min(link, before.to_name) if other.kind == NAME else link
            if is_said and before.noun >= 0 and not is_variant:  # "my neighbour, Ann Lee"
                chains[before.noun].name, chains[before.noun].to_name = chain.name, link * before.to_noun
        elif index < own or mention.antecedent < 0:
            continue
        elif mention.kind in (PRONOUN, PARTICIPANT):
            chain.noun = before.noun
            chain.to_noun = before.to_noun * (link**PRONOUN_LINK_WEIGHT if is_other_pronoun else link)
        elif mention.kind == NOUN and is_said and (before.noun >= 0 or other.kind == PRONOUN):
            chain.noun, chain.to_noun = before.noun, before.to_noun * link
        elif mention.kind == NOUN and before.noun >= 0:
            noun, reached = chains[before.noun], link * before.to_noun
            is_repeated = words[mention.head].key == words[mentions[before.noun].head].key
            chain.name, chain.named_in = noun.name, noun.named_in
            if is_topic:
                chain.name = chains[topic].name
            elif sentence - noun.named_in > NAME_REACH:
                chain.name = -1
            chain.to_name = min(reached, noun.to_name) if is_repeated else reached * noun.to_name
