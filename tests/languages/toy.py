"""An invented language with grammatical gender, as a parser that writes no names would analyse it."""

import random

from tests.notation import conllu

MASCULINE, FEMININE = "Gender=Masc|Number=Sing", "Gender=Fem|Number=Sing"
PEOPLE = ["Zuna", "Borko", "Mirel", "Tavo"]
THINGS = {"mensa": FEMININE, "libro": MASCULINE, "porta": FEMININE, "muro": MASCULINE}
_PRONOUNS = {FEMININE: "ra", MASCULINE: "ro"}


def _mention(entity):
    return f"Entity=({entity})" if entity else ""


def noun(form, head, relation, entity="", feats=None):
    return f"{form}/NOUN/{head}/{relation}/{_mention(entity)}/{feats or THINGS[form]}"


def pronoun(feats, head, relation, entity=""):
    return f"{_PRONOUNS.get(feats, 'ri')}/PRON/{head}/{relation}/{_mention(entity)}/{feats}|Person=3"


def possessive(form, head, entity=""):
    """Its FEATS are those of its noun, and give no person."""
    return f"{form}/DET/{head}/det/{_mention(entity)}/{FEMININE}|Poss=Yes"


def story(number):
    """Only gender tells which of two things a pronoun means, and only the form whose a thing is."""
    choose = random.Random(number)
    name, feats = PEOPLE[number % 4], (FEMININE, MASCULINE)[number % 2]
    things = [choose.choice(["mensa", "porta"]), choose.choice(["libro", "muro"])]
    choose.shuffle(things)
    meant = choose.randrange(2)
    owner, form = choose.choice([("p", "so"), ("g", "lor")])
    plural = "Gender=Masc|Number=Plur"
    return f"""
        # newdoc id = story-{number}
        {noun(things[0], 2, "nsubj", "t0")} tusas/VERB/0/root {noun(things[1], 2, "obj", "t1")}
        {pronoun(THINGS[things[meant]], 3, "nsubj", f"t{meant}")} \
            ze/PRON/3/obj//Person=3|Reflex=Yes rompas/VERB/0/root
        {name}/PROPN/2/nsubj/Entity=(p)/{feats} vidas/VERB/0/root {noun("hundi", 2, "obj", "g", plural)} \
            ki/PRON/5/nsubj/Entity=(g)/PronType=Rel kuras/VERB/3/acl
        {possessive(form, 2, owner)} {noun("doma", 3, "nsubj", feats=FEMININE)} brulas/VERB/0/root
        {name}/PROPN/2/nsubj/Entity=(p)/{feats} diras/VERB/0/root \
            {pronoun(feats, 4, "nsubj", "p")} iras/VERB/2/ccomp
        mi/PRON/2/nsubj/Entity=(i)/Number=Sing|Person=1 havas/VERB/0/root {possessive("mo", 4, "i")} \
            {noun("vera", 2, "obj", feats=FEMININE)}
    """


def stories(numbers):
    return conllu("".join(map(story, numbers)))
