"""What stands round a document's text: its title, its list of chapters and its cast."""

from collections.abc import Iterable, Sequence
from functools import cache
from heapq import nsmallest
from html import escape
from importlib.resources import files
from typing import NamedTuple

from fastcoref.languages import get_language
from fastcoref.writers.page.chart import Appearances
from fastcoref.writers.page.marks import COLOURS

# The most mentioned entities are listed.
MOST_CHARACTERS = 100
MOST_OTHERS = 40

_BITS = range(24)  # of an entity's number; a browser's arithmetic is exact for no more


class Role(NamedTuple):
    """An entity in the cast list."""

    cluster: int
    name: str
    aliases: Sequence[str]
    mentions: int
    is_character: bool


@cache
def style() -> str:
    """Each bit of the checked button's number sets a variable, and `--picked` is their sum.

    So the same few rules serve every entity of every document. A rule for each entity costs a novel seconds.
    """
    fixed = files("fastcoref.writers.page").joinpath("style.html").read_text(encoding="utf-8")
    bits = "".join(f".fastcoref:has(> form .b{bit}:checked) {{ --b{bit}: {1 << bit}; }}\n" for bit in _BITS)
    total = " + ".join(f"var(--b{bit}, 0)" for bit in _BITS)
    return f"{fixed}<style>\n{bits}.fastcoref {{ --picked: calc({total}); }}\n</style>\n"


def direction(lang: str) -> str:
    # A Document that a user has made may be in any language.
    return f'lang="{escape(lang)}" dir="{get_language(lang).direction}"'


def opening(name: object, lang: str) -> str:
    heading = "" if name is None else f"<h2><bdi>{escape(str(name))}</bdi></h2>"
    return f'<article class="fastcoref" {direction(lang)}>{heading}<div>'


def leading(roles: Sequence[Role]) -> list[Role]:
    """Those that are listed, in their order."""

    def most_mentioned(count: int, some: Iterable[Role]) -> list[Role]:
        return nsmallest(count, some, key=lambda role: (-role.mentions, role.cluster))

    characters = most_mentioned(MOST_CHARACTERS, (role for role in roles if role.is_character))
    return characters + most_mentioned(MOST_OTHERS, (role for role in roles if not role.is_character))


def closing(
    cast: list[Role], appearances: Appearances, headings: Sequence[str] = (), anchor: str = ""
) -> str:
    """The lists come last, when they are known, and the style puts them beside the text."""
    if not cast and not headings:
        return "</div></article>\n"
    groups = {
        "Characters": [role for role in cast if role.is_character],
        "Other entities": [role for role in cast if not role.is_character],
    }
    lists = "".join(
        f"<fieldset><legend>{title}</legend>{''.join(_entry(role, appearances) for role in roles)}</fieldset>"
        for title, roles in groups.items()
        if roles
    )
    everyone = '<label><input type="radio" name="entity" value="" checked>Everyone</label>'
    return f'</div><form aria-label="Cast">{_contents(headings, anchor)}{everyone}{lists}</form></article>\n'


def _contents(headings: Sequence[str], anchor: str) -> str:
    if not headings:
        return ""
    items = "".join(
        f'<li><a href="#{anchor}{number}"><bdi>{escape(heading)}</bdi></a></li>'
        for number, heading in enumerate(headings, 1)
    )
    return f"<details><summary>Chapters ({len(headings)})</summary><ol>{items}</ol></details>"


def _entry(role: Role, appearances: Appearances) -> str:
    number = role.cluster + 1
    bits = " ".join(f"b{bit}" for bit in _BITS if number >> bit & 1)
    return (
        f'<label class="c{role.cluster % COLOURS}" title="{escape(", ".join(role.aliases))}">'
        f'<input type="radio" name="entity" value="{number}" class="{bits}">'
        f"<span><bdi>{escape(role.name)}</bdi><sub>{number}</sub></span><b>{role.mentions}</b>"
        f"{appearances.chart(role.cluster)}</label>"
    )
