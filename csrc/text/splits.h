/* Finds the few places where something may stand inside a word. fastcoref/corpus/markup/mending.py looks at
 * each more closely. */
#ifndef FC_SPLITS_H
#define FC_SPLITS_H

#include <stddef.h>
#include <stdint.h>

/* The first place from `at` on that holds a terminal's escape, an invisible character, a ligature, a hyphen
 * at a line's end, or a "<" or "*" between letters. `size` if there is none. */
size_t fc_next_split(const uint8_t *data, size_t at, size_t size);

#endif
