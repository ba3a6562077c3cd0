from dataclasses import replace
from random import Random

import numpy as np
import pytest

from fastcoref import Resolver
from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.skimming import REACH, sentences_to_read, skimmed
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages import ENGLISH
from tests.parsing.saved import parsed, resolved
from tests.writers.stated_links import story

RAIN = "Rain/NN/2/nsubj fell/VBD/0/root" + " heavily/ADV/2/advmod" * (REACH // 2 - 2)  # two are within reach
PRONOUN = "She/PRON/2/nsubj left/VBD/0/root"
OPENING = [
    "Ada/NNP/3/nsubj Byron/NNP/1/flat lived/VBD/0/root in/ADP/6/case New/NNP/6/compound York/NNP/3/obl",
    RAIN,
]


def batch_of(*documents):
    return parse_whole(b"".join(b"# newdoc\n" + story("\n".join(sentences)) for sentences in documents))


def marks(batch):
    return "".join("R" if is_read else "-" for is_read in sentences_to_read(batch, ENGLISH))


def nouns(text):
    """A sentence whose own tree would make a mention of every word."""
    return " ".join(
        f"{word}/NN/{int(at > 0)}/{'obj' if at else 'root'}" for at, word in enumerate(text.split())
    )


def last_mentions(batch):
    mentions = analyse(skimmed(batch, ENGLISH), ENGLISH).mentions[:-1]
    last = mentions[mentions["sentence"] == len(batch.sentence_starts) - 2]
    return [batch.phrase(mention["first"], mention["last"]) for mention in last]


def test_the_opening_is_read_and_each_pronoun_with_what_leads_to_it():
    assert marks(batch_of([RAIN] * 6 + [PRONOUN, RAIN])) == "RR--RRR-"


def test_the_sentence_before_is_read_however_long_and_more_if_they_are_short():
    assert marks(batch_of([RAIN] * 3 + [nouns("rain " * 3 * REACH), PRONOUN])) == "RR-RR"
    assert marks(batch_of([nouns("rain " * (REACH // 4))] * 7 + [PRONOUN])) == "RR-RRRRR"


def test_a_pronoun_does_not_reach_into_the_document_before():
    assert marks(batch_of([RAIN] * 4, [PRONOUN], [RAIN] * 3)) == "RR--" + "R" + "RR-"


def test_the_end_of_a_piece_is_read_since_a_pronoun_may_follow():
    batch = batch_of([RAIN] * 7)
    assert marks(replace(batch, place=replace(batch.place, continues=True))) == "RR--RRR"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("crowds met Ada Byron in New York", ["Ada Byron", "New York"]),
        ("In New York Byron was known", []),
        ("In New York , Byron met Ada", ["New York", "Byron", "Ada"]),
        ("crowds met Mrs. Byron", ["Mrs. Byron"]),
        ("crowds met Tom Byron at York and the New York Times", []),
        ("crowds met Babbage", []),
        ("crowds met Ada of Leeds", []),
    ],
)
def test_a_skimmed_sentence_has_only_the_names_that_it_repeats_whole(text, names):
    assert last_mentions(batch_of([*OPENING, nouns(text)])) == names


def test_a_name_takes_its_article_only_if_it_had_one():
    moon = "The/DT/2/det Moon/NNP/3/nsubj rose/VBD/0/root"
    batch = batch_of([OPENING[0], moon, nouns("from the New York roofs one saw the Moon")])
    assert last_mentions(batch) == ["New York", "the Moon"]


def test_a_name_is_not_known_from_another_document():
    assert last_mentions(batch_of(OPENING, [RAIN, RAIN, nouns("crowds met Ada Byron")])) == []


@pytest.mark.parametrize("seed", range(5))
def test_nothing_remains_of_the_trees_that_are_set_aside(seed):
    random, words = Random(seed), ["Ada", "Byron", "New", "York", "Mr.", "In", '"', ",", "met"]
    texts = [nouns(" ".join(random.choices(words, k=random.randint(1, 9)))) for _ in range(200)]
    batch = batch_of([*OPENING, *texts])
    rows, columns = slice(batch.sentence_starts[2], None), ("head", "pos", "rel", "ner", "flags")
    other = replace(batch, **{name: getattr(batch, name).copy() for name in columns})
    other.head[rows], other.pos[rows], other.rel[rows], other.ner[rows] = -1, 1, 1, 1
    other.flags[rows] ^= 0xFF
    first, second = skimmed(batch, ENGLISH), skimmed(other, ENGLISH)
    assert all(np.array_equal(getattr(first, name), getattr(second, name)) for name in columns)
    assert np.array_equal(first.head < 0, np.isin(np.arange(len(batch)), roots(first)))


def roots(batch):
    """The one word of each sentence that all its others lead to."""
    top = np.where(batch.head < 0, np.arange(len(batch)), batch.head)
    for _ in range(4):
        top = top[top]
    found = top[batch.sentence_starts[:-1]]
    assert np.array_equal(top, np.repeat(found, np.diff(batch.sentence_starts)))
    return found


WEATHER = "The winter of that year was long and cold, and snow lay on the hills around the town for weeks. "
LIFE = (
    f"Ada Byron was born in London. She liked numbers. {WEATHER * 3}In 1833 Ada Byron met Charles Babbage. "
    f"{WEATHER * 4}The baker saw Byron in the spring. He waved to her."
)


def test_a_name_in_a_skimmed_sentence_joins_its_entity():
    document = Resolver().resolve(LIFE)
    (ada,) = (cluster for cluster in document.clusters if cluster[0] == (0, len("Ada Byron")))
    assert (LIFE.index("Ada Byron met"), LIFE.index(" met Charles")) in ada


@pytest.mark.parametrize("to", ["jsonl", "text", "conll2012", "conllu"])
def test_raw_text_gives_what_its_whole_parse_gives(tmp_path, to):
    (path := tmp_path / "life.txt").write_text(LIFE)
    assert "-" in marks(parse_whole((saved := parsed(path)).read_bytes()))
    assert resolved(path, to) == resolved(saved, to)
