/* The keys of the [suite] section. */
#include <string.h>

#include "bench/suites/contents.h"
#include "bench/suites/ini_file.h"
#include "bench/support/escape.h"
#include "bench/support/shell.h"
#include "generators/lines.h"
#include "support/array.h"
#include "support/number.h"

enum {
    SUITE_VERSION = 1,
    MAX_ROUNDS = 1000000,
};

/* In the order of key_names. Those from KEY_SOLVER on may be repeated. */
typedef enum {
    KEY_VERSION,
    KEY_PURPOSE,
    KEY_DURATION,
    KEY_SEED,
    KEY_RULE,
    KEY_ROUNDS,
    KEY_TIMEOUT,
    KEY_MEMORY,
    KEY_EXPANSIONS,
    KEY_SOLVER,
    KEY_EXTERNAL,
    KEY_PLUGIN,
    KEY_COUNT,
} general_key;

static const char *const key_names[KEY_COUNT] = {
    "version", "purpose", "duration",   "seed",   "rule",     "rounds",
    "timeout", "memory",  "expansions", "solver", "external", "plugin",
};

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
    return owned && add_solver(suite, (suite_solver){owned, true, line}, error);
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

static bool set_key(bench_suite *suite, general_key key, char *text, uint64_t line,
                    hdx_error *error)
{
    const char *name = key_names[key];
    uint64_t number = 0;
    bool ok = true;
    switch (key) {
    case KEY_VERSION:
        return check_version(text, error);
    case KEY_PURPOSE:
        suite->purpose = text;
        break;
    case KEY_DURATION:
        suite->duration = text;
        break;
    case KEY_SEED:
        return hdx_parse_integer(name, text, 0, UINT64_MAX, &suite->seed, error);
    case KEY_RULE:
        suite->contents->rule_given = true;
        return hdx_rule_parse(text, &suite->contents->rule, error);
    case KEY_ROUNDS:
        ok = hdx_parse_integer(name, text, 1, MAX_ROUNDS, &number, error);
        suite->rounds = (uint32_t)number;
        break;
    case KEY_TIMEOUT:
        return hdx_parse_real(name, text, 1e-6, 1e7, &suite->limits.seconds, error);
    case KEY_MEMORY:
        ok = hdx_parse_integer(name, text, 1, UINT32_MAX, &number, error);
        suite->limits.bytes = number << 20;
        break;
    case KEY_EXPANSIONS:
        return hdx_parse_integer(name, text, 1, INT64_MAX, &suite->limits.expansions, error);
    case KEY_SOLVER:
        return add_solver(suite, (suite_solver){text, false, line}, error);
    case KEY_EXTERNAL:
        return add_external(suite, text, line, error);
    case KEY_PLUGIN:
        return add_plugin(suite, text, error);
    case KEY_COUNT:
        break;
    }
    return ok;
}

bool suite_set_general_key(bench_suite *suite, const char *key, char *value, uint64_t line,
                           hdx_error *error)
{
    general_key found = KEY_VERSION;
    while (found < KEY_COUNT && strcmp(key, key_names[found]) != 0)
        found++;
    if (found == KEY_COUNT) {
        HDX_FAIL(error, "unknown key '%s'; the keys of [suite] are:", key);
        for (size_t i = 0; i < KEY_COUNT; i++)
            hdx_error_append(error, "%s %s", i ? "," : "", key_names[i]);
        return false;
    }
    if (found < KEY_SOLVER && !suite_note_key(&suite->contents->keys_seen, found, key, error))
        return false;
    /* The shell has its own comments and quotes. */
    char *text =
        suite_own(suite, strdup(found == KEY_EXTERNAL ? value : ini_plain_value(value)), error);
    if (text && !*text)
        return HDX_FAIL(error, "'%s' needs a value", key);
    return text && set_key(suite, found, text, line, error);
}
