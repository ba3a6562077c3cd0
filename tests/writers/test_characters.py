import csv
import io
import json
import pickle
import re
from dataclasses import replace

import pytest

from fastcoref import Quote, resolve_files
from fastcoref.corpus.conllu import blocks
from fastcoref.languages import get_language
from fastcoref.writers.characters.lemmas import lemma_of
from fastcoref.writers.tables import ENTITIES_HEADER
from tests.conftest import ROOT
from tests.parsing.saved import parsed, resolved
from tests.writers.stated_links import story
from tests.writers.stated_speech import BOOK, write_all

LIGHTHOUSE = ROOT / "examples" / "lighthouse.txt"


def rows(output):
    return list(csv.DictReader(output.splitlines(), dialect="excel-tab"))


def cast(notation):
    return {row["name"]: row for row in rows(write_all(story(notation), "characters"))}


def graph_of(output):
    return pytest.importorskip("networkx").read_graphml(io.BytesIO(output.encode()))


def test_a_row_for_each_character():
    output = write_all(BOOK, "characters")
    assert output.startswith(ENTITIES_HEADER.decode().rstrip() + "\t")
    assert [[row["name"], *list(row.values())[10:]] for row in rows(output)] == [
        ["Ada", "1", "2", "leave:2 | see:1", "", "knife:1", "", "3 1"],
        ["Bo", "1", "1", "", "leave:1", "", "", "1 0"],
        ["Cy", "0", "0", "sleep:1", "", "", "", "0 1"],
    ]


@pytest.mark.parametrize(
    ("sentence", "agent", "patient", "adjectives"),
    [
        ("Mary/NNP/3/nsubj:pass was/AUX/3/aux:pass seen/VBN/0/root", "", "see:1", ""),
        (
            "It/PRON/3/nsubj:pass was/AUX/3/aux:pass seen/VBN/0/root by/ADP/5/case Mary/NNP/3/obl:agent",
            "see:1",
            "",
            "",
        ),
        (
            "Mary/NNP/3/nsubj:pass was/AUX/3/aux:pass seized/VBN/0/root and/CCONJ/5/cc bound/VBN/3/conj",
            "",
            "bind:1 | seize:1",
            "",
        ),
        ("Mary/NNP/2/nsubj rose/VBD/0/root and/CCONJ/4/cc left/VBD/2/conj", "leave:1 | rise:1", "", ""),
        ("John/NNP/4/nsubj and/CCONJ/3/cc Mary/NNP/1/conj sang/VBD/0/root", "sing:1", "", ""),
        ("Mary/NNP/0/root whom/PRON/4/obj we/PRON/4/nsubj met/VBD/1/acl:relcl", "", "meet:1", ""),
        ("Come/VB/2/ccomp said/VBD/0/root Mary/NNP/2/nsubj", "say:1", "", ""),
        (
            "poor/ADJ/2/amod Mary/NNP/3/nsubj looked/VBD/0/root paler/ADJ/3/xcomp",
            "look:1",
            "",
            "pale:1 | poor:1",
        ),
        (
            "Mary/NNP/3/nsubj was/AUX/3/cop thin/ADJ/0/root and/CCONJ/5/cc shy/ADJ/3/conj",
            "",
            "",
            "shy:1 | thin:1",
        ),
        ("Mary/NNP/4/nsubj was/AUX/4/cop not/PART/4/advmod shy/ADJ/0/root", "", "", ""),
    ],
)
def test_what_is_said_of_a_character(sentence, agent, patient, adjectives):
    mary = cast(sentence)["Mary"]
    assert (mary["agent_verbs"], mary["patient_verbs"], mary["adjectives"]) == (agent, patient, adjectives)


def test_only_people_and_animals_that_speak_or_act():
    found = cast("""
        The/DET/2/det otter/NN/3/nsubj passed/VBD/0/root a/DET/5/det curtain/NN/3/obj
        It/PRON/2/nsubj/To=otter tore/VBD/0/root it/PRON/2/obj/To=curtain
        Mary/NNP/2/nsubj ate/VBD/0/root a/DET/4/det fish/NN/2/obj
        It/PRON/3/nsubj/To=fish was/AUX/3/cop good/ADJ/0/root
        Mary/NNP/2/nsubj/To=Mary took/VBD/0/root a/DET/4/det fan/NN/2/obj
        He/PRON/2/nsubj/To=fan ran/VBD/0/root
        The/DET/2/det teapot/NN/3/nsubj said/VBD/0/root
        “/PUNCT/2/punct/By=teapot|Evidence=description +No/INTJ/0/root +”/PUNCT/2/punct
        The/DET/2/det letter/NN/3/nsubj said/VBD/0/root
        “/PUNCT/2/punct/By=letter +Oh/INTJ/0/root +”/PUNCT/2/punct
    """)
    assert set(found) == {"The otter", "Mary", "The teapot"}


def test_lemmas_of_other_languages():
    persian = get_language("fa")
    assert lemma_of("رفتند", "VERB", persian) == "رفت"
    assert lemma_of("dijo", "VERB", replace(persian, code="es")) == "decir"
    assert lemma_of("went", "VERB", replace(persian, code="tlh")) == "went"


def test_a_quotation_has_its_addressee_confidence_evidence_and_chapter():
    first, second = json.loads(write_all(BOOK, "jsonl"))["quotes"]
    assert first | {"span": None} == {
        "span": None, "speaker": 0, "addressee": 1, "confidence": 0.75, "evidence": "turn", "chapter": 1,
    }  # fmt: skip
    assert (second["addressee"], second["chapter"]) == (None, 2)
    assert [list(row.values())[3:] for row in rows(write_all(BOOK, "quotes"))] == [
        ["1", "Ada", "“Don't go”", "Bo", "0.7500", "turn", "1"],
        ["2", "Bo", "“Stay.”", "", "0.7500", "turn", "2"],
    ]


def test_a_quote_unpacks_as_two_values_and_keeps_the_rest():
    span, speaker = quote = Quote((0, 4), 1, 2, 0.5, "name", 3)
    assert (span, speaker) == quote == ((0, 4), 1)
    copy = pickle.loads(pickle.dumps(quote))._replace(speaker=0)
    assert (copy.speaker, copy.addressee, copy.confidence, copy.evidence, copy.chapter) == (
        0,
        2,
        0.5,
        "name",
        3,
    )


def test_the_network():
    graph = graph_of(write_all(BOOK, "graphml"))
    assert type(graph).__name__ == "DiGraph"
    assert list(graph.nodes(data="label")) == [("d1e1", "Ada"), ("d1e2", "Bo"), ("d1e3", "Cy")]
    assert list(graph.edges(data=True)) == [
        ("d1e1", "d1e2", {"weight": 3, "addressed": 1, "words": 2, "paragraphs": 2}),
        ("d1e2", "d1e1", {"weight": 2, "addressed": 0, "words": 0, "paragraphs": 2}),
    ]


def test_names_stay_text():
    data = story(
        "=Mary<b>&\x01/NNP/2/nsubj said/VBD/0/root\nShe/PRON/2/nsubj/To==Mary<b>&\x01 left/VBD/0/root"
    )
    assert rows(write_all(data, "characters"))[0]["name"] == "'=Mary<b>&\x01"
    assert dict(graph_of(write_all(data, "graphml")).nodes(data="name")) == {"d1e1": "=Mary<b>&\ufffd"}


def test_a_speakers_label_is_in_the_paragraph_of_its_turn(tmp_path):
    (path := tmp_path / "talk.txt").write_text(
        "MARK: It is late.\nANN: So it is.\nMARK: Thanks.\nANN: Bye.\n"
    )
    graph = graph_of(resolved(path, "graphml").decode())
    assert [name for _, name in graph.nodes(data="name")] == ["MARK", "ANN"]
    assert [edge for edge in graph.edges(data="paragraphs") if edge[2]] == []


def test_an_empty_input_is_an_empty_graph():
    assert len(graph_of(write_all(b"", "graphml"))) == 0


def test_chapters_are_counted_on_through_a_document_in_pieces(monkeypatch):
    chapter = """
        # newpar
        Chapter/NN/0/root {}/NUM/1/nummod
        # newpar
        Mary/NNP/2/nsubj{} came/VBD/0/root +./PUNCT/2/punct
        “/PUNCT/2/punct/By=Mary +Go/VB/0/root on/ADV/2/advmod +./PUNCT/2/punct +”/PUNCT/2/punct
    """
    data = story("".join(chapter.format(number, "/To=Mary" * (number > 1)) for number in range(1, 13)))
    data = b"# newdoc id = a\n" + data + b"# newdoc id = b\n" + data
    whole = [write_all(data, to) for to in ("quotes", "characters", "graphml")]
    assert [row["chapter"] for row in rows(whole[0])] == [str(number) for number in range(1, 13)] * 2
    monkeypatch.setattr(blocks, "PIECE_WORDS", 30)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 12)
    assert len(list(blocks.blocks(io.BytesIO(data), "story"))) > 5
    assert [write_all(data, to) for to in ("quotes", "characters", "graphml")] == whole


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.txt"
    path.write_bytes(LIGHTHOUSE.read_bytes())
    return path


def test_an_entity_has_one_number_in_every_output(book):
    def output(to):
        return resolved(book, to, mentions="all").decode()

    document = json.loads(output("jsonl"))
    names = {number: entity["name"] for number, entity in enumerate(document["entities"], 1)}
    counts = {number: len(cluster) for number, cluster in enumerate(document["clusters"], 1)}
    page = output("html")
    found = {
        "entities": [(row["entity"], row["name"]) for row in rows(output("entities"))],
        "characters": [(row["entity"], row["name"]) for row in rows(output("characters"))],
        "quotes": [(row["entity"], row["speaker"]) for row in rows(output("quotes")) if row["entity"]],
        "graphml": [(node["entity"], node["name"]) for node in graph_of(output("graphml")).nodes.values()],
        "html": [(number, name) for name, number in re.findall(r"<bdi>([\w .]*)</bdi><sub>(\d+)", page)],
    }
    for to, pairs in found.items():
        assert len(pairs) > 1, to
        assert [(number, names[int(number)]) for number, _ in pairs] == pairs, to
    conllu = output("conllu")
    for number, count in counts.items():
        assert len(re.findall(rf'<mark [^>]*data-entity="{number}"', page)) == count
        assert len(re.findall(rf"\(\w*e{number}\b", conllu)) == count


@pytest.mark.parametrize("to", ["characters", "graphml", "quotes", "html"])
def test_a_saved_parse_gives_the_same(book, to):
    assert resolved(parsed(book), to) == resolved(book, to)


def test_the_extension_chooses_the_format_and_inputs_share_one_graph(book, tmp_path):
    resolve_files(book, table := tmp_path / "a.characters.tsv")
    assert table.read_bytes() == resolved(book, "characters")
    resolve_files([book, parsed(book)], network := tmp_path / "a.graphml")
    assert len(graph_of(network.read_text("utf-8"))) == 2 * len(rows(table.read_text("utf-8")))


def test_the_table_can_be_given_back_as_aliases(book, tmp_path):
    table = resolved(book, "characters").decode()
    first = rows(table)[0]
    (edited := tmp_path / "cast.tsv").write_text(
        table.replace(f"\t{first['name']}\t", f"\tThe Lead\t{first['name']} | ", 1), "utf-8"
    )
    assert "The Lead" in [row["name"] for row in rows(resolved(book, "characters", aliases=edited).decode())]
