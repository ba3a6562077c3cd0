"""The same text with the sexes swapped, so that the encoder learns that a nurse may as well be "he".

Mrs. Hale told Peter that her son had seen him.
Mr. Hale told Alice that his daughter had seen her.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.tags import pos, rel
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.knowledge.beliefs import find_beliefs
from fastcoref.resolver.scales import CERTAIN_SEX, step_at

# A word that is listed twice becomes its first partner.
_PAIRS = """
    he/she him/her his/her his/hers himself/herself mr/mrs mr./mrs. mr/ms mr./ms. mr./miss mister/madam
    sir/madam lord/lady gentleman/lady gentlemen/ladies master/mistress monsieur/madame monsieur/mademoiselle
    man/woman men/women boy/girl boys/girls guy/girl fellow/girl lad/lass lad/maiden lad/maid male/female
    father/mother fathers/mothers dad/mom dad/mum daddy/mommy papa/mamma papa/mama son/daughter sons/daughters
    brother/sister brothers/sisters uncle/aunt nephew/niece husband/wife husbands/wives widower/widow
    grandfather/grandmother grandpa/grandma grandson/granddaughter stepfather/stepmother godfather/godmother
    boyfriend/girlfriend bridegroom/bride bachelor/spinster king/queen prince/princess duke/duchess
    earl/countess baron/baroness emperor/empress monk/nun wizard/witch hero/heroine actor/actress
    waiter/waitress tutor/governess landlord/landlady spokesman/spokeswoman chairman/chairwoman
    businessman/businesswoman congressman/congresswoman policeman/policewoman"""
_PARTNERS = {
    word: partner
    for pair in reversed(_PAIRS.split())
    for word, partner in (pair.split("/"), pair.split("/")[::-1])
}
SURE_SEX = 0.7 * CERTAIN_SEX
SURE_PERSON = step_at(0.7)
MOST_AS_SURNAME = 0.3  # the share of a given name's uses that may follow another word of a name


def with_sexes_swapped(analysis: Analysis, random: np.random.Generator) -> Batch:
    """Only the forms change."""
    batch = analysis.batch
    forms = [batch.form(row) for row in range(len(batch))]
    names = _other_names(analysis, forms, random)
    is_possessor = analysis.words["rel"][:-1] == rel.NMOD_POSS
    swapped = [
        (names.get(form) or _partner(form, owns)).encode()
        for form, owns in zip(forms, is_possessor.tolist(), strict=True)
    ]
    edges = np.cumulative_sum(np.fromiter(map(len, swapped), int), include_initial=True).astype(np.uint32)
    data = np.frombuffer(b"".join(swapped), np.uint8)
    return replace(batch, data=data, form_start=edges[:-1], form_end=edges[1:])


def _partner(form: str, is_possessor: bool) -> str:
    word = form.lower()
    if word not in _PARTNERS or form == "miss":  # the verb
        return form
    partner = "his" if word == "her" and is_possessor else _PARTNERS[word]
    return partner.capitalize() if form[0].isupper() else partner


def _other_names(analysis: Analysis, forms: list[str], random: np.random.Generator) -> dict[str, str]:
    """For each given name that has a sex, one of the other sex from the same corpus."""
    mentions = analysis.mentions[analysis.mentions["kind"] == NAME]
    beliefs = find_beliefs(analysis.types, open_lexicon(), {})[mentions["type"]]
    is_name = analysis.batch.pos == pos.PROPN
    uses = Counter(forms[row] for row in np.flatnonzero(is_name))
    as_surname = Counter(forms[row + 1] for row in np.flatnonzero(is_name[:-1] & is_name[1:]))
    is_person = (beliefs["person"] >= SURE_PERSON) & (mentions["title"] == 0)
    men, women = (
        sorted(
            name
            for name in {forms[row] for row in mentions["head"][is_person & is_of_sex]}
            if name.istitle() and name.lower() not in _PARTNERS
            if as_surname[name] <= MOST_AS_SURNAME * uses[name]
        )
        for is_of_sex in (beliefs["sex"] <= -SURE_SEX, beliefs["sex"] >= SURE_SEX)
    )
    return {
        name: str(other)
        for own, others in ((men, women), (women, men))
        for name, other in zip(own, np.resize(random.permutation(others or own), len(own)), strict=True)
    }
