import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.languages import get_language
from fastcoref.languages.language import FEMININE
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.papers.model import FEATURE_SETS
from fastcoref.papers.pairs import find_pairs, own_pronouns
from tests.notation import conllu

COUNTED = (
    "Ada/PROPN/3/nsubj Stone/PROPN/1/flat sold/VERB/0/root her/PRON/5/nmod:poss car/NOUN/3/obj\n" * 3
    + "dogs/NOUN/2/nsubj bark/VERB/0/root\n" * 20
    + "bells/NOUN/2/nsubj ring/VERB/0/root\n" * 20
)
SAW = "John/PROPN/2/nsubj saw/VERB/0/root the/DET/4/det car/NOUN/2/obj of/ADP/6/case Mary/PROPN/4/nmod\n"
HE_LEFT = "He/PRON/2/nsubj left/VERB/0/root\n"


@pytest.fixture(scope="module")
def describe(tmp_path_factory):
    """The features of the last pronoun's candidates, by their head's form (the nearest of that form)."""
    path = tmp_path_factory.mktemp("lexicon") / "tiny.lex"
    counter = Counter(get_language("en"), contexts=True)
    counter.add(parse_whole(conllu(COUNTED), "counted"))
    write_lexicon(path, [counter])
    lexicon = open_lexicon(path)

    def describe(text, features="bergsma", lang="en", genders=None):
        analysis = analyse(parse_whole(conllu(text), "test"), get_language(lang))
        pairs = find_pairs(analysis, own_pronouns(analysis)[-1:])
        feature_set = FEATURE_SETS[features](analysis, lexicon, genders)
        heads = analysis.mentions["head"][pairs.candidates]
        rows = [dict(zip(feature_set.columns, row, strict=True)) for row in feature_set.describe(pairs)]
        return {analysis.batch.form(head): row for head, row in zip(heads[::-1], rows[::-1], strict=True)}

    return describe


def test_sizes_are_the_papers():
    assert len(FEATURE_SETS["bergsma"].columns) == 4 + 20 + 3 + 20 + 16
    assert len(FEATURE_SETS["denis-baldridge"].columns) == 25


CASES = [
    (SAW + HE_LEFT, "John", {"Masculine": 1, "Plural": 0, "Subject": 1, "Object": 0, "Relation-Match": 1}),
    (SAW + HE_LEFT, "John", {"Same Sentence": 0, "In Previous Sentence": 1, "Inter-Sentence Diff.": 0.02}),
    (SAW + HE_LEFT, "John", {"Parent Relation Match": 1, "Parent Cat. Match": 1, "Parent Word Match": 0}),
    (SAW + HE_LEFT, "car", {"Object": 1, "Definite": 1, "Head-Word Emphasis": 1, "Singular Match": 1}),
    (SAW + HE_LEFT, "Mary", {"Prepositional": 1, "Head-Word Emphasis": 0, "Prenominal modifier": 0}),
    (
        "John/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj",
        "John",
        {"Binding Theory": 0, "Intra-Sentence Diff.": 0.04},
    ),
    (
        "John/PROPN/2/nsubj saw/VERB/0/root himself/PRON/2/obj",
        "John",
        {"Binding Theory": 1, "Reflexive Subj. Match": 1},
    ),
    (
        "John/PROPN/2/nsubj sold/VERB/0/root his/PRON/4/nmod:poss car/NOUN/2/obj",
        "John",
        {"His/Her": 1, "He/His": 0},
    ),
    (
        "John/PROPN/2/nsubj said/VERB/0/root he/PRON/4/nsubj won/VERB/2/ccomp",
        "John",
        {"His/Her": 0, "He/His": 1},
    ),
    ("She/PRON/2/nsubj won/VERB/0/root\n" + HE_LEFT, "She", {"Pronominal": 1, "Pronoun Mismatch": 0}),
    ("I/PRON/2/nsubj won/VERB/0/root\n" + HE_LEFT, "I", {"Pronoun Mismatch": 0, "Std. Gender Mismatch": 0}),
    ("Al/PROPN/3/nsubj is/AUX/3/cop king/NOUN/0/root\n" + HE_LEFT, "king", {"Predicate": 1, "Person": 1}),
    ("Al/PROPN/0/root and/CCONJ/3/cc Bo/PROPN/1/conj\n" + HE_LEFT, "Bo", {"Conjunction": 0}),
    ("Al/PROPN/2/nmod:poss hat/NOUN/0/root\n" + HE_LEFT, "Al", {"Prenominal modifier": 1, "Conjunction": 1}),
    ("King/PROPN/0/root/NER=B-ORG\n" + HE_LEFT, "King", {"Org": 1, "Person": 0}),
    ("five/NUM/2/nummod dollars/NOUN/0/root\n" + HE_LEFT, "dollars", {"Money": 1, "Price": 1, "Amount": 0}),
    ("miles/NOUN/0/root\nMonday/PROPN/0/root\n" + HE_LEFT, "miles", {"Amount": 1, "Date": 0, "Time": 0}),
    ("to/ADP/2/case Al/PROPN/0/root\nto/ADP/2/case him/PRON/0/root", "Al", {"Prepositional Parallel": 1}),
    ("to/ADP/2/case Al/PROPN/0/root\nby/ADP/2/case him/PRON/0/root", "Al", {"Prepositional Parallel": 0}),
    ("“/PUNCT/2/punct Al/PROPN/0/root ”/PUNCT/2/punct\n" + HE_LEFT, "Al", {"Quotation Situation": 0}),
]


@pytest.mark.parametrize(("text", "candidate", "expected"), CASES)
def test_table_4(describe, text, candidate, expected):
    row = describe(text)[candidate]
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_a_designator_passes_along_the_chain(describe):
    row = describe("Mrs./PROPN/2/compound Vale/PROPN/0/root\nVale/PROPN/0/root\n" + HE_LEFT)["Vale"]
    assert (row["Std. Gender Mismatch"], row["Antecedent Frequency"]) == (0, pytest.approx(0.2))


@pytest.mark.parametrize("between", ["# newdoc", "Mr./PROPN/2/compound Vale/PROPN/0/root"])
def test_but_not_to_another_document_or_person(describe, between):
    row = describe(f"Mrs./PROPN/2/compound Vale/PROPN/0/root\n{between}\nVale/PROPN/0/root\n{HE_LEFT}")[
        "Vale"
    ]
    assert row["Std. Gender Mismatch"] == 1


def test_a_surname_has_the_beta_features_of_its_full_name(describe):
    row = describe("Ada/PROPN/0/root Quill/PROPN/1/flat\nQuill/PROPN/0/root\nShe/PRON/0/root")["Quill"]
    assert row["Web/Corpus Genders: possessive mean"] == pytest.approx(4 / 5)
    assert row["Web/Corpus Genders: reflexive mean"] == 0.5
    assert row["Web/Corpus Genders: reflexive std"] == pytest.approx(np.sqrt(1 / 12))


def test_a_stated_gender_wins(describe):
    row = describe(SAW + HE_LEFT, genders={"john": FEMININE})["John"]
    assert row["Std. Gender Mismatch"] == 0
    assert row["Web/Corpus Genders: possessive mean"] < 0.05


def test_mutual_information_with_the_governor(describe):
    rows = describe(
        "dogs/NOUN/0/root\nbells/NOUN/0/root\nzorps/NOUN/0/root\nThey/PRON/2/nsubj bark/VERB/0/root"
    )
    assert rows["dogs"]["MI Available"] == 1
    assert rows["dogs"]["MI Value"] > max(0, rows["bells"]["MI Value"])
    assert rows["zorps"]["MI Available"] == rows["zorps"]["MI Value"] == 0


def test_denis_baldridge_in_english(describe):
    rows = describe(SAW + HE_LEFT, "denis-baldridge")
    assert [rows[word]["Noun Phrase Distance"] for word in ("Mary", "car", "John")] == [0, 1, 2]
    assert [rows[word]["Nearest Agreeing"] for word in ("Mary", "car", "John")] == [1, 0, 0]
    expected = {"Candidate Length": 4, "Definite": 1, "Proper Name": 0, "Genitive": 0, "Sentence Distance": 1}
    assert expected.items() <= rows["car"].items()


def test_denis_baldridge_in_persian(describe):
    text = (
        "ما/PRON/0/root\nکودکان/NOUN/4/nsubj//Number=Plur کتاب/NOUN/4/obj {}/PRON/2/nmod خواندند/VERB/0/root"
    )
    plural, reflexive = (describe(text.format(form), "denis-baldridge", "fa") for form in ("آنها", "خود"))
    assert [plural[word]["Number Agreement"] for word in ("کودکان", "کتاب")] == [1, 0]
    assert (plural["کتاب"]["Genitive"], plural["ما"]["Person Agreement"]) == (1, 0)
    assert (reflexive["کتاب"]["Number Agreement"], reflexive["ما"]["Person Agreement"]) == (2, 1)
