#include <string.h>

#include "bench/records/lines.h"
#include "bench/stats/ranking.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "bench/tune/report.h"
#include "cli/tune_options.h"

#define COST_OF_SOLUTIONS "cost"

typedef struct {
    tune_options asked;
    space space;
    char *promise;      /* as LABEL=PROMISE */
    solver_list places; /* it owns only its array */
    pool pool;
    journal journal;
    tuning tuning;
    model *model;
    tuning_outcome found;
} tune_job;

static bool read_space(tune_job *job, const char *pattern, hdx_error *error)
{
    const tune_options *asked = &job->asked;
    bool ok = true;
    for (size_t i = 0; ok && i < asked->parameters.count; i++)
        ok = space_add_parameter(&job->space, asked->parameters.items[i], error);
    ok = ok && space_set_pattern(&job->space, pattern, asked->kind != SOLVER_EXTERNAL, error);
    for (size_t i = 0; ok && i < asked->defaults.count; i++)
        ok = space_set_default(&job->space, asked->defaults.items[i], error);
    return ok;
}

/* The default setting is the plan's one solver. */
static bool settle_solver(tune_job *job, hdx_error *error)
{
    tune_options *asked = &job->asked;
    solver_option *solvers = &asked->plan.solvers;
    const char *pattern = solver_text_of(asked->kind, asked->solver, error);
    char *preset = pattern && read_space(job, pattern, error)
                       ? space_fill(&job->space, &job->space.preset, error)
                       : NULL;
    if (!preset)
        return false;
    char *label = strndup(asked->solver, (size_t)(pattern - asked->solver));
    char *argument = label ? command_of(error, "%s%s", label, preset) : NULL;
    bool ok = argument ? solver_list_add(&solvers->list, asked->kind, argument, error)
                       : HDX_FAIL_MEMORY(error);
    if (ok && asked->promise) {
        job->promise =
            command_of(error, "%s%s", strchr(asked->promise, '=') ? "" : label, asked->promise);
        solvers->promises[solvers->promise_count++] = job->promise;
        ok = job->promise != NULL;
    }
    free(argument);
    free(label);
    free(preset);
    if (solvers->problem)
        solver_list_set_problem(&solvers->list, solvers->problem);
    return ok && bench_plan_settle(&asked->plan, error);
}

/* Finds a value that the solver refuses before any run is made. */
static bool check_values(const tune_job *job, hdx_error *error)
{
    static const double places[] = {0, 0.37, 1};
    bool ok = true;
    for (size_t which = 0; which < job->space.count; which++) {
        const size_t listed = job->space.parameters[which].values.count;
        for (size_t i = 0; ok && i < (listed ? listed : sizeof places / sizeof *places); i++) {
            setting tried = {.point = job->space.preset};
            tried.point.at[which] =
                listed ? (double)i : space_value_at(&job->space, which, places[i]);
            ok = setting_configure(&tried, &job->space, &job->asked.plan.solvers.list, error);
            free(tried.config.label);
            free(tried.config.text);
        }
    }
    return ok;
}

/* A problem's own metric may be named "cost", and then goes first. */
static bool settle_metric(tune_options *asked, hdx_error *error)
{
    tuning_request *request = &asked->request;
    experiment *e = &asked->plan.experiment;
    const bool has_costs = e->problem->goal != GOAL_EQUAL;
    if (request->least_quality > 0 && !has_costs)
        return HDX_FAIL(
            error,
            "--least-quality is about the costs of solutions, which the problem %s does not have",
            e->problem->name);
    if (ranking_metric_named(e, request->metric_name, &request->metric, error)) {
        /* A problem file may read a counter such as "expanded" under the counter's own name. */
        const bool inner = request->metric >= HDX_METRIC_EXPANDED &&
                           request->metric < HDX_METRIC_COUNT &&
                           (e->problem->type->worker || strcmp(request->metric_name, "nodes") == 0);
        return !inner || asked->kind != SOLVER_EXTERNAL ||
               HDX_FAIL(error,
                        "a program does not report '%s'; a problem file can read a metric from its "
                        "output",
                        request->metric_name);
    }
    hdx_error_append(
        error, "%s",
        has_costs ? ". --metric also takes " COST_OF_SOLUTIONS ", that of the solutions" : "");
    request->by_solutions = has_costs && strcmp(request->metric_name, COST_OF_SOLUTIONS) == 0;
    /* The least effect allows for a machine's luck, which costs do not have. */
    if (request->by_solutions && !asked->plan.settings[SETTING_LEAST_EFFECT])
        e->settings.least_effect = 0;
    return request->by_solutions;
}

static bool check_outputs(const tune_options *asked, hdx_error *error)
{
    const bench_plan *plan = &asked->plan;
    if (asked->html && plan->output &&
        (strcmp(asked->html, plan->output) == 0 || is_same_file(asked->html, plan->output)))
        return HDX_FAIL(error, "--html and --output need a file each");
    return check_can_save(asked->html, FILE_HTML, plan->files, plan->file_count, error) &&
           check_can_save(asked->html, FILE_HTML, asked->tests.items, asked->tests.count, error);
}

static bool start_runners(tune_job *job, hdx_error *error)
{
    const bench_plan *plan = &job->asked.plan;
    job->places = plan->solvers.list;
    job->places.count = EXPERIMENT_MAX_SOLVERS;
    if (!(job->places.items = calloc(job->places.count, sizeof(solver_config))))
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < job->places.count; i++)
        job->places.items[i] = plan->solvers.list.items[0];
    if (!pool_start(&job->pool, &job->places, plan->jobs, error))
        return false;
    if (job->pool.count < plan->jobs)
        (void)fprintf(stderr, "holedox: warning: --jobs is lowered to %zu, the number of CPUs\n",
                      job->pool.count);
    return true;
}

/* A test set follows the other instances, in the same experiment. */
static bool load_instances(tune_options *asked, hdx_error *error)
{
    bench_plan *plan = &asked->plan;
    if (!bench_plan_make_experiment(plan, WHOLE_EXPERIMENT, error))
        return false;
    if (asked->tests.count == 0)
        return true;
    asked->request.first_given_for_test = plan->experiment.instance_count;
    const word_list files = {plan->files, plan->file_count, 0};
    plan->files = asked->tests.items;
    plan->file_count = asked->tests.count;
    const bool ok = bench_plan_make_experiment(plan, WHOLE_EXPERIMENT, error);
    plan->files = files.items;
    plan->file_count = files.count;
    return ok && (plan->experiment.instance_count > asked->request.first_given_for_test ||
                  HDX_FAIL(error, "the test set has nothing that a program can be given"));
}

/* The runners start while this process is small. */
static bool prepare(tune_job *job, hdx_error *error)
{
    tune_options *asked = &job->asked;
    bench_plan *plan = &asked->plan;
    if (!settle_solver(job, error) || !check_values(job, error) || !settle_metric(asked, error) ||
        !check_outputs(asked, error) || !start_runners(job, error) ||
        !journal_open(&job->journal, plan->output, asked->mode, error) ||
        !load_instances(asked, error) || !bench_plan_add_session(plan, job->pool.count, error))
        return false;
    job->tuning = (tuning){.request = asked->request,
                           .space = &job->space,
                           .base = &plan->experiment,
                           .places = &job->places,
                           .pool = &job->pool,
                           .journal = &job->journal,
                           .program = cli_typed_arguments[0]};
    return tuning_start(&job->tuning, error) && (job->model = model_new(&job->space, error)) &&
           interrupt_catch(error) &&
           journal_begin(&job->journal, &plan->experiment, tuning_request_to_json(&job->tuning),
                         error);
}

static bool print_outcome(const tune_job *job, hdx_error *error)
{
    if (!job->asked.json)
        return tuning_print(stdout, &job->tuning, &job->found, error);
    json_t *outcome = tuning_to_json(&job->tuning, &job->found);
    const bool ok = json_dumpf(outcome, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 ||
                    ferror(stdout) || HDX_FAIL_MEMORY(error);
    (void)putchar('\n');
    json_decref(outcome);
    return ok;
}

/* A file without a finished run would only be in the way of the corrected command. */
static exit_status stop_early(tune_job *job, hdx_error *error)
{
    const tuning *t = &job->tuning;
    if (interrupt_signal() && t->leader != NO_SETTING)
        hdx_error_append(error, "; the best so far, which is not tested, is %s",
                         t->settings[t->leader].config.text);
    if (!interrupt_signal() && isnan(t->most_value))
        output_remove(&job->journal.file);
    else if (job->journal.file.saved)
        hdx_error_append(error, ". The runs are saved, and --resume%s goes on from them",
                         job->asked.mode == RECORD_OVERWRITE ? ", in place of --overwrite," : "");
    return cli_fail(error);
}

static exit_status carry_out(tune_job *job)
{
    hdx_error error;
    if (!prepare(job, &error))
        return cli_fail(&error);
    tuning *t = &job->tuning;
    const bool ok = tuning_search(t, job->model, &job->found, &error) &&
                    tuning_test(t, job->found.choice, &job->found.test, &error) &&
                    journal_finish(&job->journal, tuning_to_json(t, &job->found), &error);
    progress_erase(&t->bar);
    pool_stop(&job->pool);
    if (!ok)
        return stop_early(job, &error);
    if (!print_outcome(job, &error) ||
        (job->asked.html && !tuning_save_page(job->asked.html, t, &job->found, stderr, &error)))
        return cli_fail(&error);
    return t->fault_count > 0 ? STATUS_SOLVER_FAULT : STATUS_OK;
}

static exit_status run(int argc, char **argv)
{
    tune_job job = {0};
    const exit_status status =
        argp_parse(&tune_parser, argc, argv, 0, NULL, &job.asked) ? STATUS_SYSTEM : carry_out(&job);
    pool_stop(&job.pool);
    journal_close(&job.journal);
    model_free(job.model);
    tuning_free(&job.tuning);
    free(job.places.items);
    free(job.promise);
    space_free(&job.space);
    tune_options_free(&job.asked);
    interrupt_pass_on();
    return status;
}

const cli_command tune_command = {
    .name = "tune",
    .summary = "Find a solver's best setting, and test it on unseen instances",
    .example = TUNE_EXAMPLE,
    .run = run,
};
