/* The report as one HTML page, which loads nothing. */
#ifndef BENCH_REPORT_PAGE_PAGE_H
#define BENCH_REPORT_PAGE_PAGE_H

#include "bench/stats/summary.h"

/* Without gnuplot the page has no plots, and both it and `messages` say so. */
bool save_page(const char *path, const summary *s, FILE *messages, hdx_error *error);

#endif
