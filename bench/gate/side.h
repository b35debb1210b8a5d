/* One of the two builds: what it is, and the ways in which it is run. */
#ifndef BENCH_GATE_SIDE_H
#define BENCH_GATE_SIDE_H

#include "bench/exec/batches.h"
#include "bench/exec/runner.h"

typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDE_COUNT,
} side_id;

typedef enum {
    KIND_PLUGIN,
    KIND_HOLEDOX,
    KIND_COMMAND,
} side_kind;

/* Its entries in its solver list. */
typedef enum {
    ROLE_SOLVE,
    ROLE_COUNT,
    ROLE_COUNT_IDLE,
} side_role;

/* The caller sets the first three members, which stay the caller's, and zeroes the rest. */
typedef struct {
    const char *argument; /* as it was typed */
    const char *folder;   /* in which the argument is meant, or NULL for the present one */
    const char *title;    /* for reports */

    side_kind kind;
    char *path;  /* absolute, where the argument names a file */
    char *spec;  /* of a plug-in or a holedox program */
    char *words; /* the shell's words for it; a plug-in's are those of a holedox that loads it */
    double promise;
    batch_habits habits;
    solver_list list;
    runner *runner; /* while it is started */
} gate_side;

/* "OLD" or "NEW". */
const char *side_name(side_id id);

/* Finds out what the argument is. `spec` may be NULL, and `promise` 0. Close it even after a
 * failure. */
bool side_open(gate_side *s, const problem *p, const char *spec, double promise, hdx_error *error);
/* Gives it its next role. Takes the command, which is NULL after a failure to make it. */
bool side_add_role(gate_side *s, char *command, hdx_error *error);
/* Takes away all but ROLE_SOLVE. */
void side_drop_roles(gate_side *s);
/* Its command as a program, as command_of() gives it. For an `idle` run, holedox gets a solver that
 * prepares little. */
char *side_command(const gate_side *s, bool idle, hdx_error *error);
void side_close(gate_side *s);

/* Starts fresh processes on that CPU. A plug-in is loaded anew, `shift` pages from where it would
 * otherwise lie. */
bool side_start(gate_side *s, int cpu, size_t shift, hdx_error *error);
void side_stop(gate_side *s);

/* Whether the run is of a holedox program that ended with this exit status. */
bool side_exited_with(const gate_side *s, const run_result *run, int status);

#endif
