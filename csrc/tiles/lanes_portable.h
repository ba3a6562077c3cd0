/* The operations of the networks' loops in plain C, one lane wide. They define what the other lanes give. */

#define TARGET
#define FOR_ISA(name) name##_portable
#define SHORTS 1
#define INTS 1
#define shorts int16_t
#define ints int32_t

FC_INLINE int16_t saturate(int32_t x) {
    return (int16_t)(x < INT16_MIN ? INT16_MIN : x > INT16_MAX ? INT16_MAX : x);
}

FC_INLINE shorts all_portable(int16_t x) { return x; }
FC_INLINE shorts load_portable(const int16_t *at) { return *at; }
FC_INLINE shorts load_bytes_portable(const int8_t *at) { return *at; }
FC_INLINE void store_portable(int16_t *at, shorts x) { *at = x; }
FC_INLINE void store_bytes_portable(uint8_t *at, shorts x) { *at = (uint8_t)x; }
FC_INLINE shorts add_portable(shorts a, shorts b) { return saturate(a + b); }
FC_INLINE shorts subtract_portable(shorts a, shorts b) { return (int16_t)(a - b); }
FC_INLINE shorts times_portable(shorts a, shorts b) { return (int16_t)((((a * b) >> 14) + 1) >> 1); }
FC_INLINE shorts half_times_portable(shorts a, shorts b) { return (int16_t)((a * b) >> 16); }
FC_INLINE shorts shift_down_portable(shorts x, int bits) { return (int16_t)(x >> bits); }
FC_INLINE shorts shift_up_portable(shorts x, int bits) { return (int16_t)(x << bits); }
FC_INLINE shorts with_sign_portable(shorts x, shorts of) { return (int16_t)(of < 0 ? -x : of ? x : 0); }

FC_INLINE shorts magnitude_portable(shorts x, int16_t limit) {
    return (int16_t)(x < -limit || x > limit ? limit : x < 0 ? -x : x);
}

FC_INLINE ints lowest_portable(void) { return INT32_MIN; }
FC_INLINE ints load_ints_portable(const int32_t *at) { return *at; }
FC_INLINE ints sum_portable(ints a, ints b) { return a + b; }
FC_INLINE ints larger_portable(ints a, ints b) { return a > b ? a : b; }
FC_INLINE void store_ints_portable(int32_t *at, ints x) { *at = x; }

/* out = addend + tile * inputs */
FC_INLINE void apply_tile_portable(const fc_tile *tile, const uint8_t *inputs, const int16_t *addend,
                                   int16_t *out) {
    int16_t first[FC_WIDTH], second[FC_WIDTH];
    for (int i = 0; i < FC_WIDTH; i++) first[i] = tile->start[i][0], second[i] = tile->start[i][1];
    for (int step = 0; step < FC_WIDTH / 4; step++, inputs += 4)
        for (int i = 0; i < FC_WIDTH; i++) {
            const int8_t *weights = tile->weights[step][i];
            first[i] = (int16_t)(first[i] + weights[0] * inputs[0] + weights[1] * inputs[1]);
            second[i] = (int16_t)(second[i] + weights[2] * inputs[2] + weights[3] * inputs[3]);
        }
    for (int i = 0; i < FC_WIDTH; i++) {
        uint32_t sum = (uint32_t)(first[i] * tile->scale[i][0]) + (uint32_t)(second[i] * tile->scale[i][1]);
        out[i] = saturate(addend[i] + saturate((int32_t)sum >> TILE_SHIFT));
    }
}

/* One vector's dot products with INTS others, which lie `stride` apart. */
FC_INLINE ints dot_products_portable(const int16_t *one, const int16_t *others, int stride) {
    (void)stride;
    uint32_t total = 0;
    for (int i = 0; i < FC_WIDTH; i++) total += (uint32_t)(one[i] * others[i]);
    return (int32_t)total >> DOT_SHIFT;
}
