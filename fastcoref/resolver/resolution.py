"""What resolving a batch gives: finished entities, which the writers only format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME
from fastcoref.corpus.batch import Batch
from fastcoref.corpus.speaker_labels import find_written_labels
from fastcoref.resolver.entities.cast import Cast, Member
from fastcoref.resolver.entities.summary import summarise
from fastcoref.resolver.entities.table import Table
from fastcoref.resolver.entities.written import written_mentions
from fastcoref.resolver.mentions.evidence import Evidence
from fastcoref.resolver.mentions.labels import LABEL, label_mentions

# A direct quotation with its marks, or a labelled speaker's turn.
QUOTE = np.dtype(
    [
        ("first", np.int32),  # rows, `last` included
        ("last", np.int32),
        # From a linker, any of the speaker's rows in the table; in a Resolution, an index into its `cast`.
        ("speaker", np.int32),  # -1 for none
        ("addressee", np.int32),  # likewise
        ("confidence", np.float32),  # that the speaker is right
        ("evidence", np.uint8),  # how the speaker was found: an index into EVIDENCE
        ("is_turn", np.bool_),
    ],
    align=True,
)
PARTIES = ("speaker", "addressee")  # its fields that stand for entities
EVIDENCE = ("label", "name", "pronoun", "description", "turn")

# A speaker's label that stands in the text, as in "MARK: Yes". It is a mention, though it has no word.
WRITTEN_LABEL = np.dtype(
    [
        ("start", np.int64),  # characters of the batch's layout
        ("end", np.int64),
        ("document", np.int32),
        ("summary", np.int32),
    ],
    align=True,
)

_NO_ROWS = np.zeros(0, np.int32)


@dataclass(frozen=True, slots=True)
class Resolution:
    """The mentions of every entity that is written, ordered by `first`, longer ones first.

    Spans nest and never cross, and no two are equal. Mentions in the batch's lead-in are there only as
    antecedents: the batch before writes them.
    """

    analysis: Analysis
    mentions: np.ndarray  # of RESOLVED
    labels: np.ndarray  # of LABEL, one for each of them
    cast: Cast
    quotes: np.ndarray | None  # of QUOTE: the batch's own, if all mentions were asked for
    written_labels: np.ndarray  # of WRITTEN_LABEL

    # The rest is for a document that is resolved in pieces; see `pieces`.
    shared: NDArray[np.bool_] | None = None  # by summary: whether another piece has the entity too
    ended: Mapping[int, list[Member]] = field(default_factory=dict)  # by document: those that end here
    earlier_names: Mapping[int, str] = field(default_factory=dict)  # by summary, where they are better

    @property
    def batch(self) -> Batch:
        return self.analysis.batch

    def mentions_in(self, document: int) -> slice:
        """A document's own mentions."""
        rows = self.batch.sentence_starts[self.batch.document_starts[document : document + 2]]
        return slice(*self.mentions["first"].searchsorted(rows.clip(self.batch.first_own_row)).tolist())

    def quotes_in(self, document: int) -> np.ndarray | None:
        if self.quotes is None:
            return None
        rows = self.batch.sentence_starts[self.batch.document_starts[document : document + 2]]
        return self.quotes[slice(*self.quotes["first"].searchsorted(rows))]

    def members(self, document: int) -> Iterator[Member]:
        """The entities of a document whose last mentions are in this batch."""
        own = self.cast.of_document(document)
        if self.shared is None:
            yield from self.cast.members(own)
        else:
            yield from self.cast.members(own.start + np.flatnonzero(~self.shared[own]))
            yield from self.ended.get(document, ())


def finish(
    evidence: Evidence, table: Table, quotes: np.ndarray | None = None, also: NDArray[np.int32] = _NO_ROWS
) -> Resolution:
    """The entities of a decoded table. `quotes` come with all mentions, and the rows `also` are written."""
    analysis, batch, turns, roots = evidence.analysis, evidence.analysis.batch, evidence.turns, table.roots()
    spans = np.full((len(turns), 2), -1)
    if quotes is not None:
        quotes = quotes[quotes["last"] >= batch.first_own_row]
        quotes["first"] = np.maximum(quotes["first"], batch.first_own_row)
        also = np.concatenate([also, *(quotes[party] for party in PARTIES)])
        labelled = np.flatnonzero((turns["label"] != 0) & (turns["first"] >= batch.first_own_row))
        spans[labelled] = find_written_labels(batch, turns["sentence"][labelled])
    is_written = spans[:, 0] >= 0
    mentions = written_mentions(analysis, table, roots, quotes is not None, also)
    labels = _labels(evidence, mentions)
    cast, places = summarise(evidence, table, roots, mentions, labels, is_written)

    written = np.empty(np.count_nonzero(is_written), WRITTEN_LABEL)
    if len(written):
        written["start"], written["end"] = spans[is_written].T
        written["document"], written["summary"] = (
            turns["document"][is_written],
            places[turns["voice"][is_written]],
        )
    for party in PARTIES if quotes is not None else ():
        quotes[party] = places[quotes[party]]  # type: ignore[index]
    return Resolution(analysis, mentions, labels, cast, quotes, written)


def _labels(evidence: Evidence, mentions: np.ndarray) -> np.ndarray:
    """Those of the names are known already."""
    is_name, indices = mentions["kind"] == NAME, mentions["mention"]
    labels = np.empty(len(mentions), LABEL)
    labels[is_name] = evidence.names.labels[evidence.names.use_of[indices[is_name]]]
    labels[~is_name] = label_mentions(evidence.analysis, indices[~is_name])
    return labels
