#include "bench/import/further_columns.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/import/cells.h"
#include "problems/imported.h"

/* Before a name that holedox has a meaning for. */
#define RENAMED "reported_"

/* Beside a time, a dash may mean a timeout. Here it can only mean that there is no value, and so do
 * a spreadsheet's errors. */
static bool lacks_value(const char *cell)
{
    return cell_is_missing(cell) || strcmp(cell, "-") == 0 ||
           (*cell == '#' && strpbrk(cell, "!?")) || is_one_of(words_of(cell).text, "inf infinity");
}

feature_name feature_name_of(const char *column)
{
    feature_name made;
    const int size = snprintf(made.text, sizeof made.text, "%s%s",
                              is_reserved_key(column) ? RENAMED : "", column);
    /* A character that was cut in two goes. */
    for (size_t end = sizeof made.text - 1;
         size >= (int)sizeof made.text && end > 0 && !isascii(made.text[end - 1]);)
        made.text[--end] = '\0';
    return made;
}

bool add_feature(run_table *t, const sheet *s, const size_t *rows, size_t column, const char *name,
                 hdx_error *error)
{
    const feature_name key = feature_name_of(name);
    double number = 0;
    bool numeric = true;
    for (size_t i = 0; numeric && i < t->instance_count; i++) {
        const char *cell = rows[i] == NO_ROW ? "" : sheet_cell(s, rows[i], column);
        numeric = cell_number(cell, t->decimal_mark, &number) || lacks_value(cell);
    }
    for (size_t i = 0; i < t->instance_count; i++) {
        const char *cell = rows[i] == NO_ROW ? "" : sheet_cell(s, rows[i], column);
        if (numeric ? !cell_number(cell, t->decimal_mark, &number) : cell_is_missing(cell))
            continue;
        json_t *value = !numeric ? json_string(cell)
                        : fabs(number) < 0x1p53 && number == floor(number)
                            ? json_integer((json_int_t)number)
                            : json_real(number);
        if (!file_instance_add_feature(&t->instances[i], key.text, value, error))
            return false;
    }
    return true;
}

typedef struct {
    bool has_values, numeric;
    bool counts;   /* all are whole and not negative */
    bool constant; /* within each instance, blanks included */
} column_survey;

static column_survey survey(const run_table *t, size_t column)
{
    column_survey found = {false, true, true, true};
    for (const table_run *run = t->runs; run < t->runs + t->run_count; run++) {
        const char *cell = sheet_cell(&t->sheet, run->row, column);
        double number = NAN, before = NAN;
        const bool is_number = cell_number(cell, t->decimal_mark, &number);
        if (is_number || !lacks_value(cell)) {
            found.has_values = true;
            found.numeric = found.numeric && is_number;
            found.counts = found.counts && is_number && number >= 0 && number == floor(number) &&
                           number <= LARGEST_AMOUNT;
        }
        if (!found.constant || run == t->runs || run[-1].instance != run->instance)
            continue;
        const char *above = sheet_cell(&t->sheet, run[-1].row, column);
        found.constant =
            strcmp(cell, above) == 0 ||
            (is_number && cell_number(above, t->decimal_mark, &before) && before == number);
    }
    return found;
}

/* One of the library's counters, or HDX_METRIC_COUNT. */
static hdx_metric counter_named(const char *name)
{
    hdx_metric metric = HDX_METRIC_PEAK_RSS;
    while (metric < HDX_METRIC_COUNT && strcasecmp(name, hdx_metrics[metric].name) != 0)
        metric++;
    return is_one_of(words_of(name).text, "nodes expansions") ? HDX_METRIC_EXPANDED : metric;
}

static bool metric_is_taken(const run_table *t, const table_column *column)
{
    for (const table_column *other = t->columns; other < column; other++)
        if (other->role == ROLE_METRIC && other->metric == column->metric)
            return true;
    return false;
}

static bool add_metric(run_table *t, table_column *column, bool counts, hdx_error *error)
{
    column->metric = counter_named(column->name);
    if (column->metric < HDX_METRIC_COUNT && counts && !metric_is_taken(t, column))
        return true;
    const bool renamed = (column->metric < HDX_METRIC_COUNT &&
                          strcasecmp(column->name, hdx_metrics[column->metric].name) == 0) ||
                         is_one_of(column->name, "time memory wall_ns cpu_ns");
    char *name;
    if (asprintf(&name, "%s%s", renamed ? RENAMED : "",
                 strcasecmp(column->name, "nodes") == 0 ? "nodes" : column->name) < 0)
        return HDX_FAIL_MEMORY(error);
    for (char *at = name; *at; at++)
        if (!is_metric_letter(*at))
            *at = '_';
    bool fits = json_array_size(t->metrics) < MOST_OWN_METRICS;
    for (size_t i = 0; i < json_array_size(t->metrics); i++)
        fits = fits && strcmp(name, json_string_value(json_array_get(t->metrics, i))) != 0;
    column->metric = (hdx_metric)(HDX_METRIC_COUNT + json_array_size(t->metrics));
    column->role = fits ? ROLE_METRIC : ROLE_IGNORED;
    const bool ok = !fits || json_array_append_new(t->metrics, json_string(name)) == 0;
    free(name);
    return ok || HDX_FAIL_MEMORY(error);
}

/* What depends on the solver is known only after solving. So is what only finished runs have, and
 * what has the name of an outcome. With one solver, only the name can tell. */
static column_role likely_role(const run_table *t, const table_column *column, column_survey found)
{
    const bool alone = json_object_size(t->solvers) == 1;
    if (!*column->name)
        return ROLE_IGNORED;
    if (found.constant && !hints_at_outcome(column->name) &&
        !(alone && counter_named(column->name) < HDX_METRIC_COUNT))
        return ROLE_FEATURE;
    return found.numeric ? ROLE_METRIC : ROLE_IGNORED;
}

/* Such a column is not obeyed, since "verified: no" may only mean that nobody looked. */
static void note_contradiction(run_table *t, size_t column)
{
    const char *name = t->columns[column].name;
    const bool yes_is_good = names_soundness(name);
    if (!yes_is_good && !names_failure(name))
        return;
    size_t count = 0;
    const table_run *first = NULL;
    for (const table_run *run = t->runs; run < t->runs + t->run_count; run++) {
        hdx_stop said;
        if (hdx_stop_is_answer(run->stop) &&
            cell_finished(sheet_cell(&t->sheet, run->row, column), &said) &&
            hdx_stop_is_answer(said) != yes_is_good && count++ == 0)
            first = run;
    }
    if (first)
        findings_add(&t->notes, FINDING_NOTE,
                     "WARNING: the column '%s' speaks against %zu of the runs that count as "
                     "finished, first in line %" PRIu64 ". It is not the status column, so it "
                     "changes no result.",
                     name, count, t->sheet.rows[first->row].line);
}

static bool read_column(run_table *t, size_t index, const size_t *rows, hdx_error *error)
{
    table_column *column = &t->columns[index];
    if (column->role != ROLE_UNDECIDED && column->role != ROLE_FEATURE &&
        column->role != ROLE_METRIC)
        return true;
    const column_survey found = survey(t, index);
    if (!found.has_values)
        column->role = ROLE_IGNORED;
    else if (column->role == ROLE_UNDECIDED)
        column->role = likely_role(t, column, found);
    /* What the features cost is one step, which each of them needs. */
    if (column->role == ROLE_FEATURE && has_role(t, ROLE_FEATURE_SECONDS) &&
        json_object_set_new(t->feature_steps, feature_name_of(column->name).text,
                            json_pack("[i]", 0)) != 0)
        return HDX_FAIL_MEMORY(error);
    if (column->role == ROLE_FEATURE)
        return found.constant ? add_feature(t, &t->sheet, rows, index, column->name, error)
                              : FAIL_IN_ROW(error, &t->sheet, t->header,
                                            "the column '%s' differs between the runs on one "
                                            "instance, so it is no feature",
                                            column->name);
    if (column->role == ROLE_METRIC)
        return found.numeric
                   ? add_metric(t, column, found.counts, error)
                   : FAIL_IN_ROW(error, &t->sheet, t->header,
                                 "the column '%s' has words, so it is no metric", column->name);
    return true;
}

bool further_columns_read(run_table *t, hdx_error *error)
{
    size_t *rows = calloc(t->instance_count, sizeof *rows);
    bool ok = rows || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < t->run_count; i++)
        rows[t->runs[i].instance] = t->runs[i].row;
    for (size_t i = 0; ok && i < t->column_count; i++) {
        if (t->columns[i].role == ROLE_UNDECIDED)
            note_contradiction(t, i);
        ok = read_column(t, i, rows, error);
    }
    free(rows);
    return ok;
}
