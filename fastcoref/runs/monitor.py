"""What the user hears of a run while it goes on, and as it ends."""

import re
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from typing import Any, Self

from fastcoref.errors import FastcorefWarning
from fastcoref.io.sources import Source
from fastcoref.runs.summary import Summary

SAMPLE_SIZE = 16 << 10  # bytes of an input that tell its script
_LATIN, _ARABIC = re.compile("[A-Za-z]+"), re.compile("[\u0621-\u06d3]+")
_FORM = re.compile(rb"^\d+\t([^\t\n]*)", re.MULTILINE)


def warn(message: str) -> None:
    warnings.warn(message, FastcorefWarning, stacklevel=2)


class Monitor:
    """Shared by the threads of a run: the progress bar, the warnings, and the signal to stop."""

    def __init__(self, lang: str, sources: Sequence[Source] = (), progress: bool = False) -> None:
        self.lang = lang
        self._started = time.perf_counter()
        self._lock = threading.Lock()
        self._stopped = False
        self._language_told = False
        self._bar: Any = None
        if progress and sys.stderr.isatty():
            from tqdm import tqdm

            sizes = [source.size for source in sources if source.size is not None]
            total = sum(sizes) if len(sizes) == len(sources) else None
            self._bar = tqdm(total=total, unit="B", unit_scale=True, leave=False, delay=0.5)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def watch(self, source: Source) -> Source:
        return replace(source, on_read=self.advance)

    def advance(self, size: int) -> None:
        """Note that `size` more bytes are read. Every thread comes by here, so here it learns to stop."""
        if self._stopped:
            raise CancelledError
        if self._bar is not None:
            with self._lock:
                self._bar.update(size)

    def rewind(self) -> None:
        """Another pass over the input begins."""
        if self._bar is not None:
            self._bar.n = self._bar.last_print_n = 0

    def stop(self) -> None:
        self._stopped = True

    def check_language(self, source: Source, sample: bytes, summary: Summary, *, conllu: bool) -> None:
        """Warn if the first bytes of an input are in the other language's script."""
        text = (b" ".join(_FORM.findall(sample)) if conllu else sample).decode(errors="ignore")
        latin, arabic = len(_LATIN.findall(text)), len(_ARABIC.findall(text))
        own, other = (arabic, latin) if self.lang == "fa" else (latin, arabic)
        if other > 2 * own and not summary.other_language:
            summary.other_language = source.name
            self.tell_language(summary)

    def tell_language(self, summary: Summary) -> None:
        if summary.other_language and not self._language_told:
            self._language_told = True
            if self._bar is not None:
                self._bar.clear()
            seems, code, taken = (
                ("English", "en", "Persian") if self.lang == "fa" else ("Persian", "fa", "English")
            )
            warn(f"{summary.other_language} looks like {seems} but is read as {taken}: use --lang {code}")

    def finish(self, summary: Summary, found: int, nothing_found: str) -> Summary:
        """Report what was skipped and, if nothing was `found`, why that may be."""
        self.__exit__()
        summary.seconds = time.perf_counter() - self._started
        for error in summary.errors:
            warn(f"skipped {error}")
        if summary.skipped > len(summary.errors):
            warn(f"skipped {summary.skipped - len(summary.errors):,} more, which are not listed")
        if summary.foreign_pages:
            pages = f"{summary.foreign_pages:,} page{'s' * (summary.foreign_pages > 1)}"
            warn(f"left out {pages} that the crawl marks as in another language")
        if found:
            return summary
        if not summary.words and summary.foreign_pages:
            warn("nothing found: no page is in the language that --lang names")
        elif not summary.words or 0 < summary.sentences <= summary.skipped:
            warn(
                "nothing found: " + ("every sentence is broken" if summary.skipped else "the input is empty")
            )
        elif summary.other_language:
            warn("nothing found, probably because the input is in another language than --lang says")
        else:
            warn(f"nothing found: {nothing_found}")
        return summary
