/* The activations, and then FC_LOOPS, in the lanes that were included last. */

#define all FOR_ISA(all)
#define load FOR_ISA(load)
#define store FOR_ISA(store)
#define add FOR_ISA(add)
#define times FOR_ISA(times) /* by a number in Q15 */
#define shift_down FOR_ISA(shift_down)
#define load_ints FOR_ISA(load_ints)
#define sum FOR_ISA(sum)
#define larger FOR_ISA(larger)

/* tanh in Q15, within 0.005: with e = (1 - |x| / 4)^4, it is (1 - e) + e (1 - e)^2 / 2. */
TARGET FC_INLINE shorts FOR_ISA(tanh)(shorts x, int point) {
    shorts quarter = FOR_ISA(shift_up)(FOR_ISA(magnitude)(x, (int16_t)((4 << point) - 1)), 13 - point);
    shorts e = FOR_ISA(subtract)(all(INT16_MAX), quarter);
    e = times(e, e);
    e = times(e, e);
    shorts rest = FOR_ISA(subtract)(all(INT16_MAX), e);
    return FOR_ISA(with_sign)(add(rest, FOR_ISA(half_times)(times(e, rest), rest)), x);
}

/* The logistic function of 2x: the weights of these gates are stored halved. */
TARGET FC_INLINE shorts FOR_ISA(gate)(const int16_t *x) {
    return add(shift_down(FOR_ISA(tanh)(load(x), SCORE_POINT), 1), all(1 << 14));
}

/* A cell stays between -1 and 1, where 1.3 tanh(c) is c + c (0.298 - 0.405 c^2 + 0.097 c^4) within 0.001.
 * The 1.3 lets states fill the range of an input, and the weights are divided by it. */
TARGET FC_INLINE shorts FOR_ISA(squash_cell)(shorts cell) {
    shorts square = times(cell, cell);
    return add(cell, times(cell, add(all(Q15(0.298)),
                                     times(square, add(all(Q15(-0.405)), times(square, all(Q15(0.097))))))));
}

TARGET FC_INLINE void FOR_ISA(store_input)(uint8_t *at, shorts x) {
    FOR_ISA(store_bytes)(at, add(times(x, all(INPUT_ZERO - 1)), all(INPUT_ZERO)));
}

/* An LSTM's next cell. Its input gate is one minus its forget gate. */
TARGET FC_INLINE shorts FOR_ISA(next_cell)(shorts cell, const int16_t *forget, const int16_t *candidate) {
    shorts keep = FOR_ISA(gate)(forget), take = FOR_ISA(subtract)(all(INT16_MAX), keep);
    return add(times(keep, cell), times(take, FOR_ISA(tanh)(load(candidate), SCORE_POINT)));
}

#include FC_LOOPS

#undef all
#undef load
#undef store
#undef add
#undef times
#undef shift_down
#undef load_ints
#undef sum
#undef larger
#undef TARGET
#undef FOR_ISA
#undef SHORTS
#undef INTS
#undef shorts
#undef ints
