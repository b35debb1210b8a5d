/* What a solver provides. To add one, define its descriptor in a file here and list it in
 * solvers.def. */
#ifndef HDX_SOLVERS_SOLVER_H
#define HDX_SOLVERS_SOLVER_H

#include "heuristics/heuristic.h"

typedef enum {
    HDX_OPTION_HEURISTIC,
    HDX_OPTION_TIES,
    HDX_OPTION_BOUND,
    HDX_OPTION_FORGET,
    HDX_OPTION_PROBE,
    HDX_OPTION_COUNT,
} hdx_option;

typedef struct {
    /* A solver takes exactly the options that info.settings names. */
    hdx_solver_info info;
    size_t data_size; /* of working data, which starts as zeros and lasts across puzzles */
    /* True once the run's best solution is known to be optimal, or there is known to be none. */
    bool (*solve)(hdx_solver *solver, const hdx_puzzle *puzzle);
    const hdx_solver_plugin *plugin;
} hdx_solver_type;

struct hdx_solver {
    const hdx_solver_type *type;
    uint32_t settings[HDX_OPTION_COUNT]; /* each is an index into its option's values */
    hdx_heuristic_use heuristic;
    void *data;
    hdx_run run;
    hdx_space space;
};

#define SOLVER(name) extern const hdx_solver_type hdx_##name##_solver;
#include "solvers/solvers.def"
#undef SOLVER

#endif
