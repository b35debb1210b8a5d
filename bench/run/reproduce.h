/* A shell command that shows a contestant's fault again. */
#ifndef BENCH_RUN_REPRODUCE_H
#define BENCH_RUN_REPRODUCE_H

#include "bench/run/contestant.h"

/* Writes one line that feeds the puzzles, all of one rule, to the contestant. They are in the line
 * itself, or, where that would be too long for a shell, in a new file under $TMPDIR.
 * `program` names holedox. */
bool write_reproduction(FILE *out, const char *program, const lineup *all, const contestant *who,
                        const hdx_puzzle *const *puzzles, size_t count, hdx_error *error);

#endif
