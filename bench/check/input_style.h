/* Finding out, on easy puzzles, how a program reads its input and how long it takes to start. */
#ifndef BENCH_CHECK_INPUT_STYLE_H
#define BENCH_CHECK_INPUT_STYLE_H

#include "bench/check/shrink.h"

typedef enum {
    READS_UNKNOWN,
    READS_MANY,
    READS_ONE,
    READS_UNCLEAR, /* it answers one case, but reports an error when there are two */
    READS_OTHER_FORMAT,
    READS_NOTHING, /* it fails on the easiest of puzzles */
} input_style;

/* `stumble`, unless NULL or in use, gets a failure on those puzzles that did not happen again. */
bool detect_input_style(test_runner *self, hdx_rule rule, input_style *style,
                        failing_input *stumble, hdx_error *error);

#endif
