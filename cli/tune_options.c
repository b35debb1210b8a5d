#include "cli/tune_options.h"

#include "support/array.h"
#include "support/number.h"

enum {
    DEFAULT_RUNS = 1000,
    MOST_RUNS = 10000000,
};

enum {
    KEY_PARAMETER = 0x100,
    KEY_DEFAULT,
    KEY_METRIC,
    KEY_RUNS,
    KEY_SECONDS,
    KEY_LEAST_QUALITY,
    KEY_TEST,
    KEY_TEST_SHARE,
    KEY_PROMISE,
    KEY_RANDOMISED,
    KEY_SUITE,
    KEY_JOBS,
    KEY_OUTPUT,
    KEY_RESUME,
    KEY_OVERWRITE,
    KEY_MIX_BUILDS,
    KEY_HTML,
    KEY_JSON,
    KEY_SOLVER, /* plus its kind */
};

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "What to tune:", 1},
    {"solver", KEY_SOLVER + SOLVER_IN_WORKER, "SPEC", 0,
     "A built-in or plug-in solver, with each option's values in braces", 0},
    {"external", KEY_SOLVER + SOLVER_EXTERNAL, "LABEL=COMMAND", 0,
     "A shell command, with {NAME} for each parameter", 0},
    {"param", KEY_PARAMETER, "NAME=VALUES", 0,
     "The values of {NAME}: a,b,c or LOW..HIGH or LOW..HIGH:log. A range is of reals if it has a "
     "decimal point; repeatable",
     0},
    {"default", KEY_DEFAULT, "NAME=VALUE", 0,
     "The value to beat (default: the middle of the range, or the first of the list); repeatable",
     0},
    {"metric", KEY_METRIC, "NAME", 0,
     "What to minimise: time (the default, by PAR2), nodes, memory, any other metric, or cost, "
     "which is that of the solutions",
     0},
    {"least-quality", KEY_LEAST_QUALITY, "Q", 0,
     "A setting must reach this mean quality, such as 0.98", 0},
    {NULL, 0, NULL, 0, "The budget of the search, on top of which the test comes:", 2},
    {"runs", KEY_RUNS, "N", 0, "The most runs (default 1000, unless --seconds is given)", 0},
    {"seconds", KEY_SECONDS, "N", 0, "Start no run after so many seconds", 0},
    {"jobs", KEY_JOBS, "N", 0, "Runs at once, each pinned to a CPU (default 1)", 0},
    {NULL, 0, NULL, 0, "Output:", 3},
    {"output", KEY_OUTPUT, "FILE", 0, "Save every run, as it is made", 0},
    {"resume", KEY_RESUME, NULL, 0, "Go on from the output file, or print its outcome again", 0},
    {"overwrite", KEY_OVERWRITE, NULL, 0, "Replace the tuning in the output file, once finished",
     0},
    {"mix-builds", KEY_MIX_BUILDS, NULL, 0, "Resume although the solver's code has changed", 0},
    {"html", KEY_HTML, "FILE", 0, "Write a page with the cost against each parameter", 0},
    {"json", KEY_JSON, NULL, 0, "Print the outcome as JSON", 0},
    {NULL, 0, NULL, 0, "Instances:", 4},
    {"suite", KEY_SUITE, "NAME|FILE", 0, "Take the instances and limits of a suite", 0},
    {"test", KEY_TEST, "FILE", 0,
     "Test on this file or folder, and search on all the others; repeatable", 0},
    {"test-share", KEY_TEST_SHARE, "PERCENT", 0,
     "The share to set aside where there is no --test (default: a third)", 0},
    {NULL, 0, NULL, 0, "Each run:", 5},
    {"promise", KEY_PROMISE, "[LABEL=]PROMISE", 0,
     "What the command's answers are: exact, within a factor such as 1.5, or legal", 0},
    {"randomised", KEY_RANDOMISED, "LABEL", 0,
     "The command's work depends on its seed; {seed} in the command says so too", 0},
    {"randomized", 0, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0},
    {0},
};

static void add_word(const struct argp_state *state, char ***items, size_t *count, size_t *capacity,
                     char *word)
{
    hdx_error error;
    cli_require(state, HDX_RESERVE(*items, *capacity, *count + 1, &error), &error);
    (*items)[(*count)++] = word;
}

static void start_parsing(tune_options *asked, void **child_inputs)
{
    asked->plan.jobs = 1;
    asked->request = (tuning_request){.metric_name = "time",
                                      .most_runs = UINT64_MAX,
                                      .most_seconds = INFINITY,
                                      .first_given_for_test = SIZE_MAX};
    child_inputs[0] = &asked->plan.solvers.problem;
    child_inputs[1] = &asked->plan.input;
    child_inputs[2] = &asked->plan.plugins;
    child_inputs[3] = asked->plan.settings;
}

static void finish_parsing(tune_options *asked, const struct argp_state *state)
{
    tuning_request *request = &asked->request;
    if (!asked->solver)
        argp_error(state, "name what to tune, with --solver SPEC or --external LABEL=COMMAND");
    if (asked->mode != RECORD_NEW && !asked->plan.output)
        argp_error(state, "--resume and --overwrite need --output FILE");
    if (asked->tests.count > 0 && request->test_share > 0)
        argp_error(state, "--test and --test-share exclude each other");
    if (asked->promise && asked->kind != SOLVER_EXTERNAL)
        argp_error(state, "--promise is for --external");
    if (asked->mode == RECORD_RESUME && asked->plan.mix_builds)
        asked->mode = RECORD_RESUME_MIXING;
    if (request->most_runs == UINT64_MAX && isinf(request->most_seconds))
        request->most_runs = DEFAULT_RUNS;
    if (request->test_share == 0)
        request->test_share = 1.0 / 3;
    request->rounds_given = asked->plan.settings[SETTING_ROUNDS] != NULL;
}

static bool parse_request(int key, const char *text, const struct argp_state *state,
                          tuning_request *request)
{
    hdx_error error;
    if (key == KEY_METRIC) {
        request->metric_name = text;
    } else if (key == KEY_RUNS) {
        request->most_runs = cli_integer(state, "--runs", text, 2, MOST_RUNS);
    } else if (key == KEY_SECONDS) {
        request->most_seconds = cli_real(state, "--seconds", text, 0.001, 1e9);
    } else if (key == KEY_LEAST_QUALITY) {
        request->least_quality = cli_real(state, "--least-quality", text, 0, 1);
    } else if (key == KEY_TEST_SHARE) {
        cli_require(state,
                    hdx_parse_percent("--test-share", text, 1, 99, &request->test_share, &error),
                    &error);
        request->test_share /= 100;
    } else {
        return false;
    }
    return true;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    tune_options *asked = state->input;
    bench_plan *plan = &asked->plan;
    switch (key) {
    case ARGP_KEY_INIT:
        start_parsing(asked, state->child_inputs);
        return 0;
    case KEY_SOLVER + SOLVER_IN_WORKER:
    case KEY_SOLVER + SOLVER_EXTERNAL:
        if (asked->solver)
            argp_error(state, "one solver is tuned at a time; to choose among several, make the "
                              "choice a parameter");
        asked->kind = (solver_kind)(key - KEY_SOLVER);
        asked->solver = text;
        return 0;
    case KEY_PARAMETER:
    case KEY_DEFAULT:
    case KEY_TEST: {
        word_list *list = key == KEY_TEST      ? &asked->tests
                          : key == KEY_DEFAULT ? &asked->defaults
                                               : &asked->parameters;
        add_word(state, &list->items, &list->count, &list->capacity, text);
        return 0;
    }
    case ARGP_KEY_ARG:
        add_word(state, &plan->files, &plan->file_count, &plan->file_capacity, text);
        return 0;
    case KEY_PROMISE:
        asked->promise = text;
        return 0;
    case KEY_RANDOMISED:
        plan->solvers.randomised[0] = text;
        plan->solvers.randomised_count = 1;
        return 0;
    case KEY_SUITE:
        plan->suite_name = text;
        return 0;
    case KEY_JOBS:
        plan->jobs = cli_integer(state, "--jobs", text, 1, MAX_JOBS);
        return 0;
    case KEY_OUTPUT:
        plan->output = text;
        return 0;
    case KEY_RESUME:
    case KEY_OVERWRITE: {
        const record_mode mode = key == KEY_RESUME ? RECORD_RESUME : RECORD_OVERWRITE;
        if (asked->mode != RECORD_NEW && asked->mode != mode)
            argp_error(state, "--resume and --overwrite exclude each other");
        asked->mode = mode;
        return 0;
    }
    case KEY_MIX_BUILDS:
        plan->mix_builds = true;
        return 0;
    case KEY_HTML:
        asked->html = text;
        return 0;
    case KEY_JSON:
        asked->json = true;
        return 0;
    case ARGP_KEY_END:
        finish_parsing(asked, state);
        return 0;
    default:
        return parse_request(key, text, state, &asked->request) ? 0 : ARGP_ERR_UNKNOWN;
    }
}

const struct argp tune_parser = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &problem_parser, .group = 4},
                                            {.argp = &input_parser, .group = 4},
                                            {.argp = &plugin_parser, .group = 5},
                                            {.argp = &settings_parser, .group = 5},
                                            {0}},
    .args_doc = "[FILE...]",
    .doc = "Find the best setting of a solver's parameters, and test it against the default on "
           "instances that the search never saw.\n\n"
           "Examples:\n"
           "  holedox tune --solver 'astar:weight={1.0..3.0},ties={deep,shallow}' \\\n"
           "      --default weight=1 --metric nodes --least-quality 0.98 puzzles.poj\n"
           "  holedox tune --problem sat --param decay=0.7..0.99 --default decay=0.95 \\\n"
           "      --external 'minisat=minisat -var-decay={decay} {instance}' formulas/"
           "\vThe exit code is 0 whether or not a better setting is found, and 1 if any setting "
           "was wrong or crashed. "
           "Without --rounds, an instance is run again only where that can give another result: by "
           "time, or with a randomised solver.",
};

void tune_options_free(tune_options *asked)
{
    bench_plan_free(&asked->plan);
    free(asked->parameters.items);
    free(asked->defaults.items);
    free(asked->tests.items);
}
