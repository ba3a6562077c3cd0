"""The prose of Markdown, by pyromark: CommonMark, with GitHub's extensions and front matter."""

import re
from typing import Any

from pyromark import Options, events_with_range

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.html import HtmlReader
from fastcoref.corpus.markup.prose import Prose, as_code, on_one_line

_EXTENSIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_GFM
    | Options.ENABLE_MATH
    | Options.ENABLE_WIKILINKS
)
_FRONT_MATTER = Options.ENABLE_YAML_STYLE_METADATA_BLOCKS | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS

_LONE_RETURN = re.compile(rb"\r(?!\n)")  # a line end to CommonMark, but not always to this parser
_INLINE = ("Emphasis", "Strong", "Strikethrough", "Link")
_HIDDEN = ("CodeBlock", "Image")
_BREAKS = {"SoftBreak": prose.SOFT_BREAK, "HardBreak": prose.HARD_BREAK, "Rule": prose.PARAGRAPH}


def read_markdown(source: bytes) -> Prose:
    source = _LONE_RETURN.sub(b"\n", source)
    offset = _front_matter_end(source)
    reader = HtmlReader(source)
    hidden = 0  # how many code blocks and pictures are open
    html_lines: list[tuple[int, int]] = []
    event: Any
    for event, span in events_with_range(source[offset:].decode(), options=_EXTENSIONS):
        if isinstance(event, str):
            reader.builder.mark(b"" if hidden else _BREAKS[event])
            continue
        ((kind, value),) = event.items()
        start, end = offset + span["start"], offset + span["end"]
        if kind in ("Start", "End"):
            name = value if isinstance(value, str) else next(iter(value))
            if html_lines:
                reader.feed(_joined(reader.source, html_lines), html_lines[0][0])
                html_lines = []
            if name in _HIDDEN:
                hidden += 1 if kind == "Start" else -1
            if name == "Image":
                reader.builder.mark(prose.WORD_BREAK)
            elif name not in _INLINE:
                reader.block_break(prose.HEADING if (kind, name) == ("Start", "Heading") else prose.PARAGRAPH)
        elif hidden:
            continue
        elif kind == "InlineMath" or (kind == "Text" and value.encode() == source[start:end]):
            reader.copy(start, end)  # what looks like a formula may be two prices
        elif kind == "Text":
            reader.put(on_one_line(value.encode()), start, end)
        elif kind == "Code":
            reader.put(as_code(value), start, end)
        elif kind == "InlineHtml":
            reader.feed(reader.source[start:end], start, is_inline=True)
        elif kind == "Html":
            html_lines.append((start, end))
        else:
            reader.builder.mark(prose.WORD_BREAK)
    return reader.builder.build()


def _front_matter_end(source: bytes) -> int:
    """With these options the parser would also take any later text between two rules for front matter."""
    if source.startswith((b"---", b"+++")):
        event: Any
        event, span = next(events_with_range(source.decode(), options=_FRONT_MATTER))
        if isinstance(event, dict) and "MetadataBlock" in event["Start"]:
            return span["end"]
    return 0


def _joined(source: bytes, lines: list[tuple[int, int]]) -> bytes:
    """The lines of a block of HTML, with spaces for the marks of a quotation that stand between them."""
    html = bytearray()
    for start, end in lines:
        html += b" " * (start - lines[0][0] - len(html)) + source[start:end]
    return bytes(html)
