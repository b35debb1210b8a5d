#include "cli/gate_options.h"

#include "bench/records/lines.h"
#include "support/number.h"

#define MOST_PERCENT 1e6
#define MOST_SECONDS 1e7
#define DEFAULT_SECONDS 30
/* The default limit for an instance, as a share of --seconds: a hang must be seen more than once.
 */
#define TIMEOUT_SHARE 0.2

enum {
    KEY_THRESHOLD = 0x1400,
    KEY_SECONDS,
    KEY_METRIC,
    KEY_SOLVER,
    KEY_JSON,
    KEY_FORMAT,
    KEY_SEED,
    KEY_VALGRIND,
    KEY_PROMISE,
};

enum {
    COMMON = 1,
    RARER = 5,
    OF_PROBLEM,
    OF_LIMITS,
    OF_INPUT,
};

static const struct argp_option option_list[] = {
    {"threshold", KEY_THRESHOLD, "PERCENT", 0,
     "The least slowdown that must be caught (default 2 for time, 1 for counts)", COMMON},
    {"seconds", KEY_SECONDS, "N", 0,
     "Give up comparing two builds after this long, not counting building (default 30)", COMMON},
    {"metric", KEY_METRIC, "NAME", 0,
     "time (the default), instructions, nodes, or a metric of the problem file", COMMON},
    {"solver", KEY_SOLVER, "SPEC", 0,
     "The solver of a holedox program (default auto), or one that uses the plug-ins", COMMON},
    {"json", KEY_JSON, NULL, 0, "The same as --format json", COMMON},
    {"format", KEY_FORMAT, "NAME", 0, "text (the default), json, or markdown for a pull request",
     COMMON},
    {NULL, 0, NULL, 0, "How builds are measured:", RARER},
    {"seed", KEY_SEED, "N", 0, "Seed of the picked puzzles and of the runs (default 1)", RARER},
    {"valgrind", KEY_VALGRIND, NULL, 0,
     "Count instructions with Valgrind even where there are hardware counters", RARER},
    {"promise", KEY_PROMISE, "PROMISE", 0,
     "What programs' answers are: exact, within a factor such as 1.5, or legal", RARER},
    {0},
};

static void settle(const struct argp_state *state, gate_options *options)
{
    gate_settings *settings = &options->settings;
    hdx_error error;
    if (!options->problem)
        options->problem = problem_retain(problem_default());
    cli_require(state,
                gate_metric_named(options->problem, options->metric, &settings->metric, &error),
                &error);
    const bool by_time = settings->metric.measure == GATE_TIME;
    if (options->problem != problem_default() &&
        (settings->spec || options->input.rule_given || options->input.concatenated))
        argp_error(state, "--solver, --rule and --concatenated are for snake puzzles");
    if (settings->limits.expansions)
        argp_error(state, "a limit on expansions cannot be set for every kind of build");
    if (by_time && settings->rule.threshold == 0)
        argp_error(state, "times can never rule out every slowdown; give a --threshold above 0");
    settings->rule =
        sequential_usual_rule(!isnan(settings->rule.threshold) ? settings->rule.threshold
                              : by_time                        ? GATE_TIME_THRESHOLD
                                                               : GATE_COUNT_THRESHOLD);
    if (settings->limits.seconds == 0)
        settings->limits.seconds = TIMEOUT_SHARE * settings->seconds;
}

static void start(gate_options *options, void **child_inputs)
{
    options->metric = "time";
    options->settings = (gate_settings){.rule.threshold = NAN,
                                        .seconds = DEFAULT_SECONDS,
                                        .seed = 1,
                                        .limits.bytes = settings_default().limits.bytes};
    child_inputs[0] = &options->problem;
    child_inputs[1] = &options->input;
    child_inputs[2] = &options->settings.limits;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    static const char *const formats[] = {"text", "markdown", "json", NULL};
    gate_options *options = state->input;
    gate_settings *settings = &options->settings;
    hdx_error error;
    size_t index = 0;
    switch (key) {
    case ARGP_KEY_INIT:
        start(options, state->child_inputs);
        break;
    case KEY_THRESHOLD:
        settings->rule.threshold = gate_option_share(state, "--threshold", text);
        break;
    case KEY_SECONDS:
        settings->seconds = cli_real(state, "--seconds", text, 0.001, MOST_SECONDS);
        break;
    case KEY_SEED:
        settings->seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        break;
    case KEY_METRIC:
        options->metric = text;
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
        cli_require(state,
                    hdx_names_find((hdx_names){"format", "formats", hdx_string_at, formats}, text,
                                   &index, &error),
                    &error);
        options->format = (gate_format)index;
        break;
    case ARGP_KEY_ARGS:
        options->arguments = state->argv + state->next;
        options->argument_count = (size_t)(state->argc - state->next);
        break;
    case ARGP_KEY_SUCCESS:
        settle(state, options);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

const struct argp gate_parser = {
    .options = option_list,
    .parser = parse_option,
    .children = (const struct argp_child[]){{&problem_parser, 0, "The problem:", OF_PROBLEM},
                                            {&input_parser, 0, "Snake puzzles:", OF_INPUT},
                                            {&limits_parser, 0, "Limits:", OF_LIMITS},
                                            {0}},
};

double gate_option_share(const struct argp_state *state, const char *option, const char *text)
{
    hdx_error error;
    double percent = 0;
    cli_require(state, hdx_parse_percent(option, text, 0, MOST_PERCENT, &percent, &error), &error);
    return percent / 100;
}

bool gate_options_load(const gate_options *options, size_t first, workload *w, hdx_error *error)
{
    const gate_settings *settings = &options->settings;
    const instance_request request = {options->arguments + first, options->argument_count - first,
                                      options->input.id, options->output, &options->input};
    *w = (workload){.problem = options->problem};
    if (request.count > 0 || !workload_has_puzzles(w))
        return workload_load(w, &request, error);
    if (request.id)
        return HDX_FAIL(error, "--id picks a puzzle from a file, and none is named");
    return workload_pick(w, settings->seed, options->input.rule,
                         settings->metric.measure == GATE_INSTRUCTIONS, error);
}

exit_status status_of_gate(gate_verdict found)
{
    static const exit_status statuses[] = {[GATE_UNDECIDED] = STATUS_UNDECIDED,
                                           [GATE_PASSED] = STATUS_OK,
                                           [GATE_REGRESSION] = STATUS_REGRESSION,
                                           [GATE_FAULT] = STATUS_SOLVER_FAULT};
    return statuses[found];
}
