"""What the rewriter needs to know of a language. Forms are compared by `corpus.keys.key_of`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fastcoref.languages.language import Language


@dataclass(frozen=True, slots=True, eq=False)
class RewritingRules:
    """The `RULES` of a language's `rewriting` module.

    With the defaults only subject pronouns are replaced, since elsewhere a name may need another case.
    """

    # The least confidence of a replacement: see recipes/measures/rewriting.py.
    threshold: float = 0.8
    # "plain" copies a name as it is written. "english" also mends articles, possessives and verbs.
    grammar: str = "plain"

    conjunctions: frozenset[str] = frozenset("&")  # those that add up their conjuncts: "and", but not "or"
    list_separator: str = ", "
    quantifiers: frozenset[str] = frozenset()  # a phrase that opens with one names nobody: "every student"

    # The rest is for the plain grammar.
    free_pronouns: frozenset[str] = frozenset()  # if any are listed, a name stands for them, in any role
    definite_forms: Mapping[str, str] = field(default_factory=dict)  # of the indefinite articles
    # A language that lists these has no cases, so a name can also stand for "this firm" or a short name.
    demonstratives: frozenset[str] = frozenset()


_DEFAULT = RewritingRules()


def rewriting_rules(language: Language) -> RewritingRules:
    return language.rules("rewriting", _DEFAULT)
