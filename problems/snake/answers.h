/* Reading what a program printed, and how it ended, as records. */
#ifndef PROBLEMS_SNAKE_ANSWERS_H
#define PROBLEMS_SNAKE_ANSWERS_H

#include "bench/exec/ending.h"

/* `output` has ending->output_size bytes and room for one more. It is changed, and the records'
 * moves point into it; they are not replayed. Gives the number of records, from 1 to `count`. */
size_t answers_read(char *output, const work_ending *ending, size_t count, run_result *records,
                    reason_buffer *detail);

/* Whether the program ended well, with just a line for each of `count` puzzles. */
bool answers_complete(const char *output, const work_ending *ending, size_t count);
/* Reads the line of such an output that starts at or after *offset, and moves on. */
run_result answers_next(char *output, const work_ending *ending, size_t *offset,
                        reason_buffer *detail);

#endif
