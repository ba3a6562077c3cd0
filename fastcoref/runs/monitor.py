"""What the user hears of a run while it goes on, and as it ends."""

import functools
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
from fastcoref.languages import LANGUAGES, get_language
from fastcoref.languages.language import Language
from fastcoref.runs.summary import Summary

SAMPLE_SIZE = 16 << 10  # bytes of an input that tell its language
_WORD = re.compile(r"[^\W\d_]{2,}")  # single letters are words in many languages
_SHORTEST_WORD = 3  # characters, with the gap after it
_FEWEST_WORDS = 8  # in which the lack of any function word tells something
_ENOUGH_WORDS = 60  # in which their share does
_LEAST_FUNCTION_WORDS = 0.07
_FORM = re.compile(rb"^\d+\t([^\t\n]*)", re.MULTILINE)


def warn(message: str) -> None:
    warnings.warn(message, FastcorefWarning, stacklevel=2)


@functools.cache
def _function_words(language: Language) -> frozenset[str]:
    words = (*language.function_words, *language.pronouns, *language.first_person, *language.second_person)
    return frozenset(filter(_WORD.fullmatch, words))


def _other_script(text: str, lang: str) -> str:
    """The code of a language whose script the text mostly has, in place of that of `lang`; else ""."""
    own = get_language(lang).script
    runs = {
        code: len(re.findall(each.script, text)) for code, each in LANGUAGES.items() if each.script != own
    }
    likely = max(runs, key=runs.__getitem__, default="")
    return likely if runs.get(likely) and runs[likely] > 2 * len(re.findall(own, text)) else ""


def _lacks_function_words(text: str, language: Language) -> bool:
    if not language.function_words:
        return False
    known = _function_words(language)
    # Most texts have enough of them between spaces, however many words they have, and that is quicker to see.
    plain = sum(map(known.__contains__, text.lower().split()))
    if plain > _LEAST_FUNCTION_WORDS * len(text) / _SHORTEST_WORD:
        return False
    words = _WORD.findall(text.lower())
    found = sum(map(known.__contains__, words))
    if len(words) < _ENOUGH_WORDS:
        return len(words) >= _FEWEST_WORDS and not found
    return found < _LEAST_FUNCTION_WORDS * len(words)


class Monitor:
    """Shared by the threads of a run: the progress bar, the warnings, and the signal to stop."""

    def __init__(self, lang: str, sources: Sequence[Source] = (), progress: bool = False) -> None:
        self.lang = lang
        self._started = time.perf_counter()
        self._lock = threading.Lock()
        self._stopped = False
        self._language_told = False
        self._encoded = 0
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

    def encoded(self, words: int) -> None:
        """Note that the large model, which lags far behind the reading, has got through more words."""
        self._encoded += words
        if self._bar is not None:
            self._bar.set_postfix_str(f"{self._encoded:,} words resolved")
        self.advance(0)

    def rewind(self) -> None:
        """Another pass over the input begins."""
        if self._bar is not None:
            self._bar.n = self._bar.last_print_n = 0

    def stop(self) -> None:
        self._stopped = True

    def check_language(self, source: Source, sample: bytes, summary: Summary, *, conllu: bool) -> None:
        """Warn if the first bytes of an input are in another script, or lack the language's small words."""
        if summary.other_language:
            return
        text = (b" ".join(_FORM.findall(sample)) if conllu else sample).decode(errors="ignore")
        if likely := _other_script(text, self.lang):
            summary.other_language, summary.likely_language = source.name, likely
        elif source.format != "ngrams" and _lacks_function_words(text, get_language(self.lang)):
            summary.other_language = source.name
        self.tell_language(summary)

    def tell_language(self, summary: Summary) -> None:
        if summary.other_language and not self._language_told:
            self._language_told = True
            if self._bar is not None:
                self._bar.clear()
            name, own, code = summary.other_language, get_language(self.lang).name, summary.likely_language
            if code:
                warn(f"{name} looks like {get_language(code).name} but is read as {own}: use --lang {code}")
            else:
                warn(f"{name} does not look like {own} prose; give its language's code with --lang")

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
