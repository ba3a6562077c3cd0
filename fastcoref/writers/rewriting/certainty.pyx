"""How sure it is that a mention stands for the noun up its links, and for its entity's name."""

from libc.math cimport sqrtf
from libc.stdint cimport uint8_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags cimport rel
from fastcoref.corpus.tags.sets cimport among
from fastcoref.writers.rewriting.text cimport is_alphabetic, is_upper_case

from fastcoref.analysis import kinds
from fastcoref.resolver.entities import wordings

cdef enum:
    NAME_REACH = 2  # sentences; further on, "the church" is too often another church

cdef uint8_t NOUN = kinds.NOUN, NAME = kinds.NAME, COORDINATION = kinds.COORDINATION
cdef uint8_t PRONOUN = kinds.PRONOUN, PARTICIPANT = kinds.PARTICIPANT
cdef uint8_t GIVEN = wordings.GIVEN  # the worth of a name that the user lists


cdef void start_unlinked(Chains chains) noexcept nogil:
    """Give each mention the certainty that it would have with no link."""
    cdef int index
    cdef bint is_noun_phrase
    for index in range(chains.count):
        is_noun_phrase = chains.mentions[index].kind in (NOUN, NAME, COORDINATION)
        chains.certainties[index] = Certainty(index if is_noun_phrase else -1, 1, 0, 0)


cdef void follow_links(Words words, Chains chains) noexcept nogil:
    """Fill in the certainties after the lead-in. Names come first, since a pronoun may precede its name."""
    cdef int index
    cdef const Resolved *mention
    for index in range(chains.own, chains.count):
        if chains.mentions[index].kind == NAME:
            follow_name(words, chains, index)
    for index in range(chains.own, chains.count):
        mention = &chains.mentions[index]
        if mention.antecedent < 0:
            continue
        if is_pronoun(mention):
            follow_pronoun(chains, index)
        elif mention.kind == NOUN:
            follow_noun(words, chains, index)
        elif mention.kind == NAME and is_description(words.at(mention.head)):
            name_the_described(words, chains, index)


cdef bint is_pronoun(const Resolved *mention) noexcept nogil:
    return mention.kind == PRONOUN or mention.kind == PARTICIPANT


cdef bint is_description(const Word *head) noexcept nogil:
    """Whether a phrase says something of another: "Ada, *a poet*" and "Ada was *a poet*"."""
    return head.rel == rel.APPOS or (among(rel.COP, head.children) and not among(rel.CASE, head.children))


cdef void follow_name(Words words, Chains chains, int index) noexcept nogil:
    """A name is sure of itself. That it is a short form of its entity's name is as sure as their links.

    Any other name, such as a nickname, says well enough who is meant, and is safer than the entity's.
    """
    cdef const Resolved *mention = &chains.mentions[index]
    cdef int main = chains.summaries[mention.summary].main_mention
    cdef Certainty *own = &chains.certainties[index]
    own.named_in = words.at(mention.head).sentence
    if main < 0 or chains.labels[main].key == chains.labels[index].key:
        own.to_name = 1
    elif chains.summaries[mention.summary].worth == GIVEN:
        own.to_name = link_to_name(chains, index)
    elif is_short_for(words, &chains.labels[index], &chains.labels[main]):
        own.to_name = min(link_to_name(chains, index), link_to_name(chains, main))


cdef float link_to_name(Chains chains, int index) noexcept nogil:
    """The confidence of a name's link to another name; 1 if it has none."""
    cdef const Resolved *mention = &chains.mentions[index]
    cdef bint follows_name = mention.antecedent >= 0 and chains.mentions[mention.antecedent].kind == NAME
    return mention.confidence if follows_name else 1


cdef bint is_short_for(Words words, const Label *name, const Label *fuller) noexcept nogil:
    """As "Dr. Lee" is for "Ann Lee", and "UN" for "United Nations"."""
    cdef int row, other
    if name.length == 1 and is_upper_case(words.form(name.last)) and is_alphabetic(words.form(name.last)):
        return not is_upper_case(words.form(fuller.last))
    for row in range(name.last + 1 - name.length, name.last + 1):
        for other in range(fuller.first, fuller.last + 1):
            if words.at(other).key == words.at(row).key:
                break
        else:
            return False
    return True


cdef void follow_pronoun(Chains chains, int index) noexcept nogil:
    """The links from pronoun to pronoun tend to be right or wrong together, so each counts by its root."""
    cdef const Resolved *mention = &chains.mentions[index]
    cdef Certainty before = chains.certainties[mention.antecedent]
    cdef float link = mention.confidence
    if is_pronoun(&chains.mentions[mention.antecedent]):
        link = sqrtf(link)
    chains.certainties[index].noun, chains.certainties[index].to_noun = before.noun, before.to_noun * link


cdef void follow_noun(Words words, Chains chains, int index) noexcept nogil:
    cdef const Resolved *mention = &chains.mentions[index]
    cdef const Word *head = words.at(mention.head)
    cdef Certainty *own = &chains.certainties[index]
    cdef Certainty before = chains.certainties[mention.antecedent]
    cdef float reached = mention.confidence * before.to_noun
    if is_description(head) and (before.noun >= 0 or chains.mentions[mention.antecedent].kind == PRONOUN):
        own.noun, own.to_noun = before.noun, reached
        return
    if before.noun < 0:
        return
    cdef Certainty noun = chains.certainties[before.noun]
    cdef bint is_repeated = head.key == words.at(chains.mentions[before.noun].head).key
    own.named_in = noun.named_in
    if chains.summaries[mention.summary].is_topic or head.sentence - noun.named_in <= NAME_REACH:
        own.to_name = min(reached, noun.to_name) if is_repeated else reached * noun.to_name


cdef void name_the_described(Words words, Chains chains, int index) noexcept nogil:
    """In "my neighbour, Ann Lee" the name comes after the noun that it names."""
    cdef const Resolved *mention = &chains.mentions[index]
    cdef Certainty before = chains.certainties[mention.antecedent]
    if before.noun < 0:
        return
    cdef Certainty *described = &chains.certainties[before.noun]
    described.to_name = max(described.to_name, mention.confidence * before.to_noun)
    described.named_in = words.at(mention.head).sentence
