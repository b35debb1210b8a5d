/* The values that plots are made of. */
#ifndef BENCH_REPORT_PLOTS_SAMPLE_H
#define BENCH_REPORT_PLOTS_SAMPLE_H

#include "bench/stats/summary.h"

/* Each is INFINITY where the solver ran and did not finish, and NAN where nothing is known. */
typedef double plot_measure(const summary *s, size_t puzzle, size_t solver);
double plotted_seconds(const summary *s, size_t puzzle, size_t solver);
double plotted_nodes(const summary *s, size_t puzzle, size_t solver);

/* The solver's median time on these puzzles, where not finishing is slower than any time: so it is
 * INFINITY unless over half finished. `scratch` has room for `count` values. */
double censored_median(const summary *s, size_t solver, const size_t *puzzles, size_t count,
                       double *scratch);

const char *family_of(const summary *s, size_t puzzle);

/* Every puzzle's index, with scratch space for as many values. */
typedef struct {
    size_t *puzzles;
    double *scratch;
    size_t count;
} puzzle_order;

/* In the order of their families' names. */
bool order_by_family(puzzle_order *order, const summary *s, hdx_error *error);
/* How many puzzles from `first` on are of its family. */
size_t family_size(const puzzle_order *order, const summary *s, size_t first);
void puzzle_order_free(puzzle_order *order);

#endif
