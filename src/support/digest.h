/* A name for some contents: 128 bits of XXH3. */
#ifndef HDX_SUPPORT_DIGEST_H
#define HDX_SUPPORT_DIGEST_H

#include <stdint.h>

typedef struct {
    uint64_t high;
    uint64_t low;
} hdx_digest;

/* Negative, zero or positive, like strcmp(). */
static inline int digest_order(hdx_digest a, hdx_digest b)
{
    return a.high != b.high ? (a.high > b.high) - (a.high < b.high)
                            : (a.low > b.low) - (a.low < b.low);
}

#endif
