import inspect
import re

import numpy as np
import pytest

from fastcoref.analysis.analysis import analyse
from fastcoref.analysis.value_names import token_names
from fastcoref.languages import get_language
from fastcoref.lexicon.lexicon import open_lexicon
from fastcoref.resolver.linkers.pronouns.agreement import persian
from fastcoref.resolver.linkers.pronouns.features import detail, mention, pair, pronoun
from fastcoref.resolver.linkers.pronouns.model import EntityModel
from fastcoref.resolver.scales import PROBABILITY, SCALED, step_at
from fastcoref.training.corpora import read_corpus
from fastcoref.training.entity import read_names
from tests.resolver.linkers.pronouns.features import golden


@pytest.mark.parametrize("lang", golden.TEXTS)
def test_the_features_keep_their_values(tmp_path, lang):
    """If a change is meant, run the module `golden` and read the difference."""
    expected = golden.path_of(lang).read_text(encoding="utf-8")
    assert golden.report(lang, tmp_path).splitlines() == expected.splitlines()


@pytest.mark.parametrize("module", [pronoun, mention, pair, detail, persian], ids=lambda own: own.__name__)
def test_each_declared_feature_is_given_a_value(module):
    assert set(re.findall(r"\brow\.(\w+) = ", inspect.getsource(module))) == set(module.FEATURES.features)


@pytest.mark.parametrize(
    ("lang", "name"), [("en", "gum-dev"), ("en", "dialogue-dev.spacy"), ("fa", "mehr-dev")]
)
def test_each_value_in_a_corpus_has_a_name(shared_data, lang, name):
    language = get_language(lang)
    model, tokens = EntityModel.untrained(language), token_names(language)
    analysis = analyse(read_corpus(shared_data / f"{name}.conllu.zst").batch, language)
    columns = model.decode(*read_names(analysis, open_lexicon(lang=lang)), traced=True).trace["features"].T
    assert [
        (name, value)
        for (name, feature), column in zip(model.coding.computed.features.items(), columns, strict=True)
        for value in np.unique(column).tolist()
        if value not in feature.values.spelled(tokens)
    ] == []


def test_steps_are_named_by_what_they_cover():
    assert [SCALED.names[step] for step in (4, 5, 15)] == ["4", "5 to 6", "255 or more"]
    assert [PROBABILITY.names[step_at(share)] for share in (0.5, 0.86)] == ["50 to 65%", "86 to 92%"]
