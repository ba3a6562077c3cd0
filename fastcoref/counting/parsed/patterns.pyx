"""Bergsma's five parsed patterns (section 3.1), in UD terms.

    reflexive    John explained himself       N is nsubj of V; the reflexive is obj, iobj or obl of V
    possessive   John sold his car            ... the pronoun is nmod:poss of an obj, iobj or obl of V
    nominative   John thought he should go    ... the pronoun is nsubj of a finite ccomp or advcl of V
    predicate    He is a father               the pronoun is nsubj of N, which has a cop
    designator   Mr. Johnson                  N carries a gendered title

One pass notes what hangs on each word. After it, a match is a few steps up the tree from a pronoun or title.
Then `shapes` turns down the matches of shapes that are mostly wrong.
The parser drops the sentences that cannot match: widen csrc/conllu/triggers.h along with a pattern.
"""

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from fastcoref.counting.counts cimport NounCounts
from fastcoref.counting.parsed.shapes cimport shape_of
from fastcoref.lexicon.names cimport name_head, noun_text
from fastcoref.lexicon.records cimport FC_MAX_TEXT
from fastcoref.lexicon.words cimport Text, form_of, vocabulary_of, words_of
from fastcoref.corpus.tags.sets cimport among, tag_set
from fastcoref.languages.vocabulary cimport Entry, Vocabulary, entry_of

import numpy as np

from fastcoref.corpus.tags import flag, pos, rel
from fastcoref.languages import language as grammar
from fastcoref.languages import vocabulary as kinds
from fastcoref.lexicon import schema

MATCH = np.dtype(
    [("noun", np.int32), ("cue", np.int32), ("pattern", np.uint8), ("gender", np.uint8)], align=True
)

cdef uint8_t REFLEXIVE = schema.REFLEXIVE, POSSESSIVE = schema.POSSESSIVE, NOMINATIVE = schema.NOMINATIVE
cdef uint8_t PREDICATE = schema.PREDICATE, DESIGNATOR = schema.DESIGNATOR
cdef uint8_t REFLEXIVE_CASE = grammar.REFLEXIVE, POSSESSIVE_CASE = grammar.POSSESSIVE
cdef uint8_t NOMINATIVE_CASE = grammar.NOMINATIVE, ANY = grammar.ANY, FEMININE = grammar.FEMININE
cdef uint8_t POSSESSOR = rel.NMOD_POSS, FLAT = rel.FLAT, NMOD = rel.NMOD
cdef uint8_t PART = pos.PART, PROPN = pos.PROPN, TITLE = kinds.TITLE
cdef uint16_t FINITE = flag.FINITE, NONFINITE = flag.NONFINITE, CAPITAL = flag.CAPITAL, PLURAL = flag.PLURAL
cdef int DETERMINER_REACH = 8  # words before a noun

cdef uint64_t NOUNS = tag_set([pos.NOUN, pos.PROPN]), VERBS = tag_set([pos.VERB, pos.AUX])
# Not nsubj:outer: in "the trouble is that he sold his car", the trouble sells nothing.
cdef uint64_t SUBJECTS = tag_set([rel.NSUBJ, rel.NSUBJ_PASS])
cdef uint64_t OBJECTS = tag_set([rel.OBJ, rel.IOBJ, rel.OBL, rel.OBL_AGENT, rel.OBL_UNMARKED])
cdef uint64_t SUBCLAUSES = tag_set([rel.CCOMP, rel.ADVCL])
cdef uint64_t PREFIXES = tag_set([rel.NMOD_DESC, rel.COMPOUND]), DETERMINERS = tag_set([rel.DET, rel.NMOD_POSS])


cdef uint8_t[64] FACTS  # what a relation may tell of its head
for relations, told in (
    ([rel.NSUBJ, rel.NSUBJ_PASS], HAS_SUBJECT),
    ([rel.AUX, rel.AUX_PASS], HAS_AUXILIARY | HAS_FINITE_AUXILIARY),
    ([rel.COP], HAS_AUXILIARY | HAS_FINITE_AUXILIARY | HAS_COPULA),
    ([rel.MARK], HAS_INFINITIVE_MARK),
    ([rel.CASE], HAS_PREPOSITION),
    ([rel.CONJ], HAS_CONJUNCT),
):
    for relation in relations:
        FACTS[relation] = told


cdef void note_dependents(Tree *tree, int32_t *scratch) noexcept nogil:
    """The first two loops have no branch: which words matter is too irregular to predict."""
    cdef Words words = tree.words
    cdef uint8_t *facts = tree.facts
    cdef int32_t *subject = tree.subject
    cdef int row, i, fact, noted = 0, conjuncts = 0
    for row in range(words.size):
        scratch[noted] = row
        noted += (FACTS[words.rel[row]] != 0) & (words.head[row] >= 0)
    for i in range(noted):
        row = scratch[i]
        fact = FACTS[words.rel[row]] & ~(HAS_FINITE_AUXILIARY * (words.flags[row] & NONFINITE != 0))
        facts[words.head[row]] |= fact & ~(HAS_INFINITIVE_MARK * (words.pos[row] != PART))
        subject[words.size + (words.head[row] - words.size) * (fact & HAS_SUBJECT)] = row  # or a spare place
        scratch[conjuncts] = row
        conjuncts += fact == HAS_CONJUNCT
    for i in range(conjuncts):
        row = scratch[i]
        # "He is a doctor and she is a nurse" joins two clauses, not two nouns.
        if not among(words.pos[row], VERBS) and not tree.facts[row] & (HAS_SUBJECT | HAS_COPULA):
            tree.facts[row] |= COORDINATED
            tree.facts[words.head[row]] |= COORDINATED


cdef bint is_finite(const Tree *tree, int clause) noexcept nogil:
    """A verb with no features counts as finite, so that input without FEATS or XPOS is counted too."""
    if tree.words.flags[clause] & FINITE:
        return True
    if tree.facts[clause] & HAS_INFINITIVE_MARK:
        return False
    if tree.facts[clause] & HAS_AUXILIARY:
        return tree.facts[clause] & HAS_FINITE_AUXILIARY
    return among(tree.words.pos[clause], VERBS) and not tree.words.flags[clause] & NONFINITE


cdef inline int subject_above(const Tree *tree, int row, uint64_t relations) noexcept nogil:
    """The subject of the word that `row` hangs on by one of `relations`, or -1."""
    cdef int verb = tree.words.head[row]
    if verb < 0 or not among(tree.words.rel[row], relations) or not tree.facts[verb] & HAS_SUBJECT:
        return -1
    return tree.subject[verb]


cdef int titled_noun(const Words *words, int title) noexcept nogil:
    cdef int after = title + 1
    if after < words.size and words.head[after] == title:
        if words.rel[after] == FLAT or words.rel[after] == NMOD and words.pos[after] == PROPN:
            return name_head(words, title)
    if among(words.rel[title], PREFIXES) and words.head[title] > title:
        return name_head(words, words.head[title])
    return -1


cdef Match *report(const Tree *tree, Match *out, Match match) noexcept nogil:
    if match.noun < 0 or not among(tree.words.pos[match.noun], NOUNS) or tree.facts[match.noun] & COORDINATED:
        return out
    out[0] = match
    return out + 1


cdef Match *match_cue(const Tree *tree, int row, const Entry *cue, Match *out) noexcept nogil:
    """Write the matches of a pronoun or title, which are at most two, and return their end."""
    cdef const Words *words = &tree.words
    cdef int head = words.head[row]
    if cue.kind == TITLE:
        return report(tree, out, Match(titled_noun(words, row), row, DESIGNATOR, cue.gender))
    if head < 0 or among(words.pos[row], NOUNS):  # "IT"
        return out
    if cue.case == REFLEXIVE_CASE:
        return report(tree, out, Match(subject_above(tree, row, OBJECTS), row, REFLEXIVE, cue.gender))
    if cue.case == POSSESSIVE_CASE and words.rel[row] == POSSESSOR:
        return report(tree, out, Match(subject_above(tree, head, OBJECTS), row, POSSESSIVE, cue.gender))
    if cue.case == NOMINATIVE_CASE and among(words.rel[row], SUBJECTS):
        if is_finite(tree, head):
            out = report(tree, out, Match(subject_above(tree, head, SUBCLAUSES), row, NOMINATIVE, cue.gender))
        if tree.facts[head] & (HAS_COPULA | HAS_PREPOSITION) == HAS_COPULA:  # not "he is in the garden"
            out = report(tree, out, Match(head, row, PREDICATE, cue.gender))
    return out


cdef int find_cues(Words words, Vocabulary vocabulary, int first, int32_t *cues) noexcept nogil:
    cdef const Entry *entry
    cdef int row, found = 0
    for row in range(first, words.size):
        entry = entry_of(vocabulary, words.key[row])
        cues[found] = row
        found += entry.gender != ANY
    return found


cdef class Cues:
    """The `rows` of a batch's pronouns and titles that tell a gender, with `room` for two matches each."""

    def __cinit__(self, batch, language):
        cdef uint8_t[::1] facts = np.zeros(len(batch), np.uint8)
        cdef int32_t[:, ::1] rows = np.empty((2, len(batch) + 1), np.int32)
        cdef int first = batch.first_own_row
        self.batch, self.memory, self.vocabulary = batch, (facts, rows), vocabulary_of(language)
        self.tree, self.rows = Tree(words_of(batch), &facts[0], &rows[0, 0]), &rows[1, 0]
        with nogil:
            note_dependents(&self.tree, self.rows)
            self.count = find_cues(self.tree.words, self.vocabulary, first, self.rows)
        self.matches = np.zeros(2 * self.count, MATCH)
        cdef uint8_t[::1] room = self.matches.view(np.uint8)  # a view of records would parse their format
        self.room = <Match *> &room[0]

    cdef object row_array(self):
        return np.asarray(self.memory[1])[1, : self.count]

    cdef object matches_before(self, const Match *end):
        return self.matches[: end - self.room]


def shaped_matches(batch, language):
    """Every match after the batch's lead-in, in the order of the cues, and its index in `shapes.SHAPES`."""
    cdef Cues cues = Cues(batch, language)
    shapes = np.zeros(2 * cues.count, np.uint8)
    cdef uint8_t[::1] shape = shapes
    cdef Match *out = cues.room
    cdef int i, row, judged = 0
    with nogil:
        for i in range(cues.count):
            row = cues.rows[i]
            out = match_cue(&cues.tree, row, entry_of(cues.vocabulary, cues.tree.words.key[row]), out)
            while judged < out - cues.room:
                shape[judged] = shape_of(&cues.tree.words, cues.vocabulary, cues.room[judged])
                judged += 1
    return cues.matches_before(out), shapes[:judged]


def find_matches(batch, language):
    """The matches that are counted, as an array of MATCH."""
    matches, shapes = shaped_matches(batch, language)
    return matches.compress(shapes == 0)


cdef inline bint is_titled_name(const Words *words, int head, Text text) noexcept nogil:
    """Older UD makes a title, which may be a NOUN, the head of a name. Its text is then another word's."""
    return text.start != form_of(words, head).start


cdef bint is_used_as_name(const Words *words, Match match) noexcept nogil:
    """A tagger may take a name for the noun that it spells: "Pocket lost his hat", "said old Mr. Pocket"."""
    cdef int row, noun = match.noun
    if match.gender > FEMININE or words.flags[noun] & (CAPITAL | PLURAL) != CAPITAL:
        return False
    for row in range(max(noun - DETERMINER_REACH, 0), noun):
        if words.head[row] == noun and among(words.rel[row], DETERMINERS):
            return match.pattern == DESIGNATOR
    return True


def count_matches(batch, const Match[::1] matches, language, NounCounts nouns not None):
    """Count what `find_matches` found in this batch."""
    cdef Words words = words_of(batch)
    cdef Vocabulary vocabulary = vocabulary_of(language)
    cdef uint8_t[FC_MAX_TEXT] buffer
    cdef Text text
    cdef Py_ssize_t i
    cdef bint is_name, capitals_mark_names = language.capitals_mark_names
    with nogil:
        for i in range(matches.shape[0]):
            text = noun_text(&words, vocabulary, matches[i].noun, buffer)
            is_name = words.pos[matches[i].noun] == PROPN or is_titled_name(&words, matches[i].noun, text)
            is_name = is_name or (capitals_mark_names and is_used_as_name(&words, matches[i]))
            nouns.add_match(text, 4 * matches[i].pattern + matches[i].gender, is_name)
