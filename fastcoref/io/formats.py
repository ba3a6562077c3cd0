"""The input formats, and how a file's name or first bytes tell which it has."""

import os
import re

from fastcoref.io.storage import without_query

COMPRESSIONS = ("gz", "zst", "xz", "bz2")

# How the files of each format are named, in lower case and without the compression's extension.
_NAMES = {
    "conllu": r".*\.conll(u|up|x|-u)?",
    "text": r".*\.te?xt",
    "jsonl": r".*\.(jsonl|ndjson|json)",
    "wet": r".*\.wet",
    "ngrams": r"\dgm-\d+|googlebooks-.*\dgram.*|\d-\d+-of-\d+|.*\.ngrams",
    "conll2012": r".*(_conll|\.conll2012)",
    "markdown": r".*\.(md|markdown)",
    "html": r".*\.(html?|xhtml)",
    "tei": r".*\.tei",
    "epub": r".*\.epub",
    "docx": r".*\.docx",
    "srt": r".*\.srt",
    "vtt": r".*\.vtt",
    "eml": r".*\.eml",
    "csv": r".*\.[ct]sv",
    "parquet": r".*\.parquet",
}
_ANY_NAME = re.compile("|".join(f"(?P<{format}>{pattern})" for format, pattern in _NAMES.items()))
FORMATS = tuple(_NAMES)
RECORDS = ("jsonl", "csv", "parquet")  # a document has named fields
ZIPPED = ("epub", "docx")
EXTRACTED = (*ZIPPED, "eml")  # a file is one document, whose text is no slice of it
MARKUP = ("markdown", "html", "tei", "srt", "vtt")  # the text is the file, with its markup
WHOLE_FILES = ("text", *MARKUP)  # a file is one document, and is text
RAW_TEXT = (*WHOLE_FILES, *EXTRACTED, *RECORDS, "wet")

_NOT_READ = {
    rb"(?s)PK\x03\x04.{26}mimetypeapplication/epub": "an EPUB: give --from epub",
    rb"(?s)PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "an OpenDocument file: save it as .docx or text",
    rb"(?s)PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|word/)": (
        "an Office file: give --from docx if it is Word's, and save any other as text or CSV"
    ),
    rb"PK\x03\x04": "a zip archive: unzip it, and give the folder",
    rb"(?s).{257}ustar(\x0000|  \x00)": "a tar archive: unpack it with `tar xf`, and give the folder",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive: unpack it, and give the folder",
    rb"%PDF-\d": "a PDF file: save it as text, for example with pdftotext",
    rb"\xd0\xcf\x11\xe0": (
        "an old or locked Office file, or an Outlook message: save it as .docx, .eml or text, unlocked"
    ),
    rb"\{\\rtf1": "an RTF file: save it as .docx or as text",
    rb"(?s).{60}BOOKMOBI": "a Kindle book: convert it to EPUB, for example with Calibre",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*": "a picture: get its text with an OCR program",
    rb"(?s)RIFF.{4}(WAVE|AVI )|ID3[\x02-\x04]|OggS\x00|fLaC\x00|\x00.{3}ftyp": (
        "a recording: give its transcript or subtitles"
    ),
    rb"SQLite format 3\x00": "a SQLite database: export its table as CSV or JSON Lines",
    rb"PAR1\x15": "a Parquet file: give --from parquet",
}
_MAGICS = [(re.compile(magic).match, kind) for magic, kind in _NOT_READ.items()]


def split_compression(name: str) -> tuple[str, str | None]:
    """`a.conllu.GZ` gives `("a.conllu", "gz")`."""
    name = without_query(name)
    stem, _, extension = name.rpartition(".")
    return (stem, extension.lower()) if stem and extension.lower() in COMPRESSIONS else (name, None)


def format_of(name: str) -> str | None:
    base = os.path.basename(split_compression(name)[0]).lower()
    return found.lastgroup if (found := _ANY_NAME.fullmatch(base)) else None


def unreadable_kind(opening: bytes) -> str | None:
    """What a file that we do not read is, by its first bytes, and what to do about it."""
    return next((kind for matches, kind in _MAGICS if matches(opening)), None)


def is_tei(opening: bytes) -> bool:
    """Whether the first bytes of an XML file have the root element of TEI, in version P5 or P4."""
    return re.search(rb"<(\w+:)?(TEI(\.2)?|teiCorpus(\.2)?)[\s>]", opening) is not None
