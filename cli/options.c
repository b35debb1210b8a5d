#include "cli/options.h"

#include "puzzle/puzzle.h"

enum {
    KEY_RULE = 0x1000,
    KEY_PROBLEM,
    KEY_ID,
    KEY_CONCATENATED,

    KEY_SETTING, /* plus its id */
};

static error_t parse_rule(int key, char *text, struct argp_state *state)
{
    if (key != KEY_RULE)
        return ARGP_ERR_UNKNOWN;
    input_choice *option = state->input;
    hdx_error error;
    cli_require(state, hdx_rule_parse(text, &option->rule, &error), &error);
    option->rule_given = true;
    return 0;
}

static const struct argp_option rule_options[] = {
    {"rule", KEY_RULE, "RULE", 0,
     "strict, or follow: the head may enter the cell that the tail is leaving", 0},
    {0},
};
const struct argp rule_parser = {.options = rule_options, .parser = parse_rule};

static error_t parse_input(int key, char *text, struct argp_state *state)
{
    input_choice *choice = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = choice;
    else if (key == KEY_ID)
        choice->id = text;
    else if (key == KEY_CONCATENATED)
        choice->concatenated = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp_option input_options[] = {
    {NULL, 0, NULL, 0, "Less common options:", RARE_OPTIONS},
    {"id", KEY_ID, "ID", 0, "Read only the puzzle with this id, such as puzzles.poj#3", 0},
    {"concatenated", KEY_CONCATENATED, NULL, 0, "Read on after a closing 0 0 0", 0},
    {0},
};

const struct argp input_parser = {.options = input_options,
                                  .parser = parse_input,
                                  .children =
                                      (const struct argp_child[]){{.argp = &rule_parser}, {0}}};

static bool take_setting(int key, const char *text, const struct argp_state *state,
                         experiment_settings *settings)
{
    if (key < KEY_SETTING || key >= KEY_SETTING + SETTING_COUNT)
        return false;
    const setting_id id = (setting_id)(key - KEY_SETTING);
    char flag[32];
    (void)snprintf(flag, sizeof flag, "--%s", setting_infos[id].option.name);
    hdx_error error;
    cli_require(state, settings_set(settings, id, flag, text, &error), &error);
    return true;
}

static error_t parse_limit(int key, char *text, struct argp_state *state)
{
    hdx_limits *limits = state->input;
    experiment_settings settings = {.limits = *limits};
    if (!take_setting(key, text, state, &settings))
        return ARGP_ERR_UNKNOWN;
    *limits = settings.limits;
    return 0;
}

static error_t parse_setting(int key, char *text, struct argp_state *state)
{
    if (!take_setting(key, text, state, &(experiment_settings){0}))
        return ARGP_ERR_UNKNOWN;
    ((const char **)state->input)[key - KEY_SETTING] = text;
    return 0;
}

/* argp frees a text that is not the one it gave. */
static char *add_default(int key, const char *text, void *input)
{
    (void)input;
    const bool is_setting = key >= KEY_SETTING && key < KEY_SETTING + SETTING_COUNT;
    const char *preset = is_setting ? setting_infos[key - KEY_SETTING].option.preset : NULL;
    char *longer;
    return preset && asprintf(&longer, "%s (default %s)", text, preset) >= 0 ? longer
                                                                             : (char *)text;
}

#define IS_RARE(id)                                                                                \
    ((1U << (id)) & (1U << SETTING_EXPANSIONS | 1U << SETTING_WARMUP | 1U << SETTING_LEAST_EFFECT))
#define SETTING(id, name, argument, summary, ...)                                                  \
    {name,     KEY_SETTING + SETTING_##id,                                                         \
     argument, 0,                                                                                  \
     summary,  IS_RARE(SETTING_##id) ? RARE_OPTIONS : COMMON_OPTIONS},
static const struct argp_option setting_options[] = {
#include "bench/records/settings.def"
    {0},
};
static const struct argp_option limit_options[] = {
#define LIMITS_ONLY
#include "bench/records/settings.def"
#undef LIMITS_ONLY
    {0},
};
#undef SETTING

const struct argp settings_parser = {
    .options = setting_options, .parser = parse_setting, .help_filter = add_default};
const struct argp limits_parser = {.options = limit_options, .parser = parse_limit};

static error_t parse_problem(int key, char *text, struct argp_state *state)
{
    const problem **chosen = state->input;
    hdx_error error;
    if (key != KEY_PROBLEM)
        return ARGP_ERR_UNKNOWN;
    problem_release(*chosen);
    *chosen = problem_open(text, &error);
    cli_require(state, *chosen != NULL, &error);
    return 0;
}

static const struct argp_option problem_options[] = {
    {"problem", KEY_PROBLEM, "NAME|FILE", 0,
     "What is solved: snake (the default), command, judge, sat, or a problem file", 0},
    {0},
};
const struct argp problem_parser = {.options = problem_options, .parser = parse_problem};
