"""Fits a replacement to its place, so that it never breaks the markup around it.

All is told from the text and its `Origin`, so a saved parse is rewritten just as its raw text is.
"""

import html
import re
from bisect import bisect_right
from typing import NamedTuple

from fastcoref.corpus.batch import Batch
from fastcoref.corpus.layout import Layout

_CODE = re.compile(r"(`[^`]+`)")
_MARKUP = re.compile(r"[<>*_~\[\]{}\x1b]|-->")  # inside a word, as opposed to a hyphen or an entity
_SPECIAL_IN_MARKDOWN = re.compile(r"[\\`*\[\]<|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
_OPENS_MARKDOWN_BLOCK = re.compile(r"^\d+(?=[.)](?: |$))|^(?=>|[#+-]+(?: |$))")
_CODE_TAGS = ("html", "tei")
_LONGEST_LABEL = 999  # characters, in CommonMark


class Edit(NamedTuple):
    start: int  # characters of the layout's text
    end: int
    text: str


def fitted(batch: Batch, layout: Layout, edit: Edit) -> str | None:
    """An edit's text as it must be written, or None if the edit cannot be made safely."""
    old = layout.text[edit.start : edit.end]
    document = max(bisect_right(layout.bounds, edit.start) - 1, 0)
    markup = layout.origins[document].markup
    if markup in ("", "markdown") and _is_in_link_label(layout, edit):
        return None
    if not _MARKUP.search(old):
        return _escaped(edit.text, markup, layout, document)

    # Markup inside the old word stays inside the new one: `<b>S</b>he` becomes `<b>M</b>arta`.
    row = bisect_right(layout.start.data, edit.start) - 1
    if layout.end[row] != edit.end or "`" in edit.text:
        return None
    form = batch.form(row)
    cut = next((at for at in range(1, len(form)) if old[at] != form[at]), 0)
    if not cut or not old.startswith(form[:cut]) or not old.endswith(form[cut:]):
        return None
    inner, at = old[cut : len(old) - len(form) + cut], 1 if cut == 1 else len(edit.text) - 1
    head, tail = edit.text[:at], edit.text[at:]
    if not (head[-1:].isalpha() and tail[:1].isalpha()):
        return None  # Markdown's emphasis depends on what stands beside it
    head, tail = (_escaped(part, markup, layout, document) for part in (head, tail))
    return head + inner + tail


def _is_in_link_label(layout: Layout, edit: Edit) -> bool:
    """The words of `[her book]`, `[her book][]` and `[[her book]]` say where the link leads."""
    text = layout.text
    opening = text.rfind("[", max(edit.start - _LONGEST_LABEL, 0), edit.start)
    if opening < 0 or text.find("]", opening, edit.start) >= 0:
        return False
    row = bisect_right(layout.start.data, opening) - 1
    if row >= 0 and opening < layout.end[row]:
        return False  # the bracket is a word, so it opens no link
    document = bisect_right(layout.bounds, edit.start)
    closing = text.find("]", edit.end, min(opening + _LONGEST_LABEL, layout.bounds[document]))
    if closing < 0 or (document > 1 and opening < layout.bounds[document - 1]):
        return False
    return text.startswith("][]", closing) or not text.startswith(("](", "]["), closing)


def _escaped(text: str, markup: str, layout: Layout, document: int) -> str:
    if markup == "markdown":
        parts = _CODE.split(text)
        parts[::2] = [_SPECIAL_IN_MARKDOWN.sub(r"\\\g<0>", part) for part in parts[::2]]
        return _OPENS_MARKDOWN_BLOCK.sub(r"\g<0>\\", "".join(parts), count=1)
    if markup in _CODE_TAGS:
        return _CODE.sub(lambda code: f"<code>{code[0][1:-1]}</code>", html.escape(text, quote=False))
    if markup == "vtt":
        return html.escape(text, quote=False)
    if not markup and ("&" in text or "<" in text or ">" in text):
        return _as_written_nearby(text, layout, document)
    return text


def _as_written_nearby(text: str, layout: Layout, document: int) -> str:
    """Plain text that spells a name as `AT&amp;T` gets it in that spelling."""
    start = layout.bounds[document] if document else 0
    end = layout.bounds[document + 1]
    for sign, entity in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")):
        if sign in text and "<code>" not in text and layout.text.find(entity, start, end) >= 0:
            text = text.replace(sign, entity)
    return text
