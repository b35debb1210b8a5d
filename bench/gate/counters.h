/* Counting one side's work. */
#ifndef BENCH_GATE_COUNTERS_H
#define BENCH_GATE_COUNTERS_H

#include "bench/gate/run.h"

/* Fails where the metric cannot be counted for these sides or on this machine. */
bool counters_prepare(gate *g, hdx_error *error);
void counters_close(const gate *g);

/* Each sets count->whole, to NAN where time ran out or the counting must start anew: in another
 * way, or with another g->batch. `purpose` is RUN_COUNTED or RUN_COUNTED_IDLE. */
bool count_instructions(gate *g, side_id id, run_purpose purpose, const gate_block *block,
                        build_count *count, hdx_error *error);
/* `again` says that the counts of the first pass will not do. */
bool count_reported(gate *g, side_id id, bool again, build_count *count, hdx_error *error);

/* In valgrind.c. The command, counted into files of `folder`; it is malloc'ed. */
char *valgrind_command(const char *folder, const char *command, hdx_error *error);
/* Adds up those files, and removes them. */
bool valgrind_read(const char *folder, build_count *count, hdx_error *error);

#endif
