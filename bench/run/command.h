/* The shell command that runs a contestant on its standard input. */
#ifndef BENCH_RUN_COMMAND_H
#define BENCH_RUN_COMMAND_H

#include "bench/run/contestant.h"

/* `program` names holedox. A failed write stays in the stream's error flag. */
void write_solve_command(FILE *out, const char *program, const lineup *all, const contestant *who);
/* Any kind of contestant, as one stage of a pipeline, printing its moves if it has any. */
void write_contestant_command(FILE *out, const char *program, const lineup *all,
                              const contestant *who);

#endif
