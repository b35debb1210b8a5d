/* The solvers that a command compares or checks. */
#ifndef BENCH_EXEC_SOLVER_LIST_H
#define BENCH_EXEC_SOLVER_LIST_H

#include "bench/problem/problem.h"

typedef enum {
    SOLVER_IN_WORKER,  /* built in or a plug-in, called inside a worker process */
    SOLVER_AS_PROCESS, /* the same, started as "holedox solve" just as an external one is */
    SOLVER_EXTERNAL,   /* a shell command that speaks a judge's format */
} solver_kind;

typedef struct {
    solver_kind kind;
    char *label;
    size_t stem;      /* the length of the label before any sweep added to it */
    char *text;       /* the spec, or an external solver's command */
    char *parameters; /* that were filled into the command, as "a=1,b=2"; or NULL */
                      /* A program's is its user's word; the rest is set by solver_list_check(). */
    double promise;
    bool built_in;   /* all of its code is ours: it is not external, and uses no plug-in */
    bool randomised; /* by its user's word, or its plug-in's */
} solver_config;

/* Starts as {0}. */
typedef struct {
    solver_config *items;
    size_t count;
    size_t capacity;
    const problem *problem; /* the caller's; NULL for the default */
    /* The plug-ins that specs may name; both stay the caller's. */
    const hdx_registry *registry;
    const char *const *plugins;
    size_t plugin_count;
} solver_list;

/* `argument` is [LABEL=]SPEC, or LABEL=COMMAND for an external solver. Labels must differ.
 * A spec with braces adds a solver for each value (see braces.h), as LABEL-VALUE if labelled. */
bool solver_list_add(solver_list *all, solver_kind kind, const char *argument, hdx_error *error);
/* The spec or command in such an argument, after any label; or NULL. */
const char *solver_text_of(solver_kind kind, const char *argument, hdx_error *error);
/* Replaces each external solver whose command has {NAME} by one for each value, as LABEL-VALUE.
 * `argument` is NAME=VALUES (see values.h). */
bool solver_list_sweep(solver_list *all, const char *argument, hdx_error *error);
/* Every solver then has the promise that the problem assumes. */
void solver_list_set_problem(solver_list *all, const problem *p);
/* Checks that every spec names a solver, once the plug-ins are loaded. */
bool solver_list_check(solver_list *all, hdx_error *error);
/* `argument` is LABEL=PROMISE, for an external solver of the list. */
bool solver_list_promise(solver_list *all, const char *argument, hdx_error *error);
/* Declares the solver with this label randomised, or those that a sweep made of it. */
bool solver_list_randomise(solver_list *all, const char *label, hdx_error *error);
void solver_list_free(solver_list *all);

static inline const problem *solver_list_problem(const solver_list *all)
{
    return all->problem ? all->problem : problem_default();
}

/* Whether it runs as a program of its own, so that its times include starting one. */
static inline bool solver_is_program(const solver_config *who)
{
    return who->kind != SOLVER_IN_WORKER;
}

#endif
