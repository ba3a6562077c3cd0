from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.errors import InputError, UsageError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.features.coding import Coding
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.pronouns.features.entity_set import entity_features
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import bundled_path, load_model
from tests.resolver.texts import links

VERSION_1 = Path(__file__).with_name("version-1.model")
STORY = Path(__file__).parents[2] / "examples" / "story.conllu"


def test_a_model_of_version_1_opens_and_resolves():
    engine = load_engine(VERSION_1)
    assert (engine.model.features, engine.model.learner) == ("entity", "network")
    notation = "John/PROPN/2/nsubj sold/VERB/0/root his/PRON/4/nmod:poss car/NOUN/2/obj"
    assert links(engine, notation) == [("his", "John")]


@pytest.mark.parametrize("name", ["default", "linear", "bergsma"])
def test_saving_changes_no_link(tmp_path, name):
    engine, batch = load_engine(name), parse_whole(STORY.read_bytes())
    engine.model.save(tmp_path / "copy.model")
    copy = Engine(load_model(tmp_path / "copy.model"), engine.lexicon)
    assert copy.resolve(batch).mentions.tolist() == engine.resolve(batch).mentions.tolist()


def test_a_feature_added_after_training_weighs_nothing():
    features = entity_features(ENGLISH)
    coding = Coding.of(features, np.full((1, len(features.names)), 2, np.uint8))
    older = replace(coding, names=features.names[1:], levels=coding.levels[1:])
    assert not older.table()[0].any()
    assert older.table()[1, :3].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "name", ["first_pass", "inputs", "second", "word_vectors", "feature_levels", "calibration"]
)
def test_arrays_that_do_not_fit_are_refused(tmp_path, name):
    header, arrays = read_archive(VERSION_1, "resolver model")
    shortened = arrays[name][:, :-1] if arrays[name].ndim > 1 else arrays[name][:-1]
    write_archive(
        tmp_path / "bad.model", "resolver model", header, arrays | {name: np.ascontiguousarray(shortened)}
    )
    with pytest.raises(InputError, match=r"bad\.model: the model is damaged"):
        load_model(tmp_path / "bad.model")


def test_a_model_of_another_language_is_refused():
    with pytest.raises(UsageError, match="give --lang fa"):
        load_engine(bundled_path("default", "fa"))
