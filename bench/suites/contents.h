/* The inside of a suite, for the files of this folder. */
#ifndef BENCH_SUITES_CONTENTS_H
#define BENCH_SUITES_CONTENTS_H

#include "bench/suites/suite.h"
#include "generators/request.h"

enum {
    SUITE_MAX_POINTS = 1000, /* combinations in one set */
};

/* The keys that may list several values. A set has every combination of them. */
typedef enum {
    AXIS_FAMILY,
    AXIS_SIZE, /* rows and cols together */
    AXIS_ROWS,
    AXIS_COLS,
    AXIS_LENGTH,
    AXIS_COUNT,
} sweep_axis;

typedef struct {
    const char *text;
    uint64_t line;
} suite_value;

typedef struct {
    suite_value *items;
    size_t count;
    size_t capacity;
} suite_values;

typedef struct {
    const char *name; /* UTF-8 */
    uint64_t line;
    uint32_t keys_seen; /* a bit for each */
    bool generated;     /* it has a key that is for the generator */
    bool rule_given;
    gen_request request; /* all but the swept settings and the seed */
    suite_values sweeps[AXIS_COUNT];
    suite_values files;
} puzzle_set;

typedef struct suite_contents {
    const char *folder; /* "", or ending with a slash */
    uint32_t keys_seen;
    bool rule_given;
    hdx_rule rule;
    puzzle_set *sets;
    size_t set_count;
    size_t set_capacity;
    size_t solver_capacity;
    size_t plugin_capacity;
    size_t parameter_capacity;
    char **texts; /* everything that the suite's strings point to */
    size_t text_count;
    size_t text_capacity;
} suite_contents;

typedef struct {
    const char *name;
    const char *text;
} shipped_suite;

/* Made from the folder suites/ by the build. It ends with a NULL name. */
extern const shipped_suite shipped_suites[];

/* Hands a malloc'ed text to the suite. A NULL text is taken for a failed allocation. */
char *suite_own(bench_suite *suite, char *text, hdx_error *error);
/* The suite's own copy of a path in the file, as it is from the working directory. */
const char *suite_own_path(bench_suite *suite, const char *path, hdx_error *error);
/* Sets a key's bit, and fails if it was set. */
bool suite_note_key(uint32_t *keys_seen, size_t index, const char *key, hdx_error *error);

/* `value` is as it stands in the file, and may be changed. */
bool suite_set_general_key(bench_suite *suite, const char *key, char *value, uint64_t line,
                           hdx_error *error);
bool puzzle_set_add_key(bench_suite *suite, puzzle_set *set, const char *key, char *value,
                        uint64_t line, hdx_error *error);
/* Refuses a set whose keys contradict each other. It opens no file. */
bool puzzle_set_check(const bench_suite *suite, const puzzle_set *set, hdx_error *error);

const char *sweep_axis_name(sweep_axis axis);
bool sweep_apply(sweep_axis axis, const char *value, gen_request *request, hdx_error *error);

#endif
