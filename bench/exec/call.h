/* One call of a program, as a problem readies it and reads what came of it. */
#ifndef BENCH_EXEC_CALL_H
#define BENCH_EXEC_CALL_H

#include "bench/exec/ending.h"
#include "bench/exec/solver_list.h"
#include "bench/exec/workspace.h"

typedef struct runner runner;

enum {
    RUNNER_ANY_CPU = -1,
};

#define OUTPUT_DISCARDED ""

typedef struct {
    const char *command; /* for a shell */
    const char *input;   /* a path, or NULL for what was written to the call's stream */
    const char *output;  /* a path, OUTPUT_DISCARDED, or NULL to keep it in memory */
    const char *folder;  /* or NULL for the user's */
} program_launch;

typedef struct program_call {
    /* Given. */
    runner *runner;
    const char *pattern; /* the solver's command, with its placeholders */
    uint32_t seed;
    FILE *stream; /* empty, for the program's standard input */

    /* Set by the problem, with room for its paths. The runner frees the command. */
    program_launch launch;
    const char *instance; /* the path of its file, as the program is given it */
    char input_room[PATH_MAX], output_room[PATH_MAX];
} program_call;

typedef struct program_output {
    const program_call *call;
    const solver_config *who;
    const work_ending *ending;
    char *text; /* where it is kept in memory; it may be changed, and has room for a NUL */
    hdx_limits limits;
    /* Whether a faulty answer need not end the batch. It is cleared where it must. */
    bool past_faults;
    reason_buffer *reasons; /* one for each result if `past_faults` is given, and else one */
    reason_buffer *words;   /* for a result's words */
} program_output;

#endif
