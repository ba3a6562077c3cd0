from collections.abc import Collection

from fastcoref.analysis.analysis import Analysis
from fastcoref.corpus.layout import Layout

class WordList:
    def __init__(self, forms: Collection[str]) -> None: ...

class Words:
    analysis: Analysis
    layout: Layout
    def __init__(self, analysis: Analysis, layout: Layout) -> None: ...
    def clean_phrase(self, first: int, last: int) -> str: ...
