/* Bergsma's five web queries (section 3.2), run over English text with no parser. */
#ifndef FC_EN_SURFACE_PATTERNS_H
#define FC_EN_SURFACE_PATTERNS_H

#include "counting/surface.h"

/* An `fc_surface_scanner`. */
size_t fc_scan_english(const uint8_t *text, size_t start, size_t end, size_t *position, fc_surface_match *out,
                       size_t room);

#endif
