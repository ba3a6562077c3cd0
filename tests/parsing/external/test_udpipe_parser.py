import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.tags import flag
from fastcoref.errors import InputError
from fastcoref.parsing.external.workers import load_parser
from tests.parsing.saved import documents, parsed
from tests.writers.stated_links import story

udpipe = pytest.importorskip("ufal.udpipe")

TREEBANK = story("""
    معلم/NN/2/nsubj آمد/VBD/0/root +./PUNCT/2/punct
    او/PRON/5/nsubj کتاب/NN/5/obj ش/PRON/2/nmod را/ADP/2/case برد/VBD/0/root +./PUNCT/5/punct
""").decode()


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(TREEBANK.replace("2\tکتاب", "2-3\tکتابش" + "\t_" * 8 + "\n2\tکتاب") * 40)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.push_back(sentence)
    options = "epochs=1;dimension=16;batch_size=5", "iterations=1", "iterations=1;hidden_layer=20"
    path = tmp_path_factory.mktemp("udpipe") / "tiny.udpipe"
    path.write_bytes(udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options))
    return f"udpipe:{path}"


def test_offsets_hold_through_multiword_tokens(parser, tmp_path):
    text = "\tمعلم  آمد.\r\nاو کتابش را برد.\n\nبچه\u200cها 🎉 "
    (path := tmp_path / "a.txt").write_bytes(text.encode())
    saved = parsed(path, parser=parser, lang="fa")
    assert (parse_whole(saved.read_bytes()).flags & flag.JOINED).any()
    (document,) = documents(path, parser=parser, lang="fa")
    assert document["text"] == text
    assert documents(saved, lang="fa") == [document]


def test_given_words_stay_as_they_are(parser):
    (sentence,) = load_parser(parser).parse_words([["او", "کتابش", "آمد."]])
    assert [word.annotation.form for word in sentence] == ["او", "کتابش", "آمد."]


def test_a_file_that_is_no_model(tmp_path):
    (tmp_path / "a.udpipe").write_text("text")
    with pytest.raises(InputError, match="not a UDPipe 1 model"):
        load_parser(f"udpipe:{tmp_path}/a.udpipe")
