/* The settings that a tuning may try: a spec or a command, and the values of its parameters. */
#ifndef BENCH_TUNE_SPACE_H
#define BENCH_TUNE_SPACE_H

#include <jansson.h>

#include "bench/problem/problem.h"
#include "bench/support/values.h"
#include "generators/support/random.h"

enum {
    SPACE_MAX_PARAMETERS = 64,
};

/* A value for each parameter: a number of its range, or an index into its list. */
typedef struct {
    double at[SPACE_MAX_PARAMETERS];
} point;

/* Starts as {0}. */
typedef struct {
    char *pattern; /* with {NAME} for each parameter */
    parameter parameters[SPACE_MAX_PARAMETERS];
    bool ordered[SPACE_MAX_PARAMETERS]; /* a range, or a list of numbers: neighbours are alike */
    size_t count;
    point preset; /* the default */
} space;

/* NAME=VALUES. Add these before the pattern. */
bool space_add_parameter(space *s, const char *argument, hdx_error *error);
/* In a spec, each list or range in braces becomes a parameter with its option's name. */
bool space_set_pattern(space *s, const char *text, bool is_spec, hdx_error *error);
/* NAME=VALUE */
bool space_set_default(space *s, const char *argument, hdx_error *error);
void space_free(space *s);

/* The number of settings, which is INFINITY with a range of reals. */
double space_size(const space *s);
/* Counts through a finite space from 0. */
point space_point_at(const space *s, size_t index);
point space_draw(const space *s, random_source *source);
/* Changes one parameter or a few. */
point space_draw_near(const space *s, const point *centre, random_source *source);
size_t space_differences(const space *s, const point *a, const point *b);

/* Where a value lies among its parameter's, from 0 to 1 on their own scale; and the reverse, to as
 * few digits as a person would want to paste. */
double space_place_of(const space *s, size_t which, double value);
double space_value_at(const space *s, size_t which, double place);

/* It lasts as long as the space and the buffer. */
const char *space_value_text(const space *s, size_t which, double value, number_text *buffer);
/* Both are malloc'ed: the spec or command, and "a=1,b=2". */
char *space_fill(const space *s, const point *at, hdx_error *error);
char *space_describe(const space *s, const point *at, hdx_error *error);
/* An object with a member for each parameter. NULL means out of memory. */
json_t *space_point_to_json(const space *s, const point *at);

/* Between 0 and 1, and neither. */
static inline double random_share(random_source *source)
{
    return (random_below(source, 1U << 30) + 0.5) / 0x1p30;
}

#endif
