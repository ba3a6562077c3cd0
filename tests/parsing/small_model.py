"""Importing this skips a test module where spaCy or its small English model is missing."""

import functools
import importlib

import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("en_core_web_sm")

PARSER = "spacy:en_core_web_sm"
AWKWARD = (
    "  Zoe\u0308 Lopez 👩\u200d🔬, a chemist\r\nfrom Lisbon,\tlost her keys.  She's upset.\r\n\r\n"
    "The farmers\xa0sold   their tractors | \\n #1 _ . \r\n"
)


@functools.cache
def small_model():
    return spacy.load("en_core_web_sm")


def register_component():
    """What the entry point does in an installed package."""
    importlib.import_module("fastcoref.api.component")
