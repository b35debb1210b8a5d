#include <inttypes.h>
#include <string.h>

#include "bench/report/brief.h"
#include "bench/report/details.h"
#include "bench/report/json.h"
#include "bench/schedule/driver.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "cli/bench_extend.h"
#include "support/error.h"
#include "support/number.h"

#define EXAMPLE "holedox bench --solver bfs --solver auto --output run.jsonl puzzles.poj"

enum {
    KEY_OUTPUT = 0x100,
    KEY_RESUME,
    KEY_OVERWRITE,
    KEY_SHARD,
    KEY_EXTEND,
    KEY_CONTROL,
    KEY_DETAILS,
    KEY_JSON,
    FEW_RUNS = 1000,
};

typedef struct {
    bench_plan plan;
    bench_extension extension;
    const char *output;
    record_mode mode;
    shard_id shard;
    bool details, json;

    pool pool;
    recorder *recorder;
} bench_job;

static const struct argp_option options[] = {
    {"output", KEY_OUTPUT, "FILE", 0, "Save the instances and every run, as they are made", 0},
    {"details", KEY_DETAILS, NULL, 0, "Print every table, in place of one screen", 0},
    {"json", KEY_JSON, NULL, 0, "Print the summary as JSON", 0},
    {"shard", KEY_SHARD, "I/N", 0, "Run share I of N of the instances, counting from 1",
     RARE_OPTIONS},
    {"extend", KEY_EXTEND, "RESULTS", 0,
     "Add the solvers to a copy of these results, on their instances and limits", RARE_OPTIONS},
    {"control", KEY_CONTROL, "LABEL|none", 0,
     "The earlier solver that --extend runs again on a sample (default: the first that is "
     "unchanged)",
     RARE_OPTIONS},
    {"resume", KEY_RESUME, NULL, 0, "Make only the runs that the output file lacks", RARE_OPTIONS},
    {"overwrite", KEY_OVERWRITE, NULL, 0, "Replace the results in the output file, once finished",
     RARE_OPTIONS},
    {0},
};

static bool parse_shard(const char *text, shard_id *shard, hdx_error *error)
{
    const char *slash = strchr(text, '/');
    if (!slash)
        return HDX_FAIL(error, "--shard takes I/N, as in 1/4, not '%s'", text);
    char *before = strndup(text, (size_t)(slash - text));
    if (!before)
        return HDX_FAIL_MEMORY(error);
    uint64_t index = 0, count = 0;
    const bool ok =
        hdx_parse_integer("N in --shard I/N", slash + 1, 1, MAX_SHARDS, &count, error) &&
        hdx_parse_integer("I in --shard I/N", before, 1, count, &index, error);
    free(before);
    *shard = (shard_id){(uint32_t)index, (uint32_t)count};
    return ok;
}

static void finish_parsing(bench_job *job, const struct argp_state *state)
{
    const char *extended = job->extension.path;
    if (job->mode != RECORD_NEW && !job->output)
        argp_error(state, "--resume and --overwrite need --output FILE");
    if (job->extension.control_name && !extended)
        argp_error(state, "--control is for --extend");
    if (extended && job->shard.count > 1)
        argp_error(state, "--extend takes no --shard; extend each shard's file, and merge those");
    if (extended && job->output && is_same_file(extended, job->output))
        argp_error(state,
                   "--extend leaves its results as they are, so --output needs another file");
    if (job->mode == RECORD_RESUME && job->plan.mix_builds)
        job->mode = RECORD_RESUME_MIXING;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    bench_job *job = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &job->plan;
        return 0;
    case KEY_OUTPUT:
        job->output = text;
        return 0;
    case KEY_RESUME:
    case KEY_OVERWRITE: {
        const record_mode mode = key == KEY_RESUME ? RECORD_RESUME : RECORD_OVERWRITE;
        if (job->mode != RECORD_NEW && job->mode != mode)
            argp_error(state, "--resume and --overwrite exclude each other");
        job->mode = mode;
        return 0;
    }
    case KEY_SHARD:
        cli_require(state, parse_shard(text, &job->shard, &error), &error);
        return 0;
    case KEY_EXTEND:
        job->extension.path = text;
        return 0;
    case KEY_CONTROL:
        job->extension.control_name = text;
        return 0;
    case KEY_DETAILS:
        job->details = true;
        return 0;
    case KEY_JSON:
        job->json = true;
        return 0;
    case ARGP_KEY_END:
        finish_parsing(job, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &bench_plan_parser}, {0}},
    .args_doc = "[FILE...]",
    .doc = "Time solvers on a suite or on files, cross-check their answers, and say which is best."
           "\n\nExamples:\n  " EXAMPLE "\n"
           "  holedox bench --problem sat --external a=picosat --external b=cadical cnf/\n"
           "  holedox bench --problem command --external 'z=gzip -{n}' --param n=1,9 logs/"
           "\vFlags override the suite. Where neither says otherwise, the snake's solvers are bfs, "
           "astar-manhattan, astar-distance and astar-bound, each run gets 10 seconds and "
           "2048 MiB, and a program gets one instance a process. The first solver is the baseline.",
};

/* The runners start while this process is small, and the output is tried before the puzzles are
 * made, which may take long. */
static bool prepare(bench_job *job, hdx_error *error)
{
    bench_plan *plan = &job->plan;
    plan->output = job->output;
    bench_extension *extension = job->extension.path ? &job->extension : NULL;
    if (!(extension ? extension_settle(extension, plan, error) : bench_plan_settle(plan, error)) ||
        !pool_start(&job->pool, &plan->solvers.list, plan->jobs, error))
        return false;
    if (job->pool.count < plan->jobs)
        (void)fprintf(stderr, "holedox: warning: --jobs is lowered to %zu, the number of CPUs\n",
                      job->pool.count);
    /* Earlier results may well be where the instances come from, since the new ones keep those. */
    if (job->output && job->mode < RECORD_RESUME && !file_is_of_kind(job->output, FILE_RESULTS) &&
        !guard_output(job->output, FILE_RESULTS, plan->files, plan->file_count, error))
        return false;
    job->recorder = recorder_open(job->output, job->mode, error);
    return job->recorder &&
           (extension ? extension_make_experiment(extension, plan, error)
                      : bench_plan_make_experiment(plan, job->shard, error)) &&
           bench_plan_add_session(plan, job->pool.count, error) && interrupt_catch(error) &&
           recorder_begin(job->recorder, &plan->experiment, error);
}

static bool print_summary(const bench_job *job, hdx_error *error)
{
    summary figures;
    const summary_options wanted = {.baseline_only = !job->json && !job->details};
    if (!summary_compute_with(&figures, &job->plan.experiment, wanted, error))
        return false;
    const bool ok = job->json      ? print_summary_json(stdout, &figures, error)
                    : job->details ? print_summary_details(stdout, &figures, error)
                                   : print_summary_brief(stdout, &figures,
                                                         recorder_saved_as(job->recorder), error);
    summary_free(&figures);
    return ok;
}

/* The details have them all; without those, a person still gets the first. */
static void report_first_fault(const experiment *e)
{
    const fault_record *fault = &e->faults[0];
    instance_name_buffer buffer;
    hdx_error line;
    hdx_error_set(
        &line, HDX_ERROR_NONE, "%s on %s: %s (fault 1 of %zu)", e->solvers[fault->solver].name,
        experiment_instance_name(e, fault->instance, &buffer), fault->reason, e->fault_count);
    cli_remark(&line);
    if (fault->command)
        (void)fprintf(stderr, "  %s\n", fault->command);
}

static void say_how_to_go_on(const bench_job *job)
{
    const char *saved = recorder_saved_as(job->recorder);
    if (!saved)
        return;
    hdx_error line;
    hdx_error_set(&line, HDX_ERROR_NONE, "the finished runs are saved");
    if (saved != job->output)
        hdx_error_append(&line, " in %s, and %s still has the earlier results", saved, job->output);
    hdx_error_append(&line, "; --resume%s goes on from them",
                     job->mode == RECORD_OVERWRITE ? ", in place of --overwrite," : "");
    cli_remark(&line);
}

/* A program is started anew for each run, so a rebuild takes effect at once. */
static void warn_of_changed_code(const code_list *code)
{
    for (size_t i = 0; i < code->count; i++) {
        hdx_error why, line;
        if (code->files[i].kind != CODE_NAMED || code_check_unchanged(&code->files[i], &why))
            continue;
        hdx_error_set(&line, HDX_ERROR_NONE,
                      "warning: the code behind '%s' is not as it was at the start: %s",
                      code->files[i].solver, why.message);
        cli_remark(&line);
        return;
    }
}

static exit_status carry_out(bench_job *job)
{
    hdx_error error;
    if (!prepare(job, &error))
        return cli_fail(&error);
    const experiment *e = &job->plan.experiment;
    const benchmark bench = {&job->plan.solvers.list, &job->pool, e, job->recorder,
                             cli_typed_arguments[0]};
    const size_t earlier_runs = e->run_count;
    driver_result result = driver_run(&bench, &error);
    /* A partial file may have been stopped between its last line and its renaming. */
    if (result == DRIVER_FINISHED && !recorder_finish(job->recorder, &error))
        result = DRIVER_FAILED;
    pool_stop(&job->pool);
    if (result == DRIVER_UNUSABLE_SOLVER) {
        /* A file that was only just begun would be in the way of the corrected command. */
        if (e->run_count - earlier_runs < FEW_RUNS)
            recorder_discard(job->recorder);
        const exit_status status = cli_fail(&error);
        say_how_to_go_on(job);
        return status;
    }
    exit_status status =
        e->fault_count > 0 ? STATUS_SOLVER_FAULT : status_of_checker(experiment_checker_failed(e));
    experiment_drop_solutions(&job->plan.experiment);
    if (result == DRIVER_FAILED || !print_summary(job, &error))
        status = cli_fail(&error);
    else if ((job->json || !job->details) && e->fault_count > 0)
        report_first_fault(e);
    warn_of_changed_code(&job->plan.code);
    if (result != DRIVER_FINISHED)
        say_how_to_go_on(job);
    return status;
}

static exit_status run(int argc, char **argv)
{
    bench_job job = {.shard = WHOLE_EXPERIMENT};
    if (argp_parse(&parser, argc, argv, 0, NULL, &job) != 0)
        return STATUS_SYSTEM;
    exit_status status = carry_out(&job);
    hdx_error error;
    if (!recorder_close(job.recorder, &error) && status != STATUS_SYSTEM)
        status = cli_fail(&error);
    pool_stop(&job.pool);
    extension_free(&job.extension);
    bench_plan_free(&job.plan);
    interrupt_pass_on();
    return status;
}

const cli_command bench_command = {
    .name = "bench",
    .summary = "Time solvers, cross-check their answers, and compare them",
    .example = EXAMPLE,
    .run = run,
};
