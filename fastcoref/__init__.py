"""A coreference resolver for large corpora and CPUs, in English and Persian.

Every name is imported when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

__all__ = [
    "Document",
    "Entity",
    "FastcorefError",
    "FastcorefWarning",
    "InputError",
    "Link",
    "NounDifference",
    "NounShare",
    "Proposal",
    "Quote",
    "Replacement",
    "Resolver",
    "UsageError",
    "compare_lexicons",
    "count",
    "evaluate",
    "guess_genders",
    "merge_lexicons",
    "parse_files",
    "pattern_counts",
    "resolve_files",
    "top_nouns",
    "train",
]

if TYPE_CHECKING:
    from fastcoref.api.lexicons import merge_lexicons, pattern_counts
    from fastcoref.api.questions import compare_lexicons, top_nouns
    from fastcoref.api.resolver import Resolver
    from fastcoref.errors import FastcorefError, FastcorefWarning, InputError, UsageError
    from fastcoref.evaluation.evaluate import evaluate
    from fastcoref.gender.models import guess_genders
    from fastcoref.gender.shares import NounDifference, NounShare
    from fastcoref.runs.counting import count
    from fastcoref.runs.parsing import parse_files
    from fastcoref.runs.resolving import resolve_files
    from fastcoref.training.from_files import train
    from fastcoref.writers.document import Document, Entity, Link, Quote, Replacement
    from fastcoref.writers.rewriting.rewriter import Proposal

_MODULES = {
    "api.lexicons": ("merge_lexicons", "pattern_counts"),
    "api.questions": ("compare_lexicons", "top_nouns"),
    "api.resolver": ("Resolver",),
    "errors": ("FastcorefError", "FastcorefWarning", "InputError", "UsageError"),
    "evaluation.evaluate": ("evaluate",),
    "gender.models": ("guess_genders",),
    "gender.shares": ("NounDifference", "NounShare"),
    "runs.counting": ("count",),
    "runs.parsing": ("parse_files",),
    "runs.resolving": ("resolve_files",),
    "training.from_files": ("train",),
    "writers.document": ("Document", "Entity", "Link", "Quote", "Replacement"),
    "writers.rewriting.rewriter": ("Proposal",),
}
_F_COREF = ("FCoref", "LingMessCoref", "CorefResult", "CorefTrainer", "TrainingArgs", "spacy_component")


def __getattr__(name: str) -> Any:
    if name in _F_COREF:
        # `from fastcoref import FCoref` would put its own words in place of an AttributeError's.
        raise ImportError(
            f"{name} belongs to F-Coref, the neural resolver that PyPI has as `fastcoref`. This is "
            "fastcoref-engine, another project with the same import name. For F-Coref, install it in an "
            "environment of its own. Here, use fastcoref.Resolver().resolve(text), "
            'or in spaCy nlp.add_pipe("fastcoref").',
            name=__name__,
        )
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
