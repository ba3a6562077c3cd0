"""The files of the large model's labels. Each has the links among the mentions of a few hundred passages.

A mention is known by its place: twice the offset of its head word in the passages' texts laid end to end,
and one more for a coordination, which shares that word with its first part. So the labels outlive any change
to the parser. What a mention's links lack of 100 percent is the probability that it has no antecedent there.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import COORDINATION
from fastcoref.io.archive import read_archive, write_archive
from recipes.large.passages import SOURCES, Passage

FOLDER = Path(__file__).with_name("labels")
KIND = "shard of the large model's labels"
LINK = np.dtype([("anaphor", np.int64), ("antecedent", np.int64), ("percent", np.uint8)])


@dataclass(frozen=True, slots=True)
class Shard:
    passages: list[Passage]
    links: np.ndarray  # of LINK, in the order of the anaphors
    words: int
    teacher: str  # the start of the encoder's SHA-256

    def save(self, path: Path) -> None:
        numbered = [(list(SOURCES).index(source), *rest) for source, *rest in self.passages]
        # Small differences pack better than places.
        arrays = {
            "passages": np.array(numbered, np.int32).T,
            "steps": np.diff(self.links["anaphor"], prepend=0).astype(np.uint32),
            "reaches": (self.links["anaphor"] - self.links["antecedent"]).astype(np.int16),
            "percents": self.links["percent"],
        }
        write_archive(path, KIND, {"words": self.words, "teacher": self.teacher}, arrays)


def read_shard(path: Path) -> Shard:
    header, arrays = read_archive(path, KIND)
    passages = [Passage(list(SOURCES)[source], *rest) for source, *rest in arrays["passages"].T.tolist()]
    links = np.zeros(len(arrays["steps"]), LINK)
    links["anaphor"] = np.cumsum(arrays["steps"])
    links["antecedent"] = links["anaphor"] - arrays["reaches"]
    links["percent"] = arrays["percents"]
    return Shard(passages, links, header["words"], header["teacher"])


def shard_path(number: int) -> Path:
    return FOLDER / f"{number:03}.labels"


def shard_paths() -> list[Path]:
    return sorted(FOLDER.glob("*.labels"))


def places_of(analysis: Analysis, word_starts: np.ndarray) -> NDArray[np.int64]:
    """Each mention's."""
    mentions = analysis.mentions[:-1]
    return 2 * word_starts[mentions["head"]] + (mentions["kind"] == COORDINATION)


def links_among(shard: Shard, analysis: Analysis, word_starts: np.ndarray) -> np.ndarray:
    """Its LINKs with mentions in place of places. A mention that this analysis lacks has none."""
    places, links = places_of(analysis, word_starts), shard.links.copy()
    order, is_found = places.argsort(), np.ones(len(links), bool)
    for end in ("anaphor", "antecedent"):
        found = order[places.searchsorted(links[end], "right", sorter=order) - 1]
        is_found &= places[found] == links[end]
        links[end] = found
    return links[is_found]


def entities_of(links: np.ndarray, mentions: int) -> NDArray[np.int64]:
    """By mention. Each that more likely has an antecedent than not joins its likeliest."""
    ranked = links[np.lexsort((links["percent"], links["anaphor"]))]
    best = ranked[np.diff(ranked["anaphor"], append=-1) != 0]
    best = best[np.bincount(links["anaphor"], links["percent"])[best["anaphor"]] >= 50]
    graph = coo_array((np.ones(len(best)), (best["anaphor"], best["antecedent"])), (mentions, mentions))
    return connected_components(graph, directed=False)[1].astype(np.int64)
