/* The summary with every table. Callers check `out` for a failed write. */
#ifndef BENCH_REPORT_DETAILS_H
#define BENCH_REPORT_DETAILS_H

#include "bench/stats/summary.h"

/* Tables within 100 columns, then faults with their commands, notes and verdicts. */
bool print_summary_details(FILE *out, const summary *s, hdx_error *error);
/* The parts that the brief summary shares: the settings, and the table of --by if there is one. */
bool print_heading(FILE *out, const summary *s, hdx_error *error);
bool print_chosen_table(FILE *out, const summary *s, hdx_error *error);

#endif
