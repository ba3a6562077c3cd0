/* The operations of lanes_portable.h in NEON. */
#include <arm_neon.h>

#define TARGET
#define FOR_ISA(name) name##_neon
#define SHORTS 8
#define INTS 4
#define shorts int16x8_t
#define ints int32x4_t

FC_INLINE shorts all_neon(int16_t x) { return vdupq_n_s16(x); }
FC_INLINE shorts load_neon(const int16_t *at) { return vld1q_s16(at); }
FC_INLINE shorts load_bytes_neon(const int8_t *at) { return vmovl_s8(vld1_s8(at)); }
FC_INLINE void store_neon(int16_t *at, shorts x) { vst1q_s16(at, x); }
FC_INLINE void store_bytes_neon(uint8_t *at, shorts x) { vst1_u8(at, vqmovun_s16(x)); }
FC_INLINE shorts add_neon(shorts a, shorts b) { return vqaddq_s16(a, b); }
FC_INLINE shorts subtract_neon(shorts a, shorts b) { return vsubq_s16(a, b); }
FC_INLINE shorts shift_down_neon(shorts x, int bits) { return vshlq_s16(x, all_neon((int16_t)-bits)); }
FC_INLINE shorts shift_up_neon(shorts x, int bits) { return vshlq_s16(x, all_neon((int16_t)bits)); }

/* These two differ from the portable ones only for -1 times -1. The loops multiply two negative numbers only
 * to square a cell, and a cell stays above -1. */
FC_INLINE shorts times_neon(shorts a, shorts b) { return vqrdmulhq_s16(a, b); }
FC_INLINE shorts half_times_neon(shorts a, shorts b) { return vshrq_n_s16(vqdmulhq_s16(a, b), 1); }

FC_INLINE shorts with_sign_neon(shorts x, shorts of) {
    return vmulq_s16(x, vmaxq_s16(vminq_s16(of, all_neon(1)), all_neon(-1)));
}

FC_INLINE shorts magnitude_neon(shorts x, int16_t limit) { return vminq_s16(vqabsq_s16(x), all_neon(limit)); }

FC_INLINE ints lowest_neon(void) { return vdupq_n_s32(INT32_MIN); }
FC_INLINE ints load_ints_neon(const int32_t *at) { return vld1q_s32(at); }
FC_INLINE ints sum_neon(ints a, ints b) { return vaddq_s32(a, b); }
FC_INLINE ints larger_neon(ints a, ints b) { return vmaxq_s32(a, b); }
FC_INLINE void store_ints_neon(int32_t *at, ints x) { vst1q_s32(at, x); }

/* Four outputs of a tile, from the running sums of each one's four inputs. */
FC_INLINE int16x4_t finish_four(const fc_tile *tile, int output, shorts low, shorts high) {
    shorts sums = vaddq_s16(vpaddq_s16(low, high), vld1q_s16((const int16_t *)tile->start + 2 * output));
    shorts scales = vld1q_s16((const int16_t *)tile->scale + 2 * output);
    ints scaled =
        vpaddq_s32(vmull_s16(vget_low_s16(sums), vget_low_s16(scales)), vmull_high_s16(sums, scales));
    return vqshrn_n_s32(scaled, TILE_SHIFT);
}

/* Sixteen sums by name, since compilers keep an array of them in memory. */
#define EIGHT(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)

/* Half the outputs at a time, so that their sums stay in registers. Inputs are below 128, so they can be
 * read as signed. */
FC_INLINE void apply_tile_neon(const fc_tile *tile, const uint8_t *inputs, const int16_t *addend,
                               int16_t *out) {
#define START(i) shorts low##i = all_neon(0), high##i = all_neon(0);
#define ADD(i)                                                                     \
    weights = vld1q_s8((const int8_t *)tile->weights[step] + 4 * (first + 4 * i)); \
    low##i = vmlal_s8(low##i, vget_low_s8(weights), vget_low_s8(four));            \
    high##i = vmlal_high_s8(high##i, weights, four);
#define FINISH(i)                                                             \
    vst1_s16(out + first + 4 * i, vqadd_s16(vld1_s16(addend + first + 4 * i), \
                                            finish_four(tile, first + 4 * i, low##i, high##i)));
    for (int first = 0; first < FC_WIDTH; first += FC_WIDTH / 2) {
        EIGHT(START)
#ifdef __GNUC__
#pragma GCC unroll 1
#endif
        for (int step = 0; step < FC_WIDTH / 4; step++) {
            int32_t bytes;
            memcpy(&bytes, inputs + 4 * step, 4);
            int8x16_t weights, four = vreinterpretq_s8_s32(vdupq_n_s32(bytes));
            EIGHT(ADD)
        }
        EIGHT(FINISH)
    }
}

FC_INLINE ints partial_products(const int16_t *a, const int16_t *b) {
    ints sum = vdupq_n_s32(0);
    for (int i = 0; i < FC_WIDTH; i += SHORTS) {
        shorts x = load_neon(a + i), y = load_neon(b + i);
        sum = vmlal_high_s16(vmlal_s16(sum, vget_low_s16(x), vget_low_s16(y)), x, y);
    }
    return sum;
}

FC_INLINE ints dot_products_neon(const int16_t *one, const int16_t *others, int stride) {
    ints sums[INTS];
    for (int i = 0; i < INTS; i++) sums[i] = partial_products(one, others + i * stride);
    return vshrq_n_s32(vpaddq_s32(vpaddq_s32(sums[0], sums[1]), vpaddq_s32(sums[2], sums[3])), DOT_SHIFT);
}
