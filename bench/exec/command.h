/* The shell command that runs a solver on its standard input. */
#ifndef BENCH_EXEC_COMMAND_H
#define BENCH_EXEC_COMMAND_H

#include "bench/exec/solver_list.h"

/* What starts a solver that is a program, with its placeholders still in it. It is malloc'ed. */
char *program_command(const solver_list *all, const solver_config *who, hdx_error *error);
/* Any kind of solver, as one stage of a pipeline, printing its moves if it has any. `program`
 * names holedox. A failed write stays in the stream's error flag. */
void write_solver_command(FILE *out, const char *program, const solver_list *all,
                          const solver_config *who);

/* A run to be repeated from a shell. */
typedef struct reproduction {
    const char *program; /* how to name holedox */
    const solver_list *all;
    const solver_config *who;
    const instance_data *const *instances;
    size_t count;
    uint32_t seed;
} reproduction;

static inline bool write_reproduction(FILE *out, const reproduction *run, hdx_error *error)
{
    return solver_list_problem(run->all)->type->reproduce(out, run, error);
}

#endif
