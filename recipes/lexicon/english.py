"""Rebuild the bundled English lexicon from the unlabelled corpora.

    python -m recipes.lexicon.english

The models are trained against it, so rebuild them afterwards.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.reader import read_conllu
from fastcoref.counting.counter import Counter
from fastcoref.counting.writer import write_lexicon
from fastcoref.gender.maxent import WORD_GENDER
from fastcoref.io.sources import find_sources
from fastcoref.languages.en.language import ENGLISH
from fastcoref.lexicon.lexicon import bundled_path
from fastcoref.runs.counting import count
from recipes.lexicon.word_evidence import Evidence
from recipes.lexicon.word_gender import word_gender
from recipes.paths import DATA

# The rarest entries of each table go, so that the file stays under 12 MB.
MIN_COUNTS = {"slots": 10, "fillers": 5, "paths": 10}


def parsed_batches() -> Iterator[Batch]:
    for source in find_sources([DATA / "parsed"]):
        with source.open() as stream:
            yield from read_conllu(stream)


def main() -> None:
    words = Counter(ENGLISH)
    words.add_counts("word-gender", *word_gender(Evidence(parsed_batches())), WORD_GENDER)
    with tempfile.TemporaryDirectory() as folder:
        parsed, raw = Path(folder, "parsed.lex"), Path(folder, "raw.lex")
        count([DATA / "parsed"], parsed, surface=True, contexts=True)
        count([DATA / "text"], raw, surface=True)
        write_lexicon(bundled_path("en"), [parsed, raw, words], min_count=MIN_COUNTS)


if __name__ == "__main__":
    main()
