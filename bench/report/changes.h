/* What `compare` prints. Callers check `out` for a failed write. */
#ifndef BENCH_REPORT_CHANGES_H
#define BENCH_REPORT_CHANGES_H

#include "bench/report/text_table.h"
#include "bench/stats/gate.h"

bool print_changes(FILE *out, const gate *g, text_style style, hdx_error *error);

#endif
