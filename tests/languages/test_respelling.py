"""Pronouns are found by their FEATS."""

import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.feats import feats_of, read_feats
from fastcoref.corpus.tags import ner, rel
from fastcoref.languages.grammar import Grammar
from fastcoref.languages.language import (
    ANY,
    FEMININE,
    MASCULINE,
    NEUTRAL,
    NOMINATIVE,
    OBJECTIVE,
    PLURAL,
    POSSESSIVE,
    REFLEXIVE,
)
from fastcoref.languages.universal import universal_language
from tests.languages import toy
from tests.notation import conllu


def analysed(notation, **learnt):
    return analyse(parse_whole(conllu(notation)), universal_language("xx", Grammar(**learnt)))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("PRON/2/nsubj//Gender=Fem|Number=Sing|Person=3|PronType=Prs", (PRONOUN, FEMININE, NOMINATIVE)),
        ("PRON/2/obj//Gender=Neut|Number=Sing|Person=3", (PRONOUN, NEUTRAL, OBJECTIVE)),
        ("PRON/2/obj//Gender=Masc,Neut|Number=Sing|Person=3", (PRONOUN, ANY, OBJECTIVE)),
        ("PRON/2/nsubj//Gender=Fem|Number=Plur|Person=3", (PRONOUN, PLURAL, NOMINATIVE)),
        ("PRON/2/nsubj//Definite=Def|Gender=Masc|Number=Sing|PronType=Prs", (PRONOUN, MASCULINE, NOMINATIVE)),
        ("PRON/2/obj//PronType=Prs|Reflex=Yes", (PRONOUN, ANY, REFLEXIVE)),
        ("DET/2/det//Gender=Fem|Number=Plur|Person=3|Poss=Yes", (PRONOUN, ANY, POSSESSIVE)),
        (
            "DET/2/det//Gender=Fem|Gender[psor]=Masc|Number=Plur|Number[psor]=Sing|Person=3|Poss=Yes",
            (PRONOUN, MASCULINE, POSSESSIVE),
        ),
        ("DET/2/det//Person=1|Poss=Yes", (PARTICIPANT, 0, 0)),
        ("DET/2/det//Definite=Def|Gender=Fem|Number=Sing|PronType=Art", None),
        ("PRON/2/nsubj//Number=Sing|Person=3|PronType=Dem", None),
    ],
)
def test_a_pronoun_is_read_by_its_feats(word, expected):
    analysis = analysed(f"ta/{word} kon/NOUN/0/root")
    kind, first = analysis.mentions["kind"][0], analysis.words[0]
    assert ((kind, first["gender"], first["case"]) if kind in (PRONOUN, PARTICIPANT) else None) == expected


@pytest.mark.parametrize("order", [range(10), [0, 5, 1, 2, 3, 4, 6, 7, 8, 9], [0, 1, 2, 3, 4, 6, 7, 8, 9, 5]])
def test_feats_are_found_in_any_column(order):
    names = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC".split()  # noqa: SIM905
    lines = [line.split("\t") for line in toy.stories(range(3)).decode().splitlines()]
    text = "".join("\t".join(line if len(line) == 1 else (line[at] for at in order)) + "\n" for line in lines)
    header = f"# global.columns = {' '.join(names[at] for at in order)}\n"
    expected = [read_feats(line[5]) for line in lines if len(line) > 1]
    assert len(set(expected)) > 5
    assert feats_of(parse_whole((header + text).encode())).tolist() == expected


def test_a_noun_and_its_name_are_one_mention_where_the_gold_files_had_them_so():
    notation = "la/DET/2/det estra/NOUN/5/nsubj Zuna/PROPN/2/appos Vek/PROPN/3/flat iras/VERB/0/root"
    assert analysed(notation).mentions["head"][:-1].tolist() == [1, 2, 4]
    name = analysed(notation, names_join_nouns=True).mentions[0]
    assert name[["kind", "head", "first", "last", "role"]].item() == (NAME, 2, 0, 3, rel.NSUBJ)


def test_a_name_with_no_tag_is_classed_by_its_syntax():
    words = analysed("Zuna/PROPN/2/nsubj vidas/VERB/0/root la/DET/4/det Norda/PROPN/2/obj").words
    assert words["ner"][[0, 3]].tolist() == [ner.PERSON, ner.OTHER]
