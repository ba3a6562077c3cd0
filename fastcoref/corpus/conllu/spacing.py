"""`SpacesAfter`, `SpacesBefore` and `SpacesInToken` in MISC, as UDPipe and Stanza write them."""

import re
import unicodedata

_LETTERS = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
_CHARACTERS = {letter: character for character, letter in _LETTERS.items()}
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|([strnp\\]))")


def escape(spaces: str) -> str:
    is_composed = unicodedata.is_normalized("NFC", f"={spaces}")  # as a line of CoNLL-U must be

    def spelled(c: str) -> str:
        is_plain = c > "\uffff" or (c.isprintable() and (is_composed or c.isascii()))
        return f"\\{_LETTERS[c]}" if c in _LETTERS else c if is_plain else f"\\u{ord(c):04X}"

    return "".join(map(spelled, spaces))


def unescape(value: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else _CHARACTERS[found[2]], value)
