#include "cli/options.h"

#include "puzzle/puzzle.h"
#include "support/array.h"

enum {
    KEY_RULE = 0x1000,
    KEY_TIMEOUT,
    KEY_MEMORY,
    KEY_EXPANSIONS,
    KEY_PLUGIN,
};

static error_t parse_rule(int key, char *text, struct argp_state *state)
{
    if (key != KEY_RULE)
        return ARGP_ERR_UNKNOWN;
    rule_option *option = state->input;
    hdx_error error;
    cli_require(state, hdx_rule_parse(text, &option->rule, &error), &error);
    option->given = true;
    return 0;
}

static const struct argp_option rule_options[] = {
    {"rule", KEY_RULE, "RULE", 0,
     "strict, or follow: the head may enter the cell that the tail is leaving", 0},
    {0},
};
const struct argp rule_parser = {.options = rule_options, .parser = parse_rule};

static error_t parse_limit(int key, char *text, struct argp_state *state)
{
    hdx_limits *limits = state->input;
    switch (key) {
    case KEY_TIMEOUT:
        limits->seconds = cli_real(state, "--timeout", text, 1e-6, 1e7);
        return 0;
    case KEY_MEMORY:
        limits->bytes = cli_integer(state, "--memory", text, 1, UINT32_MAX) << 20;
        return 0;
    case KEY_EXPANSIONS:
        limits->expansions = cli_integer(state, "--expansions", text, 1, INT64_MAX);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option limit_options[] = {
    {"timeout", KEY_TIMEOUT, "SECONDS", 0, "Time limit for each puzzle", 0},
    {"memory", KEY_MEMORY, "MIB", 0, "Memory limit for each puzzle", 0},
    {"expansions", KEY_EXPANSIONS, "N", 0,
     "Limit on expanded states for each puzzle, the same on every machine", 0},
    {0},
};
const struct argp limits_parser = {.options = limit_options, .parser = parse_limit};

bool plugin_option_load(plugin_option *plugins, const char *path, hdx_error *error)
{
    if (!plugins->registry)
        plugins->registry = hdx_registry_new(error);
    if (!plugins->registry || !hdx_registry_load(plugins->registry, path, error) ||
        !HDX_RESERVE(plugins->paths, plugins->capacity, plugins->count + 1, error))
        return false;
    plugins->paths[plugins->count++] = path;
    return true;
}

static error_t parse_plugin(int key, char *text, struct argp_state *state)
{
    if (key != KEY_PLUGIN)
        return ARGP_ERR_UNKNOWN;
    hdx_error error;
    cli_require(state, plugin_option_load(state->input, text, &error), &error);
    return 0;
}

static const struct argp_option plugin_options[] = {
    {"plugin", KEY_PLUGIN, "FILE.so", 0, "Load a solver or heuristic of your own; repeatable", 0},
    {0},
};
const struct argp plugin_parser = {.options = plugin_options, .parser = parse_plugin};

void plugin_option_free(plugin_option *plugins)
{
    hdx_registry_free(plugins->registry);
    free(plugins->paths);
}
