/* A judge's output, to the letter. */
#ifndef BENCH_CHECK_JUDGE_OUTPUT_H
#define BENCH_CHECK_JUDGE_OUTPUT_H

#include "bench/exec/runner.h"

typedef struct {
    char text[48];
} judge_line;

/* Without its line feed. Codeforces, whose programs read a single grid, prints the bare answer. */
judge_line judge_line_for(hdx_rule rule, bool single_case, size_t number, int64_t answer);

/* Holds the lines of the runner's last program against the judge's. The first record whose line
 * differs becomes HDX_STOP_BAD_OUTPUT, with its reason in `why`, and is the last of the number that
 * is returned. */
size_t hold_to_judge(const runner *ran, hdx_rule rule, bool single_case, run_result *records,
                     size_t count, hdx_error *why);

#endif
