from libc.stdint cimport uint8_t, uint32_t


cdef extern from "counting/surface.h" nogil:
    enum: FC_MAX_NOUN_BYTES

    ctypedef struct fc_surface_match:
        uint32_t noun_start
        uint32_t noun_end
        uint32_t marker_start
        uint32_t marker_end
        uint32_t cell

    ctypedef size_t (*fc_surface_scanner)(
        const uint8_t *text, size_t start, size_t end, size_t *position, fc_surface_match *out, size_t room
    ) noexcept nogil
    size_t fc_surface_last_words(const uint8_t *text, size_t end, size_t count)


cdef class SurfacePatterns:
    cdef fc_surface_scanner scan_page
    cdef readonly object not_nouns
