/* The unit of the matrices of the parser and of the medium model.
 *
 * All arithmetic is in integers, so every processor gives the same bits. Qn is a number with n bits after the
 * point. No value of any weight can make the code leave its arrays. */
#ifndef FC_TILE_H
#define FC_TILE_H

#include "simd/portable.h"

#define FC_WIDTH 64

/* The part of a matrix that takes 64 inputs to 64 outputs. An input from -1 to 1 is a byte from 1 to 127.
 *
 * Inputs come in fours. An output has one sum for the first two of each four, and one for the last two. The
 * sums have 16 bits, which halves the instructions: they may wrap on the way, but the weights are small
 * enough that they end in range. Times its scale, a sum is in Q22. */
typedef struct {
    int16_t start[FC_WIDTH][2]; /* cancels the 64 that stands for an input of 0 */
    int8_t weights[FC_WIDTH / 4][FC_WIDTH][4];
    int16_t scale[FC_WIDTH][2];
} fc_tile;

#endif
