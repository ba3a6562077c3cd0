"""A parsed spaCy Doc as a Batch, straight from its arrays."""

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import DEP, IDS, POS
from spacy.tokens import Doc

from fastcoref.corpus import schemes
from fastcoref.corpus.batch import Batch, Place
from fastcoref.corpus.feats import read_feats
from fastcoref.corpus.keys import form_keys
from fastcoref.corpus.layout import Layout
from fastcoref.corpus.origin import Origin
from fastcoref.errors import UsageError
from fastcoref.parsing.external.token_table import read_text, read_tokens

# In the order of `token_table.pyx`.
_NAMES = "IDX LENGTH HEAD SENT_START IS_SPACE ENT_IOB POS TAG MORPH DEP ENT_TYPE ORTH SPACY"
_COLUMNS = [IDS[name] for name in _NAMES.split()]
_PADDING = bytes(16)  # the keys are read in whole vectors
_PLACE, _ORIGIN = Place("<Doc>"), Origin()


def read_doc(doc: Doc, with_feats: bool = False) -> tuple[Batch, Layout]:
    """The batch and its text. White space has no rows."""
    if len(doc) and not (doc.has_annotation(DEP) and doc.has_annotation(POS)):
        raise UsageError(
            "the Doc has no dependency parse or no parts of speech; use a pipeline that has both, "
            "such as en_core_web_md, and put fastcoref after them"
        )
    table = np.asarray(doc.to_array(_COLUMNS), np.uint64).reshape(-1, len(_COLUMNS))
    text = read_text(table, doc.vocab.strings)
    start, end, head, pos, ner, flags, labels, sentence_starts = read_tokens(table, text, doc.vocab.strings)
    data, form_start, form_end = _encoded(text, start, end)
    key, capitals = form_keys(data, form_start, form_end)
    sentences = len(sentence_starts) - 1
    batch = Batch(
        place=_PLACE,
        data=data,
        key=key,
        head=head,
        pos=pos,
        rel=np.zeros_like(pos),
        ner=ner,
        flags=flags | capitals,
        form_start=form_start,
        form_end=form_end,
        sentence_starts=sentence_starts,
        speaker=np.zeros(sentences, np.uint64),
        document_starts=np.array([0, sentences], np.int32),
        feats=_feats(doc) if with_feats else None,
    )
    schemes.to_ud(batch, labels)
    return batch, Layout(text, start, end, [0, len(text)], [None], [_ORIGIN])


def _feats(doc: Doc) -> NDArray[np.uint32]:
    return np.array([read_feats(str(token.morph)) for token in doc if not token.is_space], np.uint32)


def _encoded(
    text: str, start: NDArray[np.int64], end: NDArray[np.int64]
) -> tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.uint32]]:
    data = np.frombuffer(bytearray(text.encode(errors="surrogatepass") + _PADDING), np.uint8)
    if not text.isascii():
        characters = np.flatnonzero(data & 0xC0 != 0x80)
        start, end = characters[start], characters[end]
    return data[: -len(_PADDING)], start.astype(np.uint32), end.astype(np.uint32)
