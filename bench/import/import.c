#include "bench/import/import.h"

#include <string.h>
#include <sys/stat.h>

#include "bench/import/aslib.h"
#include "bench/import/cells.h"
#include "bench/import/columns.h"
#include "bench/import/further_columns.h"
#include "bench/import/rows.h"
#include "bench/import/to_experiment.h"
#include "bench/records/results.h"
#include "bench/report/table.h"

enum {
    MOST_LISTED = 20,
};

/* The time limit */

static bool read_limit_column(run_table *t, hdx_error *error)
{
    const table_column *column = &t->columns[t->column_of[ROLE_LIMIT]];
    double *limit = &t->settings.limits.seconds, stated;
    for (const table_run *run = t->runs; run < t->runs + t->run_count; run++) {
        const char *cell = role_cell(t, run->row, ROLE_LIMIT);
        if (cell_is_missing(cell))
            continue;
        if (!cell_seconds(cell, t->decimal_mark, column->unit, &stated) || stated == 0 ||
            stated > LONGEST_IMPORTED_TIME || (*limit > 0 && stated != *limit))
            return FAIL_IN_ROW(error, &t->sheet, run->row,
                               "the column '%s' has '%.100s', so it is not one time limit for all "
                               "runs; say what it is, as in --column 'ignore=%s' or 'status=%s'",
                               column->name, cell, column->name, column->name);
        *limit = stated;
    }
    return true;
}

/* A timeout says nothing of what a longer limit would have given. */
static bool choose_limit(run_table *t, hdx_error *error)
{
    if (has_role(t, ROLE_LIMIT) && !read_limit_column(t, error))
        return false;
    double *limit = &t->settings.limits.seconds;
    if (*limit > 0 && t->request->limit > *limit)
        return HDX_FAIL(
            error, "these runs had a time limit of %g s, and --timeout can only lower it", *limit);
    if (t->request->limit > 0)
        *limit = t->request->limit;
    return true;
}

static bool check_needs_no_limit(run_table *t, hdx_error *error)
{
    double longest = 0;
    size_t as_long = 0;
    for (const table_run *run = t->runs; run < t->runs + t->run_count; run++) {
        if (!hdx_stop_is_answer(run->stop))
            return FAIL_IN_ROW(error, &t->sheet, run->row,
                               "this run did not finish, which costs twice the time limit, but the "
                               "time limit is unknown; give it with --timeout SECONDS");
        if (run->seconds > LONGEST_IMPORTED_TIME)
            return FAIL_IN_ROW(error, &t->sheet, run->row, "a time can be at most %g s",
                               LONGEST_IMPORTED_TIME);
        as_long = run->seconds > longest ? 1 : as_long + (run->seconds == longest);
        longest = fmax(longest, run->seconds);
    }
    findings_add(&t->notes, FINDING_NOTE,
                 "No time limit is known, and every run counts as finished.");
    if (as_long > 1 && !has_role(t, ROLE_STATUS))
        findings_extend(&t->notes,
                        " WARNING: %zu runs took exactly the longest time. If they are "
                        "timeouts, import again with --timeout %.15g.",
                        as_long, longest);
    return true;
}

/* A run that took just the limit finished only if its status says so. */
static void apply_limit(run_table *t)
{
    const double limit = t->settings.limits.seconds;
    size_t late = 0;
    for (table_run *run = t->runs; run < t->runs + t->run_count; run++) {
        const bool finished = hdx_stop_is_answer(run->stop);
        const bool vouched = finished && *role_cell(t, run->row, ROLE_STATUS);
        if ((finished || run->stop == HDX_STOP_GAVE_UP) &&
            (vouched ? run->seconds > limit : run->seconds >= limit)) {
            run->stop = HDX_STOP_TIME_LIMIT;
            late += finished;
        }
        run->seconds = fmin(run->seconds, limit);
    }
    findings_add(&t->notes, FINDING_NOTE, "The time limit is %.15g s.", limit);
    if (late > 0)
        findings_extend(&t->notes, " By their times alone, %zu run%s timed out.", late,
                        plural(late));
}

static bool settle_limit(run_table *t, hdx_error *error)
{
    if (!choose_limit(t, error))
        return false;
    if (t->settings.limits.seconds == 0)
        return check_needs_no_limit(t, error);
    apply_limit(t);
    return true;
}

/* What the user is told */

static void list_item(findings *notes, const char *heading, const char *item, size_t *count)
{
    if (++*count == 1)
        findings_add(notes, FINDING_NOTE, "%s: %s", heading, item);
    else if (*count <= MOST_LISTED + 1)
        findings_extend(notes, ", %s", *count <= MOST_LISTED ? item : "and more");
}

static void note_columns(run_table *t, const experiment *e)
{
    size_t solvers = 0, features = 0, metrics = 0, ignored = 0;
    for (size_t i = 0; i < e->solver_count; i++)
        list_item(&t->notes, "Solvers", e->solvers[i].name, &solvers);
    for (size_t i = 0; experiment_attribute(e, i).name; i++)
        if (!is_reserved_key(experiment_attribute(e, i).name))
            list_item(&t->notes, "Features", experiment_attribute(e, i).name, &features);
    for (const table_column *c = t->columns; c < t->columns + t->column_count; c++)
        if (c->role == ROLE_METRIC)
            list_item(&t->notes, "Metrics", problem_metric(e->problem, c->metric).name, &metrics);
    for (const table_column *c = t->columns; c < t->columns + t->column_count; c++)
        if (c->role == ROLE_IGNORED && *c->name && t->layout != LAYOUT_OWN)
            list_item(&t->notes, "Columns left out", c->name, &ignored);
}

static void note_doubts(run_table *t, const experiment *e)
{
    size_t missing = 0, disputed = 0, first = 0;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        bool seen[RUN_OUTCOME_COUNT] = {false};
        for (size_t solver = 0; solver < e->solver_count; solver++) {
            const trial *made = experiment_trial(e, instance, solver);
            missing += !trial_started(made);
            seen[made->outcome] |= trial_started(made);
        }
        if (seen[RUN_SOLVED] && seen[RUN_UNSOLVABLE] && disputed++ == 0)
            first = instance;
    }
    if (missing > 0)
        findings_add(&t->notes, FINDING_NOTE,
                     "%zu run%s missing. A missing run does not count as a timeout.", missing,
                     missing == 1 ? " is" : "s are");
    if (disputed > 0)
        findings_add(&t->notes, FINDING_NOTE,
                     "WARNING: on %zu instance%s, such as %s, one run says solved and another "
                     "unsolvable. Both count as finished.",
                     disputed, plural(disputed), t->instances[first].id);
}

static bool print_notes(FILE *out, run_table *t, const experiment *e, hdx_error *error)
{
    note_doubts(t, e);
    note_columns(t, e);
    (void)fprintf(out, "Read %zu run%s of %zu solver%s on %zu instance%s%s.\n", e->run_count,
                  plural(e->run_count), e->solver_count, plural(e->solver_count), e->instance_count,
                  plural(e->instance_count), e->settings.by_cpu_time ? ", by CPU time" : "");
    bool ok = !t->notes.failed || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < t->notes.count; i++)
        ok = print_paragraph(out, "", t->notes.items[i].text, error);
    return ok;
}

static bool read_csv(run_table *t, hdx_error *error)
{
    const char *path = t->request->path, *dot = strrchr(path, '.');
    if (path_holds_results(path))
        return HDX_FAIL(error, "%s holds results already, which 'holedox report' reads", path);
    if ((dot && strcasecmp(dot, ".arff") == 0) || strcmp(basename(path), ASLIB_DESCRIPTION) == 0)
        return HDX_FAIL(error, "%s is one file of an ASlib scenario; name its folder", path);
    return sheet_read_csv(&t->sheet, path, error) && columns_find(t, error) && rows_read(t, error);
}

static void free_table(run_table *t)
{
    for (size_t i = 0; i < t->instance_count; i++)
        file_instance_clear(&t->instances[i]);
    free(t->instances);
    free(t->runs);
    free(t->columns);
    json_decref(t->solvers);
    json_decref(t->instance_indexes);
    json_decref(t->metrics);
    json_decref(t->feature_steps);
    sheet_free(&t->sheet);
    findings_free(&t->notes);
}

bool import_runs(experiment *e, const import_request *request, FILE *messages, hdx_error *error)
{
    *e = (experiment){0};
    run_table t = {.request = request,
                   .settings = {.seed = 1, .least_effect = settings_default().least_effect},
                   .solvers = json_object(),
                   .instance_indexes = json_object(),
                   .metrics = json_array(),
                   .feature_steps = json_object()};
    struct stat status;
    const bool is_folder = stat(request->path, &status) == 0 && S_ISDIR(status.st_mode);
    const bool ok = ((t.solvers && t.instance_indexes && t.metrics && t.feature_steps) ||
                     HDX_FAIL_MEMORY(error)) &&
                    (is_folder ? aslib_read(&t, error) : read_csv(&t, error)) &&
                    settle_limit(&t, error) && further_columns_read(&t, error) &&
                    table_to_experiment(e, &t, error) && print_notes(messages, &t, e, error);
    free_table(&t);
    return ok;
}
