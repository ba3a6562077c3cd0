"""The five web patterns in published n-gram counts.

A line is an n-gram and then, all set off by tabs:

    Web 1T              count
    Google Books 2009   year  count  pages  volumes
    Google Books 2012   year  count  volumes
    Google Books 2020   year,count,volumes  year,count,volumes  ...

An n-gram counts only if it is a pattern from its first word to its last, since the longer ones that hold
it repeat its occurrences. So do Google's copies with part-of-speech tags (`doctor_NOUN`).
"""

import numpy as np

from fastcoref.corpus.text.pages import OnBad, decode, reject
from fastcoref.counting.counter import Counter
from fastcoref.counting.surface import scanner
from fastcoref.counting.surface.blocks import TextBlock
from fastcoref.counting.surface.counter import Found, surface_patterns
from fastcoref.errors import InputError

_MALFORMED = "expected an n-gram, a tab, and its counts as Web 1T or Google Books gives them"


def count_ngrams(counter: Counter, block: TextBlock, on_bad: OnBad = None) -> Found:
    source, first_line = block.place.source, block.place.line
    patterns = surface_patterns(counter.language)
    matches, counts = scanner.scan_ngrams(patterns, block.data, block.data.count(b"\n"))
    try:
        decode(block.data, source, first_line)
    except InputError:
        for row, line in enumerate(block.data.split(b"\n")):
            try:
                decode(line, source, first_line + row)
            except InputError as error:
                reject(error, on_bad)
                counts[row] = 0
    for row in np.flatnonzero(counts < 0).tolist():
        reject(InputError(source, _MALFORMED, first_line + row), on_bad)

    rows = np.flatnonzero((matches["noun_end"] > 0) & (counts > 0))
    keys, spellings = scanner.nouns_of(block.data, matches[rows])
    kept = patterns.are_nouns(keys)
    rows = rows[kept]
    scanner.add_nouns(counter.nouns, spellings[kept], matches["cell"][rows], counts[rows].astype(np.uint64))
    counter.spill_if_full()
    return Found(block, block.data, matches[rows], np.array([0, len(block.data)]))
