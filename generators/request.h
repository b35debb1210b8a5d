/* A request for puzzles. Its settings are the flags of `holedox gen` and the keys of a suite's
 * puzzle sets. */
#ifndef GENERATORS_REQUEST_H
#define GENERATORS_REQUEST_H

#include "holedox.h"

typedef struct {
    uint64_t low;
    uint64_t high;
} gen_range;

/* Whatever is left as 0 or NULL takes its default. The texts stay the caller's. */
typedef struct {
    const char *family; /* NAME or NAME:key=value,... */
    uint64_t count;
    uint64_t seed;
    gen_range rows;
    gen_range cols;
    gen_range length;
    hdx_rule rule;
} gen_request;

#endif
