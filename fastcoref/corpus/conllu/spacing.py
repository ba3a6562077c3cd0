"""`SpacesAfter`, `SpacesBefore` and `SpacesInToken` in MISC, as UDPipe and Stanza write them."""

import re

_LETTERS = {" ": "s", "\t": "t", "\r": "r", "\n": "n", "|": "p", "\\": "\\"}
_CHARACTERS = {letter: character for character, letter in _LETTERS.items()}
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|([strnp\\]))")


def escape(spaces: str) -> str:
    return "".join(
        f"\\{_LETTERS[c]}" if c in _LETTERS else c if c.isprintable() or c > "\uffff" else f"\\u{ord(c):04X}"
        for c in spaces
    )


def unescape(value: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else _CHARACTERS[found[2]], value)
