/* A table as a LaTeX tabular, with its note as a comment. */
#ifndef BENCH_REPORT_EXPORTS_TABULAR_H
#define BENCH_REPORT_EXPORTS_TABULAR_H

#include "bench/report/table.h"

typedef struct {
    bool transposed; /* its rows become columns */
    bool booktabs;   /* otherwise it needs no package */
    bool summed;     /* a rule sets the last row apart */
} tabular_style;

void write_tabular(FILE *out, const table *t, tabular_style style);

#endif
