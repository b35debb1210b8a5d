#include "bench/stats/selection.h"

#include <string.h>

#include "bench/stats/quality.h"
#include "support/array.h"
#include "support/error.h"

#define LEFT_OUT UINT32_MAX

enum {
    MOST_VALUES_LISTED = 12,
};

/* A number, LOW-HIGH, or LOW..HIGH, which may leave out either end. */
static bool read_range(const char *item, size_t length, double *low, double *high)
{
    char text[128], *end;
    if (length == 0 || length >= sizeof text)
        return false;
    *(char *)mempcpy(text, item, length) = '\0';
    char *dots = strstr(text, "..");
    if (!dots) {
        *low = strtod(text, &end);
        *high = end > text && end[0] == '-' && end[1] ? strtod(end + 1, &end) : *low;
        return *end == '\0';
    }
    *dots = '\0';
    end = dots;
    *low = dots > text ? strtod(text, &end) : -INFINITY;
    if (*end != '\0')
        return false;
    *high = dots[2] ? strtod(dots + 2, &end) : INFINITY;
    return *end == '\0';
}

/* One item of a list, which ends at a comma or at the end of the text. */
static bool item_matches(const char *item, size_t length, const instance_group *group)
{
    /* "maze" is also "maze:loops=0.3", and a folder is also its subfolders. */
    if (strncmp(item, group->name, length) == 0 && strchr(VALUE_PART_MARKS, group->name[length]))
        return true;
    double low, high;
    return read_range(item, length, &low, &high) && group->number >= low && group->number <= high;
}

static bool list_matches(const char *values, const instance_group *group)
{
    for (size_t length;; values += length + 1) {
        length = strcspn(values, ",");
        const size_t spaces = strspn(values, " ");
        if (item_matches(values, length, group) ||
            (spaces > 0 && item_matches(values + spaces, length - spaces, group)))
            return true;
        if (values[length] == '\0')
            return false;
    }
}

bool choose_groups(const char *values, const instance_group *groups, size_t count, bool *chosen)
{
    /* A value may have a comma of its own. */
    bool one_value = false, any = false;
    for (size_t i = 0; i < count; i++)
        one_value = one_value || (strchr(values, ',') && strcmp(values, groups[i].name) == 0);
    for (size_t i = 0; i < count; i++) {
        chosen[i] =
            one_value ? strcmp(values, groups[i].name) == 0 : list_matches(values, &groups[i]);
        any = any || chosen[i];
    }
    return any;
}

static bool refuse_condition(const experiment *e, const char *condition, const grouping *g,
                             hdx_error *error)
{
    HDX_FAIL(error, "no %s has %s", e->problem->type->noun, condition);
    for (size_t i = 0; i < HDX_MIN(g->count, MOST_VALUES_LISTED); i++)
        hdx_error_append(error, "%s %s", i ? "," : "; the values are:", g->groups[i].name);
    hdx_error_append(error, "%s", g->count > MOST_VALUES_LISTED ? " and others" : "");
    return false;
}

static bool apply_condition(const measurements *m, const char *condition, uint32_t *instance_map,
                            hdx_error *error)
{
    const char *values = strchr(condition, '=');
    if (!values || !values[1])
        return HDX_FAIL(error, "--where takes KEY=VALUE, as in family=maze or length=4-8, not '%s'",
                        condition);
    char *name = strndup(condition, (size_t)(values++ - condition));
    instance_key key;
    grouping g = {0};
    bool *chosen = NULL;
    const bool ok = (name || HDX_FAIL_MEMORY(error)) &&
                    instance_key_find(&key, m->experiment, name, error) &&
                    group_instances(&g, m, &key, SIZE_MAX, error) &&
                    ((chosen = calloc(g.count + 1, sizeof *chosen)) || HDX_FAIL_MEMORY(error)) &&
                    (choose_groups(values, g.groups, g.count, chosen) ||
                     refuse_condition(m->experiment, condition, &g, error));
    for (size_t i = 0; ok && i < g.count; i++) {
        const instance_subset members = group_members(&g, i);
        for (size_t k = 0; !chosen[i] && k < members.count; k++)
            instance_map[members.instances[k]] = LEFT_OUT;
    }
    free(chosen);
    grouping_free(&g);
    free(name);
    return ok;
}

static bool choose_instances(const experiment *whole, const selection *wanted,
                             uint32_t *instance_map, hdx_error *error)
{
    measurements m;
    bool ok = measure_trials(&m, whole, error);
    for (size_t i = 0; ok && i < wanted->condition_count; i++)
        ok = apply_condition(&m, wanted->conditions[i], instance_map, error);
    measurements_free(&m);
    return ok;
}

static bool copy_solvers(experiment *part, const experiment *whole, const selection *wanted,
                         uint32_t *solver_map, hdx_error *error)
{
    for (size_t i = 0; i < whole->solver_count; i++)
        solver_map[i] = LEFT_OUT;
    for (size_t i = 0; i < (wanted->solver_count ? wanted->solver_count : whole->solver_count);
         i++) {
        size_t solver = i;
        if (wanted->solver_count > 0 &&
            !hdx_names_find(experiment_solver_names(whole), wanted->solvers[i], &solver, error))
            return false;
        if (solver_map[solver] != LEFT_OUT)
            continue;
        solver_map[solver] = (uint32_t)part->solver_count;
        if (!experiment_add_solver(part, &whole->solvers[solver], error))
            return false;
    }
    for (size_t i = 0; i < part->extension_count; i++) {
        extension_record *added = &part->extensions[i];
        *added = whole->extensions[i];
        added->control =
            added->control < whole->solver_count ? solver_map[added->control] : LEFT_OUT;
    }
    return true;
}

/* Numbers the chosen instances in the map. */
static bool copy_instances(experiment *part, const experiment *whole, uint32_t *instance_map,
                           hdx_error *error)
{
    part->positions = calloc(whole->instance_count + 1, sizeof *part->positions);
    if (!part->positions)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < whole->instance_count; i++) {
        if (instance_map[i] == LEFT_OUT)
            continue;
        instance_buffer buffer;
        const uint32_t index = instance_map[i] = (uint32_t)part->instance_count;
        part->positions[index] = experiment_position(whole, i);
        if (!experiment_add_instance(part, experiment_instance(whole, i, &buffer), error) ||
            !evidence_merge(&part->evidence[index], &whole->evidence[i], error))
            return false;
    }
    return part->instance_count > 0 || whole->instance_count == 0 ||
           HDX_FAIL(error,
                    "no %s meets every --where; for either of two values, write KEY=ONE,OTHER",
                    whole->problem->type->noun);
}

static bool copy_runs(experiment *part, const experiment *whole, const uint32_t *instance_map,
                      const uint32_t *solver_map, hdx_error *error)
{
    for (size_t i = 0; i < whole->run_count; i++) {
        run_record run = experiment_run(whole, i);
        run.instance = instance_map[run.instance];
        run.solver = solver_map[run.solver];
        if (run.instance != LEFT_OUT && run.solver != LEFT_OUT &&
            !experiment_add_run(part, &run, error))
            return false;
    }
    for (size_t i = 0; i < whole->fault_count; i++) {
        fault_record fault = whole->faults[i];
        fault.instance = instance_map[fault.instance];
        fault.solver = solver_map[fault.solver];
        if (fault.instance != LEFT_OUT && fault.solver != LEFT_OUT &&
            !experiment_add_fault(part, &fault, error))
            return false;
    }
    return true;
}

bool experiment_select(experiment *part, const experiment *whole, const selection *wanted,
                       hdx_error *error)
{
    *part = (experiment){.settings = whole->settings};
    uint32_t solver_map[EXPERIMENT_MAX_SOLVERS];
    uint32_t *instance_map = calloc(whole->instance_count + 1, sizeof *instance_map);
    bool ok = (instance_map || HDX_FAIL_MEMORY(error)) &&
              experiment_set_problem(part, whole->problem, error) &&
              copy_solvers(part, whole, wanted, solver_map, error) &&
              choose_instances(whole, wanted, instance_map, error) &&
              copy_instances(part, whole, instance_map, error) &&
              copy_runs(part, whole, instance_map, solver_map, error);
    for (size_t i = 0; ok && i < whole->session_count; i++)
        ok = experiment_add_session(part, &whole->sessions[i], error);
    part->shard = whole->shard;
    part->set_size = whole->set_size;
    part->set_digest = whole->set_digest;
    part->left_out = whole->left_out;
    part->merged = whole->merged;
    part->finished = whole->finished;
    free(instance_map);
    return ok;
}
