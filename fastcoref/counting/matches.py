"""The sentences behind the counts: the rows of `count --matches`."""

import numpy as np

from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.keys import fold
from fastcoref.corpus.tags import flag
from fastcoref.io.cells import to_cell
from fastcoref.languages.language import GENDERS, Language
from fastcoref.lexicon.names import noun_texts
from fastcoref.lexicon.schema import SOURCES

HEADER = b"noun\tpattern\tgender\tpronoun\tfile\tline\tsentence\n"


def format_match(noun: str, source: int, gender: int, cue: str, file: str, line: int, sentence: str) -> bytes:
    """The cue is the pronoun or the title, as it is written."""
    cells = (fold(noun), SOURCES[source], GENDERS[gender], cue, file, str(line), sentence)
    return ("\t".join(map(to_cell, cells)) + "\n").encode(errors="replace")


def sentence_text(batch: ConlluBatch, sentence: int) -> str:
    """`# text`, or else the forms."""
    if text := batch.comments(sentence).get("text"):
        return text
    rows = slice(*batch.sentence_starts[sentence : sentence + 2])
    data = batch.data.data
    words = zip(
        *(column[rows].tolist() for column in (batch.form_start, batch.form_end, batch.flags)), strict=True
    )
    spaced = (
        bytes(data[start:end]) + (b"" if flags & flag.NO_SPACE else b" ") for start, end, flags in words
    )
    return b"".join(spaced).decode(errors="replace").rstrip()


def format_matches(batch: ConlluBatch, matches: np.ndarray, language: Language) -> bytes:
    """A row for each of the matches that `Counter.add` returned. The line is that of the noun."""
    rows = []
    sentence, text = -1, ""
    nouns = noun_texts(batch, matches["noun"], language)
    for noun, (head, cue, pattern, gender) in zip(nouns, matches.tolist(), strict=True):
        if batch.sentence_of(head) != sentence:
            sentence = batch.sentence_of(head)
            text = sentence_text(batch, sentence)
        place = batch.place.source, batch.line_of(head)
        rows.append(format_match(noun, pattern, gender, batch.form(cue), *place, text))
    return b"".join(rows)
