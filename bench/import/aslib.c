#include "bench/import/aslib.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "bench/import/aslib_description.h"
#include "bench/import/cells.h"
#include "bench/import/columns.h"
#include "bench/import/further_columns.h"
#include "bench/import/rows.h"
#include "support/array.h"

#define MEBIBYTE (1 << 20)

enum {
    FIRST_MEASURE = 3, /* the column of algorithm_runs.arff */
};

typedef struct {
    char text[PATH_MAX];
} file_path;

static file_path path_of(const run_table *t, const char *name)
{
    file_path path;
    const char *folder = t->request->path;
    (void)snprintf(path.text, sizeof path.text, "%s%s%s", folder,
                   folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    return path;
}

static bool find_attribute(const sheet *s, const char *name, size_t *column, hdx_error *error)
{
    *column = sheet_find(s, 0, name);
    return *column != NO_COLUMN || FAIL_IN_ROW(error, s, 0, "the attribute '%s' is missing", name);
}

/* The runs */

static bool says(const json_t *description, const char *key, size_t index, const char *words)
{
    const char *item = description_item(json_object_get(description, key), index);
    return item && is_one_of(words_of(item).text, words);
}

/* The first running time is the time. A first measure of quality is the solution's. */
static bool assign_measures(run_table *t, const json_t *description, hdx_error *error)
{
    const json_t *measures = json_object_get(description, "performance_measures");
    const char *name;
    for (size_t i = 0; (name = description_item(measures, i)); i++) {
        const size_t named = sheet_find(&t->sheet, 0, name);
        const size_t column = named != NO_COLUMN ? named : FIRST_MEASURE + i;
        const bool maximized = says(description, "maximize", i, "true yes");
        if (says(description, "performance_type", i, "runtime") && !maximized) {
            columns_assign(t, column, ROLE_SECONDS);
        } else if (i == 0) {
            columns_assign(t, column, maximized ? ROLE_SCORE : ROLE_COST);
            findings_add(&t->notes, FINDING_NOTE,
                         "The scenario's first measure is %s. It is shown as the solvers' quality, "
                         "and the ranking is by time.",
                         name);
        }
    }
    if (has_role(t, ROLE_SECONDS))
        return true;
    name = description_item(measures, 0);
    return HDX_FAIL_AT(
        error, path_of(t, ASLIB_DESCRIPTION).text, 1,
        "holedox ranks solvers by time, but none of the performance_measures (%s) has "
        "the performance_type runtime and is to be minimized",
        name ? name : "there are none");
}

static bool read_runs(run_table *t, const json_t *description, hdx_error *error)
{
    static const char *const names[] = {[ROLE_SOLVER] = "algorithm",
                                        [ROLE_INSTANCE] = "instance_id",
                                        [ROLE_STATUS] = "runstatus",
                                        [ROLE_ROUND] = "repetition"};
    if (!sheet_read_arff(&t->sheet, path_of(t, "algorithm_runs.arff").text, error) ||
        !columns_start(t, 0, error))
        return false;
    for (column_role role = 0; role < HDX_COUNT_OF(names); role++) {
        size_t column = NO_COLUMN;
        if (names[role] && !has_role(t, role) &&
            !find_attribute(&t->sheet, names[role], &column, error))
            return false;
        columns_assign(t, column, role);
    }
    if (!assign_measures(t, description, error))
        return false;
    for (size_t i = 0; i < t->column_count; i++)
        columns_assign(t, i, ROLE_METRIC);
    t->decimal_mark = '.';
    t->settings.limits.seconds =
        fmin(description_limit(description, "algorithm_cutoff_time"), LONGEST_IMPORTED_TIME);
    t->settings.limits.bytes =
        (uint64_t)fmin(description_limit(description, "algorithm_cutoff_memory"), UINT32_MAX) *
        MEBIBYTE;
    return rows_read(t, error);
}

/* The files with a row for each instance */

typedef struct {
    sheet sheet;           /* empty where the scenario lacks the file */
    size_t id, repetition; /* columns */
    size_t *rows;          /* of each instance's first repetition, or NO_ROW */
} instance_sheet;

static bool read_instance_sheet(const run_table *t, const char *name, instance_sheet *file,
                                hdx_error *error)
{
    const file_path path = path_of(t, name);
    const sheet *s = &file->sheet;
    if (!(file->rows = calloc(t->instance_count, sizeof *file->rows)))
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < t->instance_count; i++)
        file->rows[i] = NO_ROW;
    if (access(path.text, F_OK) != 0)
        return true;
    if (!sheet_read_arff(&file->sheet, path.text, error) ||
        !find_attribute(s, "instance_id", &file->id, error))
        return false;
    file->repetition = sheet_find(s, 0, "repetition");
    for (size_t row = 1; row < s->row_count; row++) {
        const json_t *index = json_object_get(t->instance_indexes, sheet_cell(s, row, file->id));
        if (!index)
            continue;
        size_t *kept = &file->rows[json_integer_value(index)];
        const int order = *kept == NO_ROW ? -1
                                          : strverscmp(sheet_cell(s, row, file->repetition),
                                                       sheet_cell(s, *kept, file->repetition));
        if (order == 0)
            return FAIL_IN_ROW(error, s, row,
                               "this row repeats line %" PRIu64 ": both have the instance '%.200s'",
                               s->rows[*kept].line, sheet_cell(s, row, file->id));
        *kept = order < 0 ? row : *kept;
    }
    return true;
}

/* The first column from this one on that holds values, or NO_COLUMN. */
static size_t next_values(const instance_sheet *file, size_t column)
{
    while (column == file->id || column == file->repetition)
        column++;
    return file->sheet.row_count > 0 && column < file->sheet.rows->width ? column : NO_COLUMN;
}

static const char *value_of(const instance_sheet *file, size_t instance, size_t column)
{
    return file->rows[instance] == NO_ROW ? ""
                                          : sheet_cell(&file->sheet, file->rows[instance], column);
}

static bool read_folds(run_table *t, const instance_sheet *cv, hdx_error *error)
{
    size_t column = NO_COLUMN;
    bool ok = cv->sheet.row_count == 0 || find_attribute(&cv->sheet, "fold", &column, error);
    for (size_t i = 0; ok && i < t->instance_count; i++)
        ok = cv->rows[i] == NO_ROW ||
             parse_fold(&cv->sheet, cv->rows[i], column, &t->instances[i].fold, error);
    return ok;
}

/* A step is known by its column of the costs. The last of many stands for all the rest. */
static size_t step_of_column(size_t column)
{
    return HDX_MIN(column, MOST_FEATURE_STEPS - 1);
}

static bool lists(const json_t *list, const char *name)
{
    for (size_t i = 0; description_item(list, i); i++)
        if (strcmp(description_item(list, i), name) == 0)
            return true;
    return false;
}

/* Adds a step and those that it requires to a set. */
static bool need_step(json_t *needed, const json_t *steps, const char *name)
{
    if (json_object_get(needed, name))
        return true;
    const json_t *required = json_object_get(json_object_get(steps, name), "requires");
    bool ok = json_object_set_new(needed, name, json_true()) == 0;
    for (size_t i = 0; ok && description_item(required, i); i++)
        ok = need_step(needed, steps, description_item(required, i));
    return ok;
}

/* A feature pays for every step unless the description says which it needs. */
static bool note_steps(run_table *t, const json_t *description, const instance_sheet *costs,
                       const char *feature, hdx_error *error)
{
    json_t *steps = json_object_get(description, "feature_steps"), *needed = json_object(),
           *list = json_array();
    bool ok = json_object_set_new(t->feature_steps, feature_name_of(feature).text, list) == 0;
    for (void *at = json_object_iter(steps); ok && at; at = json_object_iter_next(steps, at))
        if (lists(json_object_get(json_object_iter_value(at), "provides"), feature))
            ok = need_step(needed, steps, json_object_iter_key(at));
    for (size_t i = next_values(costs, 0); ok && i != NO_COLUMN; i = next_values(costs, i + 1)) {
        const char *step = sheet_cell(&costs->sheet, 0, i);
        if (json_object_size(needed) == 0 || json_object_get(needed, step) ||
            !json_object_get(steps, step))
            ok = json_array_append_new(list, json_integer((json_int_t)step_of_column(i))) == 0;
    }
    json_decref(needed);
    return ok || HDX_FAIL_MEMORY(error);
}

/* A step that was cut off has no cost in the file, and took its whole limit. */
static bool read_costs(run_table *t, size_t instance, const instance_sheet *costs,
                       const instance_sheet *statuses, double limit, hdx_error *error)
{
    double totals[MOST_FEATURE_STEPS] = {0};
    size_t count = 0;
    for (size_t i = next_values(costs, 0); i != NO_COLUMN; i = next_values(costs, i + 1)) {
        const char *cell = value_of(costs, instance, i), *step = sheet_cell(&costs->sheet, 0, i);
        double seconds = 0;
        if (!cell_is_missing(cell) && !cell_number(cell, '.', &seconds))
            return FAIL_IN_ROW(error, &costs->sheet, costs->rows[instance],
                               "the cost '%.100s' of the step '%s' is not a number", cell, step);
        if (cell_is_missing(cell) && statuses->sheet.row_count > 0 &&
            strcasecmp(value_of(statuses, instance, sheet_find(&statuses->sheet, 0, step)),
                       "timeout") == 0)
            seconds = limit;
        totals[step_of_column(i)] += fmax(seconds, 0);
        count = step_of_column(i) + 1;
    }
    json_t *list = t->instances[instance].step_seconds = count > 0 ? json_array() : NULL;
    for (size_t step = 0; step < count; step++)
        if (json_array_append_new(list, json_real(totals[step])) != 0)
            return HDX_FAIL_MEMORY(error);
    return true;
}

static bool read_instances(run_table *t, const json_t *description, hdx_error *error)
{
    enum {
        VALUES,
        COSTS,
        STATUSES,
        FOLDS,
        FILES
    };
    static const char *const names[FILES] = {"feature_values.arff", "feature_costs.arff",
                                             "feature_runstatus.arff", "cv.arff"};
    instance_sheet files[FILES] = {0};
    const instance_sheet *values = &files[VALUES], *costs = &files[COSTS];
    bool ok = true;
    for (size_t i = 0; ok && i < FILES; i++)
        ok = read_instance_sheet(t, names[i], &files[i], error);
    for (size_t i = next_values(values, 0); ok && i != NO_COLUMN; i = next_values(values, i + 1)) {
        const char *name = sheet_cell(&values->sheet, 0, i);
        ok = add_feature(t, &values->sheet, values->rows, i, name, error) &&
             (costs->sheet.row_count == 0 || note_steps(t, description, costs, name, error));
    }
    for (size_t i = 0; ok && i < t->instance_count; i++)
        ok = read_costs(t, i, costs, &files[STATUSES],
                        description_limit(description, "features_cutoff_time"), error);
    ok = ok && read_folds(t, &files[FOLDS], error);
    for (size_t i = 0; i < FILES; i++) {
        sheet_free(&files[i].sheet);
        free(files[i].rows);
    }
    return ok;
}

bool aslib_read(run_table *t, hdx_error *error)
{
    json_t *description = description_read(path_of(t, ASLIB_DESCRIPTION).text, error);
    const bool ok =
        description && read_runs(t, description, error) && read_instances(t, description, error);
    json_decref(description);
    return ok;
}
