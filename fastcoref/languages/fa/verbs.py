"""A verb's person and number, read from its ending, since not every tagger gives them."""

import numpy as np
from numpy.typing import NDArray

from fastcoref.jit import part

UNKNOWN, SINGULAR, PLURAL, FIRST_PERSON, SECOND_PERSON = range(5)

_LETTERS = "انمدیهکزتخرسو"
ALEF, NUN, MIM, DAL, YEH, HEH, KAF, ZEH, TEH, KHEH, REH, SIN, VAV = range(1, len(_LETTERS) + 1)
_OTHER = 15

# By the low byte of a character of the Arabic block; 0 for the marks that keys ignore.
_CODES = np.full(256, _OTHER, np.uint8)
_CODES[[ord(letter) & 255 for letter in _LETTERS + "يىك"]] = *range(1, len(_LETTERS) + 1), YEH, YEH, KAF
_CODES[[0x40, *range(0x4B, 0x60), 0x70]] = 0


@part
def _last_letters(data: NDArray[np.uint8], start: int, end: int) -> int:
    """Up to four letters, four bits each, the last one lowest."""
    letters = shift = 0
    for at in range(end - 2, start - 1, -1):
        if 0xD8 <= data[at] <= 0xDB and shift < 16:
            code = np.int64(_CODES[(data[at] & 3) << 6 | data[at + 1] & 63])
            letters |= int(code << shift)
            shift += 4 * (code != 0)
    return letters


@part
def ending_of(data: NDArray[np.uint8], start: int, end: int) -> int:
    """For the verb that is spelled by `data[start:end]`. A participle, as کرده, shows nothing."""
    letters = _last_letters(data, np.int64(start), np.int64(end))  # type: ignore[arg-type]
    last, second, third, fourth = letters & 15, letters >> 4 & 15, letters >> 8 & 15, letters >> 12
    if last == MIM:
        return FIRST_PERSON
    if last == YEH:
        return SECOND_PERSON
    if last == HEH:
        return UNKNOWN
    if last == DAL and second == NUN:
        # The stem's own ن in کند, زند, بیند and می‌داند is no plural; but کرده‌اند is one.
        in_stem = third == KAF or (third == ZEH and fourth != ALEF and fourth != VAV)
        in_stem |= (third == ALEF and fourth != HEH and fourth != 0) or (third == YEH and fourth == _OTHER)
        return SINGULAR if in_stem else PLURAL
    if last == DAL and second == YEH:
        # کنید and کردید have the ending; باید, رسید and می‌گوید do not.
        return SECOND_PERSON if third in (0, NUN, DAL, HEH, TEH) and fourth != 0 else UNKNOWN
    return SINGULAR
