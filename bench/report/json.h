/* The summary as one JSON object. Callers check `out` for a failed write. */
#ifndef BENCH_REPORT_JSON_H
#define BENCH_REPORT_JSON_H

#include "bench/portfolio/portfolio.h"

bool print_summary_json(FILE *out, const summary *s, hdx_error *error);
/* The same, with the member "portfolio". */
bool print_portfolio_json(FILE *out, const portfolio *p, hdx_error *error);

#endif
