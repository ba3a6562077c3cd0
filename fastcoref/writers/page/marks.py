"""The elements that stand round mentions and quotations."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

Span = tuple[int, int]

COLOURS = 8  # in style.html

_LONGEST_NOTE = 120  # characters of an antecedent, a name or a heading
_LABEL_REACH = 4  # characters between a speaker's label and the turn, as in "MARK: Yes"


class Marked(NamedTuple):
    """A span of the text, and the element round it."""

    start: int
    end: int
    element: str
    attributes: str
    first_attributes: str = ""  # left out where the element has to be closed and opened again


class Said(NamedTuple):
    """A quotation or a turn. Its speaker and addressee are clusters."""

    span: Span
    speaker: int | None
    addressee: int | None
    confidence: float
    is_turn: bool
    label: str = ""  # of a turn's speaker, who may have no cluster


def marked_spans(
    mentions: Sequence[tuple[int, int, int]],
    notes: Mapping[Span, str],
    quotes: Iterable[Said],
    names: Mapping[int, str],
) -> list[Marked]:
    """A mention is its start, end and cluster. Its note, if it has one, is shown when it is pointed at."""
    spans = [_mention(start, end, cluster, notes.get((start, end))) for start, end, cluster in mentions]
    ends = {(end, cluster) for _, end, cluster in mentions}
    for quote in quotes:
        start = quote.span[0]
        # The name is not shown twice.
        is_named = quote.is_turn and any(
            (start - gap, quote.speaker) in ends for gap in range(_LABEL_REACH + 1)
        )
        spans.append(_quotation(quote, names, shows_name=not is_named))
    return spans


def _mention(start: int, end: int, cluster: int, note: str | None) -> Marked:
    shown = "" if note is None else f' tabindex="0" data-note="{escape(note)}"'
    return Marked(start, end, "mark", _entity(cluster), shown)


def _quotation(quote: Said, names: Mapping[int, str], shows_name: bool) -> Marked:
    speaker, addressee = (
        "" if party is None else shortened(names.get(party, "")) for party in (quote.speaker, quote.addressee)
    )
    speaker = speaker or shortened(quote.label)
    shows_name &= bool(speaker) or not quote.is_turn  # a turn's speaker is in no doubt
    shown = f' data-speaker="{escape(speaker or "?")}"' if shows_name else ""
    if speaker:
        spoken = f"{speaker} to {addressee}" if addressee else speaker
        shown += f' title="{escape(spoken)} · {quote.confidence:.0%}"'
    return Marked(*quote.span, "q", "" if quote.speaker is None else _entity(quote.speaker), shown)


def _entity(cluster: int) -> str:
    return f' class="c{cluster % COLOURS}" data-entity="{cluster + 1}" style="--entity:{cluster + 1}"'


def link_note(antecedent: str, confidence: float) -> str:
    return f"{shortened(antecedent)} · {confidence:.0%}"


def shortened(text: str) -> str:
    return " ".join(text[:_LONGEST_NOTE].split()) + "…" * (len(text) > _LONGEST_NOTE)
