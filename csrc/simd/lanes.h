/* Sixteen bytes as one value: a vector register on x86-64 and ARM, and two words elsewhere. */
#ifndef FC_LANES_H
#define FC_LANES_H

#include <stdbool.h>

#include "simd/portable.h"

#if defined(__SSE2__) && defined(__x86_64__) || defined(_M_X64) && !defined(_M_ARM64EC)
#include <emmintrin.h>

typedef __m128i fc_lanes;

FC_INLINE fc_lanes fc_lanes_at(const void *at) { return _mm_loadu_si128((const __m128i *)at); }
FC_INLINE fc_lanes fc_and(fc_lanes a, fc_lanes b) { return _mm_and_si128(a, b); }
FC_INLINE fc_lanes fc_or(fc_lanes a, fc_lanes b) { return _mm_or_si128(a, b); }
FC_INLINE fc_lanes fc_xor(fc_lanes a, fc_lanes b) { return _mm_xor_si128(a, b); }
FC_INLINE fc_lanes fc_add(fc_lanes a, fc_lanes b) { return _mm_add_epi64(a, b); }
FC_INLINE fc_lanes fc_shift_down(fc_lanes a, int bits) { return _mm_srli_epi64(a, bits); }
FC_INLINE fc_lanes fc_both(uint64_t word) { return _mm_set1_epi64x((long long)word); }
FC_INLINE uint64_t fc_low(fc_lanes a) { return (uint64_t)_mm_cvtsi128_si64(a); }
FC_INLINE uint64_t fc_high(fc_lanes a) { return fc_low(_mm_unpackhi_epi64(a, a)); }
FC_INLINE bool fc_has_high_bit(fc_lanes a) { return _mm_movemask_epi8(a); }
FC_INLINE bool fc_is_zero(fc_lanes a) {
    return _mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())) == 0xFFFF;
}
#elif FC_HAS_NEON
#include <arm_neon.h>

typedef uint64x2_t fc_lanes;

FC_INLINE fc_lanes fc_lanes_at(const void *at) { return vreinterpretq_u64_u8(vld1q_u8((const uint8_t *)at)); }
FC_INLINE fc_lanes fc_and(fc_lanes a, fc_lanes b) { return vandq_u64(a, b); }
FC_INLINE fc_lanes fc_or(fc_lanes a, fc_lanes b) { return vorrq_u64(a, b); }
FC_INLINE fc_lanes fc_xor(fc_lanes a, fc_lanes b) { return veorq_u64(a, b); }
FC_INLINE fc_lanes fc_add(fc_lanes a, fc_lanes b) { return vaddq_u64(a, b); }
FC_INLINE fc_lanes fc_shift_down(fc_lanes a, int bits) { return vshlq_u64(a, vdupq_n_s64(-bits)); }
FC_INLINE fc_lanes fc_both(uint64_t word) { return vdupq_n_u64(word); }
FC_INLINE uint64_t fc_low(fc_lanes a) { return vgetq_lane_u64(a, 0); }
FC_INLINE uint64_t fc_high(fc_lanes a) { return vgetq_lane_u64(a, 1); }
FC_INLINE bool fc_has_high_bit(fc_lanes a) { return vmaxvq_u8(vreinterpretq_u8_u64(a)) >= 0x80; }
FC_INLINE bool fc_is_zero(fc_lanes a) { return !vmaxvq_u32(vreinterpretq_u32_u64(a)); }
#else
typedef struct {
    uint64_t low, high;
} fc_lanes;

FC_INLINE fc_lanes fc_pair(uint64_t low, uint64_t high) {
    fc_lanes pair = {low, high};
    return pair;
}

FC_INLINE fc_lanes fc_lanes_at(const void *at) {
    return fc_pair(fc_load(at), fc_load((const uint8_t *)at + 8));
}
FC_INLINE fc_lanes fc_and(fc_lanes a, fc_lanes b) { return fc_pair(a.low & b.low, a.high & b.high); }
FC_INLINE fc_lanes fc_or(fc_lanes a, fc_lanes b) { return fc_pair(a.low | b.low, a.high | b.high); }
FC_INLINE fc_lanes fc_xor(fc_lanes a, fc_lanes b) { return fc_pair(a.low ^ b.low, a.high ^ b.high); }
FC_INLINE fc_lanes fc_add(fc_lanes a, fc_lanes b) { return fc_pair(a.low + b.low, a.high + b.high); }
FC_INLINE fc_lanes fc_shift_down(fc_lanes a, int bits) { return fc_pair(a.low >> bits, a.high >> bits); }
FC_INLINE fc_lanes fc_both(uint64_t word) { return fc_pair(word, word); }
FC_INLINE uint64_t fc_low(fc_lanes a) { return a.low; }
FC_INLINE uint64_t fc_high(fc_lanes a) { return a.high; }
FC_INLINE bool fc_has_high_bit(fc_lanes a) { return (a.low | a.high) & FC_BYTES(0x80); }
FC_INLINE bool fc_is_zero(fc_lanes a) { return !(a.low | a.high); }
#endif

#define FC_MAX_PREFIX 80

/* Bytes `offset` to `offset + 15` of a text of at most FC_MAX_PREFIX bytes, as if zeros followed it. */
FC_INLINE fc_lanes fc_padded_lanes(const uint8_t *text, size_t length, size_t offset) {
    static const int64_t ones_then_zeros[FC_MAX_PREFIX / 4] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    const uint8_t *mask = (const uint8_t *)ones_then_zeros + FC_MAX_PREFIX - length;
    return fc_and(fc_lanes_at(text + offset), fc_lanes_at(mask + offset));
}

#endif
