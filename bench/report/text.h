/* The summary as `bench` and `report` print it. Callers check `out` for a failed write. */
#ifndef BENCH_REPORT_TEXT_H
#define BENCH_REPORT_TEXT_H

#include "bench/stats/summary.h"

/* Tables within 100 columns, then faults with their commands, notes and verdicts. */
bool print_summary_text(FILE *out, const summary *s, hdx_error *error);

#endif
