/* --problem and the options that name its solvers, as an argp child parser. */
#ifndef CLI_SOLVER_OPTIONS_H
#define CLI_SOLVER_OPTIONS_H

#include "bench/exec/solver_list.h"
#include "bench/records/experiment.h"
#include "cli/options.h"

enum {
    MOST_PARAMETERS = 64,
};

typedef struct {
    solver_list list; /* in the order given */
    size_t batch;     /* puzzles to a process; 0 if not given */
    const char *promises[EXPERIMENT_MAX_SOLVERS];
    size_t promise_count;
    const char *randomised[EXPERIMENT_MAX_SOLVERS]; /* labels */
    size_t randomised_count;
    const char *parameters[MOST_PARAMETERS]; /* NAME=VALUES */
    size_t parameter_count;
    const problem *problem; /* owned; NULL if not given */
} solver_option;
extern const struct argp solver_parser;

/* Fails where there are too many. */
bool solver_option_add_parameter(solver_option *option, const char *text, hdx_error *error);
/* Lets the list use the plug-ins, and checks its specs. */
bool solver_option_use_plugins(solver_option *option, const plugin_option *plugins,
                               hdx_error *error);
/* After adding any default solvers: that, the sweeps of parameters, and what is declared of
 * the solvers. */
bool solver_option_finish(solver_option *option, const plugin_option *plugins, hdx_error *error);

void solver_option_free(solver_option *option);

#endif
