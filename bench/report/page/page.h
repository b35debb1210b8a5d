/* The report as one HTML page, which loads nothing. */
#ifndef BENCH_REPORT_PAGE_PAGE_H
#define BENCH_REPORT_PAGE_PAGE_H

#include "bench/portfolio/portfolio.h"

/* All but the path are for the filters and commands that the page offers. */
typedef struct {
    const char *path;
    const char *results;      /* the file that was read, or "-" */
    const char *const *where; /* each KEY=VALUE that chose the summary's instances */
    size_t where_count;
    bool solvers_left_out;      /* of those in the file */
    const portfolio *portfolio; /* where --portfolio has computed it, and otherwise NULL */
} page_request;

/* Without gnuplot the page has only the plots that its script draws, and both it and `messages`
 * say so. */
bool save_report_page(const page_request *request, const summary *s, FILE *messages,
                      hdx_error *error);

#endif
