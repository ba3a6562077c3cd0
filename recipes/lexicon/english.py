"""Rebuild the bundled English lexicon from the unlabelled corpora.

    python -m recipes.lexicon.english

The models are trained against the lexicon, so rebuild them afterwards.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import bundled_path, find_file
from fastcoref.runs.counting import count
from recipes.lexicon.corpus import parse_corpus
from recipes.lexicon.word_evidence import Evidence
from recipes.lexicon.word_gender import sexed_nouns, word_gender
from recipes.parser.treebanks import CACHE

# The rarest entries of each table go, so that the file stays under 9 MB.
MIN_COUNTS = {"gender": 2, "kinds": 2, "slots": 100, "fillers": 20}


def parsed_batches(folder: Path) -> Iterator[Batch]:
    for source in find_sources([folder]):
        with source.open() as stream:
            yield from read_conllu(stream)


def priors(evidence: Evidence) -> Counter:
    counter, words = Counter(ENGLISH), word_gender(evidence)
    counter.add_counts("word-gender", *words)
    counter.add_counts("sexed-nouns", *sexed_nouns(*words))
    return counter


def main(folder: Path = CACHE / "parsed") -> None:
    parse_corpus(folder)
    with tempfile.TemporaryDirectory() as temporary:
        count([folder], counted := Path(temporary, "counts.lex"), surface=True, contexts=True)
        counts = find_file(counted)
        del counts.sections["paths"]  # no bundled model reads them
        parts = counts, priors(Evidence(parsed_batches(folder)))
        write_lexicon(bundled_path("en"), parts, min_count=MIN_COUNTS)


if __name__ == "__main__":
    main()
