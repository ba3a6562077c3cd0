import numpy as np

from fastcoref.counting.importing import import_counts
from fastcoref.counting.writer import write_lexicon
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.knowledge.beliefs import find_beliefs
from fastcoref.resolver.knowledge.memo import Memo
from tests.resolver.texts import analysed

TYPES = analysed("Zorvath/PROPN/0/root\nnurse/NOUN/0/root\nlamp/NOUN/0/root\nMaria/PROPN/0/root").types


def beliefs_with(tmp_path, rows):
    header = "noun\tpattern\tmasculine\tfeminine\tneutral\tplural\n"
    (tmp_path / "own.tsv").write_text(
        header + "".join(f"{noun}\treflexive\t{counts}\n" for noun, counts in rows.items())
    )
    write_lexicon(
        tmp_path / "own.lex", [import_counts(find_sources([tmp_path / "own.tsv"], "text"), ENGLISH)]
    )
    return find_beliefs(TYPES, open_lexicon([tmp_path / "own.lex"]), {})


def test_counts_give_a_name_its_sex_and_a_role_none(tmp_path):
    zorvath, nurse, lamp, maria, _ = beliefs_with(
        tmp_path, {"zorvath": "0\t50\t0\t0", "nurse": "0\t900\t0\t0"}
    )
    assert (zorvath["sex"] > 80, nurse["sex"], maria["sex"] > 60) == (True, 0, True)
    assert lamp["person"] < 8 < nurse["person"]


def test_one_sided_counts_overrule_what_is_known_of_a_word(tmp_path):
    assert beliefs_with(tmp_path, {"lamp": "0\t900\t0\t0"})[2]["person"] > 8


def test_remembered_beliefs_equal_fresh_ones():
    lexicon = open_lexicon()
    fresh = find_beliefs(TYPES, lexicon, {}).tolist()
    assert find_beliefs(TYPES, lexicon, {"lamp": 1}).tolist() != fresh
    assert find_beliefs(TYPES, lexicon, {}).tolist() == fresh


def test_a_key_that_lost_its_slot_is_missing():
    memo, keys = Memo(), np.array([5, 5 + (1 << 40)], np.uint64)
    memo.remember(keys, np.array([1, 2], np.uint64))
    values, missing = memo.recall(keys)
    assert (missing.tolist(), values[1]) == ([0], 2)
