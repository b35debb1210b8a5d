/* What a column is for, and the usual names that say so. */
#ifndef BENCH_IMPORT_COLUMN_NAMES_H
#define BENCH_IMPORT_COLUMN_NAMES_H

#include "holedox.h"

typedef enum {
    /* At most one column has each of these. */
    ROLE_SOLVER,
    ROLE_INSTANCE,
    ROLE_SECONDS,
    ROLE_CPU_SECONDS,
    ROLE_STATUS,
    ROLE_ROUND,
    ROLE_SEED,
    ROLE_FAMILY,
    ROLE_FOLD,
    ROLE_LIMIT,
    ROLE_FEATURE_SECONDS,
    ROLE_COST,  /* of a solution: less is better */
    ROLE_SCORE, /* more is better */
    SINGLE_ROLES,
    ROLE_TIMES = SINGLE_ROLES, /* of the solver that the column is named after */
    ROLE_FEATURE,
    ROLE_METRIC,
    ROLE_IGNORED,
    ROLE_UNDECIDED,
} column_role;

/* As --column spells them, up to a NULL. */
extern const char *const role_names[];

/* How surely a name gives a role. */
typedef enum {
    MATCH_NONE,
    MATCH_LOOSE, /* "name", "result" */
    MATCH_USUAL,
    MATCH_EXACT,
} name_match;

name_match match_role(const char *name, column_role role);
/* The seconds in the unit that ends the name of a column of times, or else 1. */
double unit_of_column(const char *name, column_role role);

/* The column's cells answer whether a run finished. */
bool names_success(const char *name);
/* They answer whether its answer was right, or whether it failed, as in "timed_out". */
bool names_soundness(const char *name);
bool names_failure(const char *name);
/* Some word of it suggests what is known only after solving, as in "optimal_cost". */
bool hints_at_outcome(const char *name);
/* The whole name is that of an outcome, or of a figure made from others, such as "Total". */
bool names_outcome(const char *name);
/* That of a figure that compares two solvers, such as "Ratio". */
bool names_comparison(const char *name);
/* That of a row that sums up the others, such as "Total time (s)". */
bool names_total(const char *name);
/* That of a column that numbers the rows, if its cells do. */
bool names_row_number(const char *name);
/* The names are those of one solver's time and of another of its figures: "a_time", "a_nodes". */
bool names_time_and_figure(const char *time, const char *figure);
/* The whole name is that of a property of instances, such as "size". */
bool names_feature(const char *name);

#endif
