"""English agreement: which pronouns may take a noun, and which candidates are not worth scoring."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.binding import among
from fastcoref.analysis.kinds import CLAUSE, COORDINATION, NAME, NOUN, OTHER_PRONOUN
from fastcoref.analysis.relations import OBJECTS, SUBJECTS, bits
from fastcoref.corpus.tags import flag, rel
from fastcoref.jit import method, part
from fastcoref.languages import word_class
from fastcoref.languages.language import FEMININE, MASCULINE, NEUTRAL, PLURAL
from fastcoref.resolver.linkers.pronouns.accessibility import (
    HE,
    IT,
    SHE,
    THEY,
    at_any_distance,
    near_and_far,
    only_if,
)
from fastcoref.resolver.linkers.pronouns.discourse import NAME_RANK, Discourse
from fastcoref.resolver.linkers.pronouns.features.pair import (
    CLEARLY_OTHER_SEX,
    NO_SIGN_OF_SEX,
    agreement,
    sex_agreement,
)
from fastcoref.resolver.linkers.pronouns.rules import Rules, is_prominent
from fastcoref.resolver.mentions.votes import ENOUGH_VOTES, votes_for_person
from fastcoref.resolver.scales import CERTAIN_SEX, step_at

# The least probability that a noun is a person, for each of these to hold:
HE_OR_SHE_NEARBY = step_at(0.08)
SINGULAR_THEY_NEARBY = step_at(0.23)
HE_OR_SHE_FROM_AFAR = step_at(0.35)
NO_IT_FROM_AFAR = step_at(0.77)
FITS_HE_OR_SHE = step_at(0.77)
NO_IT = step_at(0.86)  # provided that its first and last words each reach NO_IT_BY_WORD
NO_IT_BY_WORD = step_at(0.92)
NO_IT_FOR_NAME = step_at(0.95)

# The least probability that a singular noun is called "they", for that pronoun to take it:
THEY_NEARBY = step_at(0.14)
THEY_FROM_AFAR = step_at(0.5)

BACKGROUND_AGREEMENT = step_at(0.23)  # the least that keeps a background mention of an earlier sentence
RIVAL_SENTENCES = 1  # how far back somebody who fits displaces one of the other sex
RIVAL_MENTIONS = 24
ENOUGH_CANDIDATES = 7

_GROUPS = word_class.COLLECTIVE | word_class.PARTITIVE
_FOREGROUND = SUBJECTS | bits(rel.ROOT)


@part
def _is_character(word: np.record, entity: np.record) -> bool:
    """An animal, or whatever the document calls "he" or "she"."""
    return word.classes & word_class.ANIMAL != 0 or votes_for_person(entity.votes)


@part
def _against_the_lexicon(word: np.record, mention: np.record, entity: np.record) -> int:
    """Those left to the model however badly they agree: "Tesla raised its prices", "Summer lost her hat"."""
    is_subject, is_name = among(mention.role, SUBJECTS), mention.kind == NAME
    return (
        only_if(is_subject, HE | SHE)
        | only_if(is_name and not mention.title and is_prominent(mention), IT)
        | only_if(_is_character(word, entity) or (is_name and is_subject), at_any_distance(HE | SHE))
    )


@part
def _drop_other_sex(text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int) -> int:
    """A clearly male name is no candidate for "she" where somebody nearby fits, and the reverse.

    Training has too few such pairs to outweigh a subject's salience.
    """
    gender, sentence = setting.gender, text.mentions[setting.pronoun].sentence
    kept, somebody_fits = 0, False
    for place in range(count):
        entity = text.entities[text.entities[candidates[place]].root]
        somebody_fits |= (
            sentence - text.mentions[entity.last].sentence <= RIVAL_SENTENCES
            and entity.person >= FITS_HE_OR_SHE
            and sex_agreement(entity, gender) >= NO_SIGN_OF_SEX
        )
    for place in range(count):
        entity = text.entities[text.entities[candidates[place]].root]
        candidates[kept] = candidates[place]
        clashes = sex_agreement(entity, gender) <= CLEARLY_OTHER_SEX and not entity.pronouns[gender]
        kept += not (somebody_fits and clashes)
    return kept


@part
def _is_one_person(text: Discourse, entity: np.record) -> bool:
    """Somebody in particular, who has not been called "they"."""
    if entity.pronouns[PLURAL] or entity.votes[PLURAL] >= ENOUGH_VOTES:
        return False
    if entity.pronouns[MASCULINE] or entity.pronouns[FEMININE]:
        return True
    noun = text.mentions[entity.noun]
    if noun.kind == COORDINATION or text.words[noun.head].flags & flag.PLURAL:
        return False
    return abs(entity.sex) == CERTAIN_SEX or (entity.rank == NAME_RANK and entity.person >= FITS_HE_OR_SHE)


@part
def _drop_one_of_several(
    text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int
) -> int:
    """After "David married Ruth", "they" is not David. No candidate stands for the two, so both go."""
    pronoun = text.mentions[setting.pronoun]
    for index in range(setting.pronoun - 1, pronoun.opening - 1, -1):
        is_far = pronoun.sentence - text.mentions[index].sentence > RIVAL_SENTENCES
        if is_far or setting.pronoun - index > RIVAL_MENTIONS:
            break
        if text.accessibility[index]:
            setting.persons += _is_one_person(text, text.entities[text.entities[index].root])
    if setting.persons < 2:
        return count
    kept = 0
    for place in range(count):
        candidates[kept] = candidates[place]
        kept += not _is_one_person(text, text.entities[text.entities[candidates[place]].root])
    return kept


class EnglishRules(Rules):
    @method
    def noun_accessibility(self, text: Discourse, mention: np.record, entity: np.record) -> int:
        word, kind, belief = text.words[mention.head], mention.kind, text.beliefs[mention.type]
        if (word.flags & flag.PLURAL and kind != NAME) or word.classes & word_class.PLURAL_WORD:
            is_singular = among(mention.role, SUBJECTS) and text.words[word.head].agrees == flag.SINGULAR
            return at_any_distance(THEY) | only_if(is_singular, IT)
        if abs(entity.sex) == CERTAIN_SEX:
            return at_any_distance(SHE if entity.sex > 0 else HE) | THEY

        person, prominent = entity.person, is_prominent(mention)
        by_words = belief.first_word_person >= NO_IT_BY_WORD and belief.last_word_person >= NO_IT_BY_WORD
        is_person = (person >= NO_IT and by_words) or (kind == NAME and person >= NO_IT_FOR_NAME)
        may_be_person = person >= HE_OR_SHE_NEARBY or word.classes & word_class.ANIMAL != 0
        may_be_group = entity.plural >= THEY_NEARBY or mention.of_plural != 0 or word.classes & _GROUPS != 0
        near = (
            only_if(kind != NOUN or may_be_person, HE | SHE)
            | only_if(not is_person, IT)
            | only_if(kind != NOUN or person >= SINGULAR_THEY_NEARBY or prominent or may_be_group, THEY)
        )
        far = (
            only_if(person >= HE_OR_SHE_FROM_AFAR, HE | SHE)
            | only_if(prominent and person < NO_IT_FROM_AFAR, IT)
            | only_if(entity.plural >= THEY_FROM_AFAR, THEY)
        )
        likely = near_and_far(near, only_if(kind != OTHER_PRONOUN or person >= HE_OR_SHE_FROM_AFAR, far))
        return likely | _against_the_lexicon(word, mention, entity)

    @method
    def stated_pronouns(self, pronouns: int) -> int:
        return pronouns

    @method
    def accessibility_after(self, text: Discourse, entity: np.record, gender: int) -> int:
        """A "he" stays "he". A firm that was "it" may yet be "they", and an animal "it" and "he" by turns."""
        accessibility = int(np.int64(entity.accessibility))
        if gender == PLURAL:
            return accessibility
        is_animal = text.words[text.mentions[entity.noun].head].classes & word_class.ANIMAL != 0
        if gender != NEUTRAL:
            return only_if(is_animal, IT)
        may_be_person = is_animal or entity.person >= HE_OR_SHE_FROM_AFAR
        return accessibility & (THEY | only_if(may_be_person, HE | SHE))

    @method
    def needs_precedent(self, candidates: int) -> bool:
        return candidates >= ENOUGH_CANDIDATES

    @method
    def is_hopeless(self, text: Discourse, setting: np.record, index: int) -> bool:
        """A mention in the background that agrees badly, or is a clause."""
        mention = text.mentions[index]
        if among(mention.role, _FOREGROUND):
            return False
        entity = text.entities[text.entities[index].root]
        if mention.kind == CLAUSE:
            return True
        is_latest = text.mentions[setting.pronoun].sentence - mention.sentence <= RIVAL_SENTENCES
        if is_latest and mention.kind == NAME and among(mention.role, OBJECTS):
            return False
        is_singular = setting.gender == MASCULINE or setting.gender == FEMININE
        if is_singular and _is_character(text.words[mention.head], entity):
            return False
        return agreement(entity, setting.gender) < BACKGROUND_AGREEMENT

    @method
    def prune(self, text: Discourse, setting: np.record, candidates: NDArray[np.int32], count: int) -> int:
        if setting.gender == MASCULINE or setting.gender == FEMININE:
            return _drop_other_sex(text, setting, candidates, count)
        if setting.gender == PLURAL:
            return _drop_one_of_several(text, setting, candidates, count)
        return count
