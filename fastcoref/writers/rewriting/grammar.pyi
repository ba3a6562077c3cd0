from fastcoref.languages.language import Language
from fastcoref.languages.rewriting_rules import RewritingRules

class Grammar:
    def __init__(self, language: Language, rules: RewritingRules) -> None: ...
