"""The chapters of an EPUB 2 or 3, in reading order."""

import codecs
import posixpath
from typing import BinaryIO
from urllib.parse import unquote

from fastcoref.corpus.markup import prose
from fastcoref.corpus.markup.extraction import Extract, extract
from fastcoref.corpus.markup.html_text import marked_text
from fastcoref.corpus.markup.package import Package
from fastcoref.corpus.markup.xml import Attributes

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"


def read_epub(stream: BinaryIO, source: str) -> Extract:
    package = Package(stream, source, "an EPUB")
    chapters = _chapters(package)
    if _ENCRYPTION in package:  # most often only the fonts are
        locked = {unquote(each.get("URI", "")) for each in _elements(package, _ENCRYPTION, "CipherReference")}
        if locked.intersection(chapters):
            raise package.refusal("its text is encrypted (DRM)")
    return extract(prose.PARAGRAPH.join(marked_text(_decoded(package, name)) for name in chapters))


def _elements(package: Package, member: str, wanted: str) -> list[Attributes]:
    return [attributes for name, attributes in package.elements(member) if name == wanted]


def _chapters(package: Package) -> list[str]:
    """The spine's pages, but for the table of contents."""
    roots = _elements(package, _CONTAINER, "rootfile")
    if not roots or not (root := roots[0].get("full-path")):
        raise package.refusal(f"{_CONTAINER} names no package")
    items = {item.get("id"): item for item in _elements(package, root, "item")}
    chapters = []
    for reference in _elements(package, root, "itemref"):
        if (item := items.get(reference.get("idref"))) is None:
            raise package.refusal(f"its spine names {reference.get('idref')!r}, which its manifest lacks")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split():
            path = unquote(item.get("href", "").partition("#")[0])
            chapters.append(posixpath.normpath(posixpath.join(posixpath.dirname(root), path)))
    return chapters


def _decoded(package: Package, name: str) -> str:
    """EPUB allows UTF-8 and UTF-16."""
    data = package.read(name)
    try:
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise package.refusal(f"{name} is not {error.encoding.upper()} at byte {error.start:,}") from None
