#include "cli/solver_options.h"

#include "bench/exec/runner.h"
#include "support/error.h"

enum {
    KEY_BATCH = 0x1100,
    KEY_PROMISE,
    KEY_RANDOMISED,
    KEY_PARAMETER,
    KEY_SOLVER, /* plus its kind */
};

bool solver_option_add_parameter(solver_option *option, const char *text, hdx_error *error)
{
    if (option->parameter_count == MOST_PARAMETERS)
        return HDX_FAIL(error, "there are more than %d parameters", MOST_PARAMETERS);
    option->parameters[option->parameter_count++] = text;
    return true;
}

static error_t parse_solver(int key, char *text, struct argp_state *state)
{
    solver_option *option = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &option->problem;
        return 0;
    case ARGP_KEY_END:
        if (option->problem)
            solver_list_set_problem(&option->list, option->problem);
        return 0;
    case KEY_PARAMETER:
        cli_require(state, solver_option_add_parameter(option, text, &error), &error);
        return 0;
    case KEY_PROMISE:
        if (option->promise_count == EXPERIMENT_MAX_SOLVERS)
            argp_error(state, "there are too many promises");
        else
            option->promises[option->promise_count++] = text;
        return 0;
    case KEY_RANDOMISED:
        if (option->randomised_count == EXPERIMENT_MAX_SOLVERS)
            argp_error(state, "--randomised is given too often");
        else
            option->randomised[option->randomised_count++] = text;
        return 0;
    case KEY_BATCH:
        option->batch = cli_integer(state, "--batch", text, 1, RUNNER_MAX_BATCH);
        return 0;
    case KEY_SOLVER + SOLVER_IN_WORKER:
    case KEY_SOLVER + SOLVER_AS_PROCESS:
    case KEY_SOLVER + SOLVER_EXTERNAL: {
        const solver_kind kind = (solver_kind)(key - KEY_SOLVER);
        cli_require(state, solver_list_add(&option->list, kind, text, &error), &error);
        return 0;
    }
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option solver_options[] = {
    {"solver", KEY_SOLVER + SOLVER_IN_WORKER, "[LABEL=]SPEC", 0,
     "A built-in or plug-in solver; repeatable", 0},
    {"external", KEY_SOLVER + SOLVER_EXTERNAL, "LABEL=COMMAND", 0,
     "A program, as a shell command. It gets its input on standard input, or a file's path as "
     "{instance}; repeatable",
     0},
    {"param", KEY_PARAMETER, "NAME=VALUES", 0,
     "Values for {NAME} in the external commands, as a,b,c or LOW..HIGH; repeatable", 0},
    {NULL, 0, NULL, 0, "More about solvers:", RARE_OPTIONS - 1},
    {"process", KEY_SOLVER + SOLVER_AS_PROCESS, "[LABEL=]SPEC", 0,
     "Like --solver, but started as a program, just as an external solver is", 0},
    {"promise", KEY_PROMISE, "LABEL=PROMISE", 0,
     "What an external solver's answers are: exact (the default), within a factor such as 1.5, or "
     "legal",
     0},
    {"randomised", KEY_RANDOMISED, "LABEL", 0,
     "The solver's work depends on its seed, so take its rounds as samples; repeatable", 0},
    {"randomized", 0, NULL, OPTION_ALIAS | OPTION_HIDDEN, NULL, 0},
    {"batch", KEY_BATCH, "N", 0,
     "Give each process of a program N puzzles; 1 suits a program that reads a single case", 0},
    {0},
};
const struct argp solver_parser = {.options = solver_options,
                                   .parser = parse_solver,
                                   .children =
                                       (const struct argp_child[]){{.argp = &problem_parser}, {0}}};

bool solver_option_use_plugins(solver_option *option, const plugin_option *plugins,
                               hdx_error *error)
{
    option->list.registry = plugins->registry;
    option->list.plugins = plugins->paths;
    option->list.plugin_count = plugins->count;
    return solver_list_check(&option->list, error);
}

bool solver_option_finish(solver_option *option, const plugin_option *plugins, hdx_error *error)
{
    const problem *p = solver_list_problem(&option->list);
    if (option->batch > 1 && !p->type->takes_batches)
        return HDX_FAIL(
            error, "under the problem %s a program gets one file, so there is no --batch", p->name);
    for (size_t i = 0; i < option->parameter_count; i++)
        if (!solver_list_sweep(&option->list, option->parameters[i], error))
            return false;
    for (size_t i = 0; i < option->promise_count; i++)
        if (!solver_list_promise(&option->list, option->promises[i], error))
            return false;
    for (size_t i = 0; i < option->randomised_count; i++)
        if (!solver_list_randomise(&option->list, option->randomised[i], error))
            return false;
    return solver_option_use_plugins(option, plugins, error);
}

void solver_option_free(solver_option *option)
{
    solver_list_free(&option->list);
    problem_release(option->problem);
    option->problem = NULL;
}
