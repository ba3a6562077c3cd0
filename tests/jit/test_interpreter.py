import json
import os
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.resolver.linkers.pronouns.features import golden

INTERPRETED = os.environ | {"NUMBA_DISABLE_JIT": "1"}


def links(model, env):
    command = [sys.executable, "-m", "fastcoref", "resolve", "examples/story.conllu", "--to", "jsonl"]
    run = subprocess.run([*command, "--model", model], cwd=ROOT, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    found = [link for line in run.stdout.splitlines() for link in json.loads(line)["links"]]
    return [link.pop("confidence") for link in found], found


@pytest.mark.parametrize("model", ["default", "bergsma"])
def test_the_example_gets_the_same_links_without_numba(model):
    (confidences, found), (expected_confidences, expected) = links(model, INTERPRETED), links(model, None)
    assert len(found) > 10
    assert found == expected
    assert confidences == pytest.approx(expected_confidences, abs=0.002)


@pytest.mark.parametrize("lang", golden.TEXTS)
def test_features_have_the_same_values_without_numba(tmp_path, lang):
    code = f"from {golden.__name__} import *; print(report({lang!r}, Path({str(tmp_path)!r})))"
    command = [sys.executable, "-X", "utf8", "-c", code]
    output = subprocess.check_output(command, cwd=ROOT, env=INTERPRETED, encoding="utf-8")
    assert output.strip().splitlines() == golden.path_of(lang).read_text(encoding="utf-8").splitlines()
