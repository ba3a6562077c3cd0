"""Small lexicons for tests."""

import io

import numpy as np

from fastcoref.corpus.conllu.reader import parse_whole
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.languages import ENGLISH
from fastcoref.lexicon.lexicon import open_lexicon
from tests.notation import conllu


def batch_of(notation):
    return parse_whole(conllu(notation))


def counted(path, notation, language=ENGLISH):
    counter = Counter(language, contexts=True)
    counter.add(batch_of(notation))
    write_lexicon(path, [counter])
    return open_lexicon([path])


def listed(lexicon, table):
    return {spelling: counts.tolist() for spelling, counts in lexicon.table(table).entries()}


def random_counts(size, seed=0):
    """Nouns of one and of two words, with sparse counts of every magnitude."""
    random = np.random.default_rng(seed)
    nouns = [f"Név{i}" if i % 3 else f"given{i % 17} Last{i}" for i in range(size)]
    magnitudes = random.integers(1, 2**40, (size, 40)) >> random.integers(0, 40, (size, 40))
    return nouns, (magnitudes * (random.random((size, 40)) < 0.06)).astype(np.uint64)


def counter_of(nouns, counts, language=ENGLISH):
    counter = Counter(language)
    counter.nouns.add_rows(list(nouns), np.array(counts, np.uint64))
    return counter


def bytes_of(parts, **options):
    stream = io.BytesIO()
    write_lexicon(stream, parts, **options)
    return stream.getvalue()
