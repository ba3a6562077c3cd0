import re

import numpy as np
import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.corpus.keys import keys_of
from fastcoref.corpus.tags import pos
from fastcoref.evaluation import metrics
from fastcoref.io.sources import find_sources
from fastcoref.resolver.loading import load_engine
from fastcoref.training.corpora import read_corpus
from fastcoref.writers.conllu import write_conllu
from tests.notation import conllu

SPELLINGS = {
    "arabic letters": lambda form: form.replace("ی", "ي").replace("ک", "ك"),
    "no non-joiner": lambda form: form.replace("\u200c", "") or form,
    "diacritics": lambda form: re.sub("[بدرمنه]", "\\g<0>\u064e", form),
}


@pytest.fixture(scope="module")
def engine():
    return load_engine(lang="fa")


def unpacked(path):
    (source,) = find_sources([path])
    with source.open() as stream:
        return stream.read()


def links(engine, data):
    mentions = engine.resolve(parse_whole(data, "<test>")).mentions
    linked = mentions[mentions["antecedent"] >= 0]
    return dict(zip(linked["head"].tolist(), mentions["head"][linked["antecedent"]].tolist(), strict=True))


def test_the_speaker_outlasts_what_is_said(engine):
    text = conllu("""
        استاندار/NOUN/2/nsubj گفت/VERB/0/root :/PUNCT/2/punct پل/NOUN/6/nsubj باز/ADJ/6/xcomp شد/VERB/2/ccomp
        وی/PRON/2/nsubj افزود/VERB/0/root :/PUNCT/2/punct راه/NOUN/6/nsubj بسته/ADJ/6/xcomp شد/VERB/2/ccomp
    """)
    assert links(engine, text) == {6: 0}


@pytest.mark.parametrize(("pronoun", "expected"), [("خود", {2: 0}), ("ش", {2: 0}), ("م", {}), ("ت", {})])
def test_a_possessor_is_resolved_unless_it_is_mine_or_yours(engine, pronoun, expected):
    text = f"مریم/PROPN/5/nsubj کتاب/NOUN/5/obj {pronoun}/PRON/2/nmod را/ADP/2/case فروخت/VERB/0/root"
    assert links(engine, conllu(text)) == expected


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("name", ["mehr-dev", "persian-ud/perdt-dev"])
def test_spelling_changes_no_link_and_is_kept(engine, shared_data, name, spelling):
    data = unpacked(shared_data / f"{name}.conllu.zst")
    form = re.compile(r"^([\d-]+\t)([^\t]+)", re.MULTILINE)
    respelled = form.sub(lambda row: row[1] + SPELLINGS[spelling](row[2]), data.decode())
    assert links(engine, respelled.encode()) == links(engine, data)
    written = bytes(write_conllu(engine.resolve(parse_whole(respelled.encode(), "<test>"))))
    assert form.findall(written.decode()) == form.findall(respelled)


@pytest.mark.parametrize("name", ["perdt", "seraji"])
def test_split_clitics_are_resolved(engine, shared_data, name):
    data = unpacked(shared_data / f"persian-ud/{name}-dev.conllu.zst")
    batch = parse_whole(data, name)
    clitics = np.flatnonzero((batch.pos == pos.PRON) & np.isin(batch.key, keys_of(["ش", "اش", "شان"])))
    mentions = engine.resolve(batch).mentions
    assert np.isin(clitics, mentions["last"][mentions["antecedent"] >= 0]).mean() > 0.6


def test_accuracy_on_mehr(engine, shared_data):
    corpus = read_corpus(shared_data / "mehr-dev.conllu.zst")
    scores = metrics.score(corpus, engine.resolve(corpus.batch), engine.language)
    assert scores["link"].f1 > 68
    assert scores["noun"].f1 > 64
