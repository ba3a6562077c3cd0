import collections
import io
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastcoref.corpus.conllu.blocks import blocks
from fastcoref.corpus.conllu.reader import parse
from fastcoref.corpus.keys import key_of
from fastcoref.corpus.text import pages
from fastcoref.counting.counter import Counter
from fastcoref.counting.surface import blocks as surface_blocks
from fastcoref.counting.surface import cut_pages
from fastcoref.counting.surface.blocks import text_blocks
from fastcoref.counting.surface.counter import count_batch, count_text, surface_patterns
from fastcoref.counting.surface.cut_pages import link_pieces
from fastcoref.counting.surface.matches import format_found
from fastcoref.counting.surface.ngrams import count_ngrams
from fastcoref.counting.writer import write_lexicon
from fastcoref.errors import InputError
from fastcoref.languages.en.language import ENGLISH
from fastcoref.languages.language import GENDERS
from fastcoref.lexicon.lexicon import open_lexicon

QUERIES = {
    "reflexive": ("himself", "herself", "itself", "themselves"),
    "possessive": ("his", "her", "its", "their"),
    "nominative": ("he", "she", "it", "they"),
}
WORDS = [
    "he",
    "She",
    "it",
    "they",
    "his",
    "her",
    "Its",
    "their",
    "himself",
    "herself",
    "ITSELF",
    "themselves",
    "Mr.",
    "Mrs",
    "mrs.",
    "is",
    "is",
    "are",
    "a",
    "an",
    "the",
    "hello",
    "them",
    "item",
    "Zoë",
    "O'Neill",
    "vice-chair",
    "he-man",
    "it's",
    "Ode’s",
    "1999",
    "R2",
    "x",
    "pilot",
    "dog",
    "Ann",
    "saw",
    "said",
    "語",
]
GAPS = [" "] * 8 + [", ", ".\n", "\r\n\r\n", "—", " -- ", "\u00a0", " “", "’ ", "😀", "\t"]


def oracle(texts):
    """The paper's queries, word by word."""
    counts = collections.Counter()
    for text in texts:
        words = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", text.lower())
        found = set()
        for at, word in enumerate(words):
            after = [*words[at + 1 : at + 4], "", "", ""]
            for pattern, pronouns in QUERIES.items():
                if word in pronouns and at >= 2:
                    found.add((words[at - 2], pattern, GENDERS[pronouns.index(word)]))
            if word in QUERIES["nominative"] and after[0] in ("is", "are"):
                noun = after[2] if after[1] in ("a", "an") else after[1]
                found.add((noun, "predicate", GENDERS[QUERIES["nominative"].index(word)]))
            if word in ("mr", "mrs"):
                found.add((re.sub("['’]s$", "", after[0]), "designator", GENDERS[word == "mrs"]))
        counts.update(match for match in found if is_noun(match[0]))
    return counts


def is_noun(word):
    plain = len(word.encode()) > 1 and not word.isdigit() and not re.search("['’]s$", word)
    return plain and key_of(word) not in surface_patterns(ENGLISH).not_nouns.tolist()


def random_text(seed, length):
    chance = random.Random(seed)
    return "".join(chance.choice(WORDS) + chance.choice(GAPS) for _ in range(length))


@pytest.fixture
def counted(tmp_path):
    """Runs a counting step over work in any order, a counter to each item, and lists the sum."""

    def run(step, work):
        work = list(work)
        random.Random(0).shuffle(work)
        counters = [Counter(ENGLISH) for _ in range(len(work) + 1)]
        with ThreadPoolExecutor(3) as pool:
            run.found = list(pool.map(lambda counter, item: step(counter, *item), counters, work))
        write_lexicon(tmp_path / "out.lex", counters)
        table = open_lexicon(tmp_path / "out.lex").table("gender")
        return {
            (noun, *column.removeprefix("surface-").split(":")): count
            for noun, row in table.entries()
            for column, count in zip(table.columns, row.tolist(), strict=True)
            if count
        }

    return run


def pieces(text, format="text"):
    return link_pieces(text_blocks(io.BytesIO(text.encode()), "in", format))


def json_lines(texts):
    return "".join(json.dumps({"text": text}) + "\n" for text in texts)


@pytest.mark.parametrize(
    ("text", "matches"),
    [
        ("John explained himself", [("john", "reflexive", "masculine")]),
        ("Zoë sold HER car", [("zoë", "possessive", "feminine")]),
        ("firms say they", [("firms", "nominative", "plural")]),
        ("It is an apple", [("apple", "predicate", "neutral")]),
        ("they are farmers", [("farmers", "predicate", "plural")]),
        ("Mrs.O'Neill’s dog", [("o'neill", "designator", "feminine")]),
        ("Ann left.\nShe", [("ann", "nominative", "feminine")]),
        ("John himself", []),
        ("Ann saw history, not hers", []),
        ("he is the one; he is a doctor's", []),
        ("y" * 65 + " saw itself", []),
        ("y" * 64 + " saw itself", [("y" * 64, "reflexive", "neutral")]),
        ("", []),
    ],
)
def test_the_five_queries(counted, text, matches):
    assert counted(count_text, pieces(text)) == dict.fromkeys(matches, 1)


def test_pages_are_counted_and_no_match_spans_two(counted):
    texts = ["Bo hid his hat. " * 3, "", "Bo hid his", "Bo hid", " his"]
    found = counted(count_text, pieces(json_lines(texts), "jsonl"))
    assert found == {("bo", "possessive", "masculine"): 2}


@pytest.mark.parametrize("seed", range(4))
def test_pages_match_the_oracle(counted, monkeypatch, seed):
    monkeypatch.setattr(surface_blocks, "BLOCK_SIZE", 3000)
    texts = [random_text(100 * seed + number, number**2 % 300) for number in range(40)]
    assert counted(count_text, pieces(json_lines(texts), "jsonl")) == oracle(texts)


def test_a_page_of_nothing_but_matches(counted):
    text = "".join(f"n{number} x he is " for number in range(500))
    assert counted(count_text, pieces(text)) == oracle([text])


@pytest.mark.parametrize(("size", "held"), [(100, 10**5), (999, 10**5), (999, 30)])
def test_a_cut_page_counts_once(counted, monkeypatch, size, held):
    text = random_text(size, 2000)
    counted(count_text, pieces(text))
    occurrences = len(counted.found[0])
    monkeypatch.setattr(pages, "PIECE_SIZE", size)
    monkeypatch.setattr(cut_pages, "HELD", held)
    assert counted(count_text, pieces(text)) == oracle([text])
    assert len(counted.found) > 5
    assert sum(map(len, counted.found)) == occurrences


def conllu_pieces(documents):
    lines = []
    for words in documents:
        lines.append("# newdoc")
        for start in range(0, len(words), 9):
            for number, word in enumerate(words[start : start + 9], 1):
                form, _, misc = word.partition("/")
                lines.append(f"{number}\t{form}\t_\tX\t_\t_\t{number - 1}\tdep\t_\t{misc or '_'}")
            lines.append("")
    stream = io.BytesIO("\n".join([*lines, ""]).encode())
    return [(parse(block), ends) for block, ends in link_pieces(blocks(stream, "in", size=1 << 16))]


def test_a_conllu_document_is_a_page_however_it_is_cut(counted):
    chance = random.Random(1)
    words = WORDS + [f"noun{number}" for number in range(30)]
    documents = [chance.choices(words, k=length) for length in (50, 110_000, 40_000, 9, 300)]
    work = conllu_pieces(documents)
    assert sum(batch.place.continues for batch, _ in work) >= 3
    assert counted(count_batch, work) == oracle(map(" ".join, documents))


def test_conllu_words_join_as_in_the_text(counted):
    work = conllu_pieces([["Ann", "did/SpaceAfter=No", "n't", "her", "part"]])
    assert counted(count_batch, work) == {("ann", "possessive", "feminine"): 1}


def ngram_blocks(data, on_bad=None):
    return [(block, on_bad) for block in text_blocks(io.BytesIO(data), "in", "ngrams")]


@pytest.mark.parametrize(
    "counts",
    [["70"], ["1990\t30\t9\t2", "1991\t40\t8\t3"], ["1990\t30\t2", "1991\t40\t3"], ["1990,30,2\t1991,40,3"]],
)
def test_ngram_layouts(counted, monkeypatch, counts):
    monkeypatch.setattr(pages, "PIECE_SIZE", 50)
    ngrams = ["Ann hurt herself", " ann cut herself ", "Mr. Ode", "he is a cook", "the , said it"]
    repeats = ["Ann hurt herself .", "<S> Mr. Ode", "Ann_NOUN hurt herself", "Ann _VERB_ herself", "he is a"]
    data = "\ufeff" + "\r\n".join(f"{ngram}\t{count}" for ngram in ngrams + repeats for count in counts)
    assert counted(count_ngrams, ngram_blocks(data.encode())) == {
        ("ann", "reflexive", "feminine"): 140,
        ("ode", "designator", "masculine"): 70,
        ("cook", "predicate", "masculine"): 70,
    }


@pytest.mark.parametrize(
    "line",
    [
        b"Mr. Bo 7",
        b"Mr. Bo\t",
        b"Mr. Bo\t-7",
        b"Mr. Bo\t1\t2",
        b"Mr. Bo\t1,234,567",
        b"Mr. B\xf6\t7",
        b"a\t" + b"9" * 30,
    ],
)
def test_a_malformed_ngram_line_is_refused_or_skipped(counted, line):
    data = b"Mr. Ode\t5000000000\n\n" + line + b"\n"
    with pytest.raises(InputError, match="in:3: "):
        counted(count_ngrams, ngram_blocks(data))
    skipped = []
    assert counted(count_ngrams, ngram_blocks(data, skipped.append)) == {
        ("ode", "designator", "masculine"): 5 * 10**9
    }
    assert [error.line for error in skipped] == [3]


def listed(found):
    return [line.split("\t")[:7] for one in found for line in format_found(one).decode().splitlines()]


def test_matches_are_listed_with_their_lines_and_sentences(counted, monkeypatch):
    text = "It rained.\n\nSo Ann hurt\nherself badly. Then Mr. Ode left! Good."
    ann = ["ann", "surface-reflexive", "feminine", "herself", "in", "3", "So Ann hurt herself badly."]
    ode = ["ode", "surface-designator", "masculine", "Mr", "in", "4", "Then Mr. Ode left!"]
    counted(count_text, pieces(text))
    assert listed(counted.found) == [ann, ode]

    counted(count_text, pieces(json_lines(["x\n", text]), "jsonl"))
    assert [row[5:] for row in listed(counted.found)] == [["2", ann[6]], ["2", ode[6]]]

    monkeypatch.setattr(pages, "PIECE_SIZE", 24)
    counted(count_text, pieces(text))
    assert sorted(row[:6] for row in listed(counted.found)) == [ann[:6], ode[:6]]

    counted(count_batch, conllu_pieces([["So", "Ann", "hurt", "herself"]]))
    assert listed(counted.found) == [[*ann[:6], "So Ann hurt herself"]]

    counted(count_ngrams, ngram_blocks(b"a b\t1\n\nAnn hurt herself\t5"))
    assert listed(counted.found) == [[*ann[:6], "Ann hurt herself"]]
