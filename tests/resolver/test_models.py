import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import fastcoref
from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.errors import FastcorefWarning, InputError, UsageError
from fastcoref.io.archive import read_archive, write_archive
from fastcoref.languages.en.language import ENGLISH
from fastcoref.learn.features.coding import Coding
from fastcoref.learn.features.migration import without_retired_features
from fastcoref.resolver.engine import Engine
from fastcoref.resolver.linkers.pronouns.features.entity_set import entity_features
from fastcoref.resolver.linkers.pronouns.model import RETIRED
from fastcoref.resolver.loading import load_engine
from fastcoref.resolver.models import bundled_path, load_model
from tests.resolver.texts import links

VERSION_1 = Path(__file__).with_name("version-1.model")
STORY = Path(__file__).parents[2] / "examples" / "story.conllu"


def test_a_model_of_version_1_opens_and_resolves():
    with pytest.warns(FastcorefWarning, match="trained with another lexicon"):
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


def test_a_retired_feature_is_taken_at_its_usual_value():
    """That of `n_slot_takes_it` is 3. Its weight there goes to every value of the pronoun's first amount."""
    arrays = {
        "feature_names": np.frombuffer(b"pronoun_case n_slot_takes_it n_pronoun_depth", np.uint8),
        "feature_levels": np.array([2, 5, 2], np.int32),
        "first_pass": np.array([[0, 1, 2, 10, 20, 30, 40, 50, 3, 4]], np.float32),
    }
    migrated, fixed = without_retired_features(arrays, entity_features(ENGLISH), RETIRED)
    assert migrated["feature_names"].tobytes() == b"pronoun_case n_pronoun_depth"
    assert migrated["first_pass"].tolist() == [[0, 1, 2, 43, 44]]
    assert fixed == {1: 3}


def test_another_lexicon_is_warned_of_unless_the_models_own_is_there_too(tmp_path):
    fastcoref.count(STORY, own := tmp_path / "own.lex", min_count=1)
    with pytest.warns(FastcorefWarning, match=r"another lexicon \(en\.lex\)"):
        load_engine(lexicons=[own])
    with warnings.catch_warnings(action="error"):
        load_engine(lexicons=[own, "bundled"])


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
