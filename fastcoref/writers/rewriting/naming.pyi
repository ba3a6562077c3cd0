from fastcoref.corpus.layout import Layout
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.rewriting.grammar import Grammar

class Namer:
    resolution: Resolution
    def __init__(
        self,
        resolution: Resolution,
        layout: Layout,
        grammar: Grammar,
        threshold: float,
        earlier: Namer | None = None,
    ) -> None: ...
    def naming(self, mention: int) -> tuple[int, str, bool, float]: ...
