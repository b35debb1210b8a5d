/* The options of `holedox check`. */
#ifndef CLI_CHECK_OPTIONS_H
#define CLI_CHECK_OPTIONS_H

#include "cli/sizes.h"
#include "cli/solver_options.h"

#define CHECK_EXAMPLE "holedox check --rule strict --seconds 20 --external 'mine=./a.out'"

typedef struct {
    solver_option solvers;
    plugin_option plugins;
    input_choice input;
    hdx_limits limits;
    bool by_cpu_time;
    uint32_t repeats;
    const char *generator;
    hdx_range generator_sizes;
    const char *reference;
    puzzle_sizes sizes;
    uint64_t seed;
    double seconds; /* with `count`, 0 for no limit; both are 0 where no instances are made */
    uint64_t count;
    bool exhaustive;
    double shrink_seconds;
    uint64_t reference_expansions;
    const char *folder;
    const char *tests;
    bool exact;
    bool stone_on_exit;
    const char *csv;
    const char *tap;
    const char *junit;
    char **files;
    size_t file_count;
} check_arguments;

extern const check_arguments check_defaults;
/* Its input is a copy of the defaults. */
extern const struct argp check_parser;

#endif
