"""Whom "I", "we" and "you" mean, and what the speakers say of "he" and "she"."""

import functools
import json

import pytest

from fastcoref import Resolver, resolve_files
from fastcoref.corpus.conllu import blocks
from tests.writers.stated_links import story


@functools.cache
def resolver(**options):
    return Resolver(**options)


def entity_of(document, phrase):
    """The entity of the word in brackets, as in "see [you], Tom"; None if it has none."""
    before, _, rest = phrase.partition("[")
    word, _, after = rest.partition("]")
    start = document.text.index(before + word + after) + len(before)
    spans = (
        (last - first, number)
        for number, cluster in enumerate(document.clusters)
        for first, last in cluster
        if first <= start and last == start + len(word)
    )
    return min(spans, default=(0, None))[1]


def names_of(text, *phrases):
    document = resolver(mentions="all").resolve(text)
    numbers = [entity_of(document, phrase) for phrase in phrases]
    return [None if number is None else document.entities[number].name for number in numbers]


def test_two_speakers_take_turns():
    text = '"I saw you," said Anna.\n\n"I heard you," replied Peter.\n\n"I called you."'
    phrases = "[I] saw", "saw [you]", "[I] heard", "heard [you]", "[I] called", "called [you]"
    assert names_of(text, *phrases) == ["Anna", "Peter", "Peter", "Anna", "Anna", "Peter"]


@pytest.mark.parametrize("text", ['"I saw you," said Anna to Peter.', '"Peter, I saw you," said Anna.'])
def test_a_tag_or_a_call_names_the_addressee(text):
    assert names_of(text, "[I] saw", "saw [you]") == ["Anna", "Peter"]


def test_we_is_not_the_speaker_and_goes_on_with_the_same_speaker():
    text = '"We won," said Anna.\n\n"So did we," said Peter.\n\n"But we were first," said Anna.'
    document = resolver(mentions="all").resolve(text)
    first, other, again, anna = (
        entity_of(document, each) for each in ("[We] won", "did [we]", "But [we]", "said [Anna]")
    )
    assert first == again
    assert first not in (None, other, anna)


def test_the_narrator_is_one_entity_and_no_quoted_speaker():
    text = 'I left early.\n\n"I saw you," said Anna.\n\n"I know," I said. Then I slept.'
    phrases = "[I] left", "[I] saw", "saw [you]", "[I] know", "[I] slept"
    assert names_of(text, *phrases) == ["narrator", "Anna", "narrator", "narrator", "narrator"]


@pytest.mark.parametrize("predicate", ["a ship", "two people", "Rome"])
def test_one_strange_predicate_does_not_split_the_narrator(predicate):
    text = f'I met Morton.\n\n"Sit, Harris," he said.\n\n"No," I said. I was {predicate}. I left. I slept.'
    assert names_of(text, "[I] met", "[I] left", "[I] slept") == ["Harris"] * 3


def test_the_narrator_is_not_the_he_of_a_tag():
    text = '"Sit, Harris," said Morton.\n\n"No," I said.\n\n"Do, Harris."\n\n"Well, stand," said he.'
    assert names_of(text, "said [he]") != ["Harris"]


def test_the_narrator_has_the_name_that_others_call():
    text = 'I met Morton.\n\n"Heavens, you are wet, Harris," said Morton.\n\n"So I am," I said.'
    assert names_of(text, "[I] met", "[you] are") == ["Harris", "Harris"]


def test_a_name_that_the_narration_uses_is_not_the_narrators():
    text = 'I met Morton and Harris. Harris was wet.\n\n"Sit, Harris," said Morton.\n\n"Do sit," I said.'
    assert names_of(text, "[I] met") == ["narrator"]


def test_neither_speaker_nor_addressee_is_the_he_of_a_quotation():
    text = (
        'Tom Reed had left at noon. Peter found John in the yard.\n\n"Where is Tom?" asked Peter.\n\n'
        '"I do not know, Peter," said John.\n\n"Did he take the horse?" asked Peter.'
    )
    assert names_of(text, "Did [he]") == ["Tom Reed"]


def test_the_turns_show_whom_a_tag_means():
    text = (
        '"Are you ready, John?" asked Peter.\n\n"Not yet, Peter," said John.\n\n"Then hurry, John," he said.'
    )
    assert names_of(text, "[he] said") == ["Peter"]


def test_a_label_is_the_entity_of_its_name():
    text = "ANN ROY: I asked Mark for it.\nMARK LEE: I sent you a copy.\nANN ROY: I have it.\nMARK LEE: Good."
    document = resolver(mentions="all").resolve(text)
    mark, sender, you, ann = (
        entity_of(document, each) for each in ("asked [Mark]", "[I] sent", "sent [you]", "[I] have")
    )
    assert (mark, you) == (sender, ann)
    assert None not in (mark, ann)
    assert mark != ann


def test_a_guess_gives_a_labelled_speaker_no_other_name():
    text = "Ann: I am here.\nTom: You are Peter Lee.\nAnn: I know.\nTom: Good."
    document = resolver(mentions="all").resolve(text)
    assert entity_of(document, "[I] know") not in (None, entity_of(document, "Peter [Lee]"))


def test_a_labelled_speaker_is_not_the_he_of_their_own_turn():
    text = "Tom: Hello.\nAnn: Peter told Tom.\nTom: Yes, he called me.\nAnn: Good."
    assert names_of(text, "[he] called") == ["Peter"]


def test_speakers_alone_changes_no_third_person_link():
    text = (
        '"Are you ready, John?" asked Peter.\n\n"Is he here?" said John. He looked up.\n\n'
        '"I think so," he said, and his dog barked.'
    )
    plain, linked = (resolver(speakers=wanted).resolve(text) for wanted in (False, True))
    assert plain.replacements
    assert linked.resolved_text == plain.resolved_text


def test_documents_are_kept_apart():
    documents = resolver(speakers=True).resolve_many(["I left.", "I came back."])
    assert [document.clusters for document in documents] == [[], []]


CONVERSATION = "".join(
    f"# speaker = {name}\nI/PRON/2/nsubj see/VBP/0/root you/PRON/2/obj\n" for name in "ABA"
)


@pytest.mark.filterwarnings("ignore:nothing found")
@pytest.mark.parametrize(("speakers", "sizes"), [(True, [60, 60]), (False, [])])
def test_chains_go_on_across_cuts_and_only_on_request(tmp_path, monkeypatch, speakers, sizes):
    monkeypatch.setattr(blocks, "PIECE_WORDS", 30)
    monkeypatch.setattr(blocks, "LEAD_IN_WORDS", 12)
    (tmp_path / "talk.conllu").write_bytes(story(CONVERSATION * 20))
    resolve_files(tmp_path / "talk.conllu", tmp_path / "talk.jsonl", to="jsonl", speakers=speakers)
    assert list(map(len, json.loads((tmp_path / "talk.jsonl").read_bytes())["clusters"])) == sizes
