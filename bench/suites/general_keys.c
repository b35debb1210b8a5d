/* The keys of the [suite] section. */
#include <string.h>

#include "bench/suites/contents.h"
#include "bench/support/escape.h"
#include "bench/support/ini_file.h"
#include "bench/support/shell.h"
#include "generators/support/lines.h"
#include "support/array.h"
#include "support/names.h"
#include "support/number.h"

enum {
    SUITE_VERSION = 1,
};

/* The settings are keys too, and come first. Those from KEY_SOLVER on may be repeated. */
typedef enum {
    KEY_VERSION = SETTING_COUNT,
    KEY_PURPOSE,
    KEY_DURATION,
    KEY_RULE,
    KEY_PROBLEM,
    KEY_SOLVER,
    KEY_EXTERNAL,
    KEY_PROMISE,
    KEY_RANDOMISED,
    KEY_PLUGIN,
    KEY_PARAMETER,
} general_key;

static const char *key_at(const void *list, size_t index)
{
    static const char *const names[] = {"version",    "purpose", "duration", "rule",
                                        "problem",    "solver",  "external", "promise",
                                        "randomised", "plugin",  "param",    NULL};
    (void)list;
    return index < SETTING_COUNT ? setting_infos[index].option.name : names[index - SETTING_COUNT];
}

static bool check_version(const char *text, hdx_error *error)
{
    uint64_t version;
    if (!hdx_parse_integer("version", text, 1, UINT32_MAX, &version, error))
        return false;
    return version == SUITE_VERSION ||
           HDX_FAIL(error,
                    "this suite is of version %s, and needs a later holedox; this one reads "
                    "version %d",
                    text, SUITE_VERSION);
}

static bool add_solver(bench_suite *suite, suite_solver solver, hdx_error *error)
{
    if (!HDX_RESERVE(suite->solvers, suite->contents->solver_capacity, suite->solver_count + 1,
                     error))
        return false;
    suite->solvers[suite->solver_count++] = solver;
    return true;
}

/* The command runs in the suite's folder, so that its paths are relative to the file too. */
static bool add_external(bench_suite *suite, char *text, uint64_t line, hdx_error *error)
{
    const char *label = lines_trim(strsep(&text, "="));
    const char *command = text ? lines_trim(text) : "";
    if (!*label || !*command)
        return HDX_FAIL(error, "external takes LABEL=COMMAND");
    const char *folder = suite->contents->folder;
    const char *quoted = suite_own(suite, escaped_copy(escape_shell, folder), error);
    if (!quoted)
        return false;
    char *joined;
    const int size = *folder ? asprintf(&joined, "%s=cd %s%s || exit 127; %s", label,
                                        *folder == '/' ? "" : "./", quoted, command)
                             : asprintf(&joined, "%s=%s", label, command);
    const char *owned = suite_own(suite, size < 0 ? NULL : joined, error);
    return owned && add_solver(suite, (suite_solver){owned, true, NULL, line, false}, error);
}

static bool add_plugin(bench_suite *suite, const char *text, hdx_error *error)
{
    const char *path = suite_own_path(suite, text, error);
    if (!path || !HDX_RESERVE(suite->plugins, suite->contents->plugin_capacity,
                              suite->plugin_count + 1, error))
        return false;
    suite->plugins[suite->plugin_count++] = path;
    return true;
}

static bool add_parameter(bench_suite *suite, const char *text, hdx_error *error)
{
    if (!HDX_RESERVE(suite->parameters, suite->contents->parameter_capacity,
                     suite->parameter_count + 1, error))
        return false;
    suite->parameters[suite->parameter_count++] = text;
    return true;
}

static bool add_promise(bench_suite *suite, const char *text, hdx_error *error)
{
    suite_solver *last = suite->solver_count ? &suite->solvers[suite->solver_count - 1] : NULL;
    if (!last || !last->external || last->promise)
        return HDX_FAIL(error, "a promise comes after the external solver that makes it, once");
    last->promise = text;
    return true;
}

static bool set_randomised(bench_suite *suite, const char *text, hdx_error *error)
{
    const hdx_option choice = {"randomised", "", NULL, HDX_CHOICE("no", "yes")};
    hdx_value value;
    if (suite->solver_count == 0)
        return HDX_FAIL(error, "'randomised' comes after the solver that it is about");
    if (!hdx_option_parse(&choice, choice.name, text, &value, error))
        return false;
    suite->solvers[suite->solver_count - 1].randomised = value.integer;
    return true;
}

static bool set_key(bench_suite *suite, size_t key, char *text, uint64_t line, hdx_error *error)
{
    switch (key) {
    case KEY_VERSION:
        return check_version(text, error);
    case KEY_PURPOSE:
        suite->purpose = text;
        return true;
    case KEY_DURATION:
        suite->duration = text;
        return true;
    case KEY_RULE:
        suite->contents->rule_given = true;
        return hdx_rule_parse(ini_plain_words(text), &suite->contents->rule, error);
    case KEY_PROBLEM:
        suite->problem = problem_is_built_in(text) ? text : suite_own_path(suite, text, error);
        return suite->problem != NULL;
    case KEY_PARAMETER:
        return add_parameter(suite, text, error);
    case KEY_SOLVER:
        return add_solver(suite, (suite_solver){text, false, NULL, line, false}, error);
    case KEY_EXTERNAL:
        return add_external(suite, text, line, error);
    case KEY_PROMISE:
        return add_promise(suite, ini_plain_words(text), error);
    case KEY_RANDOMISED:
        return set_randomised(suite, ini_plain_words(text), error);
    case KEY_PLUGIN:
        return add_plugin(suite, text, error);
    default:
        return settings_set(&suite->settings, (setting_id)key, key_at(NULL, key), text, error);
    }
}

bool suite_set_general_key(bench_suite *suite, const char *key, char *value, uint64_t line,
                           hdx_error *error)
{
    size_t found;
    if (!hdx_names_find((hdx_names){"key", "keys of [suite]", key_at, NULL}, key, &found, error) ||
        (found < KEY_SOLVER && !suite_note_key(&suite->contents->keys_seen, found, key, error)))
        return false;
    /* The shell has its own comments and quotes. */
    char *text =
        suite_own(suite, strdup(found == KEY_EXTERNAL ? value : ini_plain_value(value)), error);
    if (text && !*text)
        return HDX_FAIL(error, "'%s' needs a value", key);
    return text && set_key(suite, found, text, line, error);
}
