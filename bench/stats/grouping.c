#include "bench/stats/grouping.h"

#include <jansson.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

enum {
    FEATURE_RANGES = 5,
};

/* Makes a group for each value, and gives each instance its id. */
static bool find_values(grouping *g, const measurements *m, const instance_key *key, uint32_t *ids,
                        hdx_error *error)
{
    json_t *seen = json_object();
    size_t capacity = 0;
    bool ok = true;
    for (size_t instance = 0; ok && instance < m->experiment->instance_count; instance++) {
        key_value value;
        key_value_of(key, m, instance, &value);
        const json_t *known = json_object_get(seen, value.text);
        const uint32_t id = ids[instance] =
            known ? (uint32_t)json_integer_value(known) : (uint32_t)g->count;
        if (!known) {
            char *name =
                HDX_RESERVE(g->groups, capacity, g->count + 1, error) ? strdup(value.text) : NULL;
            if (name)
                g->groups[g->count++] = (instance_group){name, value.number, .id = id};
            ok = name && json_object_set_new_nocheck(seen, name, json_integer(id)) == 0;
        }
        if (ok)
            g->groups[id].count++;
    }
    json_decref(seen);
    return ok || HDX_FAIL_MEMORY(error);
}

static int by_value(const void *left, const void *right)
{
    const instance_group *a = left, *b = right;
    return key_value_order(a->name, a->number, b->name, b->number);
}

typedef enum {
    JOIN_NONE,
    JOIN_BY_POWERS, /* of two */
    JOIN_BY_SHARES, /* into FEATURE_RANGES with about equal numbers of instances */
} joining;

static bool joins(joining how, const instance_group *last, const instance_group *next,
                  size_t instances)
{
    if (how == JOIN_BY_POWERS)
        return ceil(log2(last->number)) == ceil(log2(next->number));
    return how == JOIN_BY_SHARES && !isnan(next->number) &&
           last->count * FEATURE_RANGES < instances;
}

/* Joins the sorted groups, and maps each id to its group's index. */
static bool join_groups(grouping *g, joining how, uint32_t *index_of, hdx_error *error)
{
    size_t kept = 0, numbered = 0;
    for (size_t i = 0; i < g->count; i++)
        numbered += isnan(g->groups[i].number) ? 0 : g->groups[i].count;
    bool ok = true;
    for (size_t i = 0; i < g->count; i++) {
        const instance_group next = g->groups[i];
        instance_group *last = kept > 0 ? &g->groups[kept - 1] : NULL;
        if (last && joins(how, last, &next, numbered)) {
            free(last->name);
            if (asprintf(&last->name, how == JOIN_BY_POWERS ? "%.0f-%.0f" : "%.6g to %.6g",
                         last->number, next.number) < 0) {
                last->name = NULL;
                ok = false;
            }
            last->count += next.count;
            free(next.name);
        } else {
            g->groups[kept++] = next;
        }
        index_of[next.id] = (uint32_t)(kept - 1);
    }
    g->count = kept;
    return ok || HDX_FAIL_MEMORY(error);
}

static void place_instances(grouping *g, const uint32_t *ids, const uint32_t *index_of,
                            size_t count)
{
    for (size_t i = 0, end = 0; i < g->count; i++)
        g->groups[i].first = end += g->groups[i].count;
    for (size_t instance = count; instance-- > 0;)
        g->instances[--g->groups[index_of[ids[instance]]].first] = instance;
}

bool group_instances(grouping *g, const measurements *m, const instance_key *key, size_t most,
                     hdx_error *error)
{
    const size_t count = m->experiment->instance_count;
    *g = (grouping){.instances = calloc(count + 1, sizeof *g->instances)};
    uint32_t *ids = calloc(2 * count + 1, sizeof *ids);
    bool ok = g->instances && ids ? find_values(g, m, key, ids, error) : HDX_FAIL_MEMORY(error);
    if (ok && count > 0) {
        static const joining ways[] = {[ATTRIBUTE_WORD] = JOIN_NONE,
                                       [ATTRIBUTE_COUNT] = JOIN_BY_POWERS,
                                       [ATTRIBUTE_FEATURE] = JOIN_BY_SHARES};
        const joining how = key->kind == KEY_ATTRIBUTE && g->count > most
                                ? ways[experiment_attribute(m->experiment, key->attribute).kind]
                                : JOIN_NONE;
        qsort(g->groups, g->count, sizeof *g->groups, by_value);
        ok = join_groups(g, how, ids + count, error);
        place_instances(g, ids, ids + count, count);
    }
    free(ids);
    return ok;
}

void grouping_free(grouping *g)
{
    for (size_t i = 0; i < g->count; i++)
        free(g->groups[i].name);
    free(g->groups);
    free(g->instances);
    *g = (grouping){0};
}
