#include <string.h>
#include <unistd.h>

#include "bench/gate/print.h"
#include "bench/gate/revision.h"
#include "bench/records/lines.h"
#include "bench/support/document.h"
#include "bench/support/interrupt.h"
#include "cli/options.h"
#include "support/number.h"

#define EXAMPLE "holedox gate --threshold 2 old.so new.so"
#define MOST_PERCENT 1e6
#define MOST_SECONDS 1e7
/* A puzzle's default time limit, as a share of --seconds: a hang must be seen twice within them. */
#define TIMEOUT_SHARE 0.2

#define GATE_STATUS_UNDECIDED ((exit_status)6)

/* What `git bisect run` understands. */
enum {
    BISECT_SKIP = 125,
    BISECT_ABORT = 128,
};

typedef enum {
    FORMAT_TEXT = STYLE_TERMINAL,
    FORMAT_MARKDOWN = STYLE_MARKDOWN,
    FORMAT_JSON,
} output_format;

typedef struct {
    gate_settings settings;
    input_choice input;
    output_format format;
    const char *timings;
    const char *revision;
    const char *build;
    bool bisect;
    char **arguments;
    size_t argument_count;
} gate_options;

enum {
    KEY_THRESHOLD = 0x100,
    KEY_SECONDS,
    KEY_SEED,
    KEY_METRIC,
    KEY_VALGRIND,
    KEY_SOLVER,
    KEY_PROMISE,
    KEY_JSON,
    KEY_FORMAT,
    KEY_TIMINGS,
    KEY_AGAINST,
    KEY_BUILD,
    KEY_BISECT,
};

static const struct argp_option option_list[] = {
    {"threshold", KEY_THRESHOLD, "PERCENT", 0,
     "The least slowdown that must be caught (default 2 for time, 1 for counts)", 0},
    {"seconds", KEY_SECONDS, "N", 0, "Give up after this long, not counting builds (default 30)",
     0},
    {"seed", KEY_SEED, "N", 0, "Seed of the picked puzzles and the order of runs (default 1)", 0},
    {"metric", KEY_METRIC, "NAME", 0, "time (the default), instructions or nodes", 0},
    {"valgrind", KEY_VALGRIND, NULL, 0,
     "Count instructions with Valgrind even where there are hardware counters", 0},
    {"solver", KEY_SOLVER, "SPEC", 0,
     "The solver of a holedox program (default auto), or one that uses the plug-ins", 0},
    {"promise", KEY_PROMISE, "PROMISE", 0,
     "What programs' answers are: exact (the default), within a factor such as 1.5, or legal", 0},
    {"json", KEY_JSON, NULL, 0, "The same as --format json", 0},
    {"format", KEY_FORMAT, "NAME", 0, "text (the default), json, or markdown for a pull request",
     0},
    {"timings", KEY_TIMINGS, "FILE", 0, "Save the times of each pair as CSV", 0},
    {"against", KEY_AGAINST, "REVISION", 0, "Gate the working tree against this git revision", 0},
    {"build", KEY_BUILD, "COMMAND", 0, "With --against: how to build, run in a copy of each", 0},
    {"bisect", KEY_BISECT, NULL, 0,
     "Exit as 'git bisect run' expects; with --against, the default during a bisection", 0},
    {0},
};

static size_t choose(const struct argp_state *state, hdx_names names, const char *text)
{
    hdx_error error;
    size_t index = 0;
    cli_require(state, hdx_names_find(names, text, &index, &error), &error);
    return index;
}

static size_t builds_named(const gate_options *options)
{
    return options->revision ? 1 : SIDE_COUNT;
}

static void finish_options(const struct argp_state *state, gate_options *options)
{
    gate_settings *settings = &options->settings;
    const bool by_time = settings->metric == GATE_TIME;
    if (options->argument_count < builds_named(options))
        argp_error(state, options->revision ? "name the plug-in, program or command that is built"
                                            : "give two builds, the old and the new");
    else if (options->revision && options->arguments[0][0] == '/' &&
             access(options->arguments[0], F_OK) == 0)
        argp_error(state, "with --against, give a relative path, so that each copy has its own");
    if (options->build && !options->revision)
        argp_error(state, "--build needs --against REVISION");
    if (options->timings && !by_time)
        argp_error(state, "--timings needs --metric time");
    if (settings->limits.expansions)
        argp_error(state, "a limit on expansions cannot be set for every kind of build");
    if (isnan(settings->threshold))
        settings->threshold = by_time ? 0.02 : 0.01;
    if (by_time && settings->threshold == 0)
        argp_error(state, "times can never rule out every slowdown; give a --threshold above 0");
    if (settings->limits.seconds == 0)
        settings->limits.seconds = TIMEOUT_SHARE * settings->seconds;
    settings->rule = options->input.rule;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    static const char *const formats[] = {"text", "markdown", "json", NULL};
    gate_options *options = state->input;
    gate_settings *settings = &options->settings;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &settings->limits;
        break;
    case KEY_THRESHOLD:
        cli_require(
            state,
            hdx_parse_percent("--threshold", text, 0, MOST_PERCENT, &settings->threshold, &error),
            &error);
        settings->threshold /= 100;
        break;
    case KEY_SECONDS:
        settings->seconds = cli_real(state, "--seconds", text, 0.001, MOST_SECONDS);
        break;
    case KEY_SEED:
        settings->seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        break;
    case KEY_METRIC:
        settings->metric = (gate_metric)choose(
            state, (hdx_names){"metric", "metrics", hdx_string_at, gate_metric_names}, text);
        break;
    case KEY_VALGRIND:
        settings->valgrind = true;
        break;
    case KEY_SOLVER:
        settings->spec = text;
        break;
    case KEY_PROMISE:
        cli_require(state, promise_parse(text, &settings->promise, &error), &error);
        break;
    case KEY_JSON:
        options->format = FORMAT_JSON;
        break;
    case KEY_FORMAT:
        options->format = (output_format)choose(
            state, (hdx_names){"format", "formats", hdx_string_at, formats}, text);
        break;
    case KEY_TIMINGS:
        options->timings = text;
        break;
    case KEY_AGAINST:
        options->revision = text;
        break;
    case KEY_BUILD:
        options->build = text;
        break;
    case KEY_BISECT:
        options->bisect = true;
        break;
    case ARGP_KEY_ARGS:
        options->arguments = state->argv + state->next;
        options->argument_count = (size_t)(state->argc - state->next);
        break;
    case ARGP_KEY_SUCCESS:
        finish_options(state, options);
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
    .doc = "Run two builds in turn on the same puzzles, until it is known whether the new one is "
           "slower. Each is a plug-in (.so), a holedox program, or a shell command."
           "\vWith no FILE it picks puzzles. Exits with 0 if NEW passes, 1 for a wrong answer or a "
           "crash, 3 for a regression, and 6 if it is undecided. For 'git bisect run', undecided "
           "and a tree that does not build are 125.\n\nExamples:\n  " EXAMPLE
           "\n  holedox gate --against main --build make solver.so",
    .children = (const struct argp_child[]){{.argp = &input_parser}, {.argp = &limits_parser}, {0}},
};

static bool run_gate(gate *g, const gate_options *options, revision_builds *builds,
                     hdx_error *error)
{
    const size_t named = builds_named(options), file_count = options->argument_count - named;
    if (!check_can_save(options->timings, FILE_TIMINGS, options->arguments, options->argument_count,
                        error) ||
        (file_count && !puzzle_list_load(&g->list, options->arguments + named, file_count,
                                         options->input, error)) ||
        !interrupt_catch(error) ||
        (options->revision && !revision_build(builds, options->revision, options->build, error)))
        return false;
    const char *const trees[] = {options->revision, "the working tree"};
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        const char *argument = options->arguments[id % named];
        g->sides[id] = (gate_side){.argument = argument,
                                   .folder = builds->folders[id],
                                   .title = options->revision ? trees[id] : argument};
    }
    document timings = {0};
    bool ok = !options->timings || document_start(&timings, error);
    g->settings.timings = timings.out;
    ok = ok && gate_run(g, error) && !interrupt_signal() &&
         (options->format == FORMAT_JSON
              ? print_gate_json(stdout, g, error)
              : print_gate(stdout, g, (text_style)options->format, error)) &&
         (!options->timings || document_save(&timings, options->timings, FILE_TIMINGS, error));
    document_free(&timings);
    return ok;
}

static exit_status run(int argc, char **argv)
{
    static const exit_status statuses[] = {[GATE_UNDECIDED] = GATE_STATUS_UNDECIDED,
                                           [GATE_PASSED] = STATUS_OK,
                                           [GATE_REGRESSION] = STATUS_REGRESSION,
                                           [GATE_FAULT] = STATUS_SOLVER_FAULT};
    gate_options options = {.settings = {.threshold = NAN,
                                         .seconds = 30,
                                         .seed = 1,
                                         .limits.bytes = settings_default().limits.bytes}};
    if (argp_parse(&parser, argc, argv, 0, NULL, &options) != 0)
        return STATUS_SYSTEM;
    const bool bisect = options.bisect || (options.revision && revision_is_bisecting());
    gate g = {.settings = options.settings};
    revision_builds builds = {0};
    hdx_error error;
    const bool ok = run_gate(&g, &options, &builds, &error);
    gate_free(&g);
    revision_builds_free(&builds);
    interrupt_pass_on();
    const exit_status status = ok ? statuses[g.verdict] : cli_fail(&error);
    if (bisect && (status == GATE_STATUS_UNDECIDED || builds.new_is_broken))
        return (exit_status)BISECT_SKIP;
    /* Any other failure would be taken for a bad commit. */
    return bisect && !ok ? (exit_status)BISECT_ABORT : status;
}

const cli_command gate_command = {
    .name = "gate",
    .summary = "Decide whether a new build is slower than an old one",
    .example = EXAMPLE,
    .run = run,
};
