import json

import numpy as np
import pytest

from fastcoref import resolve_files
from fastcoref.analysis.analysis import analyse
from fastcoref.corpus.conllu import blocks
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.languages.en.language import ENGLISH
from fastcoref.resolver.chains import chain
from fastcoref.resolver.linkers.speakers.participants import link_participants
from tests.writers.stated_links import stated_links, story


def says(subject, verb="said", who=None, more=""):
    """A paragraph such as: “I see you” said Ann."""
    words = f"{subject}/PRON/3/nsubj see/VBP/{6 if who else 0}/ccomp you/PRON/3/obj"
    quotation = f"“/PUNCT/3/punct {words} ”/PUNCT/3/punct"
    return f"# newpar\n{quotation} " + (f"{verb}/VBD/0/root {who}/6/nsubj{more}\n" if who else "\n")


def clusters(notation, threshold=0.0):
    batch = parse_whole(story(notation))
    analysis = analyse(batch, ENGLISH)
    links = stated_links(analysis)
    link_participants(analysis, links, threshold)
    mentions = chain(analysis, links, threshold).mentions
    named = np.array([f"{batch.form(head)}{batch.sentence_of(head)}" for head in mentions["head"]])
    return sorted(" ".join(named[mentions["entity"] == entity]) for entity in set(mentions["entity"]))


def test_two_speakers_take_turns():
    dialogue = says("I", who="Ann/NNP") + says("I", "replied", "Bo/NNP") + says("I")
    assert clusters(dialogue) == ["I0 Ann0 you1 I2", "you0 I1 Bo1 you2"]
    assert clusters(dialogue, threshold=0.8) == ["I0 Ann0 you1", "I1 Bo1"]  # the third turn is a guess


def test_the_tag_names_the_addressee():
    assert clusters(says("I", who="Ann/NNP", more=" to/ADP/9/case Bo/NNP/6/obl")) == ["I0 Ann0", "you0 Bo0"]


def test_a_vocative_names_the_addressee():
    assert clusters("“/PUNCT/4/punct Bo/NNP/4/vocative you/PRON/4/nsubj won/VBD/0/root ”/PUNCT/4/punct") == [
        "Bo0 you0"
    ]


def test_a_speaker_joins_the_chain_of_its_pronoun():
    notation = "Ann/NNP/2/nsubj came/VBD/0/root\n" + says("I", who="she/PRON", more="/To=Ann")
    assert clusters(notation) == ["Ann0 I1 she1"]


def test_we_is_not_the_speaker():
    notation = says("We", who="Ann/NNP") + says("we", who="Ann/NNP", more="/To=Ann")
    assert clusters(notation) == ["We0 we1", "you0 you1"]


def test_the_narrator_is_not_a_quoted_speaker():
    narration = "# newpar\nI/PRON/2/nsubj left/VBD/0/root\n"
    assert clusters(narration + says("I", who="Ann/NNP") + narration) == ["I0 you1 I2", "I1 Ann1"]
    assert clusters(narration + says("I", who="I/PRON")) == ["I0 I1 I1"]


def test_a_guess_does_not_displace_a_third_person_antecedent():
    notation = says("I", who="Ann/NNP") + says("I", who="Bo/NNP") + "She/PRON/2/nsubj/To=Ann left/VBD/0/root"
    assert "I0 Ann0 you1 She2" in clusters(notation)


CONVERSATION = "".join(
    f"# speaker = {name}\nI/PRON/2/nsubj see/VBP/0/root you/PRON/2/obj\n" for name in "ABA"
)


def test_the_speaker_is_not_also_he_in_the_quotation():
    quotation = "“/PUNCT/3/punct He/PRON/3/nsubj/To=Bo saw/VBD/6/ccomp me/PRON/3/obj ”/PUNCT/3/punct"
    assert clusters(f"{quotation} said/VBD/0/root Bo/NNP/6/nsubj") == ["He0 Bo0"]


def test_speaker_comments():
    assert clusters(CONVERSATION) == ["I0 you1 I2", "you0 I1 you2"]


def test_documents_are_kept_apart():
    assert clusters("# newdoc\nI/PRON/2/nsubj left/VBD/0/root\n" * 2) == []


@pytest.mark.filterwarnings("ignore:nothing found")
@pytest.mark.parametrize(("speakers", "sizes"), [(True, [60, 60]), (False, [])])
def test_chains_go_on_across_cuts_and_only_on_request(tmp_path, monkeypatch, speakers, sizes):
    monkeypatch.setattr(blocks, "PIECE_WORDS", 30)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 12)
    (tmp_path / "talk.conllu").write_bytes(story(CONVERSATION * 20))
    resolve_files(tmp_path / "talk.conllu", tmp_path / "talk.jsonl", to="jsonl", speakers=speakers)
    assert list(map(len, json.loads((tmp_path / "talk.jsonl").read_bytes())["clusters"])) == sizes
