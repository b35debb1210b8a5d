#include "cli/bench_plan.h"

#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

#define DEFAULT_ROUNDS 3
#define DEFAULT_WARMUP 16
#define DEFAULT_SEED 1
#define DEFAULT_SECONDS 10.0
#define DEFAULT_BYTES (UINT64_C(2) << 30)

#define TEXT_OF(value) #value
#define DEFAULT_TEXT(value) " (default " TEXT_OF(value) ")"

enum {
    KEY_SUITE = 0x1200,
    KEY_ROUNDS,
    KEY_WARMUP,
    KEY_SEED,
    KEY_JOBS,
    KEY_LEAST_EFFECT,
    MAX_JOBS = 1024,
};

static const struct argp_option plan_options[] = {
    {"suite", KEY_SUITE, "NAME|FILE", 0,
     "The suite to run; any FILE replaces its puzzles" DEFAULT_TEXT(SUITE_DEFAULT), 0},
    {"rounds", KEY_ROUNDS, "N", 0, "Timed runs of each puzzle" DEFAULT_TEXT(DEFAULT_ROUNDS), 0},
    {"warmup", KEY_WARMUP, "N", 0,
     "Most untimed puzzles for each fresh worker" DEFAULT_TEXT(DEFAULT_WARMUP), 0},
    {"seed", KEY_SEED, "N", 0,
     "Seed of a suite's puzzles and of the order of runs" DEFAULT_TEXT(DEFAULT_SEED), 0},
    {"jobs", KEY_JOBS, "N", 0, "Runs at once, each pinned to a CPU (default 1)", 0},
    {"least-effect", KEY_LEAST_EFFECT, "PERCENT", 0,
     "The least difference that gets a verdict (default 5)", 0},
    {0},
};

static void start_parsing(bench_plan *plan, void **child_inputs)
{
    plan->jobs = 1;
    plan->settings.warmup = DEFAULT_WARMUP;
    plan->settings.least_effect = DEFAULT_LEAST_EFFECT;
    child_inputs[0] = &plan->contestants;
    child_inputs[1] = &plan->plugins;
    child_inputs[2] = &plan->rule;
    child_inputs[3] = &plan->settings.limits;
}

static bool add_file(bench_plan *plan, const char *path, hdx_error *error)
{
    if (!HDX_RESERVE(plan->files, plan->file_capacity, plan->file_count + 1, error))
        return false;
    plan->files[plan->file_count++] = path;
    return true;
}

static error_t parse_plan(int key, char *text, struct argp_state *state)
{
    bench_plan *plan = state->input;
    experiment_settings *settings = &plan->settings;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        start_parsing(plan, state->child_inputs);
        return 0;
    case ARGP_KEY_ARG:
        cli_require(state, add_file(plan, text, &error), &error);
        return 0;
    case KEY_SUITE:
        plan->suite_name = text;
        return 0;
    case KEY_ROUNDS:
        settings->rounds = (uint32_t)cli_integer(state, "--rounds", text, 1, EXPERIMENT_MAX_ROUNDS);
        return 0;
    case KEY_WARMUP:
        settings->warmup = (uint32_t)cli_integer(state, "--warmup", text, 0, INT32_MAX);
        return 0;
    case KEY_SEED:
        settings->seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        plan->seed_given = true;
        return 0;
    case KEY_JOBS:
        plan->jobs = cli_integer(state, "--jobs", text, 1, MAX_JOBS);
        return 0;
    case KEY_LEAST_EFFECT:
        settings->least_effect = cli_real(state, "--least-effect", text, 0, 1000) / 100;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_child plan_children[] = {
    {.argp = &contestant_parser},
    {.argp = &plugin_parser},
    {.argp = &rule_parser},
    {.argp = &limits_parser},
    {0},
};
const struct argp bench_plan_parser = {
    .options = plan_options, .parser = parse_plan, .children = plan_children};

static void settle_settings(bench_plan *plan)
{
    const bench_suite none = {.seed = DEFAULT_SEED};
    const bench_suite *suite = plan->suite ? plan->suite : &none;
    experiment_settings *settings = &plan->settings;
    hdx_limits *limits = &settings->limits;
    if (!plan->seed_given)
        settings->seed = suite->seed;
    if (!settings->rounds)
        settings->rounds = suite->rounds ? suite->rounds : DEFAULT_ROUNDS;
    if (limits->seconds == 0)
        limits->seconds = suite->limits.seconds > 0 ? suite->limits.seconds : DEFAULT_SECONDS;
    if (!limits->bytes)
        limits->bytes = suite->limits.bytes ? suite->limits.bytes : DEFAULT_BYTES;
    if (!limits->expansions)
        limits->expansions = suite->limits.expansions;
    if (plan->suite)
        plan->suite->seed = settings->seed;
}

static bool add_suite_solvers(bench_plan *plan, hdx_error *error)
{
    for (size_t i = 0; i < plan->suite->solver_count; i++) {
        const suite_solver *solver = &plan->suite->solvers[i];
        if (!lineup_add(&plan->contestants.lineup,
                        solver->external ? CONTESTANT_EXTERNAL : CONTESTANT_SOLVER, solver->text,
                        error) ||
            !contestant_option_finish(&plan->contestants, &plan->plugins, error)) {
            hdx_error_locate(error, plan->suite->name, solver->line);
            return false;
        }
    }
    return true;
}

static bool settle_solvers(bench_plan *plan, hdx_error *error)
{
    static const char *const classics[] = {"bfs", "astar-manhattan", "astar-distance",
                                           "astar-bound"};
    lineup *all = &plan->contestants.lineup;
    for (size_t i = 0; plan->suite && i < plan->suite->plugin_count; i++)
        if (!plugin_option_load(&plan->plugins, plan->suite->plugins[i], error))
            return false;
    if (all->count == 0 && plan->suite && !add_suite_solvers(plan, error))
        return false;
    const bool unnamed = all->count == 0;
    for (size_t i = 0; unnamed && i < HDX_COUNT_OF(classics); i++)
        if (!lineup_add(all, CONTESTANT_SOLVER, classics[i], error))
            return false;
    return contestant_option_finish(&plan->contestants, &plan->plugins, error);
}

static bool has_program(const lineup *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (contestant_is_program(&all->items[i]))
            return true;
    return false;
}

static bool add_solver_records(bench_plan *plan, hdx_error *error)
{
    const lineup *all = &plan->contestants.lineup;
    if (plan->contestants.batch > 1 && !has_program(all))
        return HDX_FAIL(error, "--batch is for --external and --process, and neither is given");
    for (size_t i = 0; i < all->count; i++) {
        const contestant *who = &all->items[i];
        const size_t batch = contestant_is_program(who) ? HDX_MAX(plan->contestants.batch, 1) : 0;
        const solver_record record = {.name = who->label,
                                      .spec = who->text,
                                      .external = who->kind == CONTESTANT_EXTERNAL,
                                      .batch = (uint32_t)batch};
        if (!experiment_add_solver(&plan->experiment, &record, error))
            return false;
    }
    return true;
}

bool bench_plan_settle(bench_plan *plan, hdx_error *error)
{
    if (plan->suite_name || plan->file_count == 0) {
        plan->suite = suite_open(plan->suite_name ? plan->suite_name : SUITE_DEFAULT, error);
        if (!plan->suite)
            return false;
    }
    settle_settings(plan);
    plan->experiment.settings = plan->settings;
    return settle_solvers(plan, error) && add_solver_records(plan, error);
}

static bool gather_puzzles(bench_plan *plan, hdx_error *error)
{
    const hdx_rule *rule = plan->rule.given ? &plan->rule.rule : NULL;
    if (plan->file_count == 0)
        return suite_make_puzzles(plan->suite, rule, plan->plugins.registry, &plan->puzzles, error);
    for (size_t i = 0; i < plan->file_count; i++)
        if (!puzzle_list_load(&plan->puzzles, plan->files[i], rule, error))
            return false;
    return true;
}

/* They are left out for every solver, so that all are still compared on the same puzzles. */
static bool leave_out_unfit_puzzles(puzzle_list *list, hdx_error *error)
{
    const size_t total = list->count;
    hdx_error first = {0};
    list->count = 0;
    for (size_t i = 0; i < total; i++) {
        hdx_puzzle *puzzle = list->items[i];
        hdx_error why;
        if (hdx_format_holds(hdx_format_for_rule(puzzle->rule), puzzle, &why)) {
            list->items[list->count++] = puzzle;
            continue;
        }
        if (first.kind == HDX_ERROR_NONE)
            HDX_FAIL(&first, "the first is %s: %s", puzzle->id, why.message);
        hdx_puzzle_free(puzzle);
    }
    if (list->count == 0)
        return HDX_FAIL(error, "no puzzle fits the judge's format that a program is given; %s",
                        first.message);
    if (list->count < total) {
        hdx_error warning;
        hdx_error_set(&warning, HDX_ERROR_NONE,
                      "warning: %zu of %zu puzzles are left out, since the judge's format that a "
                      "program is given cannot hold them; %s",
                      total - list->count, total, first.message);
        cli_remark(&warning);
    }
    return true;
}

bool bench_plan_make_experiment(bench_plan *plan, shard_id shard, hdx_error *error)
{
    puzzle_list *list = &plan->puzzles;
    if (!gather_puzzles(plan, error))
        return false;
    const size_t given = list->count;
    if (has_program(&plan->contestants.lineup) && !leave_out_unfit_puzzles(list, error))
        return false;
    plan->experiment.left_out = (uint32_t)(given - list->count);
    return experiment_set_puzzles(&plan->experiment, list->items, list->count, shard, error);
}

void bench_plan_free(bench_plan *plan)
{
    experiment_free(&plan->experiment);
    puzzle_list_free(&plan->puzzles);
    lineup_free(&plan->contestants.lineup);
    plugin_option_free(&plan->plugins);
    suite_free(plan->suite);
    free(plan->files);
}
