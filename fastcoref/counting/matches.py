"""The sentences behind the counts: the rows of `count --matches`."""

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.keys import fold
from fastcoref.io.cells import to_cell
from fastcoref.languages.language import GENDERS, Language
from fastcoref.lexicon.names import noun_texts
from fastcoref.lexicon.schema import SOURCES

HEADER = b"noun\tpattern\tgender\tpronoun\tfile\tline\tsentence\tdocument\n"
# Stands for the id of a document that began in an earlier batch, until the rows are written in order.
EARLIER = "\0"


def format_match(
    noun: str, source: int, gender: int, cue: str, file: str, line: int, sentence: str, document: str
) -> bytes:
    """The cue is the pronoun or the title, as it is written."""
    cells = (fold(noun), SOURCES[source], GENDERS[gender], cue, file, str(line), sentence, document)
    return ("\t".join(map(to_cell, cells)) + "\n").encode(errors="replace")


def document_name(batch: Batch, document: int) -> str:
    return EARLIER if document == 0 and batch.place.sentence else batch.document_id(document) or ""


def format_matches(batch: Batch, matches: np.ndarray, language: Language) -> bytes:
    """A row for each of the matches that `Counter.add` returned. The line is that of the noun."""
    rows = []
    sentence, text = -1, ""
    nouns = noun_texts(batch, matches["noun"], language)
    for noun, (head, cue, pattern, gender) in zip(nouns, matches.tolist(), strict=True):
        if batch.sentence_of(head) != sentence:
            sentence = batch.sentence_of(head)
            text = batch.sentence_text(sentence)
        place = batch.place.source, batch.line_of(head)
        rows.append(
            format_match(
                noun,
                pattern,
                gender,
                batch.form(cue),
                *place,
                text,
                document_name(batch, batch.document_of(sentence)),
            )
        )
    return b"".join(rows)
