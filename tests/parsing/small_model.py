"""Importing this skips a test module where spaCy or its small English model is missing."""

import functools
import importlib

import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("en_core_web_sm")

PARSER = "spacy:en_core_web_sm"


@functools.cache
def small_model():
    return spacy.load("en_core_web_sm")


def register_component():
    """What the entry point does in an installed package."""
    importlib.import_module("fastcoref.api.component")
