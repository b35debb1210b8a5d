#include "formats/tokenizer.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,bmi2,popcnt")))
#define AVX512 __attribute__((target("avx512bw,avx512vbmi2")))

/* What a digit is worth in each place. A shuffle looks them up, and sums saturate. */
#define TENS _mm_setr_epi8(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0)
#define HUNDREDS _mm_setr_epi8(0, 100, -56, -1, -1, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0)

AVX512 static inline __m512i digits_512(const unsigned char *at)
{
    return _mm512_sub_epi8(_mm512_loadu_si512(at), _mm512_set1_epi8('0'));
}

AVX512 static inline __mmask64 find_512(const unsigned char *at, char byte)
{
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(at), _mm512_set1_epi8(byte));
}

AVX512 static void tokenize_avx512(const unsigned char *block, uint8_t *values,
                                   hdx_block_marks *marks)
{
    const __m512i ten = _mm512_set1_epi8(10);
    const __m512i ones = digits_512(block - 1), tens = digits_512(block - 2),
                  hundreds = digits_512(block - 3);
    const __mmask64 digit = _mm512_cmplt_epu8_mask(digits_512(block), ten);
    const __mmask64 one = _mm512_cmplt_epu8_mask(ones, ten);
    const __mmask64 two = _mm512_mask_cmplt_epu8_mask(one, tens, ten);
    const __mmask64 three = _mm512_mask_cmplt_epu8_mask(two, hundreds, ten);
    const __mmask64 four = _mm512_mask_cmplt_epu8_mask(three, digits_512(block - 4), ten);
    const __m512i sums = _mm512_adds_epu8(
        _mm512_add_epi8(ones, _mm512_maskz_shuffle_epi8(two, _mm512_broadcast_i32x4(TENS), tens)),
        _mm512_maskz_shuffle_epi8(three, _mm512_broadcast_i32x4(HUNDREDS), hundreds));
    marks->ends = one & ~digit;
    marks->newlines = find_512(block, '\n');
    marks->strange =
        four | ~(digit | marks->newlines | find_512(block, ' ') | find_512(block, '\r'));
    _mm512_storeu_si512(values, _mm512_maskz_compress_epi8(marks->ends, sums));
}

AVX2 static inline __m256i digits_256(const unsigned char *at)
{
    return _mm256_sub_epi8(_mm256_loadu_si256((const __m256i *)at), _mm256_set1_epi8('0'));
}

AVX2 static inline __m256i are_digits(__m256i bytes)
{
    return _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(9)), bytes);
}

AVX2 static inline __m256i find_256(const unsigned char *at, char byte)
{
    return _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)at), _mm256_set1_epi8(byte));
}

AVX2 static inline uint64_t bits_of(__m256i bytes, size_t shift)
{
    return (uint64_t)(uint32_t)_mm256_movemask_epi8(bytes) << shift;
}

AVX2 static void tokenize_avx2(const unsigned char *block, uint8_t *values, hdx_block_marks *marks)
{
    *marks = (hdx_block_marks){0};
    for (size_t half = 0; half < HDX_BLOCK_BYTES; half += sizeof(__m256i)) {
        const unsigned char *at = block + half;
        const __m256i ones = digits_256(at - 1), tens = digits_256(at - 2),
                      hundreds = digits_256(at - 3);
        const __m256i digit = are_digits(digits_256(at)), one = are_digits(ones);
        const __m256i two = one & are_digits(tens), three = two & are_digits(hundreds);
        const __m256i newline = find_256(at, '\n');
        const __m256i sums = _mm256_adds_epu8(
            _mm256_add_epi8(ones,
                            two & _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(TENS), tens)),
            three & _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(HUNDREDS), hundreds));
        marks->ends |= bits_of(one & ~digit, half);
        marks->newlines |= bits_of(newline, half);
        marks->strange |= bits_of((three & are_digits(digits_256(at - 4))) |
                                      ~(digit | newline | find_256(at, ' ') | find_256(at, '\r')),
                                  half);

        const __m256i wanted = one & ~digit;
#pragma GCC unroll 4
        for (size_t word = 0; word < 4; word++) {
            const uint64_t packed = _pext_u64((uint64_t)sums[word], (uint64_t)wanted[word]);
            memcpy(values, &packed, sizeof packed);
            values += __builtin_popcountll((uint64_t)wanted[word]) / 8;
        }
    }
}

hdx_tokenizer *hdx_tokenizer_at(size_t index)
{
    /* Either tokenizer's numbers go to poj_blocks.c, which is compiled for all of these. */
    if (!__builtin_cpu_supports("avx") || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("popcnt"))
        return NULL;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vbmi2") && index-- == 0)
        return tokenize_avx512;
    /* The first two Zens emulate pext, slowly. */
    return index == 0 && !__builtin_cpu_is("amdfam17h") ? tokenize_avx2 : NULL;
}
#else
hdx_tokenizer *hdx_tokenizer_at(size_t index)
{
    (void)index;
    return NULL;
}
#endif
