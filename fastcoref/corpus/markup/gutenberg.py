"""Project Gutenberg's frame: the credits before a book and the licence after it are no part of the story."""

import re

# "*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***", whose title may be wrapped.
_MARKER = re.compile(
    rb"\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG(?:[^*]{0,400}\*\*\*|[^\n]{0,400})"
)
# Older books have a line of their own before the last marker, and credits after the first.
_LAST_LINE = re.compile(rb"End of (?:the |this )?Project Gutenberg[^*]{0,400}\Z", re.IGNORECASE)
_CREDITS = re.compile(
    rb"\s*(?:Produced|E-?text prepared|Transcribed) (?:by|from) (?:[^\n]|\n(?!\s*\n)){0,600}"
)
_LAST_LINE_REACH = 500  # bytes
_BLANK = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))


class Frame:
    """Takes the pieces of documents in order."""

    def __init__(self) -> None:
        self._opens_document, self._is_outside = True, False

    def hide(self, text: bytes, continues: bool) -> bytes | None:
        """The piece with spaces in place of the frame, or None if it holds none."""
        is_first, is_outside = self._opens_document, self._is_outside
        self._opens_document, self._is_outside = not continues, False
        markers = list(_MARKER.finditer(text)) if b"*" in text else []
        if not markers and not is_outside:
            return None
        shown = bytearray(text.translate(_BLANK))
        story = None if is_outside or (is_first and markers[0][1] == b"START") else 0
        for marker in markers:
            if story is not None:
                end = marker.start()
                if last_line := _LAST_LINE.search(text, max(end - _LAST_LINE_REACH, story), end):
                    end = last_line.start()
                shown[story:end] = text[story:end]
            story = (_CREDITS.match(text, marker.end()) or marker).end() if marker[1] == b"START" else None
        if story is not None:
            shown[story:] = text[story:]
        self._is_outside = continues and story is None
        return bytes(shown)
