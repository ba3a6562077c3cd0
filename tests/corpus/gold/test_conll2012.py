import io

import pytest

from fastcoref.corpus.gold.conll2012 import name_and_part, read_conll2012
from fastcoref.errors import InputError

SAMPLE = """\
#begin document (news/a); part 001
news/a 1 0 Her PRP$ * - - - Ann_Lee * (2|(1)
news/a 1 1 son NN   * - - - Ann_Lee * 2)

news/a 1 0 He  PRP  * - - - -       * (2|2)
news/a 1 1 ran VBD  * - - - -       * -

#end document
"""


def read(text):
    return list(read_conll2012(io.BytesIO(text.encode()), "gold"))


def test_words_speakers_and_entities():
    first, second = read(SAMPLE)
    assert name_and_part(first.document) == ("news/a", "001")
    assert (first.speaker, first.words, first.entities) == (
        "Ann_Lee",
        ["Her", "son"],
        ["(d1e2(d1e1)", "d1e2)"],
    )
    assert (second.document, second.speaker, second.entities) == (None, "", ["(d1e2)", ""])


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n\n#end", "\n#end").rstrip(),
        "\n".join(
            line if line[:1] == "#" else "\t".join(line.split()).removesuffix("-")
            for line in SAMPLE.split("\n")
        ),
    ],
)
def test_other_spellings_of_the_file(saved):
    assert read(saved) == read(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("* 2)", "* -", "gold:8: a mention of entity 2 is never closed"),
        ("(2|(1)", "(1)", "gold:3: a mention of entity 2 is closed but was never opened"),
        ("(2|2)", "two", "gold:5: the last column"),
        ("#end document\n", "", "gold:7: the file ends"),
        ("\n", "\r", "gold:1: lines end with a carriage return alone"),
        ("#begin", "# no", "gold:2: expected `#begin document`"),
        (" ran VBD  * - - - -       * -", "", "gold:6: expected at least five columns"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read(SAMPLE.replace(old, new))


@pytest.mark.parametrize(("name", "words"), [("litbank-sample.conll", 2088), ("mehr-1.conll", 422)])
def test_published_files(shared_data, name, words):
    sentences = read((shared_data / "conll2012" / name).read_text(encoding="utf-8"))
    assert sum(len(sentence.words) for sentence in sentences) == words


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (["(2(1)", "2)"], ["(d1e2(d1e1)", "d1e2)"]),
        (["(2", "(1)|2)"], ["(d1e2", "(d1e1)d1e2)"]),
        (["(2", "(1)|(3|2)", "3)"], ["(d1e2", "d1e2)(d1e3(d1e1)", "d1e3)"]),
    ],
)
def test_brackets_need_no_bar_and_come_in_corefuds_order(columns, expected):
    rows = "".join(f"d\t0\t0\tword\t{column}\n" for column in columns)
    data = f"#begin document (My Story); \n{rows}\n#end document\n"
    (sentence,) = read_conll2012(io.BytesIO(data.encode()), "f")
    assert (sentence.entities, sentence.begin) == (expected, "#begin document (My Story); ")
