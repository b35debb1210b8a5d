/* How often each solver has the best score when the units are drawn again, with replacement. */
#ifndef BENCH_STATS_BOOTSTRAP_H
#define BENCH_STATS_BOOTSTRAP_H

#include "bench/stats/costs.h"

/* Gives a share for each of `count` columns of the chosen instances, where `span` instances make a
 * unit. Solvers that tie divide the resample among them. The draws are the same every time. */
bool bootstrap_first_shares(double *shares, const cost_column *const *columns, size_t count,
                            instance_subset chosen, size_t span, double penalty, hdx_error *error);

#endif
