/* What A* may do beside its search: short searches first, and then bounds, which take turns with
 * the search. */
#ifndef HDX_SOLVERS_PRESOLVE_H
#define HDX_SOLVERS_PRESOLVE_H

#include "bounds/frozen.h"
#include "bounds/tighten.h"
#include "search/best_first.h"
#include "search/bitboard_idastar.h"
#include "solvers/solver.h"

/* Its part of a solver's `settings`. */
#define HDX_PRESOLVE_NONE "bound=off,cover=off,residues=off,budget=1024,probe=off"
#define HDX_PRESOLVE_FROZEN "bound=on,cover=off,residues=off,budget=1024,probe=off"
#define HDX_PRESOLVE_ALL "bound=sweep,cover=on,residues=on,budget=1024,probe=on"

typedef struct {
    hdx_bitboard_idastar bitboard;
    hdx_best_first trial;
    hdx_frozen frozen;
    hdx_tightener tightener;
} hdx_presolver;

/* Unless it settles the run, it leaves the solver's space prepared. False once the run has stopped.
 */
bool hdx_presolve(hdx_presolver *self, hdx_solver *solver, const hdx_puzzle *puzzle);
/* Runs a search that is set up, by turns with the rounds that the bounds have left. */
bool hdx_search_by_turns(hdx_presolver *self, const hdx_solver *solver, hdx_best_first *search);
bool hdx_presolve_is_off(const hdx_solver *solver);

#endif
