"""Counting into memory, and past a limit into sorted runs on disk."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import keys_of
from fastcoref.counting.contexts.paths import count_paths
from fastcoref.counting.contexts.slots import count_slots
from fastcoref.counting.counts import CountTable, NounCounts
from fastcoref.counting.parsed.patterns import count_matches
from fastcoref.counting.parsed.rules import pattern_rules
from fastcoref.languages.language import Language
from fastcoref.languages.respelling import respell
from fastcoref.lexicon.schema import CONTEXT_TABLES, LAYOUTS, NOUN_TABLES, TableSchema
from fastcoref.lexicon.spool import Run, Spool

# What a run needs besides its counts: Python, NumPy and the final merge, and for each thread a batch.
_PROCESS_MEMORY = 80 << 20
_THREAD_MEMORY = 24 << 20
_SMALLEST_COUNTER = 1 << 20


def memory_per_counter(total: int | None, jobs: int) -> int | None:
    """What each thread's Counter may take if the whole process is to stay within `total` bytes."""
    if total is None:
        return None
    return max((total - _PROCESS_MEMORY) // jobs - _THREAD_MEMORY, _SMALLEST_COUNTER)


class Counter:
    """One thread's counts. `writer.write_lexicon` sums counters into a file."""

    def __init__(self, language: Language, *, contexts: bool = False, memory: int | None = None) -> None:
        self.language = language
        self.layouts = NOUN_TABLES | (CONTEXT_TABLES if contexts else {})
        self._patterns = pattern_rules(language)
        self._contexts = contexts
        self._memory = memory
        self._tables: dict[str, CountTable] = defaultdict(CountTable)
        self._spool = Spool()
        self._spilled: dict[str, list[Run]] = defaultdict(list)
        self.nouns = NounCounts(*(self._tables[name] for name in NOUN_TABLES))

    @property
    def triggers(self) -> NDArray[np.void] | None:
        """The words without which a sentence adds nothing, or None if every sentence counts."""
        triggers = self._patterns.triggers
        return None if self._contexts or triggers is None else triggers(self.language)

    def add(self, batch: Batch) -> np.ndarray:
        """Count all but the batch's lead-in, and return the matches of the five patterns."""
        if self.language.grammar is not None:
            batch = respell(batch, self.language).batch
        matches = self._patterns.find_matches(batch, self.language)
        count_matches(batch, matches, self.language, self.nouns)
        if self._contexts:
            count_slots(batch, self.language, self._tables["slots"], self._tables["fillers"])
            count_paths(batch, self.language, self._tables["paths"])
        self.spill_if_full()
        return matches

    def add_counts(
        self,
        table: str,
        entries: list[str] | NDArray[np.uint64],
        counts: NDArray[np.uint64],
        layout: TableSchema | None = None,
    ) -> None:
        """Add a row of counts for each text (each key, if the table is not spelled), with no back-off.

        A table that `count` does not make needs a `layout` the first time.
        """
        layout = self.layouts.setdefault(table, layout or self.layouts.get(table) or LAYOUTS[table])
        counts = np.ascontiguousarray(counts, np.uint64).reshape(len(entries), len(layout.columns))
        if layout.spelled:
            self._tables[table].add_rows(keys_of(entries), list(entries), counts)
        else:
            self._tables[table].add_rows(
                np.ascontiguousarray(entries, np.uint64), [""] * len(entries), counts
            )
        self.spill_if_full()

    def spill_if_full(self) -> None:
        # A table that doubles holds its old slots and its new ones for a moment.
        if self._memory is not None and 3 * sum(table.size for table in self._tables.values()) > self._memory:
            for name, table in self._tables.items():
                self._spilled[name].append(self._spool.keep(table.drain()))

    def take_runs(self, table: str) -> list[Run]:
        """All that was counted in a table, which is then empty."""
        return [*self._spilled.pop(table, []), ("the counts", self._tables[table].drain())]
