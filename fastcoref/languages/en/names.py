"""Short English names: "a young chemist from Lisbon, who ..." is "the young chemist"."""

from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.tags import flag, ner, pos, rel
from fastcoref.languages import word_class
from fastcoref.languages.language import forms
from fastcoref.resolver.mentions.labels import FULL_NAME, ORGANIZATION, PERSON
from fastcoref.writers.rewriting.words import Label, Name, Words

# "Every student lost their keys" says nothing of "every student's keys".
_QUANTIFIERS = forms("every each no any neither either which what whichever whatever whose")
_INDEFINITE = forms("a an another some one several many few various certain numerous most both all such")
_DEFINITE = forms("the this that these those")
_SINGLE = forms("a an another one this that")
_PERSONAL = forms("my your our")
_ALWAYS_PLURAL = forms("people police cattle folk children men women")
_NOT_NAMES = forms("someone somebody something anyone anybody anything everyone everybody everything nobody")
_NOT_NAMES |= forms("nothing none one ones lot lots")
# Without named entities in the input, nothing else tells these from a word that opens a sentence.
_PEOPLES = forms("""
    african american arab asian australian british canadian catholic chinese christian dutch english
    european french german greek indian iranian irish israeli italian japanese jewish korean mexican muslim
    roman russian scottish soviet spanish swedish swiss turkish""")
_PARTICLES = forms("da das de dei del della der des di do dos du van von")
_SEXES = word_class.MALE | word_class.FEMALE


def name_of(words: Words, head: int, label: Label, instead: dict[int, str]) -> Name | None:
    return _proper_name(words, head, label) if label.length else _description(words, head, label, instead)


def article_before(words: Words, head: int, first: int) -> int:
    """The row of a name's own determiner or possessive pronoun, or -1."""
    row = words.beside(first, -1)
    while row >= 0 and words.pos[row] == pos.ADJ:
        row = words.beside(row, -1)
    is_own = words.pos[row] in (pos.DET, pos.PRON) and words.rel[row] in (rel.DET, rel.NMOD_POSS)
    return row if is_own and first <= words.head[row] <= head else -1


def _proper_name(words: Words, head: int, label: Label) -> Name | None:
    first, last = label.first, label.last
    while label.parts >= FULL_NAME and label.type == PERSON and words.classes[first] & word_class.TITLE:
        if first + label.length > last or words.pos[first + 1] == pos.ADP:
            break
        first += 1  # "Dr. Ann Lee" needs no title, but "Dr. Lee" and "Mrs. Tom Lee" do
    article = article_before(words, head, first)
    if words.lower(article) in _QUANTIFIERS or _goes_on(words, label):
        return None
    # "The young Mozart" is Mozart, but "the Queen" and "the famous Eiffel Tower" keep their article.
    is_titled = words.classes[head] & (_SEXES | word_class.TITLE) and first == head
    is_plain = label.type == PERSON or (label.parts < FULL_NAME and words.ner[head] == ner.PLACE)
    has_article = article >= 0 and (
        article == first - 1 or is_titled or not is_plain or words.number(head) == flag.PLURAL
    )
    text = words.phrase(first, last)
    number = _shown_number(words, head)
    if not number and words.number(last) == flag.PLURAL and (has_article or label.type != PERSON):
        number = flag.PLURAL
    elif not number and label.type in (PERSON, ORGANIZATION) and not has_article and not text.endswith("s"):
        number = flag.SINGULAR
    return Name("the " + text if has_article else text, number, True)


def _goes_on(words: Words, label: Label) -> bool:
    """Whether a name is cut short: "*Office of Weights* and Measures", "*Rio* de Oro", "the *Amiga* 500"."""
    after, later = words.beside(label.last, 1), words.beside(label.last, 2)
    if label.type == PERSON:
        return False
    if words.pos[after] == pos.NUM:
        return words.lower(words.beside(label.first, -1)) == "the" and words.pos[later] != pos.NOUN
    if words.lower(after) in _PARTICLES:
        return bool(words.flags[later] & flag.CAPITAL)
    has_preposition = pos.ADP in words.pos[label.first : label.last]
    is_joined = words.lower(after) == "and" and bool(words.flags[later] & flag.CAPITAL)
    return has_preposition and is_joined


def _description(words: Words, head: int, label: Label, instead: dict[int, str]) -> Name | None:
    first, last, form = label.first, label.last, words.lower(head)
    opening = words.lower(first)
    if words.pos[head] not in (pos.NOUN, pos.PROPN) or form in _NOT_NAMES or opening in _QUANTIFIERS:
        return None
    if words.classes[head] & word_class.PARTITIVE and last == head and words.relations[head] >> rel.NMOD & 1:
        return None  # "the rest" of something that is too long to repeat
    number = _noun_number(words, head, form, opening)
    article, first = _article(words, first, head, number == flag.PLURAL)
    text = words.phrase(first, last, instead)
    if (
        words.flags[first] & flag.CAPITAL
        and first not in instead
        and _has_positional_capital(words, first, last)
    ):
        text = text[0].lower() + text[1:]
    is_owned = opening in _PERSONAL and first < head and label.type != PERSON
    impersonal = (
        "the " + words.phrase(first + 1, last, instead)
        if is_owned and words.lower(first + 1) != "own"
        else None
    )
    return Name(article + text, number, False, None, impersonal)


def _shown_number(words: Words, head: int) -> int:
    """The number of a subject's verb, where the verb shows it."""
    return words.agrees[words.head[head]] if SUBJECTS >> words.rel[head] & 1 else 0


def _noun_number(words: Words, head: int, form: str, opening: str) -> int:
    if words.flags[head] & flag.PLURAL or form in _ALWAYS_PLURAL:
        return flag.PLURAL
    if words.classes[head] & word_class.PARTITIVE:  # "a number of them are"
        return 0
    if shown := flag.SINGULAR if opening in _SINGLE else _shown_number(words, head):
        return shown
    if not words.number(head) and form.endswith("s") and not form.endswith(("ss", "us", "is")):
        return flag.PLURAL
    # "The sheep" and "the staff" may be several, whatever the tagger says.
    is_one = words.classes[head] & (_SEXES | word_class.PERSON | word_class.TITLE)
    return flag.SINGULAR if is_one else 0


def _article(words: Words, first: int, head: int, plural: bool) -> tuple[str, int]:
    """What makes the phrase definite, and the row with which it then goes on."""
    start, form = first, words.lower(first)
    if form == "another" and first < head:
        return "the other ", first + 1
    while (
        start < head and form in _INDEFINITE and not words.touches_next(start) and words.head[start] == head
    ):
        start += 1
        form = words.lower(start)
    if form in _DEFINITE or words.relations[head] >> rel.NMOD_POSS & 1:
        return "", start
    counted = words.relations[head] >> rel.NUMMOD & 1 and start < head
    return ("the " if start > first or counted or (plural and _in_past_clause(words, head)) else ""), start


def _in_past_clause(words: Words, head: int) -> bool:
    """ "Farmers sold tractors" is about some farmers, and "Farmers need rain" about all."""
    verb = words.head[head]
    if verb < 0:
        return False
    helpers = [row for row in words.children(verb, after=0) if words.pos[row] == pos.AUX]
    return bool(words.flags[helpers[0] if helpers else verb] & flag.PAST)


def _has_positional_capital(words: Words, first: int, last: int) -> bool:
    form = words.form(first)
    if form[1:] != form[1:].lower():
        return False
    if words.pos[first] in (pos.DET, pos.PRON):
        return opens_sentence(words, first) or not words.ner[first]
    if words.pos[first] == pos.PROPN or words.ner[first] in (ner.PERSON, ner.ORG, ner.PLACE, ner.GROUP):
        return False
    if form.lower().removesuffix("s") in _PEOPLES or (first < last and words.flags[first + 1] & flag.CAPITAL):
        return False
    return opens_sentence(words, first)


def opens_sentence(words: Words, row: int) -> bool:
    before = words.beside(row, -1)
    return before < 0 or (words.pos[before] == pos.PUNCT and words.form(before) not in ",;(")
