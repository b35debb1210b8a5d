/* Ranges that users type: "N" or "LOW-HIGH". */
#ifndef GENERATORS_RANGE_H
#define GENERATORS_RANGE_H

#include "generators/random.h"

/* Both ends are included. */
typedef struct {
    uint64_t low;
    uint64_t high;
} gen_range;

typedef enum {
    RANGE_WHOLE = 1,
    RANGE_THOUSANDTHS = 1000, /* typed with a decimal point; no draw depends on floating point */
} range_unit;

typedef struct {
    char text[48];
} range_text;

/* `what` names the value in the message. */
bool range_parse(const char *what, const char *text, range_unit unit, gen_range allowed,
                 gen_range *range, hdx_error *error);
range_text range_format(gen_range range, range_unit unit);

/* The range must fit 31 bits. */
static inline uint32_t range_draw(gen_range range, random_source *random)
{
    return random_between(random, (uint32_t)range.low, (uint32_t)range.high);
}

static inline bool range_contains(gen_range range, uint64_t value)
{
    return range.low <= value && value <= range.high;
}

#endif
