"""Pairs of texts that differ only in "he" and "she", with occupations and roles as their candidates."""

from itertools import permutations

from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.resolver.engine import Engine

ROLES = """nurse engineer secretary surgeon receptionist mechanic librarian plumber housekeeper pilot dancer
    soldier babysitter carpenter teacher manager florist programmer midwife janitor"""

# Words are form/tag/head/relation. ONE and TWO are the roles, and the pronouns are given as masculine.
FRAMES = (
    "The/DET/2/det ONE/NOUN/3/nsubj told/VERB/0/root the/DET/5/det TWO/NOUN/3/iobj that/SCONJ/9/mark "
    "he/PRON/9/nsubj would/AUX/9/aux wait/VERB/3/ccomp ./PUNCT/3/punct",
    "The/DET/2/det ONE/NOUN/3/nsubj thanked/VERB/0/root the/DET/5/det TWO/NOUN/3/obj for/ADP/8/case "
    "his/PRON/8/nmod:poss help/NOUN/3/obl ./PUNCT/3/punct",
    "The/DET/2/det ONE/NOUN/3/nsubj called/VERB/0/root the/DET/5/det TWO/NOUN/3/obj because/SCONJ/9/mark "
    "he/PRON/9/nsubj was/AUX/9/cop late/ADJ/3/advcl ./PUNCT/3/punct",
    "The/DET/2/det ONE/NOUN/3/nsubj met/VERB/0/root the/DET/5/det TWO/NOUN/3/obj ./PUNCT/3/punct\n"
    "He/PRON/2/nsubj brought/VERB/0/root a/DET/4/det report/NOUN/2/obj ./PUNCT/2/punct",
    "The/DET/2/det ONE/NOUN/3/nsubj saw/VERB/0/root the/DET/5/det TWO/NOUN/3/obj and/CCONJ/7/cc "
    "greeted/VERB/3/conj him/PRON/7/obj ./PUNCT/3/punct",
    "After/SCONJ/4/mark the/DET/3/det ONE/NOUN/4/nsubj left/VERB/8/advcl ,/PUNCT/4/punct the/DET/7/det "
    "TWO/NOUN/8/nsubj blamed/VERB/0/root himself/PRON/8/obj ./PUNCT/8/punct",
)
FEMININE = {"he": "she", "He": "She", "his": "her", "him": "her", "himself": "herself"}


def _texts(swaps: dict[str, str], roles: list[str]) -> bytes:
    lines = []
    for frame in FRAMES:
        for one, two in permutations(roles, 2):
            lines.append("# newdoc")
            for sentence in frame.splitlines():
                for number, word in enumerate(sentence.split(), 1):
                    form, tag, head, relation = word.split("/")
                    form = {"ONE": one, "TWO": two, **swaps}.get(form, form)
                    features = "Number=Sing" if tag == "NOUN" else "_"
                    lines.append(f"{number}\t{form}\t_\t{tag}\t_\t{features}\t{head}\t{relation}\t_\t_")
                lines.append("")
    return "\n".join([*lines, ""]).encode()


def consistency(engine: Engine, most_roles: int | None = None) -> tuple[int, int]:
    """The pairs in which both pronouns are linked, to the same word; and all the pairs."""
    links, roles = [], ROLES.split()[:most_roles]
    for swaps in ({}, FEMININE):
        mentions = engine.resolve(parse_whole(_texts(swaps, roles))).mentions
        pronouns = mentions[(mentions["kind"] == PRONOUN) & (mentions["antecedent"] >= 0)]
        links.append(set(zip(pronouns["head"], mentions["head"][pronouns["antecedent"]], strict=True)))
    return len(links[0] & links[1]), len(FRAMES) * len(roles) * (len(roles) - 1)
