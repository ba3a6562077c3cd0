"""Common nouns that name one sex by their meaning. The list is model-labelled.

Counts and word vectors cannot tell meaning from stereotype ("aunt" from "nurse"), so only these nouns
leave the half-and-half of a person.
"""

from fastcoref.languages import word_class
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import FEMININE, MASCULINE, forms

_MEN = forms("""
    granddad grandad granddaddy grandpapa pa stepdad godson grandnephew granduncle hubby fiance beau suitor
    archduke marquess knight kaiser shah emir caliph sheikh rajah maharaja pharaoh dauphin laird sire
    headmaster schoolmaster waiter bellboy busboy choirboy cowboy playboy paperboy altarboy laddie fella bro
    gent eunuch castrato tenor baritone countertenor gigolo butler valet footman manservant patrolman
    father-in-law son-in-law brother-in-law half-brother ex-husband ex-boyfriend great-grandfather
    great-grandson great-uncle forefather pontiff padre stallion rooster god
""")
_WOMEN = forms("""
    grandmama grandmamma nana ma momma stepmom goddaughter grandniece aunty fiancee bridesmaid handmaid
    handmaiden housemaid chambermaid barmaid milkmaid nursemaid mermaid archduchess marchioness marquise
    viscountess tsarina czarina maharani dowager headmistress schoolmistress prioress priestess deaconess
    prophetess poetess sorceress enchantress seductress temptress huntress murderess adulteress patroness
    benefactress protectress proprietress shepherdess seamstress laundress songstress authoress lioness
    tigress ballerina diva soprano contralto comedienne masseuse debutante damsel wench lassie matron
    lesbian nymph geisha concubine courtesan showgirl cowgirl salesgirl tomboy alumna ma'am
    mother-in-law daughter-in-law sister-in-law half-sister ex-wife ex-girlfriend great-grandmother
    great-granddaughter great-aunt mare hen
""")
# Abbreviations and words with a commoner sense.
_UNSAFE = forms("m. fr. don master fellow")

GENDERED = {
    **dict.fromkeys((ENGLISH.classes[word_class.MALE] | _MEN) - _UNSAFE, MASCULINE),
    **dict.fromkeys(ENGLISH.classes[word_class.FEMALE] | _WOMEN, FEMININE),
}

_NOT_COMPOUNDS = ("human", "german", "roman", "shaman", "ottoman", "talisman", "freshman", "norman")


def feminine_share(noun: str) -> float:
    """Of the people whom a common noun can name."""
    if noun in GENDERED:
        return 0.995 if GENDERED[noun] == FEMININE else 0.005
    if noun.endswith("woman"):
        return 0.995
    # A chairman is sometimes a woman.
    return 0.1 if noun.endswith("man") and not noun.endswith(_NOT_COMPOUNDS) else 0.5
