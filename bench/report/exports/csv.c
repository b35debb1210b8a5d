/* A row a run. What does not exist is an empty field, which R and pandas read as missing. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/report/exports/export.h"
#include "bench/support/escape.h"
#include "support/array.h"
#include "support/error.h"

/* Columns are only ever added at the end, and the bounds came after this metric. */
#define METRIC_BEFORE_BOUNDS HDX_METRIC_PEAK_BYTES

/* Every problem has these columns. Its other attributes come last. */
static const char *const first_attributes[] = {"rows", "cols", "length", "rule"};

static bool comes_last(const char *attribute)
{
    for (size_t i = 0; i < HDX_COUNT_OF(first_attributes); i++)
        if (strcmp(attribute, first_attributes[i]) == 0)
            return false;
    return true;
}

static void write_number(FILE *out, double number)
{
    (void)putc(',', out);
    if (fabs(number) < 0x1p63 && number == floor(number))
        (void)fprintf(out, "%" PRId64, (int64_t)number);
    else if (!isnan(number))
        (void)fputs(exact_number(number).text, out);
}

static void write_text(FILE *out, const char *text)
{
    (void)putc(',', out);
    escape_csv(out, text ? text : "");
}

static void write_cost(FILE *out, const problem *p, double cost)
{
    if (cost == NO_SOLUTION && !p->counts_moves)
        write_text(out, p->unsolvable);
    else if (cost == NO_BOUND || answer_is_digest(cost))
        write_text(out, NULL);
    else
        write_number(out, cost == NO_SOLUTION ? -1 : cost_as_value(p, cost));
}

static void write_attribute(FILE *out, attribute_value value)
{
    if (value.word)
        write_text(out, value.word);
    else
        write_number(out, value.number);
}

/* Times are in seconds. */
static void write_metric(FILE *out, hdx_metric metric, double value)
{
    if (metric_is_time(metric) && !isnan(value))
        (void)fprintf(out, ",%" PRIu64 ".%09" PRIu64, (uint64_t)value / 1000000000,
                      (uint64_t)value % 1000000000);
    else
        write_number(out, metric == HDX_METRIC_PEAK_RSS && value == 0 ? NAN : value);
}

static void write_metric_name(FILE *out, hdx_metric metric)
{
    const char *name = hdx_metrics[metric].name;
    if (metric_is_time(metric))
        (void)fprintf(out, ",%.*sseconds", (int)(strlen(name) - strlen("ns")), name);
    else
        (void)fprintf(out, ",%s", name);
}

/* They are bounds on the value as users know it, so a maximised solution is the lower. */
static void write_bounds(FILE *out, const problem *p, const run_result *made, run_outcome outcome)
{
    const bool has_costs = p->goal != GOAL_EQUAL;
    const double proven =
        has_costs && outcome != RUN_WRONG && isfinite(made->lower) ? made->lower : NO_ANSWER;
    const double found = has_costs && made->upper != NO_SOLUTION ? made->upper : NO_ANSWER;
    write_cost(out, p, p->goal == GOAL_MAXIMIZE ? found : proven);
    write_cost(out, p, p->goal == GOAL_MAXIMIZE ? proven : found);
}

/* The computed attributes of each instance, which would otherwise be computed for each run. */
typedef struct {
    double *values;
    size_t count; /* for an instance */
} computed_table;

static bool compute_attributes(computed_table *t, const experiment *e, hdx_error *error)
{
    t->count = 0;
    for (size_t i = 0; experiment_attribute(e, i).name; i++)
        t->count += experiment_attribute(e, i).computed;
    double *next = t->values = calloc(e->instance_count * t->count + 1, sizeof *next);
    for (size_t instance = 0; next && t->count > 0 && instance < e->instance_count; instance++)
        for (size_t i = 0; experiment_attribute(e, i).name; i++)
            if (experiment_attribute(e, i).computed)
                *next++ = experiment_value(e, instance, i).number;
    return next || HDX_FAIL_MEMORY(error);
}

static void write_run(FILE *out, const experiment *e, const run_record *run, const double *computed)
{
    const problem *p = e->problem;
    const run_outcome outcome = experiment_run_outcome(e, run);
    const run_result *made = &run->result;
    const bool finished = run_finished(outcome);
    instance_name_buffer name;
    escape_csv(out, e->solvers[run->solver].name);
    (void)fprintf(out, ",%" PRIu64, experiment_position(e, run->instance) + 1);
    write_text(out, experiment_instance_name(e, run->instance, &name));
    write_text(out, experiment_facts(e, run->instance).family);
    for (size_t i = 0; i < HDX_COUNT_OF(first_attributes); i++)
        write_attribute(out, experiment_value(e, run->instance,
                                              experiment_find_attribute(e, first_attributes[i])));
    (void)fprintf(out, ",%" PRIu32 ",%s", run->round + 1,
                  made->checker_failed && finished ? "checker_failed" : run_outcome_name(outcome));
    if (made->words)
        write_text(out, made->words);
    else
        write_cost(out, p, p->has_answers ? made->answer : NO_ANSWER);
    write_number(out, e->solvers[run->solver].batch);
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++) {
        write_metric(out, metric, finished ? made->metrics[metric] : NAN);
        if (metric == METRIC_BEFORE_BOUNDS)
            write_bounds(out, p, made, outcome);
    }
    write_number(out, run->seed ? (double)run->seed : NAN);
    for (size_t metric = HDX_METRIC_COUNT; metric < problem_metric_count(p); metric++)
        write_number(out, finished ? made->metrics[metric] : NAN);
    write_number(out, run->solver + 1);
    write_number(out, e->solvers[run->solver].randomised);
    write_number(out, e->settings.limits.seconds > 0 ? e->settings.limits.seconds : NAN);
    write_text(out, e->settings.by_cpu_time ? "cpu" : "wall");
    for (size_t i = 0; experiment_attribute(e, i).name; i++)
        if (experiment_attribute(e, i).computed)
            write_number(out, *computed++);
        else if (comes_last(experiment_attribute(e, i).name))
            write_attribute(out, experiment_value(e, run->instance, i));
    (void)putc('\n', out);
}

static bool write_csv(FILE *out, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    computed_table computed;
    if (!compute_attributes(&computed, e, error))
        return false;
    (void)fputs("solver,puzzle,id,family,rows,cols,length,rule,round,outcome,answer,batch", out);
    for (hdx_metric metric = 0; metric < HDX_METRIC_COUNT; metric++) {
        write_metric_name(out, metric);
        (void)fputs(metric == METRIC_BEFORE_BOUNDS ? ",lower,upper" : "", out);
    }
    write_text(out, "seed");
    for (size_t i = 0; i < e->problem->metric_count; i++)
        write_text(out, e->problem->metrics[i]);
    /* With these, 'holedox import' can rank the runs as they were ranked here. */
    (void)fputs(",solver_number,randomised,limit_seconds,clock", out);
    for (size_t i = 0; experiment_attribute(e, i).name; i++)
        if (comes_last(experiment_attribute(e, i).name))
            write_text(out, experiment_attribute(e, i).name);
    (void)putc('\n', out);
    for (size_t i = 0; i < e->run_count && !ferror(out); i++) {
        const run_record run = experiment_run(e, i);
        write_run(out, e, &run, computed.values + run.instance * computed.count);
    }
    free(computed.values);
    return true;
}

const exporter csv_export = {
    .name = "csv",
    .summary = "a row for each run, for R or pandas",
    .write = write_csv,
};
