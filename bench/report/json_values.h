/* Figures and texts as JSON. Each gives NULL when memory runs out, which Jansson's builders pass on
 * to the top. */
#ifndef BENCH_REPORT_JSON_VALUES_H
#define BENCH_REPORT_JSON_VALUES_H

#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include "bench/support/escape.h"

static inline json_t *real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static inline json_t *whole(uint64_t value)
{
    return json_integer((json_int_t)value);
}

static inline json_t *text(const char *bytes)
{
    char *valid = escaped_copy(escape_utf8, bytes);
    json_t *string = json_string(valid);
    free(valid);
    return string;
}

static inline json_t *appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static inline int write_json_part(const char *part, size_t size, void *out)
{
    (void)fwrite_unlocked(part, 1, size, out);
    return 0;
}

/* As people read it, with a newline. Fails only where memory ran out; callers check `out`. */
static inline bool write_json(FILE *out, const json_t *value)
{
    const size_t layout = JSON_INDENT(2) | JSON_REAL_PRECISION(12);
    const bool ok = value && json_dump_callback(value, write_json_part, out, layout) == 0;
    (void)putc('\n', out);
    return ok;
}

#endif
