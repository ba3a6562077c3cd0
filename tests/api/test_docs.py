import doctest
import re
import shutil
from pathlib import Path

import pytest

import fastcoref
from tests.training.gold_files import stories

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "python.md"


@pytest.mark.parametrize("page", ["python.md", "rewriting.md", "lexicon-questions.md"])
def test_the_examples_run(tmp_path, monkeypatch, page):
    if page == PAGE.name:
        from tests.parsing.small_model import register_component  # skips without spaCy

        register_component()
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "gold.conllu").write_bytes(stories(20))
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE.with_name(page)), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 3) == (0, True)


def test_every_public_name_exists_and_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    for name in fastcoref.__all__:
        assert getattr(fastcoref, name).__name__ == name
        assert f"`{name}" in page


def test_every_link_in_the_manual_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {"", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)}

    broken = []
    for page in [ROOT / "README.md", *PAGE.parent.glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, file, anchor))
    assert broken == []
