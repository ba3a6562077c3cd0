/* The few things that compilers spell differently. */
#ifndef FC_PORTABLE_H
#define FC_PORTABLE_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "fastcoref's kernels and file formats are little-endian"
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define FC_INLINE static __forceinline
#define FC_UNLIKELY(x) (x)
FC_INLINE int fc_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
#else
#define FC_INLINE static inline __attribute__((always_inline))
#define FC_UNLIKELY(x) __builtin_expect(!!(x), 0)
FC_INLINE int fc_lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
#endif

/* Every 64-bit ARM processor has NEON, so nothing is asked at run time. */
#if defined(__aarch64__) || defined(_M_ARM64)
#define FC_HAS_NEON 1
#else
#define FC_HAS_NEON 0
#endif

/* A byte repeated in each of a word's eight. */
#define FC_BYTES(byte) (0x0101010101010101ULL * (byte))

/* Eight bytes, each 0 or 1, as eight bits. */
FC_INLINE uint64_t fc_pack_bytes(uint64_t bytes) { return bytes * 0x0102040810204080ULL >> 56; }

FC_INLINE uint64_t fc_load(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, 8);
    return word;
}

#endif
