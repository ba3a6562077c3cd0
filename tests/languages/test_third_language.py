"""A language that the package has never heard of goes through every stage."""

import json
from dataclasses import replace

import pytest

import fastcoref
from fastcoref.languages import LANGUAGES, register_language
from fastcoref.languages.language import (
    FEMININE,
    MASCULINE,
    NEUTRAL,
    NOMINATIVE,
    REFLEXIVE,
    Language,
    Pronoun,
    forms,
)
from tests.notation import conllu

TOY = Language(
    code="toy",
    name="Toy",
    pronouns={
        "lo": Pronoun(MASCULINE, NOMINATIVE, "person"),
        "la": Pronoun(FEMININE, NOMINATIVE, "person"),
        "lu": Pronoun(NEUTRAL, NOMINATIVE, "thing"),
        "losi": Pronoun(MASCULINE, REFLEXIVE, "person"),
        "lasi": Pronoun(FEMININE, REFLEXIVE, "person"),
    },
    first_person=forms("mi"),
    second_person=forms("vi"),
    titles={"sinjoro": MASCULINE},
    classes={},
    direction="rtl",
)
PEOPLE = [("Zuna", "la"), ("Borko", "lo"), ("Mirel", "la"), ("Tavo", "lo")]
THINGS = ["kruko", "libro", "pomo"]


def story(number):
    (name, pronoun), thing = PEOPLE[number % len(PEOPLE)], THINGS[number % len(THINGS)]
    return f"""
        # newdoc id = story-{number}
        {name}/PROPN/2/nsubj/Entity=(p) trovis/VERB/0/root {thing}/NOUN/2/obj/Entity=(t)
        {pronoun.title()}/PRON/2/nsubj/Entity=(p) vendis/VERB/0/root lu/PRON/2/obj/Entity=(t)
        {name}/PROPN/2/nsubj/Entity=(p) lavis/VERB/0/root {pronoun}si/PRON/2/obj/Entity=(p)
        Mi/PRON/2/nsubj ridis/VERB/0/root
        Mi/PRON/2/nsubj dormis/VERB/0/root
    """


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With the language registered, its lexicon counted and its model trained."""
    folder = tmp_path_factory.mktemp("toy")
    gold, lexicon = folder / "gold.conllu", folder / "toy.lex"
    gold.write_bytes(conllu("".join(map(story, range(60)))))
    (folder / "one.conllu").write_bytes(conllu(story(0)))
    register_language(TOY)
    try:
        fastcoref.count(gold, lexicon, lang="toy", contexts=True)
        fastcoref.train(gold, folder / "toy.model", lang="toy", lexicons=[lexicon], learner="maxent-ranker")
        yield folder
    finally:
        del LANGUAGES["toy"]


def resolved(folder, to, **options):
    output, files = folder / f"out.{to}", {"model": folder / "toy.model", "lexicons": [folder / "toy.lex"]}
    fastcoref.resolve_files(folder / "one.conllu", output, to=to, lang="toy", **files, **options)
    return output.read_text("utf-8")


def test_it_is_counted_with_the_usual_patterns(folder, tmp_path):
    fastcoref.count(folder / "one.conllu", tmp_path / "one.lex", lang="toy", matches=tmp_path / "one.tsv")
    _, match = (tmp_path / "one.tsv").read_text().splitlines()
    assert match.split("\t")[:4] == ["zuna", "reflexive", "feminine", "lasi"]


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("text", "Zuna vendis lu Zuna lavis lasi"),
        ("jsonl", "Zuna vendis lu"),
        ("tsv", "\tlu\t1\t3\t3\t3\tkruko\t"),
        ("html", '<html lang="toy" dir="rtl">'),
        ("conllu", "\tlu\t_\tPRON\t_\t_\t2\tobj\t_\tEntity=("),
        ("conll2012", "(1)"),
    ],
)
def test_it_is_written_in_every_format(folder, to, expected):
    assert expected in resolved(folder, to)


def test_its_speakers_are_linked(folder):
    document = json.loads(resolved(folder, "jsonl", speakers=True))
    assert ["Mi", "Mi"] in [
        [document["text"][slice(*span)] for span in each] for each in document["clusters"]
    ]


def test_a_module_in_its_package_replaces_a_default(folder, tmp_path, monkeypatch):
    (tmp_path / "toy_rules").mkdir()
    (tmp_path / "toy_rules" / "rewriting.py").write_text(
        "from fastcoref.languages.rewriting_rules import RewritingRules\n"
        "RULES = RewritingRules(free_pronouns=frozenset(['lu']))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(LANGUAGES, "toy", replace(TOY, package="toy_rules"))
    assert "vendis kruko" in resolved(folder, "text", threshold=0.5)


def test_what_it_lacks_is_refused(folder, tmp_path):
    with pytest.raises(fastcoref.UsageError, match="surface"):
        fastcoref.count(folder / "one.conllu", tmp_path / "one.lex", lang="toy", surface=True)


def test_a_code_is_registered_once():
    with pytest.raises(fastcoref.UsageError, match="taken by English"):
        register_language(replace(TOY, code="en"))
