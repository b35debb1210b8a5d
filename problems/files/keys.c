#include "problems/files/keys.h"

#include <string.h>

#include "bench/records/lines.h"
#include "problems/files/description.h"
#include "problems/files/patterns.h"
#include "support/error.h"
#include "support/number.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

enum {
    PROBLEM_FILE_VERSION = 1,
};

extern const convention command_convention, judge_convention;

/* The values of those from KEY_ANSWER on are taken verbatim. */
typedef enum {
    KEY_VERSION,
    KEY_BASE,
    KEY_FILES,
    KEY_EXIT_CODES,
    KEY_GOAL,
    KEY_TOLERANCE,
    KEY_PROMISE,
    KEY_CHECKER_ACCEPTS,
    KEY_CHECKER_REJECTS,
    KEY_TOOL_TIMEOUT,
    KEY_ANSWER,
    KEY_UNSOLVABLE,
    KEY_BOUND,
    KEY_CHECKER,
    KEY_FEATURES,
    KEY_METRIC,
} problem_key;

static bool find_key(const char *key, size_t *found, hdx_error *error)
{
    static const char *const names[] = {
        "version",     "base",       "files",           "exit-codes",      "goal",
        "tolerance",   "promise",    "checker-accepts", "checker-rejects", "tool-timeout",
        "answer",      "unsolvable", "bound",           "checker",         "features",
        "metric.NAME", NULL};
    *found = KEY_METRIC;
    return strncmp(key, METRIC_KEY, strlen(METRIC_KEY)) == 0 ||
           hdx_names_find((hdx_names){"key", "keys of [problem]", hdx_string_at, names}, key, found,
                          error);
}

bool problem_key_is_verbatim(const char *key)
{
    size_t found;
    return find_key(key, &found, &(hdx_error){0}) && found >= KEY_ANSWER;
}

static bool check_version(const char *text, hdx_error *error)
{
    uint64_t version;
    return hdx_parse_integer("version", text, 1, UINT32_MAX, &version, error) &&
           (version == PROBLEM_FILE_VERSION ||
            HDX_FAIL(error,
                     "this problem file is of version %s, and needs a later holedox; this one "
                     "reads version %d",
                     text, PROBLEM_FILE_VERSION));
}

static const char *convention_name_at(const void *list, size_t index)
{
    (void)list;
    return conventions[index] ? conventions[index]->name : NULL;
}

static bool set_base(file_problem *p, const char *name, hdx_error *error)
{
    size_t found;
    if (!hdx_names_match((hdx_names){"base", "bases", convention_name_at, NULL}, name, &found,
                         error))
        return false;
    p->convention = conventions[found];
    return true;
}

static bool set_goal(file_problem *p, const char *name, hdx_error *error)
{
    static const char *const names[] = {"equal",    "minimize", "maximize",
                                        "minimise", "maximise", NULL};
    static const problem_goal goals[] = {GOAL_EQUAL, GOAL_MINIMIZE, GOAL_MAXIMIZE, GOAL_MINIMIZE,
                                         GOAL_MAXIMIZE};
    size_t found;
    if (!hdx_names_match((hdx_names){"goal", "goals", hdx_string_at, names}, name, &found, error))
        return false;
    p->base.goal = goals[found];
    return true;
}

static bool set_codes(exit_codes *codes, const char *key, const char *text, hdx_error *error)
{
    const char *at = text;
    do {
        char *end;
        const unsigned long code = strtoul(at, &end, 10);
        if (end == at || code >= sizeof codes->has || !strchr(" \t,", *end))
            return HDX_FAIL(error, "%s takes numbers from 0 to 255, as in '0, 10', not '%s'", key,
                            text);
        codes->has[code] = true;
        at = end + strspn(end, " \t,");
    } while (*at);
    return true;
}

static bool has_codes(const exit_codes *codes)
{
    return memchr(codes->has, true, sizeof codes->has) != NULL;
}

/* A name of one of the search's counters fills that counter. */
static bool add_metric(file_problem *p, const char *name, const char *pattern, hdx_error *error)
{
    if (!*name || name[strspn(name, NAME_LETTERS)])
        return HDX_FAIL(error, "a metric's name has letters, digits, '_' and '-', unlike '%s'",
                        name);
    hdx_metric metric = 0;
    while (metric < HDX_METRIC_COUNT && strcmp(name, hdx_metrics[metric].name) != 0)
        metric++;
    if (metric < HDX_METRIC_EXPANDED || strcmp(name, "time") == 0 || strcmp(name, "memory") == 0)
        return HDX_FAIL(
            error, "holedox measures '%s' itself; name this metric otherwise, as in reported_%s",
            name, name);
    if (metric == HDX_METRIC_COUNT) {
        if (p->base.metric_count == MOST_OWN_METRICS)
            return HDX_FAIL(error, "a problem may have at most %d metrics", MOST_OWN_METRICS);
        metric = (hdx_metric)problem_metric_count(&p->base);
        p->base.metrics[p->base.metric_count++] = name;
    }
    return pattern_compile(&p->patterns[PATTERN_METRIC + metric], pattern, true, error);
}

bool problem_key_set(file_problem *p, const char *key, const char *value, hdx_error *error)
{
    size_t found;
    if (!find_key(key, &found, error))
        return false;
    if (!*value)
        return HDX_FAIL(error, "'%s' needs a value", key);
    switch ((problem_key)found) {
    case KEY_VERSION:
        return check_version(value, error);
    case KEY_BASE:
        return set_base(p, value, error);
    case KEY_FILES:
        p->files = value;
        return true;
    case KEY_EXIT_CODES:
        return set_codes(&p->finished, key, value, error);
    case KEY_GOAL:
        return set_goal(p, value, error);
    case KEY_TOLERANCE:
        p->compares_reals = true;
        return hdx_parse_real(key, value, 0, 1, &p->base.tolerance, error);
    case KEY_PROMISE:
        return promise_parse(value, &p->base.promise, error);
    case KEY_CHECKER_ACCEPTS:
        return set_codes(&p->accepts, key, value, error);
    case KEY_CHECKER_REJECTS:
        return set_codes(&p->rejects, key, value, error);
    case KEY_TOOL_TIMEOUT:
        return hdx_parse_real(key, value, 1e-3, 1e7, &p->tool_seconds, error);
    case KEY_ANSWER:
        return pattern_compile(&p->patterns[PATTERN_ANSWER], value, true, error);
    case KEY_UNSOLVABLE:
        return pattern_compile(&p->patterns[PATTERN_UNSOLVABLE], value, false, error);
    case KEY_BOUND:
        return pattern_compile(&p->patterns[PATTERN_BOUND], value, true, error);
    case KEY_CHECKER:
        p->checker = value;
        return true;
    case KEY_FEATURES:
        p->features = value;
        return true;
    case KEY_METRIC:
        break;
    }
    return add_metric(p, key + strlen(METRIC_KEY), value, error);
}

static bool check_keys_agree(const file_problem *p, hdx_error *error)
{
    const bool has_answer = p->patterns[PATTERN_ANSWER].text;
    if (has_answer && p->convention->read)
        return HDX_FAIL(error, "the base %s reads answers in its own way, so it takes no 'answer'",
                        p->convention->name);
    if (p->checker && !has_answer && p->convention != &judge_convention)
        return HDX_FAIL(error, "a checker needs an 'answer', or the base judge");
    if (!has_answer && (p->base.goal != GOAL_EQUAL || p->patterns[PATTERN_UNSOLVABLE].text))
        return HDX_FAIL(
            error, "'goal' and 'unsolvable' need an 'answer', the pattern that finds the cost");
    if (p->base.goal == GOAL_EQUAL &&
        (p->patterns[PATTERN_BOUND].text || p->base.promise != HDX_PROMISE_EXACT))
        return HDX_FAIL(error, "'bound' and 'promise' need the goal minimize or maximize");
    for (size_t code = 0; code < sizeof p->accepts.has; code++)
        if (p->accepts.has[code] && p->rejects.has[code])
            return HDX_FAIL(error, "the checker's exit code %zu would both accept and reject",
                            code);
    return true;
}

bool problem_keys_finish(file_problem *p, hdx_error *error)
{
    const bool has_answer = p->patterns[PATTERN_ANSWER].text;
    if (p->convention && !p->files)
        p->files = p->convention->files;
    if (!p->convention)
        p->convention = p->checker && !has_answer ? &judge_convention : &command_convention;
    const convention *base = p->convention;
    p->base.has_answers = has_answer || base->read;
    p->base.solvable = base->solvable;
    p->base.unsolvable = base->unsolvable ? base->unsolvable : "unsolvable";
    p->accepts.has[0] |= !has_codes(&p->accepts);
    p->rejects.has[1] |= !has_codes(&p->rejects);
    return (has_codes(&p->finished) ||
            set_codes(&p->finished, "", base->exit_codes ? base->exit_codes : "0", error)) &&
           check_keys_agree(p, error);
}
