/* What the steps of an import share. In order, they find the columns, read the rows, take features
 * and metrics from the further columns, and make the experiment. */
#ifndef BENCH_IMPORT_RUN_TABLE_H
#define BENCH_IMPORT_RUN_TABLE_H

#include "bench/import/column_names.h"
#include "bench/import/import.h"
#include "bench/import/sheet.h"
#include "bench/report/findings.h"
#include "problems/files/instance.h"

typedef enum {
    LAYOUT_LONG, /* a row for each run */
    LAYOUT_OWN,  /* the same, as 'report --format csv' writes it */
    LAYOUT_WIDE, /* a row for each instance, and a column for each solver */
} table_layout;

typedef struct {
    const char *name;
    column_role role;
    double unit;       /* of its times, in seconds */
    hdx_metric metric; /* with ROLE_METRIC */
} table_column;

typedef struct {
    uint32_t instance, solver;
    size_t row;
    hdx_stop stop;
    double seconds; /* NAN only for one that did not finish */
} table_run;

typedef struct {
    const import_request *request;
    findings notes; /* for the user */

    sheet sheet;
    size_t header; /* its row */
    table_layout layout;
    table_column *columns;
    size_t column_count;
    size_t column_of[SINGLE_ROLES]; /* or NO_COLUMN */
    char decimal_mark;              /* as cell_number() takes it */

    experiment_settings settings; /* the limits start as those that the source states */
    json_t *solvers;              /* from each name to its index, in order */
    json_t *instance_indexes;     /* from each key to its index; in ASlib the key is the name */
    file_instance *instances;
    size_t instance_count, instance_capacity;
    table_run *runs; /* by instance, solver and round */
    size_t run_count, run_capacity;
    json_t *metrics, *feature_steps; /* as the problem's description has them */
} run_table;

/* Empty where no column has the role. */
static inline const char *role_cell(const run_table *t, size_t row, column_role role)
{
    return sheet_cell(&t->sheet, row, t->column_of[role]);
}

static inline bool has_role(const run_table *t, column_role role)
{
    return t->column_of[role] != NO_COLUMN;
}

/* A cell by the exact name of its column, in holedox's own CSV; otherwise empty. */
static inline const char *own_cell(const run_table *t, size_t row, const char *name)
{
    return t->layout == LAYOUT_OWN
               ? sheet_cell(&t->sheet, row, sheet_find(&t->sheet, t->header, name))
               : "";
}

#endif
