import subprocess
import sys

import pytest

from tests.parsing.small_model import register_component, spacy

TEXTS = ["Marta lost her keys.\n\nShe looked for them.", "", "It rained.", "The farmers sold their tractors."]


@pytest.fixture(scope="module")
def nlp():
    register_component()
    pipeline = spacy.load("en_core_web_sm", exclude=["lemmatizer", "senter"])
    pipeline.add_pipe("fastcoref", config={"threshold": 0.4})
    return pipeline


def found(doc):
    groups = {name: ([span.text for span in group], group.attrs) for name, group in doc.spans.items()}
    return groups, doc._.resolved_text


def test_clusters_are_span_groups(nlp):
    groups, text = found(nlp(TEXTS[-1]))
    ((spans, attrs),) = groups.values()
    assert (spans, text) == (["The farmers", "their"], "The farmers sold the farmers' tractors.")
    assert attrs["links"] == [{"pronoun": 1, "antecedent": 0, "confidence": pytest.approx(1, abs=0.5)}]
    assert (attrs["name"], attrs["gender"], attrs["main"]) == ("The farmers", "plural", 0)


def test_a_second_run_replaces_the_first(nlp):
    doc = nlp(TEXTS[-1])
    doc.spans["coref_clusters_9"] = doc.spans["own"] = [doc[:1]]
    assert set(nlp.get_pipe("fastcoref")(doc).spans) == {"coref_clusters_1", "own"}


@pytest.mark.filterwarnings("ignore:.*fork")
def test_processes(nlp):
    expected = [found(doc) for doc in nlp.pipe(TEXTS, batch_size=2)]
    assert [found(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected


def test_doc_bin(nlp):
    docs = list(nlp.pipe(TEXTS))
    stored = spacy.tokens.DocBin(docs=docs, store_user_data=True).to_bytes()
    loaded = spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)
    assert list(map(found, loaded)) == list(map(found, docs))


def test_to_disk(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    assert loaded.get_pipe_config("fastcoref")["threshold"] == 0.4
    assert found(loaded(TEXTS[0])) == found(nlp(TEXTS[0]))


def test_the_entry_point_costs_other_pipelines_nothing():
    code = "import sys, fastcoref.api.component; print(sorted(m for m in sys.modules if 'fastcoref.' in m))"
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.strip() == "['fastcoref.api', 'fastcoref.api.component']"


@pytest.mark.parametrize("first_read", [list, lambda group: [group[at] for at in range(len(group))]])
def test_spans_keep_to_their_words_when_tokens_are_merged(nlp, first_read):
    doc = nlp("Marta Lopez met Tom Reed in New York and thanked him.")
    before, length = found(doc), len(doc)
    spacy.pipeline.merge_entities(doc)
    assert len(doc) < length
    assert [span.text for span in first_read(doc.spans["coref_clusters_1"])][-1] == "him"
    assert found(doc) == found(doc.copy()) == before


def test_a_merged_doc_can_be_saved_before_its_spans_are_read(nlp):
    text = "Marta Lopez met Tom Reed in New York and thanked him."
    saved = spacy.pipeline.merge_entities(nlp(text)).to_bytes()
    assert found(spacy.tokens.Doc(nlp.vocab).from_bytes(saved)) == found(nlp(text))
