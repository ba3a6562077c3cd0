"""Moved to `lexicon.spool`."""

from fastcoref.lexicon.spool import Run, Spool, merge_runs

__all__ = ["Run", "Spool", "merge_runs"]
