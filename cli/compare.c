#include <string.h>

#include "bench/records/results.h"
#include "bench/report/changes.h"
#include "bench/validate/trials.h"
#include "cli/cli.h"
#include "support/number.h"

#define DEFAULT_NODE_THRESHOLD 0.02
#define MOST_PERCENT 1e6

typedef struct {
    regression_thresholds thresholds;
    text_style style;
    const char *paths[2];
} compare_options;

enum {
    KEY_NODES = 0x100,
    KEY_TIME,
    KEY_FORMAT,
};

static const struct argp_option option_list[] = {
    {"node-threshold", KEY_NODES, "PERCENT", 0,
     "Fail if the nodes expanded grow by more than this (default 2)", 0},
    {"time-threshold", KEY_TIME, "PERCENT", 0,
     "Fail if the total time grows by more than this in every round, or that of a typical instance "
     "does"
     " (default: time never fails)",
     0},
    {"format", KEY_FORMAT, "NAME", 0, "text (the default), or markdown for a pull request", 0},
    {0},
};

static double share_of(const struct argp_state *state, const char *option, const char *text)
{
    double percent = 0;
    hdx_error error;
    cli_require(state, hdx_parse_percent(option, text, 0, MOST_PERCENT, &percent, &error), &error);
    return percent / 100;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    compare_options *options = state->input;
    switch (key) {
    case KEY_NODES:
        options->thresholds.nodes = share_of(state, "--node-threshold", text);
        return 0;
    case KEY_TIME:
        options->thresholds.time = share_of(state, "--time-threshold", text);
        options->thresholds.time_gates = true;
        return 0;
    case KEY_FORMAT:
        options->style = strcmp(text, "markdown") == 0 ? STYLE_MARKDOWN : STYLE_TERMINAL;
        if (options->style == STYLE_TERMINAL && strcmp(text, "text") != 0)
            argp_error(state, "unknown format '%s'; the formats are: text, markdown", text);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num < 2)
            options->paths[state->arg_num] = text;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num != 2)
            argp_error(state, "give two results files, the old and the new");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

#define EXAMPLE "holedox compare before.jsonl after.jsonl"

static const struct argp parser = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "OLD NEW",
    .doc =
        "Check new results against old ones, for changed answers, lost instances and more nodes. "
        "Solvers are matched by name, and instances by content.\n\nExamples:\n  " EXAMPLE "\n"
        "  holedox compare --time-threshold 10 before.jsonl after.jsonl"
        "\vThe exit code is 1 if an answer changed or a solver is at fault. It is 3 if a solver "
        "no longer finishes an instance, or passed a threshold.",
};

static exit_status status_of(const regression *g)
{
    if (g->faulty)
        return STATUS_SOLVER_FAULT;
    return g->regressed ? STATUS_REGRESSION : status_of_checker(g->unjudged > 0);
}

/* The moves have been replayed by then, and two large files must fit in memory. */
static bool load(experiment *e, const char *path, hdx_error *error)
{
    if (!results_load_lean(e, path, error) || !validate_experiment(e, error))
        return false;
    experiment_drop_solutions(e);
    return true;
}

static exit_status run(int argc, char **argv)
{
    compare_options options = {
        .thresholds = {.nodes = DEFAULT_NODE_THRESHOLD, .time = settings_default().least_effect}};
    if (argp_parse(&parser, argc, argv, 0, NULL, &options) != 0)
        return STATUS_SYSTEM;
    experiment older = {0}, newer = {0};
    regression g = {0};
    hdx_error error;
    bool ok = load(&older, options.paths[0], &error) && load(&newer, options.paths[1], &error);
    if (ok)
        experiment_share_instances(&newer, &older);
    ok = ok && regression_compute(&g, &older, &newer, options.thresholds, &error) &&
         print_changes(stdout, &g, options.style, &error);
    const exit_status status = ok ? status_of(&g) : cli_fail(&error);
    regression_free(&g);
    experiment_free(&older);
    experiment_free(&newer);
    return status;
}

const cli_command compare_command = {
    .name = "compare",
    .summary = "Gate on changed answers, lost coverage and node counts",
    .example = EXAMPLE,
    .run = run,
};
