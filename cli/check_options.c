#include "cli/check_options.h"

#include <string.h>

#include "bench/check/generator.h"
#include "bench/validate/validator.h"
#include "support/array.h"

enum {
    KEY_SECONDS = 0x100,
    KEY_COUNT,
    KEY_SEED,
    KEY_EXHAUSTIVE,
    KEY_OUTPUT,
    KEY_SHRINK_SECONDS,
    KEY_REFERENCE_EXPANSIONS,
    KEY_TESTS,
    KEY_EXACT,
    KEY_STONE_ON_EXIT,
    KEY_CSV,
    KEY_TAP,
    KEY_JUNIT,
    KEY_CLOCK,
    KEY_REPEAT,
    KEY_GENERATOR,
    KEY_SIZE,
    KEY_REFERENCE,
};

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_LARGEST_SIZE = 100,
    LARGEST_SIZE = 1000000000,
};

const check_arguments check_defaults = {
    .limits = {.seconds = 5, .bytes = UINT64_C(1) << 30},
    .repeats = 1,
    .seed = 1,
    .shrink_seconds = 15,
    .reference_expansions = VALIDATOR_EXPANSIONS,
    .folder = "failures",
};

enum {
    GROUP_COMMON = 1,
    GROUP_OTHER_PROBLEMS,
    GROUP_SNAKE,
    GROUP_REPORTS,
    GROUP_LIMITS,
};

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "The search for a failure:", GROUP_COMMON},
    {"seconds", KEY_SECONDS, "N", 0, "How long to make instances for (default 10)", 0},
    {"count", KEY_COUNT, "N", 0, "Make N instances, the same on every machine", 0},
    {"seed", KEY_SEED, "N", 0, "Seed of the instances (default 1)", 0},
    {"output", KEY_OUTPUT, "DIR", 0, "Where failing inputs are saved (default failures)", 0},
    {"shrink-seconds", KEY_SHRINK_SECONDS, "N", 0,
     "The longest to look for a smaller failing input; 0 for not at all (default 15)", 0},
    {"repeat", KEY_REPEAT, "N", 0, "Run each test up to N times, to catch a flaky failure", 0},

    {NULL, 0, NULL, 0, "For a --problem other than the snake:", GROUP_OTHER_PROBLEMS},
    {"generator", KEY_GENERATOR, "COMMAND", 0,
     "A shell command that prints one instance for each {seed} and {size}", 0},
    {"size", KEY_SIZE, "RANGE", 0, "The values of {size}: N or LOW-HIGH (default 1-100)", 0},
    {"reference", KEY_REFERENCE, "LABEL", 0, "The solver whose answers are trusted", 0},

    {NULL, 0, NULL, 0, "For the snake:", GROUP_SNAKE},
    {"exhaustive", KEY_EXHAUSTIVE, NULL, 0,
     "Run every puzzle within --rows and --cols (default 1-3 each)", 0},
    {"reference-expansions", KEY_REFERENCE_EXPANSIONS, "N", 0,
     "Where the plain searches need more, judge by relations (default 200000)", 0},
    {"exact", KEY_EXACT, NULL, 0, "Hold a program's output to the judge's format", 0},
    {"stone-on-exit", KEY_STONE_ON_EXIT, NULL, 0,
     "Give programs puzzles with a stone on the exit too, which the judges rule out", 0},

    {NULL, 0, NULL, 0, "Reports and tests:", GROUP_REPORTS},
    {"tests", KEY_TESTS, "DIR", 0,
     "Write a few judge's tests, as NAME.in and NAME.ans, on which every failing solver fails", 0},
    {"csv", KEY_CSV, "FILE", 0, "Write the table of solver against test; - is standard output", 0},
    {"tap", KEY_TAP, "FILE", 0, "Write TAP version 13; - is standard output", 0},
    {"junit", KEY_JUNIT, "FILE", 0, "Write JUnit XML; - is standard output", 0},

    {NULL, 0, NULL, 0, "Limits (by default 5 s and 1024 MiB for each instance):", GROUP_LIMITS},
    {"clock", KEY_CLOCK, "wall|cpu", 0,
     "The time that --timeout limits (default wall; on a busy machine, CPU time must confirm a "
     "timeout)",
     0},
    {0},
};

static bool are_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* The first that is given, or NULL. */
static const char *option_of_snake(const check_arguments *given)
{
    const puzzle_sizes *sizes = &given->sizes;
    const struct {
        bool is_given;
        const char *name;
    } flags[] = {
        {given->exhaustive, "--exhaustive"},
        {given->exact, "--exact"},
        {given->stone_on_exit, "--stone-on-exit"},
        {given->input.rule_given, "--rule"},
        {given->input.concatenated, "--concatenated"},
        {sizes->rows.high > 0, "--rows"},
        {sizes->cols.high > 0, "--cols"},
        {sizes->length.high > 0, "--length"},
        {given->limits.expansions > 0, "--expansions"},
        {given->reference_expansions != check_defaults.reference_expansions,
         "--reference-expansions"},
    };
    for (size_t i = 0; i < HDX_COUNT_OF(flags); i++)
        if (flags[i].is_given)
            return flags[i].name;
    return NULL;
}

static void finish_other_problem(check_arguments *given, const problem *p,
                                 const struct argp_state *state)
{
    const bool is_made = given->count > 0 || given->seconds > 0 || given->generator_sizes.high > 0;
    if (option_of_snake(given))
        argp_error(state, "%s is for the snake, and not for the problem %s", option_of_snake(given),
                   p->name);
    if (given->solvers.list.count == 0)
        argp_error(state, "name a program with --external LABEL=COMMAND");
    if (!given->generator && given->file_count == 0 && (p->has_answers || is_made))
        argp_error(state, "name the tests' files or folders, or a --generator COMMAND");
    if (given->reference && !p->has_answers)
        argp_error(state, "the problem %s has no answers, so there is no --reference", p->name);
    if (!given->generator && (given->count > 0 || given->generator_sizes.high > 0))
        argp_error(state, "--count and --size need --generator COMMAND");
    if (given->generator && (given->seed < 1 || given->seed > LARGEST_GENERATOR_SEED))
        argp_error(state, "a generator's --seed is from 1 to %d", LARGEST_GENERATOR_SEED);
    if (given->generator_sizes.high == 0)
        given->generator_sizes = (hdx_range){1, DEFAULT_LARGEST_SIZE};
    if (given->count == 0 && given->seconds == 0)
        given->seconds = DEFAULT_SECONDS;
}

static void finish_snake(check_arguments *given, const struct argp_state *state)
{
    if (given->generator || given->reference || given->generator_sizes.high > 0)
        argp_error(state, "--generator, --size and --reference need a --problem such as judge: for "
                          "the snake, check makes the puzzles and knows their answers");
    if (given->exhaustive && given->count > 0)
        argp_error(state, "--exhaustive runs every puzzle, so it takes no --count");
    if (given->file_count > 0 && (given->exhaustive || given->count > 0))
        argp_error(state, "give either files, or --%s", given->exhaustive ? "exhaustive" : "count");
    if (given->file_count > 0)
        given->seconds = 0;
    else if (!given->exhaustive && given->count == 0 && given->seconds == 0)
        given->seconds = DEFAULT_SECONDS;
}

static void finish(check_arguments *given, const struct argp_state *state)
{
    const problem *p = solver_list_problem(&given->solvers.list);
    if (are_same(given->tap, given->junit) || are_same(given->csv, given->tap) ||
        are_same(given->csv, given->junit))
        argp_error(state, "--tap, --junit and --csv need different files");
    if (p == problem_default())
        finish_snake(given, state);
    else
        finish_other_problem(given, p, state);
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    check_arguments *given = state->input;
    experiment_settings settings = {0};
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &given->solvers;
        state->child_inputs[1] = &given->plugins;
        state->child_inputs[2] = &given->input;
        state->child_inputs[3] = &given->sizes;
        state->child_inputs[4] = &given->limits;
        break;
    case KEY_SECONDS:
        given->seconds = cli_real(state, "--seconds", text, 1e-3, 1e7);
        break;
    case KEY_COUNT:
        given->count = cli_integer(state, "--count", text, 1, INT64_MAX);
        break;
    case KEY_SEED:
        given->seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        break;
    case KEY_EXHAUSTIVE:
        given->exhaustive = true;
        break;
    case KEY_OUTPUT:
        given->folder = text;
        break;
    case KEY_SHRINK_SECONDS:
        given->shrink_seconds = cli_real(state, "--shrink-seconds", text, 0, 1e7);
        break;
    case KEY_REFERENCE_EXPANSIONS:
        given->reference_expansions =
            cli_integer(state, "--reference-expansions", text, 1, UINT32_MAX);
        break;
    case KEY_TESTS:
        given->tests = text;
        break;
    case KEY_EXACT:
        given->exact = true;
        break;
    case KEY_STONE_ON_EXIT:
        given->stone_on_exit = true;
        break;
    case KEY_CSV:
        given->csv = text;
        break;
    case KEY_TAP:
        given->tap = text;
        break;
    case KEY_JUNIT:
        given->junit = text;
        break;
    case KEY_CLOCK:
        cli_require(state, settings_set(&settings, SETTING_CLOCK, "--clock", text, &error), &error);
        given->by_cpu_time = settings.by_cpu_time;
        break;
    case KEY_REPEAT:
        given->repeats = (uint32_t)cli_integer(state, "--repeat", text, 1, INT32_MAX);
        break;
    case KEY_GENERATOR:
        given->generator = text;
        break;
    case KEY_SIZE:
        cli_require(state,
                    hdx_range_parse("--size", text, HDX_RANGE_WHOLE, (hdx_range){1, LARGEST_SIZE},
                                    &given->generator_sizes, &error),
                    &error);
        break;
    case KEY_REFERENCE:
        given->reference = text;
        break;
    case ARGP_KEY_ARGS:
        given->files = state->argv + state->next;
        given->file_count = (size_t)(state->argc - state->next);
        break;
    case ARGP_KEY_SUCCESS:
        finish(given, state);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp_child children[] = {
    {.argp = &solver_parser},
    {.argp = &plugin_parser},
    {&input_parser, 0, "Reading puzzles:", GROUP_LIMITS + 1},
    {&sizes_parser, 0, "Making puzzles:", GROUP_LIMITS + 2},
    {&limits_parser, 0, NULL, GROUP_LIMITS},
    {0},
};

const struct argp check_parser = {
    .options = options,
    .parser = parse,
    .args_doc = "[FILE|DIR...]",
    .doc =
        "Look for an input that a solver gets wrong, and make it small. The inputs are the given "
        "files and folders, or are made by check or by your generator.\n\nExamples:\n "
        " " CHECK_EXAMPLE "\n  holedox check --problem judge --external mine=./a.out tests"
        "\n  holedox check --problem judge --generator './gen {seed} {size}' \\"
        "\n      --external mine=./a.out --external slow=./slow --reference slow"
        "\vIt exits with 1 if a solver fails, and with 5 if the checker, the generator or the "
        "reference does.\n\nFor the snake, without a solver it tests the plug-ins, or else the "
        "built-in solvers. A program gets the strict rule and POJ's format unless --rule follow "
        "is given, and only its judge's sizes unless others are.",
    .children = children,
};
