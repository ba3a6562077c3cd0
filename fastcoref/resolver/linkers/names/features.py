"""The `name` feature set: a spelling alone, which speaks for a new referent, and with a candidate."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import ARGUMENTS, bits
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages import name_rules
from fastcoref.learn.features.declaration import Feature, FeatureGroup, FeatureSet
from fastcoref.learn.features.values import YES_NO, crossed, flags, named, up_to
from fastcoref.resolver.linkers.names import matching
from fastcoref.resolver.linkers.names.matching import MATCH
from fastcoref.resolver.linkers.names.records import Cast
from fastcoref.resolver.mentions.labels import PERSON, TYPES
from fastcoref.resolver.mentions.name_words import is_title
from fastcoref.resolver.scales import CERTAIN_SEX, SCALED, at_most, scale

SAMPLED_USES = 48  # of a spelling, round which other names are looked for
NEIGHBOURS = 3  # names on either side of each
SURE_TYPE = 0.85  # the probability of being a person, or of not being one

THING = name_rules.OFFICE + 1  # after the roles of titles
SORT = named(
    "an untitled person", "Mr.", "Mrs.", "Miss", "Ms.", "Sir or Lady", "kin", "another title", "a thing"
)
_BROAD_SORT = named("an untitled person", "a titled person", "a thing")
_BROAD_MATCH = named("the same words", "its first words", "its last words", "another match")
_TYPE = named(*TYPES)
_SHARE = named("none", "a few", "some", "most")
NO_TITLES, ONLY_THEIRS, ONLY_OWN, SAME_TITLE, OTHER_TITLE = range(5)
_TITLES = named("neither has one", "only the candidate", "only the name", "the same", "different")
UNNARRATED, UNRIVALLED, SLIGHT_RIVAL, CLEAR_RIVAL, BOTH_ALIKE = range(5)
_RIVALRY = named(
    "never uses it", "uses no other", "uses another a little", "uses another too", "uses both alike"
)
_SEX = named("opposite", "perhaps opposite", "unknown", "perhaps the same", "the same")
NOTHING_MORE, GENERIC_MORE, NAME_MORE, NUMBER_MORE, QUALIFIER_MORE = range(5)
_MORE = named("nothing", "a generic noun", "another name", "a number", "a qualifier")
_MENS, _WOMENS = bits(name_rules.MISTER, name_rules.OFFICE), bits(name_rules.MISTRESS, name_rules.MISS)
_ORDER = named("earlier", "in its sentence", "soon after", "after", "long after")
_ORDER_STARTS = np.array([0, 1, 4, 40])  # sentences

ALONE = FeatureGroup(
    "name",
    {
        "sort_of_name": Feature("the name is of", crossed(SORT, named("one word", "several words"))),
        "narrated": Feature("its uses outside quotations", crossed(_BROAD_SORT, _SHARE)),
        "n_uses": Feature("its uses", SCALED),
        "n_candidates": Feature("its candidates", up_to(5)),
        "is_generic": Feature("it is a generic noun, and has an article", crossed(YES_NO, YES_NO)),
    },
)
PAIR = FeatureGroup(
    "name_pair",
    {
        "match": Feature("beside the candidate the name is", MATCH),
        "match_and_sort": Feature("beside the candidate, such a name is", crossed(MATCH, SORT)),
        "match_and_length": Feature("a name of one word or more is", crossed(MATCH, crossed(YES_NO, YES_NO))),
        "titles": Feature("titles", crossed(_BROAD_MATCH, _TITLES)),
        "titled_given": Feature(
            "a titled surname's candidate goes by a title and its given name",
            crossed(SORT, named("never", "once or twice", "often")),
        ),
        "other_title": Feature("a titled surname's candidate has a titled surname of another sort", SORT),
        "surname_titles": Feature(
            "the titles of a bare surname's candidate", flags("Mr. or an office", "Mrs. or Miss", none="none")
        ),
        "given_title": Feature("a bare given name's candidate is, in full,", SORT),
        "is_attested": Feature("the candidate's uses", crossed(_BROAD_SORT, named("one", "a few", "many"))),
        "types": Feature(
            "the two types, and whether the name's is sure", crossed(crossed(_TYPE, _TYPE), YES_NO)
        ),
        "sexes": Feature("the two sexes", crossed(_BROAD_MATCH, _SEX)),
        "narration": Feature("the narration", crossed(SORT, _RIVALRY)),
        "any_narration": Feature("whatever its title, the narration", crossed(_BROAD_SORT, _RIVALRY)),
        "together": Feature("uses in one sentence with the candidate", crossed(_BROAD_SORT, _SHARE)),
        "are_partners": Feature("the two are conjuncts, or arguments of one verb"),
        "has_daughter": Feature('the name is "Mrs. X", and the candidate is not the only "X" who is a woman'),
        "order": Feature("against the candidate's first use, the name's comes", crossed(_BROAD_SORT, _ORDER)),
        "articles": Feature(
            "with an article", crossed(_BROAD_MATCH, named("neither", "it", "the name", "both"))
        ),
        "more": Feature("the name of a thing leaves out", crossed(_BROAD_MATCH, _MORE)),
        "complement": Feature("the name is what follows a preposition in that of", _TYPE.after("nothing")),
        "tie": Feature("syntax ties the two", crossed(named("no", "in apposition", "in brackets"), _TYPE)),
        "n_candidate_uses": Feature("the candidate's uses", SCALED),
        "n_share": Feature("the candidate's share of all the candidates' uses, in eighths", up_to(8)),
        "n_excess": Feature("the name's uses against the candidate's, by doublings from 1/16", up_to(8)),
    },
)
NAME_FEATURES = FeatureSet(ALONE, PAIR)
PAIR_AT = NAME_FEATURES.start("name_pair")


@part
def _sort(spelling: np.record) -> int:
    return int(spelling.title) if spelling.type == PERSON else THING


@part
def _broad_sort(spelling: np.record) -> int:
    return 2 if spelling.type != PERSON else int(spelling.title != 0)


@part
def _broad_match(match: int) -> int:
    return (
        (match != matching.SAME_WORDS)
        + (match not in (matching.SAME_WORDS, matching.FIRST_WORDS))
        + (match not in (matching.SAME_WORDS, matching.FIRST_WORDS, matching.LAST_WORDS))
    )


@part
def _share(some: int, whole: int) -> int:
    """A value of _SHARE."""
    return (some > 0) + (12 * some > whole) + (2 * some > whole)


@part
def _few_or_many(count: int, few: int) -> int:
    return (count > 0) + (count > few)


@part
def _has_article(spelling: np.record) -> bool:
    return bool(2 * spelling.with_article >= spelling.uses)


@part
def describe_name(spelling: np.record, candidates: int, row: np.record) -> None:
    is_generic = spelling.length == 1 and spelling.roles[0] == name_rules.GENERIC
    row.sort_of_name = 2 * _sort(spelling) + (spelling.length > 1)
    row.narrated = 4 * _broad_sort(spelling) + _share(spelling.narrated, spelling.uses)
    row.n_uses, row.n_candidates = scale(spelling.uses), at_most(candidates, 5)
    row.is_generic = 2 * is_generic + _has_article(spelling)


@part
def _titles(spelling: np.record, other: np.record, referent: np.record) -> int:
    has_title = referent.titles >> 1 != 0
    if not spelling.title:
        return ONLY_THEIRS if has_title else NO_TITLES
    if not has_title:
        return ONLY_OWN
    is_same = spelling.title_key == other.title_key or (
        not other.title and among(spelling.title, referent.titles)
    )
    return SAME_TITLE if is_same else OTHER_TITLE


@part
def _sexes(own: int, theirs: int) -> int:
    """A value of _SEX."""
    product = int(own) * int(theirs) / CERTAIN_SEX**2
    return (product > -0.4) + (product > -0.1) + (product > 0.1) + (product > 0.4)


@part
def rivalry(spelling: np.record, referent: np.record) -> int:
    """A narrator keeps to one short name for each person. So "Mr. Ashby wrote to Tom" speaks of two."""
    if (
        not spelling.narrated or spelling.title == name_rules.MISS
    ):  # "Miss Lucas" may be "Charlotte" a line on
        return UNNARRATED
    if is_title(spelling.roles[0]):  # "the Colonel"
        return UNRIVALLED
    if not referent.narrated or spelling.length > 1 or referent.narrated_word == spelling.words[0]:
        return UNRIVALLED
    fewer, more = min(spelling.narrated, referent.narrated), max(spelling.narrated, referent.narrated)
    return BOTH_ALIKE if 4 * fewer > more else CLEAR_RIVAL if 20 * fewer > more else SLIGHT_RIVAL


@part
def _are_partners(words: np.ndarray, head: int, other_head: int) -> bool:
    """As in "Clara and Mrs. Ashby" and "Tom thanked Mr. Ashby"."""
    word, other = words[head], words[other_head]
    if word.head == other_head or other.head == head:
        return (word.rel if word.head == other_head else other.rel) == rel.CONJ
    are_arguments = among(word.rel, ARGUMENTS) and among(other.rel, ARGUMENTS)
    return bool(word.head == other.head and (are_arguments or word.rel == other.rel == rel.CONJ))


@part
def meetings(cast: Cast, number: int, referent: int) -> tuple[int, int, int]:
    """Of a sample of a spelling's uses: all, those in one sentence with the referent, and its partners."""
    uses, use = cast.names.uses, cast.names.spellings[number].first_use
    sampled = together = partners = 0
    while use >= 0 and sampled < SAMPLED_USES:
        mention, is_together, is_partner = cast.mentions[uses[use].mention], False, False
        for other in range(max(use - NEIGHBOURS, 0), min(use + NEIGHBOURS + 1, len(uses))):
            reading, neighbour = cast.readings[uses[other].spelling], cast.mentions[uses[other].mention]
            if (
                reading.count == 1
                and reading.referents[0] == referent
                and neighbour.sentence == mention.sentence
            ):
                is_together |= cast.words[neighbour.head].quoted == cast.words[mention.head].quoted
                is_partner |= _are_partners(cast.words, mention.head, neighbour.head)
        sampled, together, partners = sampled + 1, together + is_together, partners + is_partner
        use = uses[use].next
    return sampled, together, partners


@part
def _more(spelling: np.record, other: np.record) -> int:
    """What sets the longer name apart most."""
    found = NUMBER_MORE if other.has_number and not spelling.has_number else NOTHING_MORE
    for place in range(other.length):
        is_shared = False
        for own in range(spelling.length):
            is_shared |= spelling.words[own] == other.words[place]
        if not is_shared:
            role = other.roles[place]
            is_qualifier, is_generic = role == name_rules.QUALIFIER, role == name_rules.GENERIC
            found = max(found, QUALIFIER_MORE if is_qualifier else GENERIC_MORE if is_generic else NAME_MORE)
    return found


@part
def _sentence_of(cast: Cast, use: int) -> int:
    return cast.mentions[cast.names.uses[use].mention].sentence


@part
def describe_pair(cast: Cast, number: int, found: np.ndarray, place: int, row: np.record) -> None:
    """`found` holds all the spelling's CANDIDATEs."""
    spellings, candidate = cast.names.spellings, found[place]
    spelling, other, fullest = spellings[number], spellings[candidate.spelling], spellings[candidate.referent]
    referent, match, broad = (
        cast.referents[candidate.referent],
        candidate.match,
        _broad_match(candidate.match),
    )
    sort, broad_sort, is_person = _sort(spelling), _broad_sort(spelling), spelling.type == PERSON

    row.match, row.match_and_sort = match, (THING + 1) * match + sort
    row.match_and_length = 4 * match + 2 * (spelling.length > 1) + (fullest.type == PERSON)
    row.titles = 5 * broad + _titles(spelling, other, referent)
    is_titled_surname = is_person and spelling.title != 0 and spelling.length == 1
    is_titled_surname &= match != matching.FIRST_WORDS
    row.titled_given = is_titled_surname * (3 * sort + _few_or_many(referent.titled_given, 2))
    row.other_title = is_titled_surname * sort * (referent.titles & ~(1 | 1 << spelling.title) != 0)
    is_bare_surname = (
        is_person and not spelling.title and spelling.length == 1 and match != matching.FIRST_WORDS
    )
    row.surname_titles = is_bare_surname * (
        (referent.titles & _MENS != 0) + 2 * (referent.titles & _WOMENS != 0)
    )
    is_bare_given = is_person and not spelling.title and match == matching.FIRST_WORDS
    row.given_title = is_bare_given * fullest.title
    row.is_attested = 3 * broad_sort + _few_or_many(referent.uses - 1, 4)
    is_sure = max(spelling.person, 1 - spelling.person) >= SURE_TYPE
    row.types = 2 * (4 * spelling.type + fullest.type) + is_sure
    row.sexes = 5 * broad + _sexes(spelling.sex, referent.sex)

    rivals = rivalry(spelling, referent)
    row.narration, row.any_narration = 5 * sort + rivals, 5 * broad_sort + rivals
    sampled, together, partners = meetings(cast, number, candidate.referent)
    row.together = 4 * broad_sort + _share(together, sampled)
    row.are_partners = 12 * partners > sampled
    sentences = _sentence_of(cast, spelling.first_use) - _sentence_of(cast, referent.first_use)
    row.order = 5 * broad_sort + np.searchsorted(_ORDER_STARTS, sentences, "right")

    row.articles = 4 * broad + 2 * _has_article(spelling) + _has_article(other)
    row.more = 5 * broad + (NOTHING_MORE if is_person and fullest.type == PERSON else _more(spelling, other))
    is_complement = match == matching.LAST_WORDS and other.has_preposition and not spelling.has_preposition
    row.complement = is_complement * (1 + fullest.type)
    tie = spelling.tie if spelling.tied_to == candidate.spelling else other.tie * (other.tied_to == number)
    row.tie = 4 * tie + fullest.type

    all_uses = women = 0
    for rival in found:
        all_uses += cast.referents[rival.referent].uses
        women += cast.referents[rival.referent].sex > 0
    row.has_daughter = spelling.title == name_rules.MISTRESS and women > 1
    row.n_candidate_uses, row.n_share = scale(referent.uses), 8 * referent.uses // all_uses
    row.n_excess = at_most(int(4.5 + np.log2(spelling.uses / referent.uses)), 8)
