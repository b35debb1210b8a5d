/* Reading what a program printed, and how it ended, as attempts. */
#ifndef BENCH_RUN_ANSWERS_H
#define BENCH_RUN_ANSWERS_H

#include "bench/run/exchange.h"

typedef struct {
    char text[400];
} attempt_detail;

/* `output` has ending->output_size bytes and room for one more. It is changed, and the attempts'
 * moves point into it; they are not replayed. Gives the number of attempts, from 1 to `count`. */
size_t answers_read(char *output, const work_ending *ending, size_t count, attempt *attempts,
                    attempt_detail *detail);

/* The attempt that an ending cut short, without its times. */
attempt attempt_cut_short(const work_ending *ending, attempt_detail *detail);

#endif
