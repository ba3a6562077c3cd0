"""Analyses and resolutions of texts in the tests' notation, as words."""

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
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
