"""Features of a pronoun with a candidate and its entity so far, cheap enough for every candidate."""

import numpy as np

from fastcoref.analysis.binding import among
from fastcoref.corpus.tags import rel
from fastcoref.jit import part
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.entities.discourse import Discourse
from fastcoref.resolver.entities.growth import salience_at
from fastcoref.resolver.features.rows import at_most, scale


@part
def agreement(entity: np.record, gender: int) -> int:
    """From 0 to 15, how well an entity's nouns suit a pronoun's gender and number; 16 if it has no noun."""
    if not entity.rank and entity.person < 15:
        return 16
    return entity.thing if gender == NEUTRAL else entity.plural if gender == PLURAL else entity.person


@part
def sex_agreement(entity: np.record, gender: int) -> int:
    """From 0, surely the other sex, by 5, no sign, to 10. The only place where "he" and "she" differ."""
    toward = entity.sex if gender == FEMININE else -entity.sex if gender == MASCULINE else 0
    return 5 + int(toward / 20)


@part
def _named_again(text: Discourse, setting: np.record, noun: int) -> int:
    """Where the entity's noun next comes after the pronoun. In "he thanked Tom", he is not Tom.

    1 in the pronoun's clause, 2 elsewhere in its sentence, 3 in the next two sentences, else 0.
    """
    later = text.mentions[noun].next_same
    if later <= setting.pronoun:
        return 0 if later < 0 else 4  # 4: before it, as another entity
    mention = text.mentions[later]
    sentences = mention.sentence - text.mentions[setting.pronoun].sentence
    if sentences:
        return 3 * (sentences <= 2)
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
    """`rivals` counts the nearer candidates: all, and those that agree well."""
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
    row.n_paragraphs = at_most((own.paragraph - word.paragraph) & 255, 2)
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
