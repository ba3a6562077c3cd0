"""A language that the package has never heard of goes through every stage."""

import json
import pickle
from dataclasses import replace

import pytest
from click.testing import CliRunner

import fastcoref
from fastcoref.cli import cli
from fastcoref.languages import agreement, word_class
from fastcoref.languages.grammar import EMPTY, FIRST, RELATIVE, THIRD
from fastcoref.resolver.models import load_model
from fastcoref.training.corpora import read_corpus
from fastcoref.training.grammar import learn_language
from tests.languages import toy
from tests.notation import conllu


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With its lexicon counted and its model trained."""
    folder = tmp_path_factory.mktemp("toy")
    gold, lexicon = folder / "gold.conllu", folder / "xx.lex"
    gold.write_bytes(toy.stories(range(80)))
    (folder / "new.conllu").write_bytes(toy.stories(range(100, 120)))
    fastcoref.count(gold, lexicon, lang="xx", contexts=True)
    fastcoref.train(
        gold, folder / "xx.model", lang="xx", lexicons=[lexicon], learner="maxent-ranker", mentions="all"
    )
    return folder


def files(folder):
    return {"lang": "xx", "model": folder / "xx.model", "lexicons": [folder / "xx.lex"]}


def resolved(folder, to, **options):
    output = folder / f"out.{to}"
    fastcoref.resolve_files(folder / "new.conllu", output, to=to, force=True, **files(folder), **options)
    return output.read_text("utf-8")


def test_what_feats_do_not_say_is_stored_in_the_model(folder):
    grammar = load_model(folder / "xx.model", "xx").grammar
    learnt = {reading.form: (reading.use, reading.agreement) for reading in grammar.readings}
    assert learnt["so"] == (THIRD, agreement.SINGULAR)
    assert learnt["lor"] == (THIRD, agreement.PLURAL)
    assert [learnt[form][0] for form in ("mo", "ze", "ki")] == [FIRST, EMPTY, RELATIVE]
    assert grammar.relatives_are_mentions


def test_titles_and_the_way_that_quotation_marks_face_are_learnt(tmp_path):
    sentence = f"""
        Sinjora/NOUN/3/nsubj/Entity=(p)/{toy.FEMININE} Vek/PROPN/1/flat diras/VERB/0/root \
            »/PUNCT/6/punct mi/PRON/6/nsubj/Entity=(p)/Person=1 iras/VERB/3/ccomp «/PUNCT/6/punct
    """
    (tmp_path / "gold.conllu").write_bytes(conllu(sentence * 10))
    classes = learn_language([read_corpus(tmp_path / "gold.conllu")], "xx").classes
    assert (classes[word_class.FEMALE], classes[word_class.SPEECH]) == ({"sinjora"}, {"diras"})
    assert classes[word_class.OPEN_QUOTE] & {"«", "»"} == {"»"}


def test_agreement_decides_the_links(folder):
    scores = fastcoref.evaluate(folder / "new.conllu", mentions="all", **files(folder)).scores
    assert (scores["link:personal"].due, scores["link:possessive"].due) == (40, 20)
    assert min(scores[row].f1 for row in ("link:personal", "link:possessive", "conll")) > 90


def test_a_feminine_thing_is_no_person(folder):
    documents = map(json.loads, resolved(folder, "jsonl").splitlines())
    found = {(each["name"], each["type"], each["gender"]) for one in documents for each in one["entities"]}
    assert {("mensa", "other", "feminine"), ("libro", "other", "masculine")} <= found
    assert ("Zuna", "person", "feminine") in found
    assert {name for name, its_type, _ in found if its_type == "person"} <= set(toy.PEOPLE)


def test_only_subject_pronouns_are_replaced_and_the_user_is_told(folder):
    with pytest.warns(fastcoref.FastcorefWarning, match="only subject pronouns"):
        text = resolved(folder, "text", replace_threshold=0.5)
    assert "Zuna diras Zuna iras" in text
    assert text.count(" doma") == text.count("so doma") + text.count("lor doma") == 20


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("tsv", "\tlor\t"),
        ("entities", "\tZuna\t"),
        ("quotes", "speaker"),
        ("html", '<html lang="xx" dir="ltr">'),
        ("conllu", "\tki\t_\tPRON\t_\tPronType=Rel\t5\tnsubj\t_\tEntity=("),
        ("conll2012", "(1)"),
    ],
)
def test_it_is_written_in_every_format(folder, to, expected):
    written = resolved(folder, to, mentions="all", jobs=1)
    assert expected in written
    assert resolved(folder, to, mentions="all", jobs=2, resume=True) == written


def test_a_pickled_resolver_reads_a_spacy_doc_as_it_reads_a_file(folder):
    spacy = pytest.importorskip("spacy")
    resolver = pickle.loads(pickle.dumps(fastcoref.Resolver(**files(folder))))
    doc = spacy.tokens.Doc(
        spacy.vocab.Vocab(),
        words=["mensa", "tusas", "libro", "ra", "rompas"],
        pos=["NOUN", "VERB", "NOUN", "PRON", "VERB"],
        morphs=[toy.FEMININE, "", toy.MASCULINE, f"{toy.FEMININE}|Person=3", ""],
        heads=[1, 1, 1, 4, 4],
        deps=["nsubj", "ROOT", "obj", "nsubj", "ROOT"],
    )
    assert resolver.resolve(doc).clusters == [[(0, 5), (18, 20)]]


def test_it_is_counted_with_the_patterns_that_need_only_the_tree(folder):
    counts = fastcoref.pattern_counts("Zuna", lexicons=folder / "xx.lex")
    assert counts["nominative"]["feminine"]["count"] == 20
    assert not any(gender["count"] for gender in counts["possessive"].values())  # "so" agrees with its noun


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


def test_a_link_is_explained(folder):
    options = "--lang", "xx", "--model", folder / "xx.model", "--lexicon", folder / "xx.lex"
    result = run("explain", folder / "new.conllu", *options)
    assert (result.exit_code, "the number and the gender of" in result.output) == (0, True)


def test_without_a_model_the_message_says_how_to_train_one(tmp_path):
    (tmp_path / "raw.txt").write_text("Zuna iras.")
    result = run("resolve", tmp_path / "raw.txt", "--lang", "xx")
    assert (result.exit_code, "fastcoref train GOLD.conllu --lang xx" in result.output) == (2, True)


@pytest.mark.parametrize(("code", "message"), [("Spanish", "give a code"), ("eng", "English is en")])
def test_what_is_no_code_is_refused(code, message):
    with pytest.raises(fastcoref.UsageError, match=message):
        fastcoref.Resolver(lang=code)


def test_what_it_lacks_is_refused(folder, tmp_path):
    with pytest.raises(fastcoref.UsageError, match="surface"):
        fastcoref.count(folder / "new.conllu", tmp_path / "one.lex", lang="xx", surface=True)
    with pytest.raises(fastcoref.UsageError, match="no lexicon is bundled"):
        fastcoref.top_nouns("bundled", "feminine", lang="xx")


def test_a_damaged_grammar_is_refused(folder, tmp_path):
    model = load_model(folder / "xx.model", "xx")
    readings = (model.grammar.readings[0]._replace(agreement=200),)
    replace(model, grammar=replace(model.grammar, readings=readings)).save(tmp_path / "bad.model")
    with pytest.raises(fastcoref.InputError, match="impossible reading"):
        load_model(tmp_path / "bad.model", "xx")


def test_raw_text_is_resolved_through_udpipe_as_its_saved_parse_is(folder, tmp_path):
    udpipe = pytest.importorskip("ufal.udpipe")
    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(toy.stories(range(12)).decode())
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.push_back(sentence)
    options = "epochs=1;dimension=16;batch_size=5", "iterations=2", "iterations=2;hidden_layer=20"
    trained = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *options)
    (tmp_path / "toy.udpipe").write_bytes(trained)
    raw, saved, parser = tmp_path / "raw.jsonl", tmp_path / "saved.conllu", f"udpipe:{tmp_path}/toy.udpipe"
    raw.write_text(json.dumps({"sentences": [["mensa", "tusas", "libro"], ["ra", "ze", "rompas"]]}))
    fastcoref.parse_files(raw, saved, lang="xx", parser=parser, jobs=1)
    resolver = fastcoref.Resolver(parser=parser, **files(folder))
    (from_text,), (from_parse,) = resolver.resolve_file(raw), resolver.resolve_file(saved)
    assert from_text.clusters == from_parse.clusters == [[(0, 5), (18, 20)]]


def test_a_gold_file_of_one_long_document_is_enough(tmp_path):
    lines = toy.stories(range(40)).decode().splitlines()
    stories = "\n".join(lines).split("# newdoc")[1:]
    renamed = (story.partition("\n")[2].replace("=(", f"=(s{number}") for number, story in enumerate(stories))
    (tmp_path / "gold.conllu").write_text("".join(renamed) + "\n")
    fastcoref.train(tmp_path / "gold.conllu", tmp_path / "xx.model", lang="xx", learner="maxent-ranker")
    report = fastcoref.evaluate(tmp_path / "gold.conllu", model=tmp_path / "xx.model", lang="xx")
    assert report.scores["link"].f1 > 90


def test_a_cluster_writes_the_same(folder):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert resolved(folder, "jsonl", scheduler=client) == resolved(folder, "jsonl")
