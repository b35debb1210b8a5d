/* The options that define a benchmark, which `bench` and `submit` share, and the experiment that
 * they describe. */
#ifndef CLI_BENCH_PLAN_H
#define CLI_BENCH_PLAN_H

#include "bench/records/experiment.h"
#include "bench/suites/suite.h"
#include "cli/solver_options.h"

enum {
    MAX_SHARDS = 1000000,
};

/* Starts as {0}. */
typedef struct {
    /* As given. */
    const char *suite_name;
    char **files;
    size_t file_count;
    size_t file_capacity;
    solver_option solvers;
    plugin_option plugins;
    input_choice input;
    const char *settings[SETTING_COUNT];
    size_t jobs;
    bool mix_builds;
    const char *output; /* set by the command, or NULL */

    bench_suite *suite;  /* NULL for files alone */
    size_t first_solver; /* those before it are of the results that are extended */
    code_list code;      /* behind the rest */
    experiment experiment;
} bench_plan;

/* It takes the FILE arguments too. */
extern const struct argp bench_plan_parser;

/* Settles the solvers and settings: the flags, or else the suite's, or else the defaults. It
 * allocates little. */
bool bench_plan_settle(bench_plan *plan, hdx_error *error);
/* Then makes or loads the puzzles, and fills in the experiment. */
bool bench_plan_make_experiment(bench_plan *plan, shard_id shard, hdx_error *error);
/* Adds this process, with the solvers' code. */
bool bench_plan_add_session(bench_plan *plan, size_t jobs, hdx_error *error);
void bench_plan_free(bench_plan *plan);

/* The steps of settling that an extension shares. */
bool bench_plan_apply_settings(const bench_plan *plan, experiment_settings *settings,
                               hdx_error *error);
bool bench_plan_record_solvers(bench_plan *plan, uint32_t extension, hdx_error *error);
bool bench_plan_has_program(const bench_plan *plan);

#endif
