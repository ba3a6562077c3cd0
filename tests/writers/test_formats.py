import csv
import io
import json

import pytest

from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.gold.conll2012 import read_conll2012
from fastcoref.errors import UsageError
from fastcoref.languages import get_language
from fastcoref.writers.formats import get_writer
from tests.writers.stated_links import story, write

TWO_STORIES = story("""
    # newdoc id = first
    # sent_id = a
    🎉/SYM/4/dep Zoë/NNP/4/nsubj Lee/NNP/2/flat won/VBD/0/root +./PUNCT/4/punct
    # sent_id = b
    She/PRON/2/nsubj/To=Zoë|P=0.875 smiled/VBD/0/root
    # newdoc
    The/DET/2/det dog/NN/3/nsubj ate/VBD/0/root its/PRON/5/nmod:poss/To=dog food/NN/3/obj
""")


def test_jsonl():
    first, second = map(json.loads, write(TWO_STORIES, "jsonl").splitlines())
    assert first.pop("entities") == [
        {"name": "Zoë Lee", "aliases": [], "type": "person", "gender": "feminine", "main": 0}
    ]
    assert first == {
        "id": "first",
        "text": "🎉 Zoë Lee won. She smiled",
        "clusters": [[[2, 9], [15, 18]]],
        "links": [{"pronoun": [15, 18], "antecedent": [2, 9], "confidence": 0.875}],
        "resolved_text": "🎉 Zoë Lee won. Zoë Lee smiled",
        "replacements": [{"original": [15, 18], "resolved": [15, 22]}],
    }
    assert (second["id"], second["clusters"]) == (None, [[[0, 7], [12, 15]]])


def test_text_ends_each_document_with_a_line_break():
    assert write(TWO_STORIES, "text") == "🎉 Zoë Lee won. Zoë Lee smiled\nThe dog ate the dog's food\n"


def test_tsv():
    assert write(TWO_STORIES, "tsv").splitlines()[1:] == [
        "first\tb\t1\tShe\ta\t2\t3\t2\tZoë Lee\t1\t0.8750",
        "2\t1\t4\tits\t1\t1\t2\t2\tThe dog\t1\t1.0000",
    ]


def test_no_cell_is_a_formula():
    data = story('# newdoc id = =1+1\n# sent_id = -2\n@a"b/NNP/0/root\nHe/PRON/0/root/To=@a"b')
    (row,) = csv.DictReader(io.StringIO(write(data, "tsv")), delimiter="\t")
    assert (row["document"], row["antecedent_sentence"], row["antecedent"]) == ("'=1+1", "'-2", "'@a\"b")


def test_conll2012_reads_back():
    output = write(TWO_STORIES, "conll2012")
    assert output.startswith("#begin document (first); part 000\nfirst\t0\t0\t🎉\tSYM\t*\t-\t-\t-\t-\t*\t-\n")
    sentences = read_conll2012(io.BytesIO(output.encode()), "output")
    assert [sentence.entities for sentence in sentences] == [
        ["", "(d1e0", "d1e0)", "", ""],
        ["(d1e0)", ""],
        ["(d2e0", "d2e0)", "", "(d2e0)", ""],
    ]


@pytest.mark.parametrize("to", ["jsonl", "text", "tsv", "html", "conll2012"])
def test_cuts_in_a_document_change_nothing(to, monkeypatch):
    chapter = (
        """
        # newpar
        Zoë/NNP/2/nsubj came/VBD/0/root with/ADP/5/case a/DET/5/det dog/NN/2/obl
        She/PRON/2/nsubj/To=Zoë fed/VBD/0/root it/PRON/2/obj/To=dog
    """
        + "She/PRON/2/nsubj/To=She fed/VBD/0/root it/PRON/2/obj/To=it +./PUNCT/2/punct\n" * 15
    )
    later = chapter.replace("Zoë/NNP/2/nsubj", "Zoë/NNP/2/nsubj/To=Zoë")
    data = story(f"# newdoc id = long\n{chapter}{later * 3}") + TWO_STORIES
    whole = write(data, to)
    monkeypatch.setattr(blocks, "PIECE_WORDS", 17)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 6)
    assert len(list(blocks.blocks(io.BytesIO(data), "story"))) > 10
    assert write(data, to) == whole


@pytest.mark.parametrize("to", ["jsonl", "text", "conll2012"])
def test_an_empty_file_has_no_documents(to):
    assert write(b"", to) == ""


def test_an_unknown_format_is_refused():
    with pytest.raises(UsageError, match="choose from conllu"):
        get_writer("xml", get_language("en"))
