#include "search/bit_flood.h"

uint32_t hdx_bit_flood_portable(const hdx_bit_board *open, hdx_bit_board *layers, uint32_t depth,
                                uint32_t word, uint32_t bits)
{
    for (;;) {
        const uint32_t *restrict from = layers[depth].words;
        uint32_t *restrict to = layers[++depth].words;
        /* The rows above the first group, the four groups, and the rows below the last. */
        uint32_t rows[8 + 32 + 8];
        rows[0] = from[31];
        rows[47] = from[0];
        for (uint32_t i = 0; i < 7; i++) {
            rows[1 + i] = from[24 + i];
            rows[40 + i] = from[1 + i];
        }
        for (uint32_t i = 0; i < 32; i++)
            rows[8 + i] = from[i];
        uint32_t added = 0;
        for (uint32_t i = 0; i < 32; i++) {
            const uint32_t row = from[i];
            to[i] = (row | row << 1 | row >> 1 | rows[i] | rows[i + 16]) & open->words[i];
            added |= to[i] ^ row;
        }
        if ((to[word] & bits) == bits)
            return depth;
        if (!added)
            return HDX_INFINITE;
    }
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load(const hdx_bit_board *board, size_t group)
{
    return _mm256_loadu_si256((const __m256i *)board->words + group);
}

AVX2 static inline __m256i spread(__m256i above, __m256i rows, __m256i below, __m256i open)
{
    return (_mm256_slli_epi32(rows, 1) | _mm256_srli_epi32(rows, 1) | rows | above | below) & open;
}

AVX2 static uint32_t flood_avx2(const hdx_bit_board *open, hdx_bit_board *layers, uint32_t depth,
                                uint32_t word, uint32_t bits)
{
    const __m256i previous_lane = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
    const __m256i next_lane = _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0);
    __m256i a = load(&layers[depth], 0);
    __m256i b = load(&layers[depth], 1);
    __m256i c = load(&layers[depth], 2);
    __m256i d = load(&layers[depth], 3);
    for (;;) {
        const __m256i new_a =
            spread(_mm256_permutevar8x32_epi32(d, previous_lane), a, b, load(open, 0));
        const __m256i new_b = spread(a, b, c, load(open, 1));
        const __m256i new_c = spread(b, c, d, load(open, 2));
        const __m256i new_d =
            spread(c, d, _mm256_permutevar8x32_epi32(a, next_lane), load(open, 3));
        const __m256i added = (a ^ new_a) | (b ^ new_b) | (c ^ new_c) | (d ^ new_d);
        __m256i *to = (__m256i *)layers[++depth].words;
        _mm256_storeu_si256(to, a = new_a);
        _mm256_storeu_si256(to + 1, b = new_b);
        _mm256_storeu_si256(to + 2, c = new_c);
        _mm256_storeu_si256(to + 3, d = new_d);
        if ((layers[depth].words[word] & bits) == bits)
            return depth;
        if (_mm256_testz_si256(added, added))
            return HDX_INFINITE;
    }
}
#endif

hdx_bit_flood *hdx_bit_flood_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx") && __builtin_cpu_supports("avx2"))
        return flood_avx2;
#endif
    return hdx_bit_flood_portable;
}
