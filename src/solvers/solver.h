/* What a solver provides. To add one, define its descriptor in a file here and list it in
 * solvers.def. */
#ifndef HDX_SOLVERS_SOLVER_H
#define HDX_SOLVERS_SOLVER_H

#include "solvers/catalog.h"

typedef enum {
#define OPTION(id, ...) HDX_OPTION_##id,
#include "solvers/options.def"
#undef OPTION
    HDX_OPTION_COUNT,
} hdx_solver_option;

typedef struct {
    /* A solver takes exactly the options that info.settings names. */
    hdx_solver_info info;
    size_t data_size; /* of working data, which starts as zeros and lasts across puzzles */
    /* True once the run's best solution keeps the promise, or the search has found none. */
    bool (*solve)(hdx_solver *solver, const hdx_puzzle *puzzle);
    /* Both are optional, and may look at the settings. By default a solver is exact, and its word
     * proves nothing. A heuristic that is not admissible overrules both. */
    double (*promise)(const hdx_solver *solver);
    hdx_proof (*proof)(const hdx_solver *solver);
    bool reports_improvements; /* even where it is exact */
    bool yields_name;          /* to a plug-in, which could have it before this solver came */
    uint32_t variant;          /* for solvers that share `solve` */
    const hdx_solver_plugin *plugin;
    const hdx_extension *extension;
} hdx_solver_type;

struct hdx_solver {
    hdx_result result; /* first, so that a result leads to its solver */
    const hdx_solver_type *type;
    hdx_value settings[HDX_OPTION_COUNT];
    hdx_heuristic_use heuristic;
    void *data;
    hdx_instance instance; /* of a plug-in */
    uint32_t seed;         /* likewise */
    hdx_run run;
    hdx_space space;
};

/* The descriptor for a plug-in's solver. `settings` must last as long. */
hdx_solver_type hdx_solver_from_plugin(const hdx_solver_plugin *plugin,
                                       const hdx_extension *extension, const char *settings);

/* The `proof` of a search that prunes by its heuristic alone. */
hdx_proof hdx_proof_by_heuristic(const hdx_solver *solver);

#define SOLVER(name) extern const hdx_solver_type hdx_##name##_solver;
#include "solvers/solvers.def"
#undef SOLVER

#endif
