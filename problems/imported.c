#include "problems/imported.h"

#include <ctype.h>
#include <string.h>

#include "problems/files/instance.h"
#include "support/error.h"

static const json_t *member(const problem *p, const char *key)
{
    return json_object_get(json_object_get(p->description, "imported"), key);
}

static uint64_t feature_steps(const problem *p, const char *attribute)
{
    const json_t *list = json_object_get(member(p, "feature_steps"), attribute);
    uint64_t steps = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        steps |= UINT64_C(1) << (uint64_t)json_integer_value(json_array_get(list, i)) %
                                    MOST_FEATURE_STEPS;
    return steps;
}

static bool same(const problem *a, const problem *b, hdx_error *why)
{
    return (a->goal == b->goal && json_equal(member(a, "metrics"), member(b, "metrics"))) ||
           HDX_FAIL(why, "the imported runs have other measures");
}

static void free_problem(problem *p)
{
    json_decref(p->description);
    free(p);
}

static const problem_type imported_type = {
    .noun = "instance",
    .format = &file_format,
    .view = &file_view,
    .feature_steps = feature_steps,
    .same = same,
    .free = free_problem,
};

bool is_metric_letter(char byte)
{
    return !isascii(byte) || isalnum((unsigned char)byte) || byte == '_' || byte == '-';
}

static bool read_metrics(problem *p, hdx_error *error)
{
    const json_t *names = member(p, "metrics");
    if (!json_is_array(names) || json_array_size(names) > MOST_OWN_METRICS)
        return HDX_FAIL(error, "\"metrics\" must be a list of at most %d names", MOST_OWN_METRICS);
    for (; p->metric_count < json_array_size(names); p->metric_count++) {
        const char *name = json_string_value(json_array_get(names, p->metric_count)), *end = name;
        while (end && is_metric_letter(*end))
            end++;
        if (end == name || *end)
            return HDX_FAIL(error, "a metric's name has only letters, digits, '_' and '-'");
        p->metrics[p->metric_count] = name;
    }
    return true;
}

const problem *imported_problem(const json_t *description, hdx_error *error)
{
    problem *p = malloc(sizeof *p);
    if (!p) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    *p = (problem){.type = &imported_type,
                   .name = "imported",
                   .imported = true,
                   .promise = HDX_PROMISE_EXACT,
                   .unsolvable = "unsolvable",
                   .description = json_deep_copy(description),
                   .references = 1};
    const char *goal = json_string_value(member(p, "goal"));
    p->has_answers = goal != NULL;
    p->goal = !goal ? GOAL_EQUAL : strcmp(goal, "maximize") == 0 ? GOAL_MAXIMIZE : GOAL_MINIMIZE;
    if (p->description ? read_metrics(p, error) : HDX_FAIL_MEMORY(error))
        return p;
    free_problem(p);
    return NULL;
}
