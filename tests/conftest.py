import os
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def skip_unless_writable(to):
    if to == "parquet" and find_spec("pyarrow") is None:
        pytest.skip("needs pyarrow")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora, which is no part of the repository."""
    folder = Path(os.environ.get("FASTCOREF_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"needs the public corpora in {folder}; FASTCOREF_DATA names another folder")
    return folder


def pytest_sessionfinish(session):
    """CI installs all that any test needs, so a skip there is a test that was lost."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter.stats.get("skipped"):
        reporter.write_line("\nCI=true, so the skipped tests fail the run", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
