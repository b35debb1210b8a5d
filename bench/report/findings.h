/* What a summary says in words, so that every view says the same. */
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "bench/stats/summary.h"
#include "support/error.h"

typedef enum {
    FINDING_FAULT,   /* a solver was wrong or crashed, or answers are in dispute */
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
    bool failed; /* memory ran out */
} findings;

bool findings_of(findings *found, const summary *s, hdx_error *error);
void findings_free(findings *found);

/* For those who make findings. Start from {0}, and look at `failed` at the end. */
void findings_add(findings *found, finding_kind kind, const char *format, ...) HDX_PRINTF(3, 4);
/* Continues the last one. */
void findings_extend(findings *found, const char *format, ...) HDX_PRINTF(2, 3);
void findings_add_verdict(findings *found, const summary *s, const comparison *c);
void findings_add_notes(findings *found, const summary *s);

#endif
