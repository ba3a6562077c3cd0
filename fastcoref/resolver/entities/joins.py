"""Rules that join a noun to an earlier entity: repeated names and nouns, appositions and predicates."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import NAME, NOUN
from fastcoref.analysis.relations import LATER_CONJUNCT, NOUNS_AND_NAMES
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages import word_class
from fastcoref.resolver.entities.discourse import NAME_RANK, SURE, Discourse
from fastcoref.resolver.entities.growth import add_description, add_noun, extend
from fastcoref.resolver.features.scales import (
    step_at,
)

MOST_NAMESAKES = 12  # earlier mentions with the same word that are tried
NOUN_MEMORY = 6  # sentences within which "the dog" is the dog last mentioned
PERSONAL_NAME = step_at(0.5)  # the least probability of a person at which a name may be shortened
OPPOSITE_SEXES = (
    -30 * SURE
)  # the product of two entities' `sex`: one is sure, and the other 30% the other way
_SEXES = word_class.MALE | word_class.FEMALE

DIFFERENT, SHORT_FORM, SAME = range(3)  # how two names match


@part
def _short_form_if(condition: bool) -> int:
    return SHORT_FORM if condition else DIFFERENT


@part
def _match(text: Discourse, index: int, earlier: int) -> int:
    mention, other = text.mentions[index], text.mentions[earlier]
    if other.kind != NAME:
        return DIFFERENT
    name, other_name = text.types[mention.type], text.types[other.type]
    own, theirs = text.entities[index], text.entities[text.entities[earlier].root]
    if mention.title & _SEXES and np.int64(own.sex) * theirs.sex < OPPOSITE_SEXES:
        return DIFFERENT
    if name.whole == other_name.whole:
        if own.person < PERSONAL_NAME and mention.modifiers != other.modifiers and mention.modifiers != 0:
            return DIFFERENT
        # "Bennet" is not "Mrs. Bennet"; the same titles on the same name are one person.
        if mention.title & _SEXES == other.title & _SEXES:
            return SAME
        return _short_form_if(not other.title & word_class.FEMALE)
    if name.given == name.last:
        return _short_form_if(theirs.person >= PERSONAL_NAME)
    if name.given == other_name.given and name.last == other_name.last:
        return SHORT_FORM
    return _short_form_if(
        other_name.given == other_name.last
        and own.person >= PERSONAL_NAME
        and text.entities[earlier].root == earlier
        and theirs.rank == NAME_RANK
        and text.mentions[theirs.noun].type == other.type
        and name.given == other_name.given
    )


@part
def find_namesake(text: Discourse, index: int, limit: int) -> int:
    """The earlier mention, before `limit`, that an introduced name or definite noun repeats; -1 for none."""
    mention = text.mentions[index]
    if mention.kind == NOUN:
        other = text.mentions[mention.same_last]
        word = text.words[mention.head]
        is_definite = (
            text.words[mention.first].classes & (word_class.DEFINITE | word_class.DEMONSTRATIVE) != 0
        )
        repeats = (
            other.kind == NOUN
            and mention.same_last < limit
            and mention.sentence - other.sentence <= NOUN_MEMORY
        )
        narrower = mention.modifiers != 0 and mention.modifiers != other.modifiers
        return (
            mention.same_last if is_definite and repeats and not narrower and other.last < word.left else -1
        )
    if mention.kind != NAME:
        return -1

    name, found = text.types[mention.type], -1
    for side in range(1 + (name.given != name.last)):
        key, earlier = (name.given, mention.same_given) if side else (name.last, mention.same_last)
        for _ in range(MOST_NAMESAKES):
            if earlier < 0:
                break
            other = text.mentions[earlier]
            quality = _match(text, index, earlier) if earlier < limit else DIFFERENT
            if quality == SAME:
                return earlier
            # Of several people with one surname, the bare name is the one that the text is most about.
            if quality == SHORT_FORM and (found < 0 or _size(text, earlier) >= _size(text, found)):
                found = earlier
            earlier = other.same_last if text.types[other.type].last == key else other.same_given
    return found


@part
def _size(text: Discourse, index: int) -> int:
    return text.entities[text.entities[index].root].size


@part
def _described(text: Discourse, index: int) -> int:
    """The mention that an apposition or a predicate describes: "Ada, a poet", "Ada was a poet"."""
    mention = text.mentions[index]
    word = text.words[mention.head]
    if not among(mention.kind, NOUNS_AND_NAMES) or mention.conjunct == LATER_CONJUNCT:
        return -1
    if word.rel == rel.APPOS:
        other = text.words[word.head].mention
        # Two names or two nouns in a row are too often a list.
        partner = NAME if mention.kind == NOUN else NOUN
        return other if 0 <= other < index and text.mentions[other].kind == partner else -1
    if among(rel.COP, word.children) and not among(rel.CASE, word.children) and word.rel != rel.ACL_RELCL:
        other = text.words[word.subject].mention
        negated = (
            text.words[mention.first - 1].classes & word_class.NEGATION if mention.first > word.left else 0
        )
        return other if 0 <= other < index and not negated else -1
    return -1


@part
def read_noun(text: Discourse, index: int, links: np.ndarray) -> None:
    """Enter an introduced mention that is not a third-person pronoun, and link it if it goes on an entity."""
    entity = text.entities[index]
    namesake = described = -1
    if not entity.size:  # else a pronoun has pointed ahead to it
        namesake, described = find_namesake(text, index, index), _described(text, index)
    if namesake >= 0 and (described < 0 or text.mentions[index].kind == NAME):
        root = text.entities[namesake].root
        # A bare description has no place in the output, so its entity's own noun stands in.
        antecedent = (
            namesake if root == namesake or links[namesake].antecedent >= 0 else text.entities[root].noun
        )
    elif described >= 0:
        root = text.entities[described].root
        antecedent = text.entities[root].last
        if entity.rank <= text.entities[root].rank:
            add_description(text, root, index)
            return
    else:
        extend(text, index, index)
        return
    links[index].antecedent = antecedent
    add_noun(text, root, index)
