#include "simd/scan.h"

#include "words/key.h"

/* A bit for each byte of a chunk. */
typedef struct {
    uint64_t feeds, separators, high;
} masks;

FC_INLINE uint64_t bits_below(size_t count) { return count < 64 ? (1ULL << count) - 1 : ~0ULL; }

FC_INLINE uint32_t count_bits(uint64_t bits) {
#ifdef __GNUC__
    return (uint32_t)__builtin_popcountll(bits);
#else
    bits -= bits >> 1 & FC_BYTES(0x55);
    bits = (bits & FC_BYTES(0x33)) + (bits >> 2 & FC_BYTES(0x33));
    return (uint32_t)(((bits + (bits >> 4)) & FC_BYTES(0x0F)) * FC_BYTES(1) >> 56);
#endif
}

/* In two steps, because compilers vectorise the first for any processor. */
FC_INLINE uint64_t in_range_portable(const uint8_t *chunk, uint8_t low, uint8_t high) {
    uint8_t hits[64];
    uint64_t bits = 0;
    for (int i = 0; i < 64; i++) hits[i] = (uint8_t)(chunk[i] - low) <= high - low;
    for (int i = 0; i < 64; i += 8) bits |= fc_pack_bytes(fc_load(hits + i)) << i;
    return bits;
}

FC_INLINE uint32_t lowest_portable(uint64_t bits) { return (uint32_t)fc_lowest_bit(bits | 1ULL << 63); }

FC_INLINE void spread_portable(uint64_t bits, uint32_t base, uint32_t *out) {
    while (bits)
        for (int i = 0; i < 8; i++, bits &= bits - 1) *out++ = base + lowest_portable(bits);
}

#define TARGET
#define FOR_ISA(name) name##_portable
#include "simd/scan_loops.h"

const fc_scanner fc_portable_scanner = {index_portable, skip_numbered_portable};

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define TARGET
#endif

TARGET FC_INLINE uint64_t in_range_avx2(const uint8_t *chunk, uint8_t low, uint8_t high) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += 32) {
        __m256i bytes = _mm256_loadu_si256((const __m256i *)(chunk + i));
        if (low == high) {
            bytes = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8((char)low));
        } else if (low != 0x80 || high != 0xFF) { /* Only signed bytes compare, so the range moves to -128. */
            bytes = _mm256_add_epi8(bytes, _mm256_set1_epi8((char)(0x80 - low)));
            bytes = _mm256_cmpgt_epi8(_mm256_set1_epi8((char)(high - low - 127)), bytes);
        }
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(bytes) << i;
    }
    return bits;
}

TARGET FC_INLINE uint32_t lowest_avx2(uint64_t bits) { return (uint32_t)_tzcnt_u64(bits); }

/* For each byte value, the indices of its set bits, one to a byte. */
#define PUSH(value, bit, rest) ((rest) << 8 * ((value) >> (bit) & 1) | ((value) >> (bit) & 1) * (bit))
#define SET_BITS(v)                                                                                          \
    PUSH(v, 0, PUSH(v, 1, PUSH(v, 2, PUSH(v, 3, PUSH(v, 4, PUSH(v, 5, PUSH(v, 6, PUSH(v, 7, 0ULL))))))))
#define FOUR(v) SET_BITS(v), SET_BITS(v + 1), SET_BITS(v + 2), SET_BITS(v + 3)
#define SIXTEEN(v) FOUR(v), FOUR(v + 4), FOUR(v + 8), FOUR(v + 12)
#define SIXTY_FOUR(v) SIXTEEN(v), SIXTEEN(v + 16), SIXTEEN(v + 32), SIXTEEN(v + 48)
static const uint64_t set_bits[256] = {SIXTY_FOUR(0), SIXTY_FOUR(64), SIXTY_FOUR(128), SIXTY_FOUR(192)};

/* A fifth of CoNLL-U's bytes are separators: too many to take bit by bit, and this way nothing branches. */
TARGET FC_INLINE void spread_avx2(uint64_t bits, uint32_t base, uint32_t *out) {
    __m256i bases = _mm256_set1_epi32((int)base);
    for (int i = 0; i < 8; i++, bits >>= 8) {
        __m256i indices = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&set_bits[bits & 0xFF]));
        _mm256_storeu_si256((__m256i *)out, _mm256_add_epi32(bases, indices));
        out += _mm_popcnt_u64(bits & 0xFF);
        bases = _mm256_add_epi32(bases, _mm256_set1_epi32(8));
    }
}

#define FOR_ISA(name) name##_avx2
#include "simd/scan_loops.h"

static bool has_avx2(void) {
#ifdef _MSC_VER
    int basic[4], extended[4];
    const int bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8, osxsave_avx = 1 << 27 | 1 << 28;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    if ((basic[2] & osxsave_avx) != osxsave_avx || (_xgetbv(0) & 6) != 6) return false;
    return (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2;
#else
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#endif
}

const fc_scanner *fc_best_scanner(void) {
    static const fc_scanner avx2 = {index_avx2, skip_numbered_avx2};
    return has_avx2() ? &avx2 : &fc_portable_scanner;
}
#elif FC_HAS_NEON
#include <arm_neon.h>

/* NEON has no instruction that gathers a bit from each byte. So each byte keeps the bit of its place among
 * eight, and neighbours are added three times over. */
FC_INLINE uint64_t in_range_neon(const uint8_t *chunk, uint8_t low, uint8_t high) {
    const uint8x16_t places = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201ULL));
    uint8x16_t hits[4];
    for (int i = 0; i < 4; i++) {
        uint8x16_t above_low = vsubq_u8(vld1q_u8(chunk + 16 * i), vdupq_n_u8(low));
        hits[i] = vandq_u8(vcleq_u8(above_low, vdupq_n_u8((uint8_t)(high - low))), places);
    }
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(hits[0], hits[1]), vpaddq_u8(hits[2], hits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

#define lowest_neon lowest_portable
#define spread_neon spread_portable
#define TARGET
#define FOR_ISA(name) name##_neon
#include "simd/scan_loops.h"

const fc_scanner *fc_best_scanner(void) {
    static const fc_scanner neon = {index_neon, skip_numbered_neon};
    return &neon;
}
#else
const fc_scanner *fc_best_scanner(void) { return &fc_portable_scanner; }
#endif
