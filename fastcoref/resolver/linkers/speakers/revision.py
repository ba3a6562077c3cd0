"""Lets the turns of a dialogue say who a tag's "he" or "the old man" is."""

import numpy as np

from fastcoref.analysis.kinds import NOUN, PARTICIPANT, PRONOUN
from fastcoref.jit import part
from fastcoref.resolver.linkers.speakers.scene import (
    MOST_STEPS,
    NAMED,
    NARRATOR,
    UNQUOTED,
    Scene,
    join,
    root_of,
)


@part
def is_open(scene: Scene, tag: int) -> bool:
    """Whether a tag leaves room for doubt: a pronoun does, and so does whoever has no name yet."""
    kind, signs = scene.mentions[tag].kind, scene.people[root_of(scene.people, tag)].signs
    return kind == PRONOUN or (kind in (NOUN, PARTICIPANT) and not signs & NAMED)


@part
def _move(scene: Scene, links: np.ndarray, pronoun: int, root: int) -> None:
    """Take a pronoun out of its entity, with the pronouns that lead to it."""
    people, member = scene.people, pronoun
    people[pronoun].root = root
    for _ in range(MOST_STEPS):
        member = people[member].next
        if not member:
            break
        if root_of(people, member) != root and root_of(people, links[member].antecedent) == root:
            if scene.mentions[member].kind == PRONOUN:
                people[member].root = root
            else:
                links[member].antecedent = links[pronoun].antecedent


@part
def identify(scene: Scene, links: np.ndarray, tag: int, person: int, confidence: float) -> None:
    """Link a tag to `person`: its whole entity if that has no name, and else the pronoun alone."""
    people, voices = scene.people, len(scene.mentions)
    own, root = root_of(people, tag), root_of(people, person)
    signs, others = people[own].signs, people[root].signs
    # The narrator is nobody of whom the narration speaks.
    if own == root or others & NARRATOR or (signs & NARRATOR and others & UNQUOTED):
        return
    if root >= voices:  # somebody who has spoken unnamed
        people[own].latest = people[own].latest or tag + 1
        join(people, root, own)
        return
    top, antecedent = tag, person if person < tag else root
    while not signs & NAMED and root_of(people, links[top].antecedent) == own:
        top = links[top].antecedent
    if antecedent > top and scene.mentions[antecedent].kind == PRONOUN:
        if root < top or signs & NAMED or root_of(people, links[root].antecedent) == root:
            return
        top, antecedent = root, top
    if not signs & NAMED:
        people[root].latest = people[root].latest or people[own].latest
        join(people, own, root)
    elif own < tag and 0 <= links[tag].antecedent < tag:
        _move(scene, links, tag, root)
    else:
        return
    links[top].antecedent, links[top].confidence = antecedent, confidence
