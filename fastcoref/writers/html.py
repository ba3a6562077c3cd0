"""A page to look at. It has no script and loads nothing; the entities' numbers and the notes are styles."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files

from fastcoref.languages import LANGUAGES
from fastcoref.writers.document import Document, Link
from fastcoref.writers.excerpts import Laid, excerpts

FOOTER = b"</body>\n</html>\n"
_COLOURS = 8  # in style.html
_LONGEST_NOTE = 120  # characters of an antecedent


@cache
def _style() -> str:
    return files("fastcoref.writers").joinpath("style.html").read_text(encoding="utf-8")


def _direction(lang: str) -> str:
    # A Document that a user has made may be in any language.
    return f'lang="{escape(lang)}" dir="{LANGUAGES[lang].direction if lang in LANGUAGES else "ltr"}"'


def header(lang: str) -> bytes:
    return (
        f'<!DOCTYPE html>\n<html {_direction(lang)}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Resolved pronouns</title>\n{_style()}</head>\n<body>\n"
    ).encode()


def write_html(batches: Iterable[Laid], lang: str) -> Iterator[bytes]:
    for part in excerpts(batches, None):
        notes = dict(map(_note, part.links, part.antecedents))
        body = _marked(part.text, part.offset, part.mentions, notes)
        page = (_opening(part.id, lang) if part.opens else "") + body + (_CLOSING if part.closes else "")
        yield page.encode(errors="replace")


def fragment(document: Document) -> str:
    """The same display for a notebook."""
    mentions = [(*span, number) for number, cluster in enumerate(document.clusters) for span in cluster]
    mentions.sort(key=lambda mention: (mention[0], -mention[1]))
    notes = dict(_note(link, document.text[slice(*link.antecedent)]) for link in document.links)
    return (
        _style()
        + _opening(document.id, document.lang)
        + _marked(document.text, 0, mentions, notes)
        + _CLOSING
    )


def _opening(name: object, lang: str) -> str:
    heading = "" if name is None else f"<h2><bdi>{escape(str(name))}</bdi></h2>"
    return f'<article class="fastcoref" {_direction(lang)}>{heading}<div>'


_CLOSING = "</div></article>\n"


def _note(link: Link, antecedent: str) -> tuple[tuple[int, int], str]:
    shown = " ".join(antecedent[:_LONGEST_NOTE].split()) + "…" * (len(antecedent) > _LONGEST_NOTE)
    return link.pronoun, escape(f"{shown} · {link.confidence:.0%}")


def _marked(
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
        note = notes.get((start, end))
        extra = "" if note is None else f' tabindex="0" data-note="{note}"'
        pieces.append(f'<mark class="c{cluster % _COLOURS}" data-entity="{cluster + 1}"{extra}>')
        ends.append(end - offset)
    advance(len(text))
    return "".join(pieces)
