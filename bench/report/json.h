/* The summary as one JSON object. Callers check `out` for a failed write. */
#ifndef BENCH_REPORT_JSON_H
#define BENCH_REPORT_JSON_H

#include "bench/stats/summary.h"

bool print_summary_json(FILE *out, const summary *s, hdx_error *error);

#endif
