"""Analyses and resolutions of texts in the tests' notation, as words."""

from fastcoref.corpus.conllu import parse_whole
from fastcoref.languages.english import ENGLISH
from fastcoref.resolver.analysis import analyse
from fastcoref.resolver.resolution import PRONOUN
from tests.notation import conllu


def analysed(notation):
    return analyse(parse_whole(conllu(notation)), ENGLISH)


def phrase(batch, mention):
    return " ".join(batch.form(row) for row in range(mention["first"], mention["last"] + 1))


def links(engine, notation):
    """Each linked pronoun with its antecedent."""
    batch = parse_whole(conllu(notation))
    mentions = engine.resolve(batch).mentions
    linked = mentions[(mentions["kind"] == PRONOUN) & (mentions["antecedent"] >= 0)]
    return [(phrase(batch, pronoun), phrase(batch, mentions[pronoun["antecedent"]])) for pronoun in linked]
