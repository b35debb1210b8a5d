#include "bench/import/to_experiment.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "bench/import/cells.h"
#include "problems/imported.h"
#include "support/array.h"

static bool set_problem(experiment *e, const run_table *t, hdx_error *error)
{
    const char *goal = has_role(t, ROLE_COST)    ? "minimize"
                       : has_role(t, ROLE_SCORE) ? "maximize"
                                                 : NULL;
    json_t *description = json_pack("{ss s{sO ss* sO}}", "name", "imported", "imported", "metrics",
                                    t->metrics, "goal", goal, "feature_steps", t->feature_steps);
    const problem *p = description ? imported_problem(description, error) : NULL;
    const bool ok = description ? p && experiment_set_problem(e, p, error) : HDX_FAIL_MEMORY(error);
    problem_release(p);
    json_decref(description);
    return ok;
}

static double number_in(const run_table *t, const char *cell)
{
    double number;
    return cell_number(cell, t->decimal_mark, &number) ? number : NAN;
}

static size_t answer_column(const run_table *t)
{
    return t->column_of[has_role(t, ROLE_COST) ? ROLE_COST : ROLE_SCORE];
}

/* Of its solution, or NO_SOLUTION. In a run that did not finish, a cost may be a penalty, so only
 * holedox's own bound is believed. */
static double solution_cost(const run_table *t, const problem *p, const table_run *run)
{
    const char *cell = run->stop == HDX_STOP_SOLVED
                           ? sheet_cell(&t->sheet, run->row, answer_column(t))
                           : own_cell(t, run->row, "upper");
    const double value = p->has_answers ? number_in(t, cell) : NAN;
    return fabs(value) <= LARGEST_COST ? cost_as_value(p, value) : NO_SOLUTION;
}

/* A solver is inexact if it finishes with a worse solution than another has. Repeated runs are
 * taken for samples, unless holedox made them and says otherwise. */
static void describe_solvers(const run_table *t, const problem *p, solver_record *solvers)
{
    const table_run *end = t->runs + t->run_count;
    for (const table_run *first = t->runs, *last = first; first < end; first = last) {
        double best = NO_SOLUTION;
        for (; last < end && last->instance == first->instance; last++)
            best = fmin(best, solution_cost(t, p, last));
        for (const table_run *run = first; run < last; run++) {
            const double batch = number_in(t, own_cell(t, run->row, "batch"));
            solvers[run->solver].batch = batch > 0 && batch <= UINT32_MAX ? (uint32_t)batch : 0;
            solvers[run->solver].randomised |= t->layout == LAYOUT_OWN
                                                   ? *own_cell(t, run->row, "randomised") == '1'
                                                   : run > first && run[-1].solver == run->solver;
            if (run->stop == HDX_STOP_SOLVED && solution_cost(t, p, run) > best)
                solvers[run->solver].promise = HDX_PROMISE_LEGAL;
        }
    }
}

static bool add_solvers(experiment *e, const run_table *t, hdx_error *error)
{
    solver_record solvers[EXPERIMENT_MAX_SOLVERS] = {0};
    describe_solvers(t, e->problem, solvers);
    solver_record *next = solvers;
    for (void *at = json_object_iter(t->solvers); at; at = json_object_iter_next(t->solvers, at)) {
        next->name = next->spec = json_object_iter_key(at);
        if (!experiment_add_solver(e, next++, error))
            return false;
    }
    return true;
}

/* Where families share a name of an instance, every name gets its family before it. */
static bool make_names_unique(run_table *t, hdx_error *error)
{
    json_t *names = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < t->instance_count; i++)
        ok = json_object_set_new(names, t->instances[i].id, json_null()) == 0;
    const bool shared = json_object_size(names) < t->instance_count && t->layout != LAYOUT_OWN;
    json_decref(names);
    for (file_instance *one = t->instances; ok && shared && one < t->instances + t->instance_count;
         one++) {
        char *longer;
        if (one->family && (ok = asprintf(&longer, "%s/%s", one->family, one->id) >= 0)) {
            free(one->id);
            one->id = longer;
        }
    }
    return ok || HDX_FAIL_MEMORY(error);
}

/* An instance is known by its name, so 'compare' can match those of two imports. */
static bool add_instances(experiment *e, run_table *t, hdx_error *error)
{
    bool ok = make_names_unique(t, error);
    for (file_instance *one = t->instances; ok && one < t->instances + t->instance_count; one++) {
        const XXH128_hash_t hash = XXH3_128bits(one->id, strlen(one->id));
        one->digest = (hdx_digest){hash.high64, hash.low64};
        ok = experiment_offer_instance(e, one, error);
    }
    return ok;
}

static double nanoseconds_in(const run_table *t, const table_run *run, column_role role)
{
    double seconds;
    return has_role(t, role) &&
                   cell_seconds(role_cell(t, run->row, role), t->decimal_mark,
                                t->columns[t->column_of[role]].unit, &seconds) &&
                   seconds <= LONGEST_IMPORTED_TIME
               ? round(seconds * 1e9)
               : NAN;
}

static run_result result_of_run(const run_table *t, const problem *p, const table_run *run)
{
    const char *status = role_cell(t, run->row, ROLE_STATUS);
    run_result made =
        result_of_stop(run->stop, run->stop == HDX_STOP_GAVE_UP && *status ? status : NULL);
    double *metrics = made.metrics;
    metrics[HDX_METRIC_WALL] = nanoseconds_in(t, run, ROLE_SECONDS);
    metrics[HDX_METRIC_CPU] = nanoseconds_in(t, run, ROLE_CPU_SECONDS);
    metrics[t->settings.by_cpu_time ? HDX_METRIC_CPU : HDX_METRIC_WALL] = round(run->seconds * 1e9);
    /* Every run's line has a wall time. */
    if (isnan(metrics[HDX_METRIC_WALL]))
        metrics[HDX_METRIC_WALL] = metrics[HDX_METRIC_CPU];
    for (size_t i = 0; i < t->column_count; i++)
        if (t->columns[i].role == ROLE_METRIC)
            metrics[t->columns[i].metric] = number_in(t, sheet_cell(&t->sheet, run->row, i));
    made.upper = hdx_stop_is_fault(run->stop) || run->stop == HDX_STOP_UNSOLVABLE
                     ? NO_SOLUTION
                     : solution_cost(t, p, run);
    if (p->has_answers && hdx_stop_is_answer(run->stop))
        made.answer = made.upper;
    return made;
}

static bool add_run(experiment *e, const run_table *t, const table_run *run, hdx_error *error)
{
    const double seed = number_in(t, role_cell(t, run->row, ROLE_SEED));
    const run_record record = {.instance = run->instance,
                               .solver = run->solver,
                               .round = experiment_trial(e, run->instance, run->solver)->rounds,
                               .result = result_of_run(t, e->problem, run),
                               .seed = seed >= 1 && seed <= INT32_MAX ? (uint32_t)seed : 0};
    if (run->stop == HDX_STOP_SOLVED && record.result.answer == NO_SOLUTION)
        return FAIL_IN_ROW(error, &t->sheet, run->row,
                           "this run is solved, but the column '%s' has no number for it",
                           t->columns[answer_column(t)].name);
    const fault_record fault = {run->instance, run->solver, FAULT_WRONG,
                                "the imported file says so", NULL};
    return experiment_add_run(e, &record, error) &&
           (run->stop != HDX_STOP_WRONG_ANSWER || experiment_add_fault(e, &fault, error));
}

static uint32_t most_rounds(const run_table *t)
{
    uint32_t most = 1, rounds = 1;
    for (const table_run *run = t->runs + 1; run < t->runs + t->run_count; run++) {
        rounds =
            run[-1].instance == run->instance && run[-1].solver == run->solver ? rounds + 1 : 1;
        most = HDX_MAX(most, rounds);
    }
    return most;
}

bool table_to_experiment(experiment *e, run_table *t, hdx_error *error)
{
    *e = (experiment){.settings = t->settings, .shard = WHOLE_EXPERIMENT};
    e->settings.rounds = most_rounds(t);
    bool ok = (e->settings.rounds <= EXPERIMENT_MAX_ROUNDS ||
               HDX_FAIL(error, "a run is repeated more than %d times", EXPERIMENT_MAX_ROUNDS)) &&
              set_problem(e, t, error) && add_solvers(e, t, error) && add_instances(e, t, error);
    for (size_t i = 0; ok && i < t->run_count; i++)
        ok = add_run(e, t, &t->runs[i], error);
    e->finished = ok;
    return ok;
}
