/* How a worker or a program ended, and what that makes of its run. */
#ifndef BENCH_EXEC_ENDING_H
#define BENCH_EXEC_ENDING_H

#include "bench/problem/result.h"

/* How the process that had an order ended. */
typedef struct {
    /* SOLVED: no run was cut short, or none through its own fault. A limit, or BAD_OUTPUT: the
     * supervisor ended it for that. CRASH: it ended by itself, which for a program with a status of
     * 0 is no fault. CANNOT_START: the system failed. */
    hdx_stop stop;
    int status; /* from wait(), or errno after a failure of the system */

    /* Of a program, or of the run that a worker did not finish. */
    uint64_t wall_ns;
    uint64_t cpu_ns;
    uint64_t peak_bytes;
    uint64_t queued_ns; /* of a program, where the terms ask for less queueing */

    uint64_t lost_ns;    /* to other work and to stops, in the whole order: at most so much */
    bool suspended;      /* the supervisor too was stopped for long */
    size_t output_size;  /* of a program's standard output, where that is kept */
    char complaint[200]; /* the start of its standard error */
} work_ending;

typedef struct {
    char text[400];
} reason_buffer;

/* The run that an ending cut short, without its times. */
run_result result_of_ending(const work_ending *ending, reason_buffer *detail);
/* Sets the exit status and the signal, if the process ended by itself. */
void note_status(run_result *made, const work_ending *ending);
/* The status with which it exited by itself, or NO_EXIT_STATUS. */
int ending_exit_status(const work_ending *ending);
/* Whether the shell says that it could not find or run the command. */
bool ending_could_not_start(const work_ending *ending);

/* Adds text to a reason, as printable ASCII. */
void reason_append(reason_buffer *detail, const char *text, size_t size);
/* Adds ": " and the first line of a text, unless that is blank. */
void reason_quote_line(reason_buffer *detail, const char *text);
/* Leaves only printable ASCII. */
void make_printable(char *text);

#endif
