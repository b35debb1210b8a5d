/* What a summary says in words, so that every view says the same. */
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "bench/stats/summary.h"
#include "support/error.h"

typedef enum {
    FINDING_FAULT,   /* a solver was wrong or crashed, answers are in dispute or unjudged */
    FINDING_VERDICT, /* one for each comparison with the baseline, or one for a lone solver */
    FINDING_NOTE,    /* what a reader must know not to be misled: start-up time, interruption */
    FINDING_RANKING, /* which solver is best, and where the order changes */
} finding_kind;

/* Where a finding belongs on one screen. */
typedef enum {
    USE_ALWAYS,
    USE_AS_STANDING, /* it says whether the answers agree */
    USE_WITH_TABLES, /* it is about figures that only the full tables show */
} finding_use;

typedef struct {
    finding_kind kind;
    char *text; /* plain sentences on one line; they hold users' labels, so escape them */
    finding_use use;
} finding;

/* Faults, the ranking, verdicts and notes, in that order. */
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
/* Sets the last one's use. */
void findings_mark(findings *found, finding_use use);
/* Continues the last one with a name, and for an inexact solver its quality. */
void findings_name_solver(findings *found, const summary *s, size_t solver);
/* Continues it with up to four such names, and the number of the others. */
void findings_name_solvers(findings *found, const summary *s, const size_t *solvers, size_t count);
/* Continues it with why the one that is ahead is not shown to be better, in a clause. */
void findings_say_doubt(findings *found, const summary *s, const separation *pair, size_t first,
                        size_t second);
void findings_add_ranking(findings *found, const summary *s);
void findings_add_order_changes(findings *found, const summary *s);
void findings_add_verdict(findings *found, const summary *s, const comparison *c);
void findings_add_notes(findings *found, const summary *s);

#endif
