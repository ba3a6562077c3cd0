"""Lists who may say a quotation, or hear it, with the features by which they are ranked."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, NAME, NOUN, PARTICIPANT, PRONOUN
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.corpus.tags import pos
from fastcoref.jit import part
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.linkers.speakers.scene import (
    HEARER,
    HUMAN,
    NAMED,
    SPEAKER,
    STOP,
    UNQUOTED,
    Scene,
    is_listed,
    root_of,
    sex_of,
)
from fastcoref.resolver.linkers.speakers.tags import (
    ADJACENT,
    FAR,
    INTERRUPTED,
    SAID_AFTER,
    SAID_BEFORE,
    SAME_PARAGRAPH,
)

MOST_CANDIDATES = 24  # the first is somebody new; the last takes what there is no room for
QUOTATIONS_BACK, QUOTATIONS_AHEAD = 12, 8
WORDS_BACK, WORDS_AHEAD = 200, 50
MOST_NARRATED = 6  # people taken from the narration on one side

_GAPS = named(
    "far off",
    "at once",
    "in its sentence",
    "past a tag",
    "a sentence off",
    "near",
    "further",
    "in its paragraph",
)
_GAPS_IF = _GAPS.after("no")
_PLACES = named(
    "no",
    "main subject of the nearest sentence",
    "other subject there",
    "elsewhere there",
    "subject of a further sentence",
    "elsewhere in one",
    "beyond another quotation",
)
_SETTINGS = named("plain", "in a tag")
_TAGS = named("none", "the pronoun of a name", "another pronoun", "a description", "the narrator")
_TO_TAG = named("nameless", "named", "its entity")
_TO_TAG_COUNT = _TO_TAG.size
_MAIN, _SUBJECT, _ELSEWHERE, _FURTHER_SUBJECT, _FURTHER, _BEYOND = range(1, 7)
_PLACE_COUNT = _PLACES.size

FEATURES = FeatureGroup(
    "party",
    {
        "somebody_new": Feature("is none of the others; the quotation before is", _GAPS_IF),
        "previous": Feature("says the quotation before", _GAPS_IF),
        "previous_in_report": Feature("and neither has a question or a 'you'", _GAPS_IF),
        "other_party": Feature("is the last other speaker; the quotation before is", _GAPS_IF),
        "n_speakers_back": Feature("its place among the last speakers", up_to(4)),
        "next": Feature("says the next quotation", _GAPS_IF),
        "in_turn": Feature(
            "has the next tag of the exchange", named("no", "at an even turn", "at an odd one")
        ),
        "n_speakers_ahead": Feature("its place among the next other speakers", up_to(3)),
        "tag": Feature(
            "the tag's subject", named("no", "acts before", "acts after", "says before", "says after")
        ),
        "called": Feature("in this quotation", flags("called by name", "called otherwise", "told")),
        "heard": Feature("hears the quotation before", _GAPS_IF),
        "called_next": Feature("is called in the next quotation", _GAPS_IF),
        "called_earlier": Feature("was called lately by", flags("the last speaker", "another")),
        "spoken_of": Feature("is otherwise mentioned in", flags("this quotation", "the one before")),
        "before": Feature("in the narration before", crossed(_SETTINGS, _PLACES)),
        "after": Feature("in the narration after", crossed(_SETTINGS, _PLACES)),
        "in_paragraph": Feature("is a subject in the quotation's own paragraph", flags("before", "after")),
        "n_narrated": Feature("its place among the people last narrated", up_to(MOST_NARRATED)),
        "signs": Feature("is", flags("human", "several", "named", "the narrator")),
        "only_quoted": Feature("is mentioned in quotations alone, and the tag is", _TAGS.after("no")),
        "to_tag": Feature("what the tag is, and what the candidate is", crossed(_TAGS, _TO_TAG)),
        "like_tag": Feature("compared with the tag", flags("same sex", "other sex", "same noun")),
        "n_tags": Feature("the logarithm of its tags in the piece", up_to(4)),
        "n_mentions": Feature("the logarithm of its mentions", up_to(7)),
    },
)
# `person` is the mention by which it was first found, or a voice.
CANDIDATE = np.dtype([("person", np.int32), ("root", np.int32)])


@part
def _place(scene: Scene, found: np.ndarray, person: int) -> int:
    """Where a person is among the candidates. The first candidate's `root` counts them."""
    root, count = root_of(scene.people, person), found[0].root
    if root < 0:
        return MOST_CANDIDATES - 1
    for place in range(1, count):
        if found[place].root == root:
            return place
    found[count].person, found[count].root = person, root
    found[0].root += count < MOST_CANDIDATES - 1
    return count


@part
def _speaker(quotation: np.record) -> int:
    return quotation.tag if quotation.tag_kind >= SAID_BEFORE else quotation.party[SPEAKER]


@part
def _called(quotation: np.record) -> int:
    return quotation.told if quotation.told >= 0 else quotation.vocative


@part
def _narration(
    scene: Scene, quotations: np.ndarray, index: int, step: int, found: np.ndarray, rows: np.ndarray
) -> None:
    """The people outside quotations on one side."""
    words, quotation = scene.words, quotations[index]
    start, end = scene.documents[quotation.document], scene.documents[quotation.document + 1]
    origin = quotation.first if step < 0 else quotation.last
    limit = max(start - 1, origin - WORDS_BACK) if step < 0 else min(end, origin + WORDS_AHEAD)
    neighbour = quotations[min(max(index + step, 0), len(quotations) - 1)]
    if neighbour.document != quotation.document:
        neighbour = quotation
    edge = neighbour.last if step < 0 else neighbour.first
    # A tag that is next to the quotation belongs to the earlier of the two.
    has_tag = (neighbour if step < 0 else quotation).tag_kind == SAID_AFTER and quotation.gap != FAR
    stops = people = 0
    is_beyond, is_near_edge = False, abs(edge - origin) <= WORDS_BACK
    for at in range(origin + step, limit, step):
        word = words[at]
        is_own = word.paragraph == words[origin].paragraph
        # What shares a paragraph with the neighbour is about its speaker.
        is_beyond |= at == edge or (not is_own and word.paragraph == words[edge].paragraph and is_near_edge)
        stops += word.pos == pos.PUNCT and at != origin + step and is_listed(scene, at, STOP)
        mention = word.mention
        if scene.mentions[mention].kind == CLAUSE or scene.people[mention].quoted:
            continue
        person, is_subject = scene.people[root_of(scene.people, mention)], among(word.rel, SUBJECTS)
        is_near = stops == 0 and not is_beyond
        if not (person.signs & HUMAN or person.tags or (is_subject and is_near)):
            continue
        row = rows[_place(scene, found, mention)]
        place = _FURTHER_SUBJECT if is_subject else _FURTHER
        if is_near:
            place = (_MAIN if word.depth <= 1 else _SUBJECT) if is_subject else _ELSEWHERE
        place = _BEYOND if is_beyond else place
        setting = 1 * (has_tag and not is_beyond and (step > 0 or word.sentence <= words[edge + 1].sentence))
        row.in_paragraph |= (quotation.has_paragraphs and is_own and is_subject) << (step > 0)
        known = (row.before if step < 0 else row.after) % _PLACE_COUNT
        if not known or place < known:
            if step < 0:
                row.before = setting * _PLACE_COUNT + place
            else:
                row.after = setting * _PLACE_COUNT + place
        if not known:
            people += 1
            if step < 0:
                row.n_narrated = people
            if people == MOST_NARRATED:
                break


@part
def _speakers_back(
    scene: Scene, quotations: np.ndarray, index: int, role: int, found: np.ndarray, rows: np.ndarray
) -> None:
    quotation, speakers = quotations[index], 0
    gap = 1 + (INTERRUPTED if quotation.gap == SAME_PARAGRAPH else quotation.gap)
    latest = root_of(scene.people, quotations[index - (role == SPEAKER)].party[SPEAKER])
    has_other = False
    for at in range(index - 1, max(index - 1 - QUOTATIONS_BACK, -1), -1):
        other = quotations[at]
        if other.document != quotation.document:
            break
        is_latest = root_of(scene.people, other.party[SPEAKER]) == latest
        row = rows[_place(scene, found, other.party[SPEAKER])]
        if at == index - 1:
            row.previous = gap
            row.previous_in_report = gap * (
                not (other.asks | other.has_you | quotation.asks | quotation.has_you)
            )
        if not is_latest and not has_other:
            row.other_party, has_other = gap, True
        if not row.n_speakers_back:
            speakers += 1
            row.n_speakers_back = min(speakers, 4)
        row = rows[_place(scene, found, other.party[HEARER] if role == HEARER else _called(other))]
        if at == index - 1:
            row.heard = gap
        row.called_earlier |= 1 if is_latest else 2


@part
def _speakers_ahead(
    scene: Scene, quotations: np.ndarray, index: int, found: np.ndarray, rows: np.ndarray
) -> None:
    own = root_of(scene.people, quotations[index].party[SPEAKER])
    speakers = turns = 0
    alternates = True
    for at in range(index + 1, min(index + 1 + QUOTATIONS_AHEAD, len(quotations))):
        other = quotations[at]
        if other.gap == FAR:
            break
        gap = INTERRUPTED if other.gap == SAME_PARAGRAPH or other.goes_on else other.gap
        alternates &= gap in (ADJACENT, INTERRUPTED)
        turns += gap == ADJACENT
        row = rows[_place(scene, found, _speaker(other))]
        if at == index + 1:
            row.next = 1 + gap
            rows[_place(scene, found, _called(other))].called_next = 1 + gap
        if _speaker(other) >= 0:
            if alternates:
                row.in_turn, alternates = 1 + turns % 2, False
            if not row.n_speakers_ahead and root_of(scene.people, _speaker(other)) != own:
                speakers += 1
                row.n_speakers_ahead = min(speakers, 3)


@part
def _logarithm(count: int, most: int) -> int:
    level = 0
    while count >> level and level < most:
        level += 1
    return level


@part
def _kind_of_tag(scene: Scene, quotation: np.record) -> int:
    if quotation.tag_kind < SAID_BEFORE:
        return 0
    kind = scene.mentions[quotation.tag].kind
    if kind == PRONOUN:
        return 1 if scene.people[root_of(scene.people, quotation.tag)].signs & NAMED else 2
    return 4 if kind == PARTICIPANT else 3


@part
def _compare_with_tag(scene: Scene, tag: int, kind: int, candidate: np.record, row: np.record) -> None:
    own, person = root_of(scene.people, tag), scene.people[candidate.root]
    row.to_tag = kind * _TO_TAG_COUNT + (2 if candidate.root == own else person.signs & NAMED != 0)
    if candidate.root != own:
        agreement = (sex_of(scene, tag) or scene.people[own].sex) * person.sex
        row.like_tag = (agreement > 0) + 2 * (agreement < 0)
        if candidate.person < len(scene.mentions) and scene.mentions[tag].kind == NOUN:
            key = scene.words[scene.mentions[candidate.person].head].key
            row.like_tag |= 4 * (key == scene.words[scene.mentions[tag].head].key)


@part
def list_candidates(
    scene: Scene, quotations: np.ndarray, index: int, role: int, found: np.ndarray, rows: np.ndarray
) -> int:
    """Fill in `found` and the blank `rows` of features, and return their number."""
    quotation = quotations[index]
    found[0].person, found[0].root = -1, 1
    rows[0].somebody_new = 1 + (INTERRUPTED if quotation.gap == SAME_PARAGRAPH else quotation.gap)
    rows[_place(scene, found, quotation.tag)].tag = quotation.tag_kind
    by_name = scene.mentions[quotation.vocative].kind == NAME
    rows[_place(scene, found, quotation.vocative)].called = 1 if by_name else 2
    rows[_place(scene, found, quotation.told)].called |= 4
    _speakers_back(scene, quotations, index, role, found, rows)
    _speakers_ahead(scene, quotations, index, found, rows)
    for step in range(-1, 2, 2):
        _narration(scene, quotations, index, step, found, rows)

    count = found[0].root
    for at in range(index - (quotation.gap != FAR), index + 1):
        for mention in range(quotations[at].opening, quotations[at].stop):
            root = root_of(scene.people, mention)
            if scene.people[root].mentions > 1 and mention != quotations[at].vocative:
                for place in range(1, count):
                    rows[place].spoken_of |= (found[place].root == root) << (index - at)
    tag = _kind_of_tag(scene, quotation) if role == SPEAKER else 0
    for place in range(1, count):
        person, row = scene.people[found[place].root], rows[place]
        row.signs = person.signs & (UNQUOTED - 1)
        row.only_quoted = (1 + tag) * (person.signs & UNQUOTED == 0)
        if tag:
            _compare_with_tag(scene, quotation.tag, tag, found[place], row)
        row.n_tags, row.n_mentions = _logarithm(person.tags, 4), _logarithm(person.mentions, 7)
    return count
