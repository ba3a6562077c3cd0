"""The name that stands for each mention: its entity's name where that is sure, or else its noun phrase."""

from libc.string cimport memset, strlen

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.keys cimport fc_join
from fastcoref.corpus.tags cimport flag, pos, rel
from fastcoref.writers.buffers cimport address
from fastcoref.writers.rewriting.certainty cimport Certainty, follow_links, start_unlinked
from fastcoref.writers.rewriting.records cimport (
    LONGEST_NAME, Exchanges, Resolved, Summary, exchange, new_name, no_name,
)
from fastcoref.writers.rewriting.text cimport count_of, is_upper_case, no_text
from fastcoref.writers.rewriting.words cimport as_str

import numpy as np

from fastcoref.analysis import kinds
from fastcoref.analysis.records import MENTION
from fastcoref.languages import vocabulary
from fastcoref.resolver.entities import wordings
from fastcoref.resolver.entities.cast import SUMMARY
from fastcoref.resolver.entities.written import RESOLVED
from fastcoref.resolver.mentions.labels import LABEL, label_mentions

cdef uint8_t NAME = kinds.NAME, COORDINATION = kinds.COORDINATION, PRONOUN = kinds.PRONOUN
cdef uint8_t FIRST_TOKEN = vocabulary.FIRST_TOKEN, SECOND_TOKEN = vocabulary.SECOND_TOKEN
cdef uint8_t QUOTE_TOKEN = vocabulary.QUOTE_TOKEN
cdef uint8_t LEAST_NAME = wordings.RARE, GIVEN = wordings.GIVEN  # worths of an entity's best wording
cdef object UINT64 = np.dtype(np.uint64)


cdef class Namer:
    """The names of one batch's mentions. Each is worded when it is first asked for.

    `earlier` is the Namer of the piece before, in a long document.
    """

    def __init__(self, resolution, layout, Grammar grammar, float threshold, Namer earlier=None):
        analysis, batch, summaries = resolution.analysis, resolution.batch, resolution.cast.summaries
        cdef Words words = Words(analysis, layout)
        cdef int count = len(resolution.mentions), entities = len(summaries), own_row = batch.first_own_row
        self.resolution, self.words, self.grammar = resolution, words, grammar
        self.chains = Chains(
            <Resolved *>address(resolution.mentions, RESOLVED),
            <Label *>address(resolution.labels, LABEL),
            <Summary *>address(summaries, SUMMARY),
            <Certainty *>words.zeros(count * sizeof(Certainty)),
            0,
            count,
        )
        self.analysed = <Mention *>address(analysis.mentions, MENTION)
        self.speakers, self.first_word = <uint64_t *>address(batch.speaker, UINT64), batch.place.word
        self.namings = <Naming *>words.zeros(count * sizeof(Naming))
        self.places = <int32_t *>words.zeros(len(analysis.mentions) * sizeof(int32_t))
        self.entity_names = <EntityName *>words.zeros(len(summaries) * sizeof(EntityName))
        self.marks = <int32_t *>words.zeros(words.count * sizeof(int32_t))

        with nogil:
            index_mentions(self, own_row)
            start_unlinked(self.chains)
        store_better_names(self)
        label_conjuncts(self)
        if earlier is not None:
            inherit(self, earlier)
        with nogil:
            follow_links(words, self.chains)
            find_usual_uses(self, entities)
            choose_sources(self, threshold)

    def naming(self, int mention):
        """A mention's source, its name, whether that is a proper one, and the confidence."""
        if not 0 <= mention < self.chains.count:
            raise IndexError(f"there is no mention {mention}")
        cdef Name name = self.name_for(mention)
        cdef Naming naming = self.namings[mention]
        return naming.source, as_str(name.text), name.is_proper, naming.confidence

    cdef Name name_for(self, int mention) noexcept nogil:
        cdef int source = self.namings[mention].source
        if source < 0:
            return no_name()
        if not self.namings[source].is_worded:
            self.namings[source].is_worded = True  # first, so that a phrase cannot be named by itself
            self.namings[source].wording = word_name(self, source)
        return self.namings[source].wording

    cdef Name as_said_at(self, int row, Name name) noexcept nogil:
        """In another speaker's words "my order" is "the order", and "my sister" is no name."""
        if name.voice and name.voice != voice_at(self, row):
            name.text = name.impersonal
        return name

    cdef int mention_at(self, int head, uint8_t kind) noexcept nogil:
        """The resolution's mention with this head and kind, or -1."""
        cdef int index = analysed_at(self, head, kind == COORDINATION)
        return self.places[index] - 1 if index >= 0 and self.analysed[index].kind == kind else -1


# Setting up


cdef void index_mentions(Namer namer, int own_row) noexcept nogil:
    cdef int index
    for index in range(namer.chains.count):
        namer.places[namer.chains.mentions[index].mention] = index + 1
        namer.chains.own += namer.chains.mentions[index].first < own_row


cdef int analysed_at(Namer namer, int head, bint is_whole) noexcept nogil:
    """The analysis's mention with this head, or -1. A coordination shares its head with its first part."""
    cdef int index = namer.words.at(head).mention if 0 <= head < namer.words.count else -1
    return index + (index >= 0 and namer.analysed[index].kind == COORDINATION and not is_whole)


cdef store_better_names(Namer namer):
    cast = namer.resolution.cast
    cdef int summary
    for summary, text in namer.resolution.earlier_names.items():
        namer.entity_names[summary].better = namer.words.stored(text)
    for summary in range(len(cast.summaries)):
        if namer.chains.summaries[summary].worth == GIVEN:
            wording = namer.chains.summaries[summary].first_wording
            text = cast.text[cast.bounds[wording] : cast.bounds[wording + 1]].decode(errors="surrogatepass")
            namer.entity_names[summary].better = namer.words.stored(text)


cdef label_conjuncts(Namer namer):
    """The parts of a coordination need not be among the resolution's mentions, so they have no labels yet."""
    cdef list parts = []
    cdef int index, at
    cdef Conjuncts conjuncts
    for index in range(namer.chains.count):
        if namer.chains.mentions[index].kind == COORDINATION:
            conjuncts, namer.namings[index].first_conjunct = conjuncts_of(namer, index), len(parts)
            for at in range(conjuncts.count):
                parts.append(analysed_at(namer, conjuncts.heads[at], False))
    if parts:
        namer.conjunct_array = label_mentions(namer.resolution.analysis, np.array(parts, np.int32))
        namer.conjunct_labels = <Label *>address(namer.conjunct_array, LABEL)


cdef inherit(Namer namer, Namer earlier):
    """The lead-in's mentions keep the names that they had."""
    cdef int index, theirs, offset = earlier.words.count - namer.resolution.batch.first_own_row
    cdef const Resolved *mention
    cdef Name name
    for index in range(namer.chains.own):
        mention = &namer.chains.mentions[index]
        theirs = earlier.mention_at(mention.head + offset, mention.kind)
        name = earlier.name_for(theirs) if theirs >= 0 else no_name()
        if name.text.size:
            name.text = namer.words.stored(as_str(name.text))
            name.impersonal = namer.words.stored(as_str(name.impersonal))
            name.generic = namer.words.stored(as_str(name.generic))
            namer.namings[index].wording, namer.namings[index].is_worded = name, True
            confidence, sentence = earlier.namings[theirs].confidence, namer.words.at(mention.head).sentence
            namer.chains.certainties[index] = Certainty(index, confidence, name.is_proper, sentence)


cdef void find_usual_uses(Namer namer, int entities) noexcept nogil:
    """A name's first use may be in a heading or a call: "TINKER" and "Tinker!" for "the Tinker"."""
    cdef int index
    cdef const Summary *summary
    cdef EntityName *name
    for index in range(entities):
        summary = &namer.chains.summaries[index]
        namer.entity_names[index].source = summary.main_mention if summary.worth >= LEAST_NAME else -1
    for index in range(namer.chains.own, namer.chains.count):
        if uses_main_name(namer, index):
            name = &namer.entity_names[namer.chains.mentions[index].summary]
            name.articles += 1 if has_article(namer, index) else -1
    for index in range(namer.chains.own, namer.chains.count):
        name = &namer.entity_names[namer.chains.mentions[index].summary]
        if name.is_settled or not uses_main_name(namer, index):
            continue
        if name.articles and has_article(namer, index) != (name.articles > 0):
            continue
        if not is_upper_case(namer.words.form(namer.chains.labels[index].last)):
            name.source, name.is_settled = index, True


cdef bint uses_main_name(Namer namer, int index) noexcept nogil:
    cdef int main = namer.entity_names[namer.chains.mentions[index].summary].source
    if main < 0 or namer.chains.mentions[index].kind != NAME:
        return False
    return namer.chains.labels[index].key == namer.chains.labels[main].key


cdef bint has_article(Namer namer, int index) noexcept nogil:
    return namer.words.near(namer.chains.labels[index].first, -1).rel == rel.DET


cdef void choose_sources(Namer namer, float threshold) noexcept nogil:
    cdef int index, name
    cdef float to_name
    cdef Certainty own
    cdef Naming *naming
    for index in range(namer.chains.count):
        own, naming = namer.chains.certainties[index], &namer.namings[index]
        name = namer.entity_names[namer.chains.mentions[index].summary].source
        to_name = own.to_noun * namer.chains.certainties[own.noun].to_name if own.noun >= 0 else 0
        if name >= 0 and to_name > 0 and to_name >= threshold:
            naming.source, naming.confidence = name, to_name
        else:
            naming.source, naming.confidence = own.noun if own.to_noun >= threshold else -1, own.to_noun


# Wording


cdef Name word_name(Namer namer, int source) noexcept nogil:
    cdef const Resolved *mention = &namer.chains.mentions[source]
    if mention.kind == COORDINATION:
        return word_coordination(namer, source)
    cdef Name name = word_phrase(namer, mention.head, &namer.chains.labels[source])
    cdef Text better = namer.entity_names[mention.summary].better
    if name.text.size and namer.chains.summaries[mention.summary].worth == GIVEN:
        return new_name(better, name.number, True)
    if name.text.size and mention.kind == NAME and better.size:
        name.text = better
    return name


cdef Name word_phrase(Namer namer, int head, const Label *label) noexcept nogil:
    """A pronoun inside it is replaced too: "her sister" is "Marta's sister"."""
    cdef Exchanges instead
    cdef uint64_t voice = 0
    cdef const Word *word
    cdef Text inner
    cdef int row
    if label.length and namer.words.is_half(label.first, label.last):
        return no_name()
    instead.count = 0
    for row in range(label.first, label.last + 1):
        word = namer.words.at(row)
        if word.pos == pos.PRON and (word.token == FIRST_TOKEN or word.token == SECOND_TOKEN):
            voice = voice_at(namer, row)
        elif word.pos == pos.PRON:
            inner = inner_name(namer, row)
            if not inner.size or not exchange(&instead, row, inner):
                return no_name()
    cdef Name name = namer.grammar.name_of(namer.words, head, label, instead)
    name.voice = voice
    return name if is_usable(name.text) else no_name()


cdef Text inner_name(Namer namer, int pronoun) noexcept nogil:
    """Only a name with no pronoun of its own, so that names do not pile up."""
    cdef int row, mention = namer.mention_at(pronoun, PRONOUN)
    if mention < 0 or namer.namings[mention].source < 0:
        return no_text()
    cdef const Label *label = &namer.chains.labels[namer.namings[mention].source]
    for row in range(label.first, min(label.last + 1, label.first + LONGEST_NAME)):
        if namer.words.at(row).pos == pos.PRON:
            return no_text()
    cdef Name name = namer.as_said_at(pronoun, namer.name_for(mention))
    return namer.grammar.inside_name(namer.words, pronoun, name) if name.text.size else no_text()


cdef bint is_part(const Conjuncts *conjuncts, int row) noexcept nogil:
    cdef int at
    for at in range(conjuncts.count):
        if conjuncts.heads[at] == row:
            return True
    return False


cdef Conjuncts conjuncts_of(Namer namer, int coordination) noexcept nogil:
    """None unless they are few, are all mentions, and add up: "Ann or Bo" is not who "they" are."""
    cdef int head = namer.chains.mentions[coordination].head
    cdef int row, last = namer.chains.labels[coordination].last
    cdef const Word *word
    cdef Conjuncts found, none
    memset(&none, 0, sizeof(none))
    if last - head > LONGEST_NAME or analysed_at(namer, head, False) < 0:
        return none
    found = none
    found.count, found.heads[0], found.conjunction = 1, head, -1
    for row in range(head + 1, last + 1):
        word = namer.words.at(row)
        if word.rel == rel.CONJ and is_part(&found, word.head):
            if found.count == MOST_CONJUNCTS or word.mention < 0:
                return none
            found.heads[found.count] = row
            found.count += 1
    for row in range(head + 1, found.heads[found.count - 1]):
        if namer.words.at(row).rel == rel.CC and is_part(&found, namer.words.at(row).head):
            found.conjunction = row
    return found if namer.grammar.conjunctions.has(namer.words.at(found.conjunction)) else none


cdef Name word_coordination(Namer namer, int source) noexcept nogil:
    cdef Conjuncts conjuncts = conjuncts_of(namer, source)
    cdef Name part, whole = new_name(no_text(), flag.PLURAL, True)
    cdef const Label *label
    cdef int at
    for at in range(conjuncts.count):
        label = &namer.conjunct_labels[namer.namings[source].first_conjunct + at]
        part = word_phrase(namer, conjuncts.heads[at], label) if label.key else no_name()
        if not part.text.size:
            return no_name()
        if at:
            whole.text = namer.words.joined(whole.text, separator_before(namer, &conjuncts, at))
        whole.text = namer.words.joined(whole.text, part.text)
        whole.is_proper &= part.is_proper
        whole.voice = whole.voice or part.voice
    return whole if is_usable(whole.text) else no_name()


cdef Text separator_before(Namer namer, const Conjuncts *conjuncts, int at) noexcept nogil:
    if at < conjuncts.count - 1:
        return namer.words.decoded(<const uint8_t *>namer.grammar.separator, strlen(namer.grammar.separator))
    cdef Text conjunction = namer.words.lower_case(namer.words.form(conjuncts.conjunction))
    return namer.words.suffixed(namer.words.prefixed(" ", conjunction), " ")


cdef bint is_usable(Text text) noexcept nogil:
    """Whether a name is short, and closes the brackets and quotations that it opens."""
    return (
        text.size <= LONGEST_NAME
        and count_of(text, '"') % 2 == 0
        and count_of(text, "`") % 2 == 0
        and count_of(text, "(") == count_of(text, ")")
        and count_of(text, "[") == count_of(text, "]")
        and count_of(text, "“") == count_of(text, "”")
        and count_of(text, "«") == count_of(text, "»")
    )


cdef uint64_t voice_at(Namer namer, int row) noexcept nogil:
    """The same number for the rows of one speaker, outside quotations or inside the same one. Never 0."""
    cdef const Word *word = namer.words.at(row)
    cdef uint64_t quotation = 0
    if word.quoted:
        count_marks(namer)
        quotation = fc_join(namer.first_word + 1, namer.marks[row])
    return fc_join(namer.speakers[word.sentence], quotation)


cdef void count_marks(Namer namer) noexcept nogil:
    cdef const Word *words = namer.words.records
    cdef int row, count = 0
    if not namer.has_marks:
        for row in range(namer.words.count):
            count += words[row].token == QUOTE_TOKEN and words[row].pos == pos.PUNCT
            namer.marks[row] = count
        namer.has_marks = True
