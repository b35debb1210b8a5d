/* A portfolio in words, as a table and as JSON, so that every view says the same. */
#ifndef BENCH_REPORT_PORTFOLIO_VIEW_H
#define BENCH_REPORT_PORTFOLIO_VIEW_H

#include "bench/portfolio/portfolio.h"
#include "bench/report/findings.h"
#include "bench/report/table.h"

/* In the order in which they are shown. The sentences are of the kind FINDING_VERDICT. */
typedef struct {
    findings gap;
    table contributions;
    findings schedule, selector;
    findings rules; /* of the selector, as a list */
    findings method;
} portfolio_view;

/* Free the view even after a failure. */
bool portfolio_view_of(portfolio_view *view, const portfolio *p, hdx_error *error);
void portfolio_view_free(portfolio_view *view);

/* Unless it follows the summary's text, it has that text's heading, faults and notes. */
bool print_portfolio(FILE *out, const portfolio *p, bool follows_summary, hdx_error *error);

/* "<=", ">", "is", "is missing" */
const char *feature_test_name(feature_test test);
/* NULL where memory ran out. */
json_t *portfolio_json(const portfolio *p);

#endif
