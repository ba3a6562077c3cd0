"""The CoNLL-2012 format, which the field's reference scorer reads."""

import re
from itertools import pairwise

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.conllu.block import STANDARD
from fastcoref.corpus.conllu.reader import ConlluBatch
from fastcoref.corpus.gold.conll2012 import name_and_part
from fastcoref.corpus.slices import find_any
from fastcoref.corpus.tags import pos
from fastcoref.corpus.text.batch import TextBatch
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.strings import Strings, concatenated, joined, strings_of

_SPACE = re.compile(r"\s")
_SPACE_OPENERS = bytes(range(0x21)) + b"\xc2\xe1\xe2\xe3"  # the first bytes of all white space in UTF-8
_OPENINGS, _CLOSINGS = strings_of(["", "("]), strings_of(["", ")"])
# What follows the brackets: by whether there are none, plus 2 at the end of a sentence.
_LINE_ENDS = strings_of(["\n", "-\n", "\n\n", "-\n\n"])


def format_conll2012(resolution: Resolution, earlier_prefix: str | None) -> tuple[bytes, str]:
    """The lines, and the first two columns of the last document's."""
    batch, prefixes, begins = resolution.batch, [], []
    for document in range(len(batch.document_starts) - 1):
        begin, prefix = _opening(batch, document) if batch.opens_document(document) else ("", earlier_prefix)
        begins.append(begin.encode(errors="replace"))
        prefixes.append(prefix or "")

    bounds = batch.sentence_starts[batch.document_starts]
    lines = _lines(resolution, strings_of(prefixes).take(np.arange(len(prefixes)).repeat(np.diff(bounds))))
    offsets = np.append(0, lines.ends)[bounds.clip(batch.first_own_row)].tolist()
    pieces: list[bytes | memoryview] = []
    for document, (start, end) in enumerate(pairwise(offsets)):
        # A text with no words is left out, though a saved parse gives it a token.
        if not (isinstance(batch, ConlluBatch) and batch.is_placeholder(document)):
            closing = b"#end document\n" * batch.closes_document(document)
            pieces += begins[document], lines.data.data[start:end], closing
    return b"".join(pieces), prefixes[-1] if prefixes else ""


def _opening(batch: Batch, document: int) -> tuple[str, str]:
    """A document's `#begin` line, and the first two columns of its words."""
    given = batch.document_id(document) or str(batch.place.document + document + 1)
    name, part = name_and_part(_SPACE.sub("_", given))
    begin = " ".join(batch.origin(document).begin.splitlines())  # the scorer matches it exactly
    return (
        f"{begin or f'#begin document ({name}); part {part}'}\n",
        f"{name.lstrip('#') or '_'}\t{int(part)}\t",
    )


def _lines(resolution: Resolution, prefixes: Strings) -> Strings:
    """One for each row."""
    batch = resolution.batch
    sizes, brackets = np.diff(batch.sentence_starts), _brackets(resolution)
    _, firsts, voices = np.unique(batch.speaker, return_index=True, return_inverse=True)
    names = (_SPACE.sub("_", batch.speaker_name(sentence) or "-") for sentence in firsts.tolist())
    line_ends = (brackets.starts == brackets.ends).astype(np.intp)
    line_ends[batch.sentence_starts[1:] - 1] += 2
    return concatenated(
        prefixes,
        np.arange(len(batch)) - batch.sentence_starts[:-1].repeat(sizes),
        b"\t",
        _unspaced(Strings(batch.data, batch.form_start, batch.form_end)),
        b"\t",
        _tags(batch),
        strings_of(f"\t*\t-\t-\t-\t{name}\t*\t" for name in names).take(voices.repeat(sizes)),
        brackets,
        _LINE_ENDS.take(line_ends),
    )


def _unspaced(words: Strings) -> Strings:
    """With an underscore for each white space, which few words have."""
    rows = np.flatnonzero(find_any(words.data, words.starts, words.ends, _SPACE_OPENERS) < words.ends)
    old = [word.decode(errors="surrogatepass") for word in words.take(rows).tolist()]
    if not _SPACE.search("".join(old)):
        return words
    new, starts, ends = (
        strings_of(_SPACE.sub("_", word) for word in old),
        words.starts.copy(),
        words.ends.copy(),
    )
    starts[rows], ends[rows] = new.starts + len(words.data), new.ends + len(words.data)
    return Strings(np.append(words.data, new.data), starts, ends)


def _tags(batch: Batch) -> Strings:
    """What `batch.tag` gives for each row."""
    if isinstance(batch, TextBatch) and batch.block.annotations is None:
        return strings_of(pos.SPELLINGS).take(batch.pos)
    if not isinstance(batch, ConlluBatch) or batch.block.columns != STANDARD:
        return strings_of(_SPACE.sub("_", batch.tag(row)) for row in range(len(batch)))
    tabs, limits = [batch.form_end.astype(np.int64)], np.full(len(batch), len(batch.data))
    for _ in ("lemma", "upos", "xpos"):
        tabs.append(find_any(batch.data, tabs[-1] + 1, limits, b"\t"))
    _, before_upos, before_xpos, after_xpos = tabs
    is_blank = (after_xpos == before_xpos + 2) & (batch.data[before_xpos + 1] == ord("_"))
    starts, ends = (
        np.where(is_blank, before_upos, before_xpos) + 1,
        np.where(is_blank, before_xpos, after_xpos),
    )
    return _unspaced(Strings(batch.data, starts, ends))


def _brackets(resolution: Resolution) -> Strings:
    """The last column, by row: outer mentions open first and close last."""
    mentions = resolution.mentions
    first, last, entity = mentions["first"], mentions["last"], mentions["entity"] - 1
    longer = np.flatnonzero(first < last)[::-1]
    rows = np.concatenate([first, last[longer]])
    opens = np.arange(len(rows)) < len(mentions)
    closes = np.concatenate([first == last, np.ones(len(longer), bool)])
    marks = concatenated(
        _OPENINGS.take(opens.astype(np.intp)),
        np.concatenate([entity, entity[longer]]),
        _CLOSINGS.take(closes.astype(np.intp)),
    )
    counts = np.bincount(rows, minlength=len(resolution.batch))
    return joined(marks.take(rows.argsort(kind="stable")), b"|", np.append(0, counts.cumsum()))
