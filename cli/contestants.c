#include "cli/contestants.h"

#include "bench/run/runner.h"

enum {
    KEY_BATCH = 0x1100,
    KEY_CONTESTANT, /* plus its kind */
};

static error_t parse_contestant(int key, char *text, struct argp_state *state)
{
    contestant_option *option = state->input;
    hdx_error error;
    switch (key) {
    case KEY_BATCH:
        option->batch = cli_integer(state, "--batch", text, 1, RUNNER_MAX_BATCH);
        return 0;
    case KEY_CONTESTANT + CONTESTANT_SOLVER:
    case KEY_CONTESTANT + CONTESTANT_PROCESS:
    case KEY_CONTESTANT + CONTESTANT_EXTERNAL: {
        const contestant_kind kind = (contestant_kind)(key - KEY_CONTESTANT);
        cli_require(state, lineup_add(&option->lineup, kind, text, &error), &error);
        return 0;
    }
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option contestant_options[] = {
    {"solver", KEY_CONTESTANT + CONTESTANT_SOLVER, "[LABEL=]SPEC", 0,
     "A built-in or plug-in solver; repeatable", 0},
    {"external", KEY_CONTESTANT + CONTESTANT_EXTERNAL, "LABEL=COMMAND", 0,
     "A shell command that reads a judge's format and prints a line a puzzle; repeatable", 0},
    {"process", KEY_CONTESTANT + CONTESTANT_PROCESS, "[LABEL=]SPEC", 0,
     "Like --solver, but started as a program, just as an external solver is", 0},
    {"batch", KEY_BATCH, "N", 0,
     "Give each process of a program N puzzles; 1 suits a program that reads a single case", 0},
    {0},
};
const struct argp contestant_parser = {.options = contestant_options, .parser = parse_contestant};

bool contestant_option_finish(contestant_option *option, const plugin_option *plugins,
                              hdx_error *error)
{
    option->lineup.registry = plugins->registry;
    option->lineup.plugins = plugins->paths;
    option->lineup.plugin_count = plugins->count;
    return lineup_check(&option->lineup, error);
}
