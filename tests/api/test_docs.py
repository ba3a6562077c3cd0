import doctest
import shutil
from pathlib import Path

import fastcoref
from tests.parsing.small_model import register_component
from tests.training.gold_files import stories

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "python.md"


def test_the_examples_run(tmp_path, monkeypatch):
    register_component()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "gold.conllu").write_bytes(stories(20))
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 20) == (0, True)


def test_every_public_name_exists_and_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    for name in fastcoref.__all__:
        assert getattr(fastcoref, name).__name__ == name
        assert f"`{name}" in page
