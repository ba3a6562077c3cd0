/* The operations of lanes_portable.h in AVX2. */
#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2")))
#else
#define TARGET
#endif
#define FOR_ISA(name) name##_avx2
#define SHORTS 16
#define INTS 8
#define shorts __m256i
#define ints __m256i

TARGET FC_INLINE shorts all_avx2(int16_t x) { return _mm256_set1_epi16(x); }
TARGET FC_INLINE shorts load_avx2(const void *at) { return _mm256_loadu_si256((const __m256i *)at); }
TARGET FC_INLINE void store_avx2(void *at, shorts x) { _mm256_storeu_si256((__m256i *)at, x); }
TARGET FC_INLINE shorts add_avx2(shorts a, shorts b) { return _mm256_adds_epi16(a, b); }
TARGET FC_INLINE shorts subtract_avx2(shorts a, shorts b) { return _mm256_sub_epi16(a, b); }
TARGET FC_INLINE shorts times_avx2(shorts a, shorts b) { return _mm256_mulhrs_epi16(a, b); }
TARGET FC_INLINE shorts half_times_avx2(shorts a, shorts b) { return _mm256_mulhi_epi16(a, b); }
TARGET FC_INLINE shorts shift_down_avx2(shorts x, int bits) { return _mm256_srai_epi16(x, bits); }
TARGET FC_INLINE shorts shift_up_avx2(shorts x, int bits) { return _mm256_slli_epi16(x, bits); }
TARGET FC_INLINE shorts with_sign_avx2(shorts x, shorts of) { return _mm256_sign_epi16(x, of); }

TARGET FC_INLINE shorts load_bytes_avx2(const int8_t *at) {
    return _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)at));
}

TARGET FC_INLINE void store_bytes_avx2(uint8_t *at, shorts x) {
    _mm_storeu_si128((__m128i *)at,
                     _mm_packus_epi16(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1)));
}

TARGET FC_INLINE shorts magnitude_avx2(shorts x, int16_t limit) {
    return _mm256_min_epu16(_mm256_abs_epi16(x), all_avx2(limit));
}

TARGET FC_INLINE ints lowest_avx2(void) { return _mm256_set1_epi32(INT32_MIN); }
TARGET FC_INLINE ints load_ints_avx2(const int32_t *at) { return load_avx2(at); }
TARGET FC_INLINE ints sum_avx2(ints a, ints b) { return _mm256_add_epi32(a, b); }
TARGET FC_INLINE ints larger_avx2(ints a, ints b) { return _mm256_max_epi32(a, b); }
TARGET FC_INLINE void store_ints_avx2(int32_t *at, ints x) { store_avx2(at, x); }

/* Given `_mm256_add_epi16`, GCC copies every sum at every step. */
#ifdef __GNUC__
typedef uint16_t running_sums __attribute__((vector_size(32)));
#define ACCUMULATE(sums, more) sums += (running_sums)(more)
#define CAST(type, vector) (type)(vector)
#else
typedef __m256i running_sums;
#define ACCUMULATE(sums, more) sums = _mm256_add_epi16(sums, more)
#define CAST(type, vector) (vector)
#endif

/* Eight sums by name, since compilers keep an array of them in memory. */
#define EIGHT(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)

TARGET FC_INLINE void finish_sixteen(__m256i low, __m256i high, const int16_t *addend, int16_t *out) {
    __m256i packed =
        _mm256_packs_epi32(_mm256_srai_epi32(low, TILE_SHIFT), _mm256_srai_epi32(high, TILE_SHIFT));
    store_avx2(out, add_avx2(load_avx2(addend), _mm256_permute4x64_epi64(packed, 0xD8)));
}

/* Inputs are below 128, so `maddubs` never saturates. */
TARGET FC_INLINE void apply_tile_avx2(const fc_tile *tile, const uint8_t *inputs, const int16_t *addend,
                                      int16_t *out) {
#define START(i) running_sums run##i = CAST(running_sums, load_avx2(tile->start[8 * i]));
#define ADD(i) ACCUMULATE(run##i, _mm256_maddubs_epi16(four, load_avx2(tile->weights[step][8 * i])));
#define SCALE(i) __m256i sum##i = _mm256_madd_epi16(CAST(__m256i, run##i), load_avx2(tile->scale[8 * i]));
    EIGHT(START)
#ifdef __GNUC__
#pragma GCC unroll 1 /* unrolled, the sums are reordered and spill */
#endif
    for (int step = 0; step < FC_WIDTH / 4; step++) {
        int32_t bytes;
        memcpy(&bytes, inputs + 4 * step, 4);
        __m256i four = _mm256_set1_epi32(bytes);
        EIGHT(ADD)
    }
    EIGHT(SCALE)
    finish_sixteen(sum0, sum1, addend, out);
    finish_sixteen(sum2, sum3, addend + 16, out + 16);
    finish_sixteen(sum4, sum5, addend + 32, out + 32);
    finish_sixteen(sum6, sum7, addend + 48, out + 48);
}

TARGET FC_INLINE __m256i partial_products(const int16_t *a, const int16_t *b) {
    __m256i sum = _mm256_madd_epi16(load_avx2(a), load_avx2(b));
    for (int i = SHORTS; i < FC_WIDTH; i += SHORTS)
        sum = _mm256_add_epi32(sum, _mm256_madd_epi16(load_avx2(a + i), load_avx2(b + i)));
    return sum;
}

TARGET FC_INLINE ints dot_products_avx2(const int16_t *one, const int16_t *others, int stride) {
#define PRODUCTS(i) __m256i sum##i = partial_products(one, others + i * stride);
    EIGHT(PRODUCTS)
    __m256i low = _mm256_hadd_epi32(_mm256_hadd_epi32(sum0, sum1), _mm256_hadd_epi32(sum2, sum3));
    __m256i high = _mm256_hadd_epi32(_mm256_hadd_epi32(sum4, sum5), _mm256_hadd_epi32(sum6, sum7));
    __m256i sums =
        _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x21), _mm256_blend_epi32(low, high, 0xF0));
    return _mm256_srai_epi32(sums, DOT_SHIFT);
}
