/* What a summary says in words, so that every view says the same. */
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "bench/stats/summary.h"

typedef enum {
    FINDING_FAULT,   /* one for each solver that was wrong, crashed or is in a dispute */
    FINDING_VERDICT, /* one for each comparison with the baseline, or one for a lone solver */
    FINDING_NOTE,    /* what a reader must know not to be misled: start-up time, interruption */
} finding_kind;

typedef struct {
    finding_kind kind;
    char *text; /* plain sentences on one line; they hold users' labels, so escape them */
} finding;

/* In the order of their kinds. */
typedef struct {
    finding *items;
    size_t count;
    size_t capacity;
} findings;

bool findings_of(findings *found, const summary *s, hdx_error *error);
void findings_free(findings *found);

#endif
