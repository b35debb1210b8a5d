/* Finding out, on easy puzzles, how a program reads its input and how long it takes to start. */
#ifndef BENCH_CHECK_PROBE_H
#define BENCH_CHECK_PROBE_H

#include "bench/check/examiner.h"

typedef enum {
    READS_UNKNOWN,
    READS_MANY,
    READS_ONE,
    READS_UNCLEAR, /* it answers one case, but reports an error when there are two */
    READS_OTHER_FORMAT,
    READS_NOTHING, /* it fails on the easiest of puzzles */
} reading_habit;

bool probe_program(examiner *self, hdx_rule rule, reading_habit *habit, hdx_error *error);

#endif
