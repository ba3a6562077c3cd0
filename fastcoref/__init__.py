"""A pronoun resolver for large corpora and CPUs, in English and Persian."""

__version__ = "0.1.0"
