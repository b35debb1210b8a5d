/* What the program needs of solvers and heuristics beyond holedox.h. */
#ifndef HDX_SOLVERS_CATALOG_H
#define HDX_SOLVERS_CATALOG_H

#include "heuristics/heuristic.h"
#include "support/option.h"

typedef struct {
    const char *name;
    const char *summary;
    const char *settings; /* its options with their defaults, as in a spec; "" if it has none */
} hdx_solver_info;

/* Each counts from 0, built-in entries first, and gives NULL past the last. */
const hdx_solver_info *hdx_solver_at(const hdx_registry *registry, size_t index);
const hdx_heuristic_info *hdx_heuristic_at(const hdx_registry *registry, size_t index);
const hdx_option *hdx_option_at(size_t index);
/* A plug-in's, with its options; otherwise NULL. */
const hdx_extension *hdx_solver_extension(const hdx_solver_info *info);

/* As hdx_solve(), with all that is known of the run. */
const hdx_record *hdx_solver_run(hdx_solver *solver, const hdx_puzzle *puzzle);

/* Whether neither it nor its heuristic comes from a plug-in. */
bool hdx_solver_is_built_in(const hdx_solver *solver);
bool hdx_solver_is_randomised(const hdx_solver *solver);
hdx_proof hdx_solver_proof(const hdx_solver *solver);
/* NULL for a solver that takes none. */
const hdx_heuristic_info *hdx_solver_heuristic(const hdx_solver *solver);
/* Whether its limit on time counts this process's CPU time. */
void hdx_solver_use_cpu_time(hdx_solver *solver, bool by_cpu_time);
/* Gives back the memory that it keeps for the next puzzle, if that is more than `bytes`. The last
 * record stays valid. */
void hdx_solver_trim(hdx_solver *solver, uint64_t bytes);
void hdx_solver_observe(hdx_solver *solver, hdx_observer *observer, void *data);

/* Its name is the estimator's whole spec. */
const hdx_heuristic_info *hdx_estimator_info(const hdx_estimator *estimator);

#endif
