"""The CoNLL-2012 format, which the field's reference scorer reads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.gold.conll2012 import name_and_part
from fastcoref.resolver.resolution import Resolution
from fastcoref.writers.numbering import Numbering, closes_document, opens_document

_SPACE = re.compile(r"\s")


def write_conll2012(resolutions: Iterable[Resolution]) -> Iterator[bytes]:
    numbering, prefix = Numbering(), ""
    for resolution in resolutions:
        batch, lines = resolution.batch, []
        for document, (own, entities) in enumerate(numbering.documents(resolution)):
            if opens_document(batch, document):
                given = batch.document_id(document) or str(batch.place.document + document + 1)
                name, part = name_and_part(_SPACE.sub("_", given))
                begin = " ".join(batch.origin(document).begin.splitlines())  # the scorer matches it exactly
                lines.append(f"{begin or f'#begin document ({name}); part {part}'}\n")
                prefix = f"{name.lstrip('#') or '_'}\t{int(part)}"
            brackets = _brackets(resolution.mentions[own], entities)
            first, stop = batch.document_starts[document : document + 2].tolist()
            for sentence in range(max(first, batch.place.lead_in), stop):
                lines += _sentence(batch, sentence, prefix, brackets)
            if closes_document(batch, document):
                lines.append("#end document\n")
        yield "".join(lines).encode()


def _brackets(mentions: np.ndarray, entities: list[int]) -> dict[int, str]:
    """The last column, by row: outer mentions open first and close last."""
    opening, closing = defaultdict(list), defaultdict(list)
    for (first, last), entity in zip(mentions[["first", "last"]].tolist(), entities, strict=True):
        opening[first].append(f"({entity})" if first == last else f"({entity}")
        if first < last:
            closing[last].append(f"{entity})")
    return {row: "|".join(opening[row] + closing[row][::-1]) for row in {*opening, *closing}}


def _sentence(batch: Batch, sentence: int, prefix: str, brackets: dict[int, str]) -> Iterator[str]:
    speaker = _SPACE.sub("_", batch.speaker_name(sentence) or "-")
    for number, row in enumerate(range(*batch.sentence_starts[sentence : sentence + 2].tolist())):
        word, tag = _SPACE.sub("_", batch.form(row)), _SPACE.sub("_", batch.tag(row))
        yield f"{prefix}\t{number}\t{word}\t{tag}\t*\t-\t-\t-\t{speaker}\t*\t{brackets.get(row, '-')}\n"
    yield "\n"
