"""`--to graphml`: the characters as nodes, with who speaks to whom and who shares a paragraph as edges.

NetworkX reads only a file's first graph, and refuses one that mixes directed edges with undirected ones.
Gephi merges parallel edges. So all documents are in one directed graph, which has at most one edge from a
node to another.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from xml.sax.saxutils import escape

from fastcoref.resolver.entities.aliases import SEPARATOR
from fastcoref.writers.characters.observations import Observed, observed_excerpts
from fastcoref.writers.characters.profiles import Profiles
from fastcoref.writers.excerpts import Excerpt, Laid
from fastcoref.writers.tables import document_name

_KEYS = {
    "node": {
        "label": "string",  # the name again, under the key that Gephi shows
        "document": "string",
        "entity": "int",
        "name": "string",
        "aliases": "string",
        "type": "string",
        "gender": "string",
        "mentions": "int",
        "quotations": "int",
        "words_spoken": "int",
    },
    "edge": {"weight": "double", "addressed": "int", "words": "int", "paragraphs": "int"},
}
HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    + "".join(
        f'<key id="{name}" for="{element}" attr.name="{name}" attr.type="{kind}"/>\n'
        for element, keys in _KEYS.items()
        for name, kind in keys.items()
    )
    + '<graph edgedefault="directed">\n'
).encode()
FOOTER = b"</graph>\n</graphml>\n"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # not even escaped


class _Ties:
    """What one document has between any two entities, which are clusters."""

    def __init__(self) -> None:
        self.addressed: Counter[tuple[int, int]] = Counter()  # by speaker and addressee
        self.words: Counter[tuple[int, int]] = Counter()
        self._paragraphs: list[tuple[int, ...]] = []  # who is in each

    def add(self, part: Excerpt, observed: Observed) -> None:
        present = [(start, cluster) for start, _, cluster in part.mentions]
        for quote, words in zip(part.quotes or (), observed.quoted_words, strict=True):
            if quote.speaker is None:
                continue
            present.append((quote.span[0], quote.speaker))
            if quote.addressee not in (None, quote.speaker):
                assert quote.addressee is not None
                self.addressed[quote.speaker, quote.addressee] += 1
                self.words[quote.speaker, quote.addressee] += words
        paragraphs: dict[int, set[int]] = defaultdict(set)
        for start, cluster in present:
            paragraphs[bisect_right(observed.paragraph_breaks, start - part.offset)].add(cluster)
        self._paragraphs += (tuple(each) for each in paragraphs.values() if len(each) > 1)

    def shared_paragraphs(self, clusters: set[int]) -> Counter[tuple[int, int]]:
        """For each pair of some entities, both ways round."""
        shared = Counter(
            pair for each in self._paragraphs for pair in combinations(sorted(clusters.intersection(each)), 2)
        )
        return shared + Counter({(other, one): count for (one, other), count in shared.items()})


def write_graphml(batches: Iterable[Laid]) -> Iterator[bytes]:
    profiles, ties = Profiles(), _Ties()
    for part, observed in observed_excerpts(batches):
        profiles.add(part, observed)
        ties.add(part, observed)
        if part.closes:
            yield "".join(_elements(part, profiles, ties)).encode()
            profiles, ties = Profiles(), _Ties()


def _elements(last: Excerpt, profiles: Profiles, ties: _Ties) -> Iterator[str]:
    """A document's nodes, and then its edges."""
    ids = {}
    for member, profile in profiles.characters():
        ids[member.number - 1] = node = f"d{last.number + 1}e{member.number}"
        values = {
            "label": member.name,
            "document": document_name(last),
            "entity": member.number,
            "name": member.name,
            "aliases": f" {SEPARATOR} ".join(member.aliases),
            "type": member.type,
            "gender": member.gender or "",
            "mentions": member.mentions,
            "quotations": profile.quotations,
            "words_spoken": profile.words_spoken,
        }
        yield f'<node id="{node}">{_data(values)}</node>\n'
    shared = ties.shared_paragraphs(set(ids))
    for pair in sorted({*shared, *ties.addressed}):
        source, target = pair
        if source in ids and target in ids:
            counts = {
                "weight": ties.addressed[pair] + shared[pair],
                "addressed": ties.addressed[pair],
                "words": ties.words[pair],
                "paragraphs": shared[pair],
            }
            yield f'<edge source="{ids[source]}" target="{ids[target]}">{_data(counts)}</edge>\n'


def _data(values: Mapping[str, object]) -> str:
    cells = ((key, escape(_NOT_IN_XML.sub("\ufffd", str(value)))) for key, value in values.items())
    return "".join(f'<data key="{key}">{value}</data>' for key, value in cells)
