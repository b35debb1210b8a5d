#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "bench/cluster/slurm.h"
#include "bench/support/document.h"
#include "cli/bench_plan.h"
#include "support/error.h"

#define EXAMPLE "holedox submit --suite hard --shards 20 --time 1:00:00 --output hard.jsonl"

enum {
    KEY_OUTPUT = 0x100,
    KEY_SHARDS,
    KEY_THROTTLE,
    KEY_ARRAY_SIZE,
    KEY_PARTITION,
    KEY_TIME,
    KEY_SBATCH,
    KEY_PRINT,
    DEFAULT_SHARDS = 10,
};

/* The three arrays have room for twice the arguments. */
typedef struct {
    bench_plan plan;
    submission job;
    bool print;
    bool *is_own; /* for each argument: it is not passed on to `bench` */
    char **bench_options;
    char **sbatch_options;
    size_t sbatch_count;
} submit_options;

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "Submitting:", 1},
    {"output", KEY_OUTPUT, "FILE", 0, "The merged results; shards and logs go to FILE.shards", 0},
    {"shards", KEY_SHARDS, "N", 0, "Tasks in the job array (default 10)", 0},
    {"throttle", KEY_THROTTLE, "N", 0, "Run at most N tasks at once", 0},
    {"array-size", KEY_ARRAY_SIZE, "N", 0,
     "More shards than N make several arrays; below Slurm's MaxArraySize (default 1000)", 0},
    {"partition", KEY_PARTITION, "NAME", 0, "Passed to sbatch", 0},
    {"time", KEY_TIME, "TIME", 0, "Passed to sbatch: the limit for each task", 0},
    {"sbatch", KEY_SBATCH, "OPTION", 0, "Any other option, as in --sbatch=--mem=4G; repeatable", 0},
    {"print", KEY_PRINT, NULL, 0, "Print the script that submits the jobs, and do not run it", 0},
    {0},
};

static void pass_to_sbatch(submit_options *given, char *option, char *value)
{
    given->sbatch_options[given->sbatch_count++] = option;
    if (value)
        given->sbatch_options[given->sbatch_count++] = value;
}

/* Some would undo the options that the script gives. */
static void take_sbatch_option(submit_options *given, char *text, const struct argp_state *state)
{
    if (text[0] != '-')
        argp_error(state, "--sbatch takes one whole option, as in --sbatch=--mem=4G");
    if (slurm_option_value(text, "array", 'a', 2))
        argp_error(state,
                   "the array follows from --shards, and --sbatch=--array would multiply the "
                   "merge too; to run at most N tasks at once, use --throttle N");
    if (slurm_option_value(text, "wrap", '\0', 2))
        argp_error(state, "--sbatch=--wrap would run its command in place of the benchmark");
    const char *dependency = slurm_option_value(text, "dependency", 'd', 3);
    if (dependency && (!*dependency || strchr(dependency, '?')))
        argp_error(state,
                   "the jobs have dependencies of their own, which Slurm joins only with ','; "
                   "write one word without '?', as in --sbatch=--dependency=afterok:123");
    if (dependency)
        given->job.dependency = dependency;
    else
        pass_to_sbatch(given, text, NULL);
}

static bool take_option(submit_options *given, int key, char *text, const struct argp_state *state)
{
    static char partition[] = "--partition", time_limit[] = "--time";
    switch (key) {
    case KEY_OUTPUT:
        given->job.output = text;
        return true;
    case KEY_SHARDS:
        given->job.shard_count = (uint32_t)cli_integer(state, "--shards", text, 1, MAX_SHARDS);
        return true;
    case KEY_THROTTLE:
        given->job.throttle = (uint32_t)cli_integer(state, "--throttle", text, 1, MAX_SHARDS);
        return true;
    case KEY_ARRAY_SIZE:
        given->job.array_size = (uint32_t)cli_integer(state, "--array-size", text, 1, MAX_SHARDS);
        return true;
    case KEY_PARTITION:
    case KEY_TIME:
        pass_to_sbatch(given, key == KEY_TIME ? time_limit : partition, text);
        return true;
    case KEY_SBATCH:
        take_sbatch_option(given, text, state);
        return true;
    case KEY_PRINT:
        given->print = true;
        return true;
    default:
        return false;
    }
}

static void finish_parsing(submit_options *given, const struct argp_state *state)
{
    if (!given->job.output || given->job.output[0] == '\0')
        argp_error(state, "--output FILE is needed");
    for (size_t i = 0; i < given->plan.file_count; i++)
        if (strcmp(given->plan.files[i], "-") == 0)
            argp_error(state, "the tasks cannot read this standard input; save it in a file");
    size_t count = 0;
    for (int i = 1; i < state->argc; i++)
        if (!given->is_own[i])
            given->bench_options[count++] = state->argv[i];
}

/* The arguments are parsed in order, so an option's are those just before state->next. */
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    submit_options *given = state->input;
    if (key == ARGP_KEY_INIT) {
        state->child_inputs[0] = &given->plan;
    } else if (key == ARGP_KEY_END) {
        finish_parsing(given, state);
    } else if (take_option(given, key, text, state)) {
        given->is_own[state->next - 1] = true;
        if (text == state->argv[state->next - 1])
            given->is_own[state->next - 2] = true;
    } else {
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .children =
        (const struct argp_child[]){{&bench_plan_parser, 0, "As for 'holedox bench':", 2}, {0}},
    .args_doc = "--output FILE [FILE...]",
    .doc = "Submit a benchmark to Slurm as a job array, with a job that merges its shards. The "
           "same command again redoes only what is unfinished.\n\nExample:\n  " EXAMPLE,
};

static bool submit_what_is_left(const submit_options *given, const submission *job,
                                const submission_state *state, hdx_error *error)
{
    if (state->merged) {
        hdx_error remark;
        hdx_error_set(&remark, HDX_ERROR_NONE, "nothing is left to do: the results are in %s",
                      job->output);
        cli_remark(&remark);
        return true;
    }
    if (given->print) {
        slurm_write_script(stdout, job, state);
        return true;
    }
    document script = {0};
    if (!document_start(&script, error))
        return false;
    slurm_write_script(script.out, job, state);
    const bool ok = document_finish(&script, error) && slurm_run_script(script.text, error);
    document_free(&script);
    return ok;
}

/* Making the whole experiment here finds a mistake before it has waited in the queue. */
static bool submit(submit_options *given, hdx_error *error)
{
    char program[PATH_MAX], folder[PATH_MAX];
    if (!realpath("/proc/self/exe", program) || !getcwd(folder, sizeof folder))
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot find this program or folder");
    submission job = given->job;
    given->plan.output = job.output;
    job.program = program;
    job.folder = folder;
    job.jobs = given->plan.jobs;
    job.mix_builds = given->plan.mix_builds;
    job.bench_options = given->bench_options;
    job.sbatch_options = given->sbatch_options;

    submission_state state = {0};
    const bool ok = (file_is_of_kind(job.output, FILE_RESULTS) || /* which is never replaced */
                     guard_output(job.output, FILE_RESULTS, given->plan.files,
                                  given->plan.file_count, error)) &&
                    bench_plan_settle(&given->plan, error) &&
                    bench_plan_make_experiment(&given->plan, WHOLE_EXPERIMENT, error) &&
                    bench_plan_add_session(&given->plan, job.jobs, error) &&
                    slurm_survey(&job, &given->plan.experiment, &state, error) &&
                    submit_what_is_left(given, &job, &state, error);
    free(state.unfinished);
    return ok;
}

static exit_status run(int argc, char **argv)
{
    const size_t room = 2 * (size_t)argc;
    submit_options given = {.job = {.shard_count = DEFAULT_SHARDS, .array_size = SLURM_ARRAY_SIZE},
                            .is_own = calloc(room, sizeof(bool)),
                            .bench_options = calloc(room, sizeof(char *)),
                            .sbatch_options = calloc(room, sizeof(char *))};
    hdx_error error;
    const bool ok = given.is_own && given.bench_options && given.sbatch_options &&
                            argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &given) == 0
                        ? submit(&given, &error)
                        : HDX_FAIL_MEMORY(&error);
    bench_plan_free(&given.plan);
    free(given.is_own);
    free(given.bench_options);
    free(given.sbatch_options);
    return ok ? STATUS_OK : cli_fail(&error);
}

const cli_command submit_command = {
    .name = "submit",
    .summary = "Run a benchmark on a Slurm cluster",
    .example = EXAMPLE,
    .run = run,
};
