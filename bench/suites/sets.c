/* From a suite's sets to its puzzles. */
#include <string.h>
#include <xxhash.h>

#include "bench/suites/contents.h"
#include "bench/support/escape.h"
#include "generators/generator.h"
#include "problems/snake/answer_key.h"
#include "problems/snake/snake.h"
#include "support/array.h"
#include "support/error.h"

/* One combination of a set's swept values. */
typedef struct {
    gen_request request;
    char name[512]; /* SET/VALUE/..., with the keys that list several */
} sweep_point;

/* Anything past SUITE_MAX_POINTS stands for too many. */
static size_t count_points(const puzzle_set *set)
{
    size_t count = 1;
    for (size_t axis = 0; axis < AXIS_COUNT && count <= SUITE_MAX_POINTS; axis++)
        count *= HDX_MAX(set->sweeps[axis].count, 1);
    return count;
}

static const hdx_rule *rule_of(const bench_suite *suite, const puzzle_set *set,
                               const hdx_rule *override)
{
    if (override)
        return override;
    if (set->rule_given)
        return &set->request.rule;
    return suite->contents->rule_given ? &suite->contents->rule : NULL;
}

/* The last key varies fastest. The seed comes from the point's name, so that points are
 * independent, and adding one leaves the others as they were. */
static bool find_point(const bench_suite *suite, const puzzle_set *set, const hdx_rule *rule,
                       size_t index, sweep_point *point, hdx_error *error)
{
    point->request = set->request;
    point->request.rule = rule ? *rule : HDX_RULE_STRICT;
    (void)snprintf(point->name, sizeof point->name, "%s", set->name);
    size_t stride = count_points(set);
    for (sweep_axis axis = AXIS_FAMILY; axis < AXIS_COUNT; axis++) {
        const suite_values *values = &set->sweeps[axis];
        if (values->count == 0)
            continue;
        stride /= values->count;
        const char *value = values->items[index / stride % values->count].text;
        if (!sweep_apply(axis, value, &point->request, error))
            return false;
        const size_t used = strlen(point->name);
        const bool bare = axis == AXIS_FAMILY;
        if (values->count > 1)
            (void)snprintf(point->name + used, sizeof point->name - used, "/%s%s%s",
                           bare ? "" : sweep_axis_name(axis), bare ? "" : "=", value);
    }
    point->request.seed =
        XXH3_64bits_withSeed(point->name, strlen(point->name), suite->settings.seed);
    return true;
}

/* An error that has a place in a map or puzzle file keeps it. */
static bool fail_at(const bench_suite *suite, uint64_t line, const char *what, hdx_error *error)
{
    if (error->line)
        return false;
    const hdx_error cause = *error;
    if (what)
        hdx_error_set(error, cause.kind, "%s: %s", what, cause.message);
    hdx_error_locate(error, suite->name, line);
    return false;
}

static bool check_keys(const puzzle_set *set, hdx_error *error)
{
    const suite_values *sweeps = set->sweeps;
    if (set->files.count && set->generated)
        return HDX_FAIL(error, "a set with files takes no other key than rule");
    if (sweeps[AXIS_SIZE].count && (sweeps[AXIS_ROWS].count || sweeps[AXIS_COLS].count))
        return HDX_FAIL(error, "size stands for rows and cols, so they do not go with it");
    return count_points(set) <= SUITE_MAX_POINTS ||
           HDX_FAIL(error, "its values make more than %d combinations", SUITE_MAX_POINTS);
}

bool puzzle_set_check(const bench_suite *suite, const puzzle_set *set, hdx_error *error)
{
    if (!check_keys(set, error))
        return fail_at(suite, set->line, set->name, error);
    for (size_t i = 0; i < count_points(set); i++) {
        sweep_point point;
        if (!find_point(suite, set, rule_of(suite, set, NULL), i, &point, error) ||
            !gen_request_complete(&point.request, error))
            return fail_at(suite, set->line, point.name, error);
    }
    return true;
}

static bool report(const generator *maker, const answer_key *key, const char *name,
                   hdx_error *error)
{
    char *shown = escaped_copy(escape_terminal, name);
    if (!shown)
        return HDX_FAIL_MEMORY(error);
    generator_report(maker, shown, true, stderr);
    answer_key_report(key, shown, stderr);
    free(shown);
    return true;
}

static bool add_point(const sweep_point *point, const hdx_registry *registry, puzzle_list *list,
                      hdx_error *error)
{
    generator *maker = generator_new(&point->request, registry, error);
    bool ok = maker != NULL;
    uint64_t number = 0;
    answer_key key = {0};
    for (const hdx_puzzle *puzzle; ok && (puzzle = answer_key_next(&key, maker, error));)
        ok = puzzle_list_add(list, puzzle, error) &&
             puzzle_list_name_last(list, point->name, ++number, error);
    ok = ok && error->kind == HDX_ERROR_NONE && report(maker, &key, point->name, error);
    answer_key_free(&key);
    generator_free(maker);
    return ok;
}

static bool add_set(const bench_suite *suite, const puzzle_set *set, const hdx_rule *rule,
                    const hdx_registry *registry, puzzle_list *list, hdx_error *error)
{
    for (size_t i = 0; i < set->files.count; i++)
        if (!puzzle_list_load(list, (char *[]){(char *)set->files.items[i].text}, 1,
                              (input_choice){rule != NULL, .rule = rule ? *rule : HDX_RULE_STRICT},
                              error))
            return fail_at(suite, set->files.items[i].line, NULL, error);
    for (size_t i = 0; set->files.count == 0 && i < count_points(set); i++) {
        sweep_point point;
        if (!find_point(suite, set, rule, i, &point, error) ||
            !add_point(&point, registry, list, error))
            return fail_at(suite, set->line, point.name, error);
    }
    return true;
}

bool suite_make_puzzles(const bench_suite *suite, const hdx_rule *rule,
                        const hdx_registry *registry, puzzle_list *list, hdx_error *error)
{
    const suite_contents *contents = suite->contents;
    if (contents->set_count == 0)
        return HDX_FAIL(error, "the suite %s has no [puzzles] section", suite->name);
    for (size_t i = 0; i < contents->set_count; i++) {
        const puzzle_set *set = &contents->sets[i];
        if (!add_set(suite, set, rule_of(suite, set, rule), registry, list, error))
            return false;
    }
    return true;
}

static bool load_files(const bench_suite *suite, const problem *p, instance_request request,
                       instance_visitor *visit, void *data, hdx_error *error)
{
    const suite_contents *contents = suite->contents;
    char **paths = NULL;
    size_t capacity = 0;
    bool ok = true;
    request.count = 0;
    for (size_t k = 0; ok && k < contents->set_count; k++) {
        const puzzle_set *set = &contents->sets[k];
        ok = (set->files.count > 0 && !set->rule_given) ||
             HDX_FAIL_AT(error, suite->name, set->line,
                         "under the problem %s, a set has 'file' keys and no others", p->name);
        ok = ok && HDX_RESERVE(paths, capacity, request.count + set->files.count, error);
        for (size_t i = 0; ok && i < set->files.count; i++)
            paths[request.count++] = (char *)set->files.items[i].text;
    }
    request.paths = paths;
    ok = ok && p->type->load(p, &request, visit, data, error);
    free(paths);
    return ok;
}

bool suite_load(const bench_suite *suite, const problem *p, instance_request request,
                const hdx_registry *registry, instance_visitor *visit, void *data, hdx_error *error)
{
    if (p != &snake_problem)
        return load_files(suite, p, request, visit, data, error);
    const input_choice *choice = request.choices;
    puzzle_list list = {.drain = snake_hand_over, .drain_data = &(puzzle_receiver){visit, data}};
    const bool ok = suite_make_puzzles(suite, choice && choice->rule_given ? &choice->rule : NULL,
                                       registry, &list, error) &&
                    puzzle_list_drain(&list, error);
    puzzle_list_free(&list);
    return ok;
}
