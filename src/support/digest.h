/* A name for some contents: 128 bits of XXH3. */
#ifndef HDX_SUPPORT_DIGEST_H
#define HDX_SUPPORT_DIGEST_H

#include <stdint.h>

typedef struct {
    uint64_t high;
    uint64_t low;
} hdx_digest;

#endif
