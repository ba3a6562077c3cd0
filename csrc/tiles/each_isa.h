/* Compiles the file that FC_LOOPS names once for each instruction set. There, FOR_ISA(name) gives a function
 * its set's suffix. Here, BEST_ISA(name) is the address of the version that suits this processor. */
#include "simd/scan.h"
#include "tiles/tile.h"

/* Bits after the point. */
#define SCORE_POINT 8
#define TILE_SHIFT (22 - SCORE_POINT)
#define DOT_SHIFT (SCORE_POINT + 2) /* a quarter of a dot product */
#define Q15(fraction) ((int16_t)((fraction) * 32768))
#define INPUT_ZERO 64

#include "tiles/lanes_portable.h"
#include "tiles/one_isa.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include "tiles/lanes_avx2.h"
#include "tiles/one_isa.h"
#define BEST_ISA(name) (fc_best_scanner() == &fc_portable_scanner ? &name##_portable : &name##_avx2)
#elif FC_HAS_NEON
#include "tiles/lanes_neon.h"
#include "tiles/one_isa.h"
#define BEST_ISA(name) (&name##_neon)
#else
#define BEST_ISA(name) (&name##_portable)
#endif
