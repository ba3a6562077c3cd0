"""Links between mentions become the entities of a Resolution."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.analysis.analysis import Analysis
from fastcoref.analysis.kinds import NAME, PARTICIPANT, PRONOUN
from fastcoref.corpus.tags import ner
from fastcoref.jit import kernel, part
from fastcoref.resolver.resolution import RESOLVED, Resolution

# Names that are not written unless something refers to them again.
_NO_ENTITIES = (ner.GROUP, ner.DATE, ner.TIME, ner.MONEY, ner.QUANTITY, ner.NUMBER)


@part
def _root(roots: NDArray[np.int32], mention: int) -> int:
    while roots[mention] != mention:
        roots[mention] = roots[roots[mention]]
        mention = roots[mention]
    return mention


@kernel
def _join(
    mentions: np.ndarray,
    links: np.ndarray,
    threshold: float,
    roots: NDArray[np.int32],
    kept: NDArray[np.bool_],
) -> None:
    """Drop doubtful links, find each mention's root, and mark the entities that have a linked pronoun."""
    for index in range(len(mentions)):
        link = links[index]
        if link.confidence < threshold:
            link.antecedent = -1
        if link.antecedent >= 0:
            one, other = _root(roots, index), _root(roots, link.antecedent)
            roots[max(one, other)] = min(one, other)
    for index in range(len(mentions)):
        roots[index] = _root(roots, index)
        if mentions[index].kind in (PRONOUN, PARTICIPANT) and links[index].antecedent >= 0:
            kept[roots[index]] = True


@kernel
def _nest(resolved: np.ndarray, stack: NDArray[np.int32]) -> bool:
    """Shrink spans that cross or coincide, as a tree that is not projective can give. True if any changed."""
    depth, changed = 0, False
    for index in range(len(resolved)):
        inner = resolved[index]
        while depth and resolved[stack[depth - 1]].last < inner.first:
            depth -= 1
        if depth:
            outer = resolved[stack[depth - 1]]
            if outer.last < inner.last or (outer.first == inner.first and outer.last == inner.last):
                shrunk = inner if inner.first < inner.last else outer
                changed |= shrunk.first < shrunk.last
                shrunk.first = shrunk.last = shrunk.head
                continue
        stack[depth] = index
        depth += 1
    return changed


def chain(
    analysis: Analysis, links: np.ndarray, threshold: float = 0.0, quotes: np.ndarray | None = None
) -> Resolution:
    """The entities that the links of at least `threshold` confidence make.

    They are those with a linked pronoun. Given `quotes`, as all mentions are, they are those with two
    mentions, a name or something to say.
    """
    batch, mentions = analysis.batch, analysis.mentions
    roots, kept = np.arange(len(mentions), dtype=np.int32), np.zeros(len(mentions), np.bool_)
    _join(mentions, links, threshold, roots, kept)
    if quotes is not None:
        quotes = quotes[quotes["last"] >= batch.first_own_row]
        is_name = (mentions["kind"] == NAME) & ~np.isin(analysis.words["ner"][mentions["head"]], _NO_ENTITIES)
        kept[roots[is_name | (links["antecedent"] >= 0)]] = kept[roots[quotes["speaker"]]] = True
        kept[-1] = False
        quotes["first"] = np.maximum(quotes["first"], batch.first_own_row)
        quotes["speaker"] = mentions["head"][quotes["speaker"]]
    chosen = np.flatnonzero(kept[roots])

    resolved, found = np.empty(len(chosen), RESOLVED), mentions.take(chosen)
    for field in ("first", "last", "head", "kind"):
        resolved[field] = found[field]
    resolved["antecedent"] = links["antecedent"][chosen]
    resolved["confidence"] = np.where(resolved["antecedent"] >= 0, links["confidence"][chosen], 1)
    resolved["entity"] = _entity_numbers(analysis, roots[chosen])

    while True:
        order = np.argsort((resolved["first"].astype(np.int64) << 32) - resolved["last"], kind="stable")
        resolved, chosen = resolved.take(order), chosen[order]
        if not _nest(resolved, roots):
            break
    roots[chosen], roots[-1] = np.arange(len(chosen)), -1
    resolved["antecedent"] = roots[resolved["antecedent"]]
    return Resolution(batch, resolved, analysis, quotes)


def _entity_numbers(analysis: Analysis, firsts: NDArray[np.int32]) -> NDArray[np.int64]:
    """Twice the first head's place in its document; less one for a coordination, which shares a head."""
    batch, mentions = analysis.batch, analysis.mentions
    heads = mentions["head"][firsts]
    starts = batch.sentence_starts[batch.document_starts].astype(np.int64)
    document = np.searchsorted(starts, heads, side="right") - 1
    starts[0] -= batch.place.word
    return 2 * (heads - starts[document] + 1) - (mentions["head"][firsts + 1] == heads)
