"""The plain spelling of the few words that a text escapes or decomposes."""

import html
import re
import unicodedata

import numpy as np

from fastcoref.corpus.text.token_block import TokenBlock

_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_TREEBANK |= {"/.": ".", "/?": "?", "/-": "-"}
_ENTITY = re.compile(r"&#?\w+;")
# Each is looked for only in a text that holds its key, which is far quicker to find.
_ESCAPES = {b"&": re.compile(rb"&#?\w+;"), b"B-": re.compile(rb"-[LR][RSC]B-"), b"/": re.compile(rb"/[.?-]")}
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")


def on_one_line(form: str) -> str:
    """A token that was given with white space in it, or with nothing, as CoNLL-U can hold it."""
    return _BLANK.sub(" ", form).strip() or "_"


def composed(form: str) -> str:
    return on_one_line(unicodedata.normalize("NFC", form))


def plain(form: str) -> str:
    form = _TREEBANK.get(form) or _ENTITY.sub(lambda found: html.unescape(found[0]), form)
    return composed(form)


def plain_spellings(block: TokenBlock) -> dict[int, str]:
    """By row, the words that are not spelled as their bytes are."""
    start, end = block.tokens["start"], block.tokens["end"]
    patterns = [pattern for key, pattern in _ESCAPES.items() if key in block.text]
    suspects = np.array(
        [found.start() for each in patterns for found in each.finditer(block.text)], np.uint32
    )
    text = "" if block.text.isascii() else block.text.decode(errors="surrogatepass")
    if not unicodedata.is_normalized("NFC", text):
        suspects = np.append(suspects, np.flatnonzero(np.frombuffer(block.text, np.uint8) >= 0xC0))
    if not len(suspects):
        return block.spellings
    rows = np.unique(end.searchsorted(suspects, side="right"))
    forms = ((row, written(block, row)) for row in rows[rows < len(start)].tolist())
    return {row: spelled for row, form in forms if (spelled := plain(form)) != form} | block.spellings


def written(block: TokenBlock, row: int) -> str:
    start, end, *_ = block.tokens[row].item()
    return block.text[start:end].decode(errors="surrogatepass")
