"""Short English names: "a young chemist from Lisbon, who ..." is "the young chemist"."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from fastcoref.analysis.records cimport Word
from fastcoref.corpus.tags cimport flag, ner, pos, rel
from fastcoref.corpus.tags.sets cimport among
from fastcoref.writers.rewriting.english.verbs cimport is_past_clause
from fastcoref.writers.rewriting.records cimport exchanged, new_name, no_name
from fastcoref.writers.rewriting.text cimport (
    Text, character_at, ends_with, has_capital, is_capital, to_small, without_first,
)
from fastcoref.writers.rewriting.words cimport WordList

from fastcoref.analysis import relations
from fastcoref.corpus.keys import key_of
from fastcoref.languages import word_class
from fastcoref.languages.en import rewriting as listed
from fastcoref.resolver.mentions import labels

cdef WordList QUANTIFIERS = WordList(listed.RULES.quantifiers)
cdef WordList INDEFINITE = WordList(listed.INDEFINITE), DEFINITE = WordList(listed.DEFINITE)
cdef WordList SINGULAR_DETERMINERS = WordList(listed.SINGULAR_DETERMINERS)
cdef WordList PERSONAL_DETERMINERS = WordList(listed.PERSONAL_DETERMINERS)
cdef WordList ALWAYS_PLURAL = WordList(listed.ALWAYS_PLURAL), NOT_NAMES = WordList(listed.NOT_NAMES)
cdef WordList PEOPLES = WordList(listed.PEOPLES)

cdef uint64_t THIS = key_of("this"), ANOTHER = key_of("another")
cdef uint64_t AND = key_of("and"), OWN = key_of("own")
cdef uint64_t SUBJECTS = relations.SUBJECTS
cdef uint32_t TITLE = word_class.TITLE, PARTITIVE = word_class.PARTITIVE
cdef uint32_t TITLES = word_class.TITLE | word_class.MALE | word_class.FEMALE
cdef uint32_t ONE_PERSON = TITLES | word_class.PERSON
cdef uint8_t PERSON = labels.PERSON, ORGANIZATION = labels.ORGANIZATION, FULL_NAME = labels.FULL_NAME


cdef Name proper_name(Words words, int head, const Label *label) noexcept nogil:
    cdef int first = without_titles(words, label), last = label.last
    cdef int article = article_before(words, head, first)
    if QUANTIFIERS.has(words.at(article)) or is_cut_short(words, label):
        return no_name()

    # "The young Mozart" is Mozart, but "the Queen" and "the famous Eiffel Tower" keep their article.
    cdef bint is_title = words.at(head).classes & TITLES != 0 and first == head
    cdef bint is_short_place = label.parts < FULL_NAME and words.at(head).ner == ner.PLACE
    cdef bint is_plain = (label.type == PERSON or is_short_place) and words.number(head) != flag.PLURAL
    cdef bint has_article = article >= 0 and (article == first - 1 or is_title or not is_plain)
    cdef bint is_titled = words.at(first).classes & TITLES and not words.at(last).classes & TITLES
    if is_titled and is_plain and INDEFINITE.has(words.at(article)):  # "a Mr. Lee called"
        has_article = False

    cdef Text text = words.phrase(first, last, NULL)
    cdef int number = number_of_verb(words, head)
    if not number and words.number(last) == flag.PLURAL and (has_article or label.type != PERSON):
        number = flag.PLURAL
    elif not number and label.type in (PERSON, ORGANIZATION) and not has_article and not ends_with(text, "s"):
        number = flag.SINGULAR

    if has_article and words.at(article).key == THIS and label.parts < FULL_NAME and label.type != PERSON:
        text = words.prefixed("this ", text)  # a contract calls itself "this Agreement"
    elif has_article:
        text = words.prefixed("the ", text)
    return new_name(text, number, True)


cdef int without_titles(Words words, const Label *label) noexcept nogil:
    """Where a name starts. "Dr. Ann Lee" needs no title, but "Dr. Lee" does."""
    cdef int first = label.first
    if label.parts >= FULL_NAME and label.type == PERSON:
        while words.at(first).classes & TITLE and first + label.length <= label.last:
            if words.at(first + 1).pos == pos.ADP:
                break
            first += 1
    return first


cdef int article_before(Words words, int head, int first) noexcept nogil:
    """The row of a name's own determiner or possessive pronoun, or -1."""
    cdef int row = words.beside(first, -1)
    while words.at(row).pos == pos.ADJ:
        row = words.beside(row, -1)
    cdef const Word *word = words.at(row)
    cdef bint is_determiner = word.pos in (pos.DET, pos.PRON) and word.rel in (rel.DET, rel.NMOD_POSS)
    return row if is_determiner and first <= word.head <= head else -1


cdef bint is_cut_short(Words words, const Label *label) noexcept nogil:
    """As in "the *Bank of Credit* and Commerce"."""
    cdef int row
    if label.type == PERSON or words.near(label.last, 1).key != AND:
        return False
    for row in range(label.first, label.last):
        if words.at(row).pos == pos.ADP:
            return words.near(label.last, 2).flags & flag.CAPITAL != 0
    return False


cdef Name description(Words words, int head, const Label *label, const Exchanges *instead) noexcept nogil:
    cdef const Word *noun = words.at(head)
    cdef const Word *opening = words.at(label.first)
    cdef int last = label.last
    if noun.pos not in (pos.NOUN, pos.PROPN) or NOT_NAMES.has(noun) or QUANTIFIERS.has(opening):
        return no_name()
    if noun.classes & PARTITIVE and last == head and among(rel.NMOD, noun.children):
        return no_name()  # "the rest" of something that is too long to repeat

    cdef bint is_other = opening.key == ANOTHER and label.first < head
    cdef int first = label.first + 1 if is_other else after_indefinite(words, label.first, head)
    cdef Text text = words.phrase(first, last, instead)
    if not exchanged(instead, first).size and has_positional_capital(words, first, last):
        text = words.with_first(to_small(character_at(text, 0)), without_first(text, 1))

    cdef Name name = new_name(text, number_of_noun(words, head, opening), False)
    cdef bint is_definite = DEFINITE.has(words.at(first)) or among(rel.NMOD_POSS, noun.children)
    cdef bint is_counted = among(rel.NUMMOD, noun.children) and first < head
    if is_other:
        name.text = words.prefixed("the other ", text)
    elif not is_definite and (first > label.first or is_counted):
        name.text = words.prefixed("the ", text)
    elif not is_definite and name.number == flag.PLURAL and is_in_episode(words, head):
        name.text, name.generic = words.prefixed("the ", text), text
    elif not is_definite and name.number != flag.PLURAL:
        name.is_mass = not is_capital(character_at(text, 0))

    cdef bint is_owned = PERSONAL_DETERMINERS.has(opening) and first < head and label.type != PERSON
    if is_owned and words.at(first + 1).key != OWN:
        name.impersonal = words.prefixed("the ", words.phrase(first + 1, last, instead))
    return name


cdef int after_indefinite(Words words, int first, int head) noexcept nogil:
    """Where a phrase goes on after "a", "some" or "a few"."""
    while first < head and INDEFINITE.has(words.at(first)) and words.at(first).head == head:
        if words.touches_next(first):
            break
        first += 1
    return first


cdef bint is_in_episode(Words words, int head) noexcept nogil:
    """Whether a bare plural means some members of its kind, as in "Farmers sold tractors".

    It means the whole kind in "Farmers need rain", "Bicycles were invented" and "Dodos were birds".
    """
    cdef const Word *noun = words.at(head)
    if noun.head < 0 or not is_past_clause(words, noun.head):
        return False
    if among(noun.rel, SUBJECTS) and among(rel.COP, words.at(noun.head).children):
        return False
    return noun.rel != rel.NSUBJ_PASS or noun.classes & ONE_PERSON != 0


cdef int number_of_verb(Words words, int head) noexcept nogil:
    """The number of a subject's verb, where the verb shows it."""
    cdef const Word *word = words.at(head)
    return words.at(word.head).agrees if among(word.rel, SUBJECTS) else 0


cdef int number_of_noun(Words words, int head, const Word *opening) noexcept nogil:
    cdef const Word *noun = words.at(head)
    if noun.flags & flag.PLURAL or ALWAYS_PLURAL.has(noun):
        return flag.PLURAL
    if noun.classes & PARTITIVE:  # "a number of them are"
        return 0
    if SINGULAR_DETERMINERS.has(opening):
        return flag.SINGULAR
    if number_of_verb(words, head):
        return number_of_verb(words, head)
    if not words.number(head) and looks_plural(words.lower_case(words.form(head))):
        return flag.PLURAL
    # "The sheep" and "the staff" may be several, whatever the tagger says.
    return flag.SINGULAR if noun.classes & ONE_PERSON else 0


cdef bint looks_plural(Text form) noexcept nogil:
    return character_at(form, -1) == "s" and character_at(form, -2) not in "sui"


cdef bint has_positional_capital(Words words, int first, int last) noexcept nogil:
    """Whether a phrase opens with a capital only because of where it stood."""
    cdef const Word *word = words.at(first)
    if not word.flags & flag.CAPITAL or has_capital(without_first(words.form(first), 1)):
        return False
    if word.pos in (pos.DET, pos.PRON):
        return opens_sentence(words, first) or word.ner == ner.NONE
    if word.pos == pos.PROPN or word.ner in (ner.PERSON, ner.ORG, ner.PLACE, ner.GROUP) or PEOPLES.has(word):
        return False
    if first < last and words.at(first + 1).flags & flag.CAPITAL:
        return False
    return opens_sentence(words, first)


cdef bint opens_sentence(Words words, int row) noexcept nogil:
    cdef int before = words.beside(row, -1)
    if before < 0:
        return True
    return words.at(before).pos == pos.PUNCT and character_at(words.form(before), 0) not in ",;("
