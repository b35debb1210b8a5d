#ifndef BENCH_SUPPORT_PLURAL_H
#define BENCH_SUPPORT_PLURAL_H

#include <stdint.h>

/* The ending of a noun that follows `count`. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
