#include "bench/import/rows.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/import/cells.h"
#include "support/array.h"

/* What a cell says of a run. */
typedef enum {
    SAYS_NOTHING, /* that is known as a status */
    SAYS_STATUS,
    SAYS_MISSING,
} cell_reading;

static bool check_status_choice(const char *choice, hdx_error *error)
{
    const char *equals = strrchr(choice, '=');
    hdx_stop stop;
    return (equals && equals[1] &&
            (cell_is_missing(equals + 1) || cell_status(equals + 1, &stop))) ||
           HDX_FAIL(error,
                    "--status takes WORD=STATUS, where STATUS is solved, unsolvable, timeout, "
                    "memout, crash, wrong or missing; not '%s'",
                    choice);
}

static cell_reading read_status(const run_table *t, const char *cell, hdx_stop *stop)
{
    for (size_t i = 0; i < t->request->status_count; i++) {
        const char *choice = t->request->statuses[i], *equals = strrchr(choice, '=');
        const size_t size = (size_t)(equals - choice);
        if (strlen(cell) == size && strncasecmp(cell, choice, size) == 0)
            return cell_status(equals + 1, stop) ? SAYS_STATUS : SAYS_MISSING;
    }
    return isdigit((unsigned char)*cell) ? SAYS_NOTHING
           : cell_is_missing(cell)       ? SAYS_MISSING
           : cell_status(cell, stop)     ? SAYS_STATUS
                                         : SAYS_NOTHING;
}

static bool refuse_cell(const run_table *t, size_t row, size_t column, const char *wanted,
                        hdx_error *error)
{
    const char *cell = sheet_cell(&t->sheet, row, column), *name = t->columns[column].name;
    double number;
    if (!t->decimal_mark && strchr(cell, ',') && cell_number(cell, ',', &number))
        return FAIL_IN_ROW(error, &t->sheet, row,
                           "the comma of '%s' in the column '%s' may set apart thousands or "
                           "decimals; save the numbers without a thousands separator and with a "
                           "decimal point",
                           cell, name);
    return FAIL_IN_ROW(error, &t->sheet, row,
                       "'%.100s' in the column '%s' is not %s; say what it means with --status "
                       "'%.100s=STATUS', such as solved or timeout, or what the column is, as in "
                       "--column 'ignore=%s'",
                       cell, name, wanted, cell, name);
}

/* From a cell with a time or a status, and the row's status if it has one. */
static bool read_run(const run_table *t, size_t column, table_run *run, bool *exists,
                     hdx_error *error)
{
    const char *cell = sheet_cell(&t->sheet, run->row, column);
    const char *status = role_cell(t, run->row, ROLE_STATUS);
    hdx_stop in_cell = HDX_STOP_SOLVED;
    const cell_reading time = read_status(t, cell, &in_cell);
    cell_reading stated = read_status(t, status, &run->stop);
    if (stated == SAYS_NOTHING && names_success(t->columns[t->column_of[ROLE_STATUS]].name) &&
        cell_finished(status, &run->stop))
        stated = SAYS_STATUS;
    if (stated == SAYS_NOTHING)
        return refuse_cell(t, run->row, t->column_of[ROLE_STATUS], "a known status", error);
    *exists = stated == SAYS_STATUS || (time != SAYS_MISSING && !*status);
    run->stop = stated == SAYS_STATUS ? run->stop : in_cell;
    if (time != SAYS_NOTHING ||
        !cell_seconds(cell, t->decimal_mark, t->columns[column].unit, &run->seconds))
        run->seconds = NAN;
    if (!*exists || !hdx_stop_is_answer(run->stop) || !isnan(run->seconds))
        return true;
    return time == SAYS_NOTHING
               ? refuse_cell(t, run->row, column, "a time", error)
               : FAIL_IN_ROW(error, &t->sheet, run->row,
                             "this run finished, but the column '%s' has no time for it",
                             t->columns[column].name);
}

/* Gives the key's index, which for a new key is the next. */
static bool index_of(json_t *indexes, const char *key, uint32_t *index, hdx_error *error)
{
    const json_t *known = json_object_get(indexes, key);
    *index = (uint32_t)(known ? (size_t)json_integer_value(known) : json_object_size(indexes));
    return known || json_object_set_new(indexes, key, json_integer(*index)) == 0 ||
           HDX_FAIL_MEMORY(error);
}

bool parse_fold(const sheet *s, size_t row, size_t column, uint32_t *fold, hdx_error *error)
{
    const char *cell = sheet_cell(s, row, column);
    double number;
    if (cell_is_missing(cell))
        return true;
    if (!cell_number(cell, 0, &number) || number < 0 || number > INT32_MAX ||
        number != floor(number))
        return FAIL_IN_ROW(error, s, row, "a fold is a whole number, not '%.100s'", cell);
    *fold = (uint32_t)number + 1;
    return true;
}

static bool add_instance(run_table *t, size_t row, hdx_error *error)
{
    if (!HDX_RESERVE(t->instances, t->instance_capacity, t->instance_count + 1, error))
        return false;
    const char *family = role_cell(t, row, ROLE_FAMILY);
    const size_t cost = t->column_of[ROLE_FEATURE_SECONDS];
    file_instance *added = &t->instances[t->instance_count++];
    *added = (file_instance){.id = strdup(role_cell(t, row, ROLE_INSTANCE)),
                             .family = *family ? strdup(family) : NULL,
                             .feature_seconds = NAN};
    if (!added->id || (*family && !added->family))
        return HDX_FAIL_MEMORY(error);
    const char *seconds = sheet_cell(&t->sheet, row, cost);
    return parse_fold(&t->sheet, row, t->column_of[ROLE_FOLD], &added->fold, error) &&
           (cell_is_missing(seconds) ||
            cell_seconds(seconds, t->decimal_mark, t->columns[cost].unit,
                         &added->feature_seconds) ||
            refuse_cell(t, row, cost, "a time", error));
}

/* Families often number their instances alike, and holedox's puzzles may share an id. */
static bool find_instance(run_table *t, size_t row, uint32_t *instance, hdx_error *error)
{
    const char *group =
        t->layout == LAYOUT_OWN ? own_cell(t, row, "puzzle") : role_cell(t, row, ROLE_FAMILY);
    char *key;
    if (asprintf(&key, "%s%s%s", group, *group ? "\n" : "", role_cell(t, row, ROLE_INSTANCE)) < 0)
        return HDX_FAIL_MEMORY(error);
    const bool ok = index_of(t->instance_indexes, key, instance, error);
    free(key);
    return ok && (*instance < t->instance_count || add_instance(t, row, error));
}

static bool add_run(run_table *t, size_t row, size_t column, const char *solver, hdx_error *error)
{
    table_run run = {.row = row};
    bool exists = false;
    if (!index_of(t->solvers, solver, &run.solver, error) ||
        !read_run(t, column, &run, &exists, error))
        return false;
    if (run.solver == EXPERIMENT_MAX_SOLVERS)
        return FAIL_IN_ROW(error, &t->sheet, row, "there are more than %d solvers",
                           EXPERIMENT_MAX_SOLVERS);
    if (!exists)
        return true;
    if (!find_instance(t, row, &run.instance, error) ||
        !HDX_RESERVE(t->runs, t->run_capacity, t->run_count + 1, error))
        return false;
    t->runs[t->run_count++] = run;
    return true;
}

static bool repeats_header(const run_table *t, size_t row)
{
    for (size_t i = 0; i < t->column_count; i++)
        if (strcmp(sheet_cell(&t->sheet, row, i), t->columns[i].name) != 0)
            return false;
    return true;
}

/* A note has one cell. A total has such a word in place of a name. */
static bool is_below_table(const run_table *t, size_t row)
{
    const bool is_wide = t->layout == LAYOUT_WIDE;
    const bool unnamed =
        !*role_cell(t, row, ROLE_INSTANCE) || (!is_wide && !*role_cell(t, row, ROLE_SOLVER));
    return t->sheet.rows[row].width == 1 ||
           (unnamed && names_total(sheet_cell(&t->sheet, row, 0))) ||
           ((is_wide || unnamed) && names_total(role_cell(t, row, ROLE_INSTANCE)));
}

static void cut_footer(run_table *t)
{
    sheet *s = &t->sheet;
    const size_t end = s->row_count;
    while (s->row_count > t->header + 1 && is_below_table(t, s->row_count - 1))
        s->row_count--;
    if (s->row_count + 1 == end)
        findings_add(&t->notes, FINDING_NOTE,
                     "Line %" PRIu64 " is taken for a total or a note, and left out.",
                     s->rows[s->row_count].line);
    else if (s->row_count < end)
        findings_add(&t->notes, FINDING_NOTE,
                     "Lines %" PRIu64 " to %" PRIu64
                     " are taken for totals or notes, and left out.",
                     s->rows[s->row_count].line, s->rows[end - 1].line);
    /* Among other rows, "sum" or "count" may well be the name of a task. */
    for (size_t row = t->header + 1; t->layout == LAYOUT_WIDE && row < s->row_count; row++)
        if (names_total(role_cell(t, row, ROLE_INSTANCE))) {
            findings_add(&t->notes, FINDING_NOTE,
                         "WARNING: '%s' in line %" PRIu64 " is taken for an instance. If it is a "
                         "total, remove the row.",
                         role_cell(t, row, ROLE_INSTANCE), s->rows[row].line);
            break;
        }
}

static bool read_row(run_table *t, size_t row, hdx_error *error)
{
    const bool is_wide = t->layout == LAYOUT_WIDE;
    if (t->sheet.rows[row].width > t->column_count)
        return FAIL_IN_ROW(
            error, &t->sheet, row,
            "this row has %zu cells, and the header %zu; a cell with '%c' in it needs quotes",
            t->sheet.rows[row].width, t->column_count, t->sheet.separator);
    for (column_role role = is_wide ? ROLE_INSTANCE : ROLE_SOLVER; role <= ROLE_INSTANCE; role++)
        if (!*role_cell(t, row, role))
            return FAIL_IN_ROW(error, &t->sheet, row, "this row names no %s in the column '%s'",
                               role_names[role], t->columns[t->column_of[role]].name);
    if (!is_wide)
        return add_run(t, row,
                       t->column_of[t->settings.by_cpu_time ? ROLE_CPU_SECONDS : ROLE_SECONDS],
                       role_cell(t, row, ROLE_SOLVER), error);
    for (size_t i = 0; i < t->column_count; i++)
        if (t->columns[i].role == ROLE_TIMES && !add_run(t, row, i, t->columns[i].name, error))
            return false;
    return true;
}

/* holedox's own rows are in the shuffled order of its runs, and names that a spreadsheet would take
 * for formulas have an apostrophe before them. */

typedef struct {
    const sheet *s;
    size_t columns[2];
} row_order;

static int by_numbers(const void *left, const void *right, void *data)
{
    const row_order *order = data;
    const sheet_row *a = left, *b = right;
    for (const size_t *at = order->columns; at < order->columns + HDX_COUNT_OF(order->columns);
         at++) {
        const int found =
            *at < a->width && *at < b->width
                ? strverscmp(order->s->cells[a->first + *at], order->s->cells[b->first + *at])
                : 0;
        if (found != 0)
            return found;
    }
    return (a->line > b->line) - (a->line < b->line);
}

static void restore_own_rows(run_table *t)
{
    sheet *s = &t->sheet;
    const size_t first = t->header + 1;
    row_order order = {
        s, {sheet_find(s, t->header, "puzzle"), sheet_find(s, t->header, "solver_number")}};
    qsort_r(s->rows + first, s->row_count - first, sizeof *s->rows, by_numbers, &order);
    for (size_t row = first; row < s->row_count; row++)
        for (size_t i = 0; i < t->column_count; i++) {
            char *cell = sheet_cell(s, row, i);
            if (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]))
                memmove(cell, cell + 1, strlen(cell));
        }
}

/* Zero for two rows of one run. */
static int compare_runs(const run_table *t, const table_run *a, const table_run *b)
{
    if (a->instance != b->instance)
        return a->instance < b->instance ? -1 : 1;
    if (a->solver != b->solver)
        return a->solver < b->solver ? -1 : 1;
    const int rounds =
        strverscmp(role_cell(t, a->row, ROLE_ROUND), role_cell(t, b->row, ROLE_ROUND));
    return rounds ? rounds
                  : strverscmp(role_cell(t, a->row, ROLE_SEED), role_cell(t, b->row, ROLE_SEED));
}

static int by_run(const void *left, const void *right, void *table)
{
    const table_run *a = left, *b = right;
    const int order = compare_runs(table, a, b);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

static bool refuse_repeat(const run_table *t, const table_run *run, hdx_error *error)
{
    const bool is_wide = t->layout == LAYOUT_WIDE;
    FAIL_IN_ROW(error, &t->sheet, run->row,
                "this row repeats line %" PRIu64 ": both have %s%s%sthe instance '%.200s'",
                t->sheet.rows[run[-1].row].line, is_wide ? "" : "the solver '",
                role_cell(t, run->row, ROLE_SOLVER), is_wide ? "" : "' on ",
                t->instances[run->instance].id);
    hdx_error_append(error,
                     ". Repeated runs need a column that tells them apart (--column round=NAME)%s",
                     is_wide ? ", and a row for each run needs --column solver=NAME"
                             : ", and so do instances of one name (--column family=NAME)");
    return false;
}

bool rows_read(run_table *t, hdx_error *error)
{
    for (size_t i = 0; i < t->request->status_count; i++)
        if (!check_status_choice(t->request->statuses[i], error))
            return false;
    cut_footer(t);
    if (t->layout == LAYOUT_OWN)
        restore_own_rows(t);
    t->settings.by_cpu_time = has_role(t, ROLE_CPU_SECONDS) &&
                              (!has_role(t, ROLE_SECONDS) ||
                               is_one_of(own_cell(t, t->sheet.row_count - 1, "clock"), "cpu"));
    for (size_t row = t->header + 1; row < t->sheet.row_count; row++)
        if (!repeats_header(t, row) && !read_row(t, row, error))
            return false;
    if (t->run_count == 0)
        return FAIL_IN_ROW(error, &t->sheet, t->header, "there is no run below this header");
    qsort_r(t->runs, t->run_count, sizeof *t->runs, by_run, t);
    for (const table_run *run = t->runs + 1; run < t->runs + t->run_count; run++)
        if (compare_runs(t, run - 1, run) == 0)
            return refuse_repeat(t, run, error);
    return true;
}
