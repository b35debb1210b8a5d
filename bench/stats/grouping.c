#include "bench/stats/grouping.h"

#include <float.h>
#include <jansson.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

enum {
    MOST_RANGES = 5,
    WANTED_IN_RANGE = 10,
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

/* The roundest number from `value` towards `limit`, which it stays short of. It is within a tenth
 * of the value, or else the name of a range would mislead. */
static double round_towards(double value, double limit)
{
    for (int digits = 1; value != 0 && digits < DBL_DIG; digits++) {
        char text[40];
        const double step = pow(10, floor(log10(fabs(value))) - digits + 1);
        const double steps = limit > value ? ceil(value / step - 1e-9) : floor(value / step + 1e-9);
        (void)snprintf(text, sizeof text, "%.*g", digits, steps * step);
        const double rounded = strtod(text, NULL);
        const bool between = limit > value ? value <= rounded && rounded < limit
                                           : limit < rounded && rounded <= value;
        if (between && fabs(rounded - value) <= fabs(value) / 10)
            return rounded;
    }
    return value;
}

/* A name that --where takes, and that chooses just the sorted groups from `first` up to `end`.
 * `*above` is the end of the range before, and becomes that of this one. */
static char *range_name(const grouping *g, size_t first, size_t end, bool rounded, double *above)
{
    double low = g->groups[first].number, high = g->groups[end - 1].number;
    if (rounded) {
        const double next = end < g->count ? g->groups[end].number : NAN;
        low = round_towards(low, *above);
        high = round_towards(high, isnan(next) ? INFINITY : next);
    }
    *above = high;
    char *name;
    return asprintf(&name, "%s%s%s", exact_number(low).text, rounded ? ".." : "-",
                    exact_number(high).text) < 0
               ? NULL
               : name;
}

typedef struct {
    attribute_kind kind; /* ATTRIBUTE_WORD joins nothing */
    size_t share;        /* of the instances, that a range of a feature should have */
} joining;

/* Gives the end of the range that starts at `first`. */
static size_t range_end(const grouping *g, size_t first, joining how)
{
    const double power = ceil(log2(g->groups[first].number));
    size_t end = first + 1, count = g->groups[first].count;
    while (how.kind != ATTRIBUTE_WORD && end < g->count && !isnan(g->groups[end].number) &&
           (how.kind == ATTRIBUTE_COUNT ? ceil(log2(g->groups[end].number)) == power
                                        : count < how.share && g->groups[end].count < how.share))
        count += g->groups[end++].count;
    return end;
}

/* Joins the sorted groups, and maps each id to its group's index. */
static bool join_groups(grouping *g, joining how, uint32_t *index_of, hdx_error *error)
{
    size_t kept = 0;
    double above = -INFINITY;
    bool ok = true;
    for (size_t first = 0, end; first < g->count; first = end) {
        end = range_end(g, first, how);
        instance_group joined = g->groups[first];
        if (end > first + 1) {
            free(joined.name);
            joined.name = range_name(g, first, end, how.kind == ATTRIBUTE_FEATURE, &above);
            ok = ok && joined.name;
        } else {
            above = joined.number;
        }
        index_of[joined.id] = (uint32_t)kept;
        for (size_t i = first + 1; i < end; i++) {
            index_of[g->groups[i].id] = (uint32_t)kept;
            joined.count += g->groups[i].count;
            free(g->groups[i].name);
        }
        g->groups[kept++] = joined;
    }
    g->count = kept;
    return ok || HDX_FAIL_MEMORY(error);
}

/* Each range of a feature should have enough instances for a test to find something. */
static joining joining_for(const grouping *g, const experiment *e, const instance_key *key,
                           size_t most)
{
    if (key->kind != KEY_ATTRIBUTE || g->count <= most)
        return (joining){ATTRIBUTE_WORD, 0};
    size_t numbered = 0;
    for (size_t i = 0; i < g->count; i++)
        numbered += isnan(g->groups[i].number) ? 0 : g->groups[i].count;
    const size_t ranges = HDX_MIN(HDX_MAX(numbered / WANTED_IN_RANGE, 2U), (size_t)MOST_RANGES);
    return (joining){experiment_attribute(e, key->attribute).kind,
                     (numbered + ranges - 1) / ranges};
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
        qsort(g->groups, g->count, sizeof *g->groups, by_value);
        ok = join_groups(g, joining_for(g, m->experiment, key, most), ids + count, error);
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
