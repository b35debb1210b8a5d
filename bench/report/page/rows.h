/* The instances that the page's script has, and columns of JSON with a cell for each. */
#ifndef BENCH_REPORT_PAGE_ROWS_H
#define BENCH_REPORT_PAGE_ROWS_H

#include "bench/report/page/sections.h"

/* The `first` of the page's order, then an even sample of the rest. */
typedef struct {
    const page *page;
    size_t count, first;
    /* Each has a cell for every row. Fill one, and then write it. */
    uint64_t *codes;
    double *figures;
    double *sorted; /* private */
} page_rows;

/* It starts with every instance. Free it even after a failure. */
bool page_rows_start(page_rows *r, const page *pg, hdx_error *error);
void page_rows_free(page_rows *r);
size_t row_instance(const page_rows *r, size_t row);

/* Each writes one JSON value, which explore/data.js decodes. */
void write_codes(FILE *out, const page_rows *r);
typedef void figure_writer(FILE *out, const problem *p, double figure);
/* NAN is no figure. Without a writer, the others must be finite. It uses up the codes. */
void write_figure_column(FILE *out, const page_rows *r, figure_writer *write);

/* The keys, and what each of their values chooses. */
bool write_keys(FILE *out, const page_rows *r, hdx_error *error);

static inline const char *json_truth(bool value)
{
    return value ? "true" : "false";
}

#endif
