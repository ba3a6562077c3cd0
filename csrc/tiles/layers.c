#include "tiles/layers.h"

#define GATES (3 * FC_STATE_WIDTH)
#define ROWS_A_TILE 32 /* that a tile serves while it is in the nearest cache */

#define FC_LOOPS "tiles/layer_loops.h"
#include "tiles/each_isa.h"

const fc_layers *fc_choose_layers(bool portable) { return portable ? &layers_portable : BEST_ISA(layers); }
