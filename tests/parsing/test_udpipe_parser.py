import json

import pytest

from fastcoref.corpus.conllu.origin import Origin
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.tags import flag
from fastcoref.errors import InputError
from fastcoref.parsing.loading import load_parser
from fastcoref.parsing.parser import Parse
from fastcoref.parsing.passages import passages
from fastcoref.parsing.sentences import _sentences
from fastcoref.parsing.stream import parse_parts, text_parts
from tests.writers.stated_links import story, write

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


def test_offsets_hold_through_multiword_tokens(parser):
    text = "\tمعلم  آمد.\r\nاو کتابش را برد.\n\nبچه\u200cها 🎉 "
    data = b"".join(parse_parts(text_parts([text], "a", Origin()), parser))
    assert (parse_whole(data).flags & flag.JOINED).any()
    assert json.loads(write(data, "jsonl", "fa"))["text"] == text


def test_given_words_stay_as_they_are(parser):
    (parse,) = load_parser(parser).parse_words([["او", "کتابش", "آمد."]])
    assert [line.split("\t")[1] for line in parse.lines] == ["او", "کتابش", "آمد."]


def test_a_line_break_inside_a_token_is_kept():
    (passage,) = passages("10\n000")
    (sentence,) = _sentences(passage, Parse(["1\t10 000\t_\tNUM\t_\t_\t0\troot\t_"], [""], [6], [0]))
    assert write(sentence.encode(), "text") == "10\n000\n"


def test_a_file_that_is_no_model(tmp_path):
    (tmp_path / "a.udpipe").write_text("text")
    with pytest.raises(InputError, match="not a UDPipe 1 model"):
        load_parser(f"udpipe:{tmp_path}/a.udpipe")
