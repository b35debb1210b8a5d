#include <string.h>
#include <unistd.h>

#include "bench/gate/print.h"
#include "bench/gate/repository.h"
#include "bench/history/footprint.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "bench/support/shell.h"
#include "cli/gate_options.h"

#define EXAMPLE "holedox gate --threshold 2 old.so new.so"
#define DEFAULT_CLOCK_MARGIN 0.1
/* Counts are chosen for being quick, so beside them the watch for stalls is short. */
#define WATCHED_SECONDS_OF_COUNTS 1.0

enum {
    WATCHED_PAIRS_OF_COUNTS = 30,
};

/* What `git bisect run` understands. It takes any other failure for a bad commit. */
enum {
    BISECT_SKIP = 125,
    BISECT_ABORT = 128,
};

/* Starts as {0}. */
typedef struct {
    gate_options given;
    const char *timings;
    const char *revision;
    const char *clock_margin;
    bool overwrite;
    bool bisect;

    workload work;
    recorder *recorder;
    repository repository;
    build_copy copies[SIDE_COUNT];
    bool new_is_broken;
    gate gate;
} gate_job;

enum {
    KEY_AGAINST = 0x100,
    KEY_BUILD,
    KEY_BISECT,
    KEY_OUTPUT,
    KEY_OVERWRITE,
    KEY_TIMINGS,
    KEY_CLOCK_MARGIN,
};

static const struct argp_option option_list[] = {
    {NULL, 0, NULL, 0, "Building from git:", 2},
    {"against", KEY_AGAINST, "REVISION", 0, "Gate the working tree against this revision", 2},
    {"build", KEY_BUILD, "COMMAND", 0, "With --against: how to build, run in a copy of each", 2},
    {"bisect", KEY_BISECT, NULL, 0,
     "Exit as 'git bisect run' expects; with --against, the default during a bisection", 2},
    {NULL, 0, NULL, 0, "Saving:", 3},
    {"output", KEY_OUTPUT, "FILE", 0, "Save the runs as results, for 'holedox report'", 3},
    {"overwrite", KEY_OVERWRITE, NULL, 0, "Replace earlier results in that file", 3},
    {"timings", KEY_TIMINGS, "FILE", 0, "Save the times of each pair as CSV", 3},
    {"clock-margin", KEY_CLOCK_MARGIN, "PERCENT", 0,
     "With a count: how much longer whole runs may take by the clock (default 10)", 5},
    {0},
};

static size_t builds_named(const gate_job *job)
{
    return job->revision ? 1 : SIDE_COUNT;
}

static void finish_options(const struct argp_state *state, gate_job *job)
{
    gate_settings *settings = &job->given.settings;
    const bool by_time = settings->metric.measure == GATE_TIME;
    if (job->given.argument_count < builds_named(job))
        argp_error(state, job->revision ? "name the plug-in, program or command that is built"
                                        : "give two builds, the old and the new");
    if (job->given.build && !job->revision)
        argp_error(state, "--build needs --against REVISION");
    if (job->timings && !by_time)
        argp_error(state, "--timings needs --metric time");
    if (job->clock_margin && by_time)
        argp_error(state, "--clock-margin is for counts; time is held to --threshold");
    if (job->overwrite && !job->given.output)
        argp_error(state, "--overwrite needs --output FILE");
    settings->clock_margin = job->clock_margin
                                 ? gate_option_share(state, "--clock-margin", job->clock_margin)
                                 : fmax(DEFAULT_CLOCK_MARGIN, settings->rule.threshold);
    settings->watched_pairs = by_time ? GATE_WATCHED_PAIRS : WATCHED_PAIRS_OF_COUNTS;
    settings->watched_seconds =
        by_time ? GATE_WATCHED_SHARE * settings->seconds : WATCHED_SECONDS_OF_COUNTS;
    settings->may_cut = true;
    settings->keeps_runs = job->given.output != NULL;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    gate_job *job = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &job->given;
        break;
    case KEY_AGAINST:
        job->revision = text;
        break;
    case KEY_BUILD:
        job->given.build = text;
        break;
    case KEY_BISECT:
        job->bisect = true;
        break;
    case KEY_OUTPUT:
        job->given.output = text;
        break;
    case KEY_OVERWRITE:
        job->overwrite = true;
        break;
    case KEY_TIMINGS:
        job->timings = text;
        break;
    case KEY_CLOCK_MARGIN:
        job->clock_margin = text;
        break;
    case ARGP_KEY_SUCCESS:
        finish_options(state, job);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "OLD NEW [FILE...]\n--against REVISION [--build COMMAND] BUILT [FILE...]",
    .doc = "Run two builds in turn on the same instances, until it is known whether the new one is "
           "slower. Each build is a plug-in (.so), a holedox program, or a shell command.\n\n"
           "Examples:\n  " EXAMPLE "\n  holedox gate --against main --build make solver.so\n"
           "  holedox gate --problem command 'gzip -6 -c' 'gzip -7 -c' samples/"
           "\vWith no FILE, the gate picks snake puzzles. It exits with 0 if NEW passes, 1 for a "
           "wrong answer or a crash, 3 for a regression, and 6 if it is undecided.",
    .children = (const struct argp_child[]){{.argp = &gate_parser}, {0}},
};

static bool build_both(gate_job *job, hdx_error *error)
{
    const build_recipe recipe = {job->given.build, job->given.arguments[0]};
    build_copy *older = &job->copies[SIDE_OLD], *newer = &job->copies[SIDE_NEW];
    commit_hash commit;
    if (!repository_open(&job->repository, error) ||
        !repository_resolve(job->revision, &commit, error))
        return false;
    build_result result =
        build_revision(&job->repository, commit.text, recipe, job->revision, older, error);
    if (result == BUILD_DONE) {
        result = build_working_tree(&job->repository, older, recipe, newer, error);
        job->new_is_broken = result == BUILD_BROKEN;
    }
    for (const build_copy *copy = older; copy <= newer; copy++)
        (void)fputs(copy->log ? copy->log : "", stderr);
    return result == BUILD_DONE;
}

static bool prepare(gate_job *job, hdx_error *error)
{
    const gate_options *given = &job->given;
    if (!check_can_save(job->timings, FILE_TIMINGS, given->arguments, given->argument_count,
                        error) ||
        !check_can_save(given->output, FILE_RESULTS, given->arguments, given->argument_count,
                        error))
        return false;
    if (job->timings && given->output &&
        (strcmp(job->timings, given->output) == 0 || is_same_file(job->timings, given->output)))
        return HDX_FAIL(error, "--timings and --output name the same file");
    return (job->recorder = recorder_open(given->output,
                                          job->overwrite ? RECORD_OVERWRITE : RECORD_NEW, error)) &&
           gate_options_load(given, builds_named(job), &job->work, error) &&
           interrupt_catch(error) && (!job->revision || build_both(job, error));
}

static bool save_records(const gate_job *job, hdx_error *error)
{
    if (!job->given.output || job->gate.run_count + job->gate.fault_count == 0)
        return true;
    char *command = shell_join(cli_typed_arguments);
    const bool ok =
        command ? gate_save(&job->gate, job->recorder, command, error) : HDX_FAIL_MEMORY(error);
    free(command);
    return ok;
}

/* No survey of BUILT finds every way to a shared file, such as an installed library. But the
 * copies then differ in nothing that the runs read. */
static bool run_on_copies(gate_job *job, hdx_error *error)
{
    const char *older = job->copies[SIDE_OLD].root, *newer = job->copies[SIDE_NEW].root;
    gate *g = &job->gate;
    footprint files = {0};
    bool same = false;
    const bool ok = footprint_start(&files, older, error) && gate_run(g, error) &&
                    (g->verdict != GATE_PASSED || (footprint_finish(&files, older, error) &&
                                                   footprint_matches(&files, newer, &same, error)));
    footprint_free(&files);
    if (ok && same)
        findings_add(&g->found, FINDING_NOTE,
                     "The files that OLD read in its copy are the same in that of NEW. If you "
                     "changed the program, it runs code from outside the copies, and your change "
                     "was not measured.");
    return ok && (!g->found.failed || HDX_FAIL_MEMORY(error));
}

static bool run_gate(gate_job *job, hdx_error *error)
{
    const gate_options *given = &job->given;
    const char *const trees[] = {job->revision, WORKING_TREE};
    gate *g = &job->gate;
    *g = (gate){given->settings, .work = &job->work};
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        const char *argument = given->arguments[id % builds_named(job)];
        g->sides[id] = (gate_side){.argument = argument,
                                   .folder = job->copies[id].folder,
                                   .title = job->revision ? trees[id] : argument};
    }
    document timings = {0};
    bool ok = !job->timings || document_start(&timings, error);
    if (ok && (g->settings.timings = timings.out))
        (void)fputs("block,old_cpu,new_cpu,old_elapsed,new_elapsed\n", timings.out);
    ok = ok && (job->revision ? run_on_copies(job, error) : gate_run(g, error)) &&
         (interrupt_signal() || (given->format == FORMAT_JSON
                                     ? print_gate_json(stdout, g, error)
                                     : print_gate(stdout, g, (text_style)given->format, error))) &&
         save_records(job, error) &&
         (!job->timings || document_save(&timings, job->timings, FILE_TIMINGS, error));
    document_free(&timings);
    return ok;
}

/* Only a fault of the commit under test may mark it bad. */
static exit_status status_for_bisection(const gate_job *job, bool ok, exit_status usual)
{
    const gate *g = &job->gate;
    if (!ok)
        return (exit_status)(job->new_is_broken || g->unusable[SIDE_NEW] ? BISECT_SKIP
                                                                         : BISECT_ABORT);
    if (g->at_fault[SIDE_OLD])
        return (exit_status)BISECT_ABORT;
    const bool in_doubt =
        g->verdict == GATE_UNDECIDED || (g->verdict == GATE_FAULT && !g->at_fault[SIDE_NEW]);
    return in_doubt ? (exit_status)BISECT_SKIP : usual;
}

static enum {
    BISECTION_UNKNOWN, /* while the options are being read */
    BISECTION_OFF,
    BISECTION_ON,
} bisection;

/* argp exits by itself on bad usage, and standard output is written only at the exit. */
static void abort_bisection_on_failure(int status, void *unused)
{
    (void)unused;
    bool bisecting = bisection == BISECTION_ON;
    if (bisection == BISECTION_UNKNOWN && status != STATUS_OK) {
        for (char *const *word = cli_typed_arguments; *word; word++)
            bisecting = bisecting || strcmp(*word, "--bisect") == 0;
        if (bisecting || repository_is_bisecting())
            _exit(BISECT_ABORT);
    }
    if (bisecting && (fflush(stdout) != 0 || ferror(stdout))) {
        (void)fputs("holedox: cannot write to standard output\n", stderr);
        _exit(BISECT_ABORT);
    }
}

static exit_status run(int argc, char **argv)
{
    gate_job job = {0};
    if (on_exit(abort_bisection_on_failure, NULL) != 0 ||
        argp_parse(&parser, argc, argv, 0, NULL, &job) != 0)
        return STATUS_SYSTEM;
    const bool bisect = job.bisect || (job.revision && repository_is_bisecting());
    bisection = bisect ? BISECTION_ON : BISECTION_OFF;
    hdx_error error, closing;
    bool ok = prepare(&job, &error) && run_gate(&job, &error);
    if (!recorder_close(job.recorder, ok ? &error : &closing))
        ok = false;
    exit_status status =
        ok || interrupt_signal() ? status_of_gate(job.gate.verdict) : cli_fail(&error);
    if (bisect)
        status = status_for_bisection(&job, ok, status);
    gate_free(&job.gate);
    workload_free(&job.work);
    build_remove(&job.copies[SIDE_OLD]);
    build_remove(&job.copies[SIDE_NEW]);
    repository_close(&job.repository);
    problem_release(job.given.problem);
    interrupt_pass_on();
    return status;
}

const cli_command gate_command = {
    .name = "gate",
    .summary = "Decide whether a new build is slower than an old one",
    .example = EXAMPLE,
    .run = run,
};
