"""The pieces of a page to look at. It has no script and loads nothing: styles do all that moves."""

from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nsmallest
from html import escape
from importlib.resources import files
from typing import NamedTuple

from fastcoref.languages import get_language

Span = tuple[int, int]

CAST_SIZE = 100  # the most mentioned entities, which are listed
_COLOURS = 8  # in style.html
_LONGEST_NOTE = 120  # characters of an antecedent


class Role(NamedTuple):
    """An entity in the cast list."""

    number: int
    name: str
    aliases: Sequence[str]
    mentions: int


@cache
def style() -> str:
    return files("fastcoref.writers").joinpath("style.html").read_text(encoding="utf-8")


def direction(lang: str) -> str:
    # A Document that a user has made may be in any language.
    return f'lang="{escape(lang)}" dir="{get_language(lang).direction}"'


def fragment(
    name: object,
    lang: str,
    text: str,
    clusters: list[list[Span]],
    links: Sequence[tuple[Span, Span, float]],
    entities: Sequence[tuple[str, list[str], str, str | None, int]],
) -> str:
    """A whole document, for a notebook."""
    mentions = [(*span, number) for number, cluster in enumerate(clusters) for span in cluster]
    mentions.sort(key=lambda mention: (mention[0], -mention[1]))
    notes = {pronoun: note(text[slice(*antecedent)], confidence) for pronoun, antecedent, confidence in links}
    roles = [Role(number, *entity[:2], len(clusters[number])) for number, entity in enumerate(entities)]
    return style() + opening(name, lang) + marked(text, 0, mentions, notes) + closing(leading(roles))


def opening(name: object, lang: str) -> str:
    heading = "" if name is None else f"<h2><bdi>{escape(str(name))}</bdi></h2>"
    return f'<article class="fastcoref" {direction(lang)}>{heading}<div>'


def leading(roles: Iterable[Role]) -> list[Role]:
    return nsmallest(CAST_SIZE, roles, key=lambda role: (-role.mentions, role.number))


def closing(cast: list[Role]) -> str:
    """The cast list comes last, when it is known, and the style puts it beside the text."""
    if not cast:
        return "</div></article>\n"
    items = "".join(
        f'<label class="c{number % _COLOURS}" title="{escape(", ".join(aliases))}">'
        f'<input type="radio" name="entity" value="{number + 1}">'
        f"<bdi>{escape(name)}</bdi><b>{mentions}</b></label>"
        for number, name, aliases, mentions in cast
    )
    picked = ",".join(
        f':scope:has(> form [value="{number + 1}"]:checked) [data-entity="{number + 1}"]'
        for number, *_ in cast
    )
    everyone = '<label><input type="radio" name="entity" value="" checked>Everyone</label>'
    return (
        f'</div><form aria-label="Cast">{everyone}{items}</form>'
        f"<style>@scope {{ {picked} {{ --shown: 1 !important; }} }}</style></article>\n"
    )


def note(antecedent: str, confidence: float) -> str:
    shown = " ".join(antecedent[:_LONGEST_NOTE].split()) + "…" * (len(antecedent) > _LONGEST_NOTE)
    return escape(f"{shown} · {confidence:.0%}")


def marked(
    text: str, offset: int, mentions: list[tuple[int, int, int]], notes: dict[tuple[int, int], str]
) -> str:
    pieces: list[str] = []
    ends: list[int] = []  # of the mentions that are open
    cursor = 0

    def advance(to: int) -> None:
        nonlocal cursor
        while ends and ends[-1] <= to:
            end = max(ends.pop(), cursor)
            pieces.extend((escape(text[cursor:end]), "</mark>"))
            cursor = end
        pieces.append(escape(text[cursor:to]))
        cursor = max(to, cursor)

    for start, end, cluster in mentions:
        advance(start - offset)
        shown = notes.get((start, end))
        extra = "" if shown is None else f' tabindex="0" data-note="{shown}"'
        pieces.append(f'<mark class="c{cluster % _COLOURS}" data-entity="{cluster + 1}"{extra}>')
        ends.append(end - offset)
    advance(len(text))
    return "".join(pieces)
