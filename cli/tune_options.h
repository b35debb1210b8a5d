/* The flags of `tune`. */
#ifndef CLI_TUNE_OPTIONS_H
#define CLI_TUNE_OPTIONS_H

#include "bench/tune/tuning.h"
#include "cli/bench_plan.h"

#define TUNE_EXAMPLE                                                                               \
    "holedox tune --solver 'astar:heuristic={manhattan,distance},forget={off,on}' puzzles.poj"

typedef struct {
    char **items;
    size_t count, capacity;
} word_list;

/* Starts as {0}. */
typedef struct {
    bench_plan plan; /* without its solver, which is the default setting */
    solver_kind kind;
    char *solver; /* as it was given */
    const char *promise;
    word_list parameters, defaults, tests;
    tuning_request request;
    const char *html;
    record_mode mode;
    bool json;
} tune_options;

extern const struct argp tune_parser;
void tune_options_free(tune_options *asked);

#endif
