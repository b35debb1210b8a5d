/* Finding solvers and heuristics by name. A miss lists the right names. */
#ifndef HDX_SOLVERS_REGISTRY_H
#define HDX_SOLVERS_REGISTRY_H

#include "solvers/solver.h"

const hdx_solver_type *hdx_find_solver(const hdx_registry *registry, const char *name,
                                       hdx_error *error);
const hdx_heuristic *hdx_find_heuristic(const hdx_registry *registry, const char *name,
                                        hdx_error *error);

#endif
