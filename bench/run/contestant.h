/* The solvers that a command compares or checks. */
#ifndef BENCH_RUN_CONTESTANT_H
#define BENCH_RUN_CONTESTANT_H

#include "holedox.h"

typedef enum {
    CONTESTANT_SOLVER,   /* built in or a plug-in, called inside a worker process */
    CONTESTANT_PROCESS,  /* the same, started as "holedox solve" just as an external one is */
    CONTESTANT_EXTERNAL, /* a shell command that speaks a judge's format */
} contestant_kind;

typedef struct {
    contestant_kind kind;
    char *label;
    char *text; /* the spec, or an external solver's command */
} contestant;

/* Starts as {0}. */
typedef struct {
    contestant *items;
    size_t count;
    size_t capacity;
    /* The plug-ins that specs may name; both stay the caller's. */
    const hdx_registry *registry;
    const char *const *plugins;
    size_t plugin_count;
} lineup;

/* `argument` is [LABEL=]SPEC, or LABEL=COMMAND for an external solver. Labels must differ. */
bool lineup_add(lineup *all, contestant_kind kind, const char *argument, hdx_error *error);
/* Checks that every spec names a solver, once the plug-ins are loaded. */
bool lineup_check(const lineup *all, hdx_error *error);
void lineup_free(lineup *all);

/* Whether all of its code is ours: it is not external, and uses no plug-in. */
bool contestant_is_built_in(const contestant *who);

/* Whether it runs as a program of its own, so that its times include starting one. */
static inline bool contestant_is_program(const contestant *who)
{
    return who->kind != CONTESTANT_SOLVER;
}

#endif
