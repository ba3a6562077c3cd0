"""The large model's labels for passages of raw text, as corpora on the built-in parser's trees.

The file has a JSON line for each passage: its `source`, its `document` there, and the `start` and `end` of
its characters. `entities` lists each one's spans, in characters from the start. `pronouns` has each one's
offset, and pairs of an entity's index (-1 for no antecedent) and its probability in percent, best first.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from xopen import xopen

from fastcoref.corpus.conllu.reader import ConlluBatch, parse_whole
from fastcoref.corpus.gold.corefud import Gold, read_gold
from fastcoref.corpus.origin import Origin
from fastcoref.corpus.text.printer import print_conllu
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import Part
from fastcoref.training.gold_corpus import GoldCorpus
from recipes.paths import DATA

LABELS = Path(__file__).with_name("labels.jsonl.xz")
SOURCES = {
    "novels": "raw/novels.jsonl.zst",
    "meetings": "raw/meetings.jsonl.zst",
    "articles": "text/wikipedia-general.jsonl.zst",
}
JUDGED = 0.6  # the least probability of a best answer that counts as known


@dataclass(frozen=True, eq=False, kw_only=True)
class TaughtCorpus(GoldCorpus):
    answers: csr_array  # probabilities, by a pronoun's row and by entity; the last column is for none

    def chances(self, pronouns: np.ndarray, first: np.ndarray, last: np.ndarray) -> NDArray[np.float64]:
        cells, shape = (self.chains.head, self.gold.entity), (len(self.batch), self.answers.shape[1])
        members = csr_array((np.ones(len(self.gold.entity), bool), cells), shape)
        return (self.answers[pronouns] * members[self.gold.head_of(first, last)]).sum(axis=1).clip(0, 1)

    def select(self, documents: ArrayLike) -> "TaughtCorpus":
        chosen = np.arange(len(self.document_ids))[np.asarray(documents)]
        rows = np.flatnonzero(np.isin(self.document_of(np.arange(len(self.batch))), chosen))
        selected = super().select(documents)
        assert isinstance(selected, TaughtCorpus)
        return replace(selected, answers=self.answers[rows])


def documents_of(source: str) -> Iterator[tuple[str, str]]:
    with xopen(DATA / SOURCES[source], threads=0) as lines:
        yield from ((record["id"], record["text"]) for record in map(json.loads, lines))


def parse(texts: Iterable[str]) -> tuple[ConlluBatch, NDArray[np.int64]]:
    """A document for each text, and each word's start and end in the texts laid end to end."""
    parser, conllu, offsets, done = choose_parser(None, "en"), [], [], 0
    parts = (Part(str(number), Origin(), text.encode()) for number, text in enumerate(texts))
    for batch in map(parser.batch, parser.blocks(parser.tokenise(parts))):
        layout = batch.layout()
        conllu.append(print_conllu(batch))
        offsets.append(done + np.column_stack([layout.start, layout.end]))
        done += len(layout.text)
    return parse_whole(b"".join(conllu)), np.concatenate(offsets)


def taught(path: Path = LABELS) -> dict[str, TaughtCorpus]:
    """By source, with each passage as a document."""
    with xopen(path) as lines:
        passages = [json.loads(line) for line in lines if line.endswith("\n")]
    by_source = {source: [each for each in passages if each["source"] == source] for source in SOURCES}
    return {source: _corpus(source, own) for source, own in by_source.items() if own}


def _corpus(source: str, passages: Sequence[dict[str, Any]]) -> TaughtCorpus:
    wanted, whole = {passage["document"] for passage in passages}, {}
    for document, text in documents_of(source):
        if document in wanted:
            whole[document] = text
        if len(whole) == len(wanted):
            break
    texts = [whole[passage["document"]][passage["start"] : passage["end"]] for passage in passages]
    batch, offsets = parse(texts)

    spans, answers, before, entities = [], [], 0, 0
    nobody = sum(len(passage["entities"]) for passage in passages)
    for passage, text in zip(passages, texts, strict=True):
        for entity, members in enumerate(passage["entities"], entities):
            spans += [(before + start, before + end - 1, entity) for start, end in members]
        for offset, options in passage["pronouns"]:
            answers += [
                (before + offset, nobody if at < 0 else entities + at, share) for at, share in options
            ]
        before, entities = before + len(text), entities + len(passage["entities"])

    def rows_at(characters: np.ndarray) -> NDArray[np.int32]:
        return (offsets[:, 0].searchsorted(characters, "right") - 1).astype(np.int32)

    start, end, owners = np.array(sorted(spans, key=lambda span: (span[1], -span[0])), np.int32).T
    pronouns, columns, percents = np.array(answers).T
    table = csr_array((percents / 100, (rows_at(pronouns), columns)), (len(batch), nobody + 1))
    gold = Gold(rows_at(start), rows_at(end), owners, read_gold(batch).rank)
    ids = tuple(passage["document"] for passage in passages)
    judged = table.max(axis=1).toarray().ravel() >= JUDGED
    return TaughtCorpus(source, batch, gold, batch.pos, judged, ids, (source,) * len(ids), answers=table)
