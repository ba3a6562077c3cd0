import os
import subprocess
import sys


def test_results_are_utf8_whatever_the_code_page():
    command = [sys.executable, "-m", "fastcoref", "gender", "Дима"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert done.returncode == 0
    assert "Дима" in done.stdout.decode()
