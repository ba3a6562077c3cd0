import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT


def test_every_step_of_the_tutorial_runs(tmp_path, monkeypatch, capsys):
    pytest.importorskip("networkx")
    pytest.importorskip("pandas")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    steps = re.findall(
        r"```(sh|python)\n(.*?)```", (ROOT / "docs" / "novels.md").read_text("utf-8"), re.DOTALL
    )
    for language, code in steps:
        if language == "python":
            exec(code, {})
        else:
            script = f'fastcoref() {{ "$PYTHON" -m fastcoref "$@"; }}\n{code}'
            subprocess.run(["sh", "-ec", script], check=True, env=os.environ | {"PYTHON": sys.executable})
    printed = capsys.readouterr().out
    assert re.search(r"Nora Hale says \d+ words to (Tom|Captain) Burrow", printed)
    assert re.search(r"feminine +[1-9]\d+\nmasculine +[1-9]\d+", printed)
    assert re.search(r"chapter *\n1 .*\n2 .*\n3 ", printed)
    assert "Chapters (3)" in (tmp_path / "book.html").read_text("utf-8")
