"""What the pipeline makes of a file, in forms that a test can state."""

import io
import zipfile
from itertools import pairwise

from fastcoref.corpus.tags import flag
from fastcoref.corpus.text.spelling import plain_spellings, written
from fastcoref.io.sources import find_sources
from fastcoref.parsing.parser import choose_parser
from fastcoref.parsing.parts import source_parts


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def blocks_of(path, lang="en", **options):
    (source,) = find_sources(path, **options)
    return list(choose_parser(None, lang).tokenise(source_parts(source, lang), source.name))


def words_of(block):
    spellings = plain_spellings(block)
    return [spellings.get(row) or written(block, row) for row in range(len(block.tokens))]


def read(folder, name, content, **options):
    """Words parted by spaces, sentences by " | " and paragraphs by " ¶ ". A speaker stands in braces."""
    parts = []
    for block in blocks_of(saved(folder, name, content), **options):
        words = words_of(block)
        for speaker, (first, stop) in zip(block.speakers, pairwise(block.sentence_starts), strict=True):
            parts.append("¶" if block.tokens["flags"][first] & flag.PARAGRAPH else "|")
            parts += [f"{{{speaker}}}"] * bool(speaker) + words[first:stop]
    return " ".join(parts[1:])


def zipped(members, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tei(body, header="", prolog=""):
    return (
        f'{prolog}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader>'
        f"<text><body>{body}</body></text></TEI>"
    )


def epub(*chapters, **others):
    """The spine has the chapters in order, and the archive in reverse."""
    numbers = range(len(chapters))
    items = "".join(
        f'<item id="c{n}" href="t/c%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
            "book/a.opf": f'<package><manifest>{items}<item id="n" properties="nav"/></manifest>'
            f'<spine><itemref idref="n"/>{spine}</spine></package>',
            **{f"book/t/c {n}.xhtml": chapters[n] for n in reversed(numbers)},
            **others,
        }
    )


def docx(body, **others):
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>", **others})
