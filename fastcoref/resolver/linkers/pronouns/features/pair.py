"""Features of a pronoun with a candidate and its entity so far, cheap enough for every candidate."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.analysis.relations import SUBJECTS
from fastcoref.analysis.value_names import RELATION
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.learn.features.declaration import Feature, FeatureGroup
from fastcoref.learn.features.values import crossed, flags, named, up_to
from fastcoref.resolver.linkers.pronouns.discourse import PRONOUN_RANK, Discourse
from fastcoref.resolver.linkers.pronouns.history import salience_at
from fastcoref.resolver.scales import (
    CERTAIN,
    CERTAIN_SEX,
    PROBABILITY,
    SCALED,
    at_most,
    scale,
    step_at,
)

NO_NOUN = CERTAIN + 1  # in place of an agreement
NO_SIGN_OF_SEX = 5  # the middle of the scale of `sex_agreement`
CLEARLY_OTHER_SEX = 2  # and below
_SEX_A_STEP = CERTAIN_SEX // NO_SIGN_OF_SEX

# The least with which a nearer candidate counts as agreeing.
RIVAL_AGREEMENT = step_at(0.65)
RIVAL_SEX_AGREEMENT = 3

NAMED_AGAIN_SENTENCES = 2
_PARAGRAPH_MASK = 255  # a word's `paragraph` counts round

_DEGREES = ("faintly", "somewhat", "likely", "very likely", "surely")
_SEX = named(
    *(f"{degree} the other" for degree in _DEGREES[::-1]),
    "no sign",
    *(f"{degree} the pronoun's" for degree in _DEGREES),
)
_ARGUMENT = flags("subject", "object", none="neither subject nor object")

FEATURES = FeatureGroup(
    "pair",
    {
        "n_sentences": Feature("sentences back to the candidate", SCALED),
        "n_words": Feature("words to the candidate", SCALED),
        "n_nearer": Feature("nearer candidates", SCALED),
        "n_nearer_agreeing": Feature("nearer candidates that agree", up_to(5)),
        "n_paragraphs": Feature("paragraphs back to the candidate", up_to(2)),
        "is_ahead": Feature(
            "the candidate is",
            flags("after the pronoun", "the subject of the main clause after it", none="before the pronoun"),
        ),
        "n_agreement": Feature(
            "the chance that the entity suits such a pronoun", PROBABILITY.plus(NO_NOUN, "it has no noun")
        ),
        "n_sex_agreement": Feature("the entity's sex", _SEX),
        "n_person": Feature("the chance that the entity is a person", PROBABILITY),
        "n_alike_pronouns": Feature("the entity's pronouns of this gender", SCALED),
        "n_other_pronouns": Feature("the entity's pronouns of other genders", up_to(3)),
        "n_entity_size": Feature("the entity's mentions", SCALED),
        "n_salience": Feature("the entity's salience (2 a mention, 4 a subject, fading)", SCALED),
        "entity_rank": Feature("the entity's most telling mention", named("a pronoun", "a noun", "a name")),
        "was_last_alike": Feature("the last pronoun of this gender was this entity"),
        "in_clause": Feature("in the pronoun's clause the entity is", _ARGUMENT),
        "in_outer_clause": Feature("in the clause above the pronoun's the entity is", _ARGUMENT),
        "main_subject": Feature(
            "the entity is the main subject of",
            flags("this sentence", "the last sentence", none="neither this sentence nor the last"),
        ),
        "encloses": Feature(
            "the pronoun is inside",
            flags(
                "the candidate",
                "the phrase of the candidate's governor",
                none="neither the candidate nor its governor's phrase",
            ),
        ),
        "same_governor": Feature("the two governors", named("differ", "are the same word twice", "are one")),
        "named_again": Feature(
            "the entity's noun comes again",
            named(
                "not soon",
                "in the pronoun's clause",
                "later in the sentence",
                "in the next two sentences",
                "before the pronoun, as another entity",
            ),
        ),
        "attachment": Feature(
            "to the candidate, the pronoun's governor is", RELATION.after("unattached", "its predicate")
        ),
        "same_role": Feature("the candidate has the pronoun's role"),
        "voices": Feature("inside a quotation", flags("the pronoun", "the candidate")),
        "other_speaker": Feature("the candidate is another speaker's"),
        "n_nearer_subjects": Feature("nearer candidates that agree and are subjects", up_to(3)),
        "n_called_alike": Feature("signs in the document that its noun takes this pronoun", SCALED),
        "n_called_otherwise": Feature("signs in the document that its noun takes others", SCALED),
        "n_named_person": Feature(
            "the chance that the entity's name is a person's", PROBABILITY.after("it has no name")
        ),
        "is_topic": Feature("the entity is the document's first subject"),
        "subject_and_distance": Feature(
            "the candidate is",
            crossed(
                named("no subject", "a lower subject", "a main subject"),
                named("in this sentence", "in the last sentence", "further back"),
            ),
        ),
    },
)


@part
def agreement(entity: np.record, gender: int) -> int:
    """How well an entity's nouns suit a pronoun's gender and number, in steps of log odds."""
    if entity.rank == PRONOUN_RANK and entity.person < CERTAIN:
        return NO_NOUN
    return entity.thing if gender == NEUTRAL else entity.plural if gender == PLURAL else entity.person


@part
def sex_agreement(entity: np.record, gender: int) -> int:
    """From 0, surely the other sex, by 5, no sign, to 10. The only place where "he" and "she" differ."""
    toward = entity.sex if gender == FEMININE else -entity.sex if gender == MASCULINE else 0
    return NO_SIGN_OF_SEX + int(toward / _SEX_A_STEP)


@part
def _named_again(text: Discourse, setting: np.record, noun: int) -> int:
    """Where the entity's noun next comes after the pronoun. In "he thanked Tom", he is not Tom."""
    later = text.mentions[noun].next_same
    if later <= setting.pronoun:
        return 0 if later < 0 else 4
    mention = text.mentions[later]
    sentences = mention.sentence - text.mentions[setting.pronoun].sentence
    if sentences:
        return 3 * (sentences <= NAMED_AGAIN_SENTENCES)
    return 1 if mention.head <= text.words[setting.clause].right else 2


@part
def _attachment(words: np.ndarray, pronoun: np.record, candidate: int) -> int:
    """How the pronoun's governor hangs on the candidate: in "Millie, her maid" she is not Millie."""
    governor = words[pronoun.head]
    if governor.head == candidate:
        return 2 + governor.rel
    return 1 if governor.subject == candidate and among(rel.COP, governor.children) else 0


@part
def describe_pair(
    text: Discourse, setting: np.record, index: int, rivals: np.ndarray, row: np.record
) -> None:
    """`rivals` counts the nearer candidates: all, those that agree well, and the subjects among these."""
    words, pronoun, mention = text.words, text.mentions[setting.pronoun], text.mentions[index]
    own, word = words[setting.row], words[mention.head]
    root = text.entities[index].root
    entity = text.entities[root]
    governor = words[word.head]
    sentences = pronoun.sentence - mention.sentence
    pronouns = entity.pronouns
    alike = pronouns[setting.gender]

    row.n_sentences = scale(sentences)
    row.n_words = scale(abs(setting.row - mention.head))
    row.n_nearer = scale(rivals[0])
    row.n_nearer_agreeing = at_most(rivals[1], 5)
    row.n_paragraphs = at_most((own.paragraph - word.paragraph) & _PARAGRAPH_MASK, 2)
    row.is_ahead = (index > setting.pronoun) + 2 * (root == setting.awaited_entity)

    row.n_agreement = agreement(entity, setting.gender)
    row.n_sex_agreement = sex_agreement(entity, setting.gender)
    row.n_person = entity.person
    row.n_alike_pronouns = scale(alike)
    row.n_other_pronouns = at_most(pronouns[0] + pronouns[1] + pronouns[2] + pronouns[3] - alike, 3)
    row.n_entity_size = scale(entity.size)
    row.n_salience = scale(int(2 * salience_at(text, entity, pronoun.sentence)))
    row.entity_rank = entity.rank
    row.was_last_alike = root == text.entities[setting.last_alike].root

    row.in_clause = (root == setting.subject) + 2 * (root == setting.object)
    row.in_outer_clause = (root == setting.outer_subject) + 2 * (root == setting.outer_object)
    row.main_subject = (root == setting.main_subject) + 2 * (root == setting.last_main_subject)
    row.encloses = (mention.first <= setting.row <= mention.last) + 2 * (
        governor.left <= setting.row <= governor.right
    )
    row.same_governor = (word.head == own.head) + (governor.key == words[own.head].key)
    row.named_again = _named_again(text, setting, entity.noun)
    row.attachment = _attachment(words, own, mention.head)
    row.same_role = mention.role == pronoun.role
    row.voices = own.quoted + 2 * word.quoted
    row.other_speaker = text.speakers[pronoun.sentence] != text.speakers[mention.sentence]

    called, is_subject = entity.votes, among(mention.role, SUBJECTS)
    votes = called[setting.gender]
    row.n_nearer_subjects = at_most(rivals[2], 3)
    row.n_called_alike = scale(votes)
    row.n_called_otherwise = scale(called[0] + called[1] + called[2] + called[3] + called[4] - votes)
    row.n_named_person = entity.named_person
    row.is_topic = root == setting.topic
    row.subject_and_distance = 3 * is_subject * (1 + (governor.rel == rel.ROOT)) + at_most(sentences, 2)
