import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.stated import with_stated_types
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.gender.models import guess_genders
from fastcoref.gender.stated import read_genders, stated_genders
from fastcoref.languages import get_language
from fastcoref.languages.language import FEMININE
from tests.notation import conllu


def feminine_heads(text, *entries):
    genders = read_genders(dict.fromkeys(entries, "she"))
    analysis = with_stated_types(analyse(parse_whole(conllu(text)), get_language("en")), genders)
    types = analysis.types[analysis.mentions["type"]]
    stated = stated_genders(genders, np.column_stack([types["whole"], types["given"], types["last"]]))
    return analysis.mentions["head"][stated == FEMININE].tolist(), genders.unused(genders.take_used())


@pytest.mark.parametrize(
    ("entry", "words", "typed"),
    [
        ("Captain Ahab", "Captain/PROPN/2/compound Ahab/PROPN/0/root", "Captain Ahab"),
        ("Dr Ahab", "Dr./PROPN/0/root Ahab/PROPN/1/flat", "Dr. Ahab"),
        ("the Nautilus", "The/DET/2/det Nautilus/PROPN/0/root", "The Nautilus"),
        ("head nurse", "a/DET/3/det head/NOUN/3/compound nurse/NOUN/0/root", "a head nurse"),
        ("Vek of Zorn", "Vek/PROPN/0/root of/ADP/3/case Zorn/PROPN/1/nmod", "Vek of Zorn"),
        ("O'Brien", "Pat/PROPN/0/root O’Brien/PROPN/1/flat", "Pat O’Brien"),
        ("O’Brien", "O'Brien/PROPN/0/root", "O'Brien"),
        ("Rene\u0301", "René/PROPN/0/root", "René"),
        ("René", "Rene\u0301/PROPN/0/root", "Rene\u0301"),
        ("Jean-Luc", "Jean/PROPN/3/compound -/PUNCT/3/punct Luc/PROPN/0/root", "Jean-Luc"),
    ],
)
def test_an_entry_names_the_same_in_text_as_in_the_gender_command(entry, words, typed):
    root = next(row for row, word in enumerate(words.split()) if word.endswith("root"))
    assert feminine_heads(words, entry, "Nobody") == ([root], ["nobody"])
    assert guess_genders([typed], genders={entry: "she"})[0].probabilities["feminine"] == 1


def test_a_phrase_does_not_reach_other_nouns_with_its_head():
    text = "head/NOUN/2/compound nurse/NOUN/0/root\nthe/DET/2/det nurse/NOUN/0/root"
    assert feminine_heads(text, "head nurse") == ([1], [])


def test_a_titled_name_reaches_its_bare_form_later_in_the_same_document():
    bare = "Ahab/PROPN/0/root\n"
    text = f"Captain/PROPN/2/compound Ahab/PROPN/0/root\n{bare}# newdoc\n{bare}"
    assert feminine_heads(text, "Captain Ahab") == ([1, 2], [])
