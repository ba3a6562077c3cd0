# distutils: sources = csrc/en/surface_patterns.c
"""The patterns of `count --surface`, which are in csrc/en/surface_patterns.c."""

from libc.stdint cimport uint8_t

from fastcoref.counting.surface.scanner cimport SurfacePatterns, fc_surface_match

from fastcoref.languages.en.language import ENGLISH


cdef extern from "en/surface_patterns.h" nogil:
    size_t fc_scan_english(
        const uint8_t *text, size_t start, size_t end, size_t *position, fc_surface_match *out, size_t room
    )


_FUNCTION_WORDS = """
    the an this that these those some any no each every all both either neither such
    and or but nor if because although though while when where whether than as so then not also there how why
    who whom whose which what of in on at to for from with by into onto about after before during since until
    over under between through against without within upon among
    am is are was were be been being has have had having does did would could should shall must mr mrs
"""

cdef SurfacePatterns patterns = SurfacePatterns(
    {*_FUNCTION_WORDS.split(), *ENGLISH.pronouns, *ENGLISH.first_person, *ENGLISH.second_person}
)
patterns.scan_page = fc_scan_english
RULES = patterns
