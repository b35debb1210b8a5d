#include "bench/stats/order_changes.h"

#include "support/array.h"
#include "support/error.h"

/* A family, or a key that the user chose, says more than the sizes and lengths that go with it. */
#define NAMED_PLACE_WEIGHT 2

static bool add_change(order_changes *found, const summary *s, order_change change,
                       hdx_error *error)
{
    const rank_entry *overall = s->all.ranking.entries;
    change.weight *= (double)change.instances *
                     log1p(overall[change.winner].score / overall[change.loser].score);
    if (!HDX_RESERVE(found->items, found->capacity, found->count + 1, error))
        return false;
    found->items[found->count++] = change;
    return true;
}

static bool look_in_groups(order_changes *found, const summary *s, size_t winner, size_t loser,
                           hdx_error *error)
{
    const breakdown *chosen = &s->by[BY_CHOSEN];
    for (const breakdown *b = s->by; b < s->by + BREAKDOWN_COUNT; b++) {
        if (b != chosen && chosen->count > 0 && b->key.kind == chosen->key.kind)
            continue;
        const double weight = b == chosen || b->key.kind == KEY_FAMILY ? NAMED_PLACE_WEIGHT : 1;
        for (const group_summary *g = b->groups; g < b->groups + b->count; g++)
            if (ranking_beats(&g->ranking, winner, loser) &&
                !add_change(found, s,
                            (order_change){winner, loser, b, g, NAN, g->instances,
                                           weight / g->ranking.entries[winner].rank},
                            error))
                return false;
    }
    return true;
}

/* A much slower third solver sets the brackets of difficulty, and hides that one of two others wins
 * only the trivial instances. So the pair gets brackets of its own, which favour neither. */
static bool look_in_easy_instances(order_changes *found, const summary *s, size_t winner,
                                   size_t loser, size_t *instances, hdx_error *error)
{
    static const double bounds[] = {1e-5, 1e-4, 1e-3, 1e-2};
    const comparison *c = summary_pair(s, winner, loser);
    const size_t won = c->solver == winner ? c->wins : c->losses;
    if (s->scale.metric != s->measured.clock || c->batch > 1 || 2 * won <= c->wins + c->losses)
        return true;
    const size_t ranked = s->all.ranking.ranked;
    const size_t tests = (s->places + HDX_COUNT_OF(bounds)) * ranked * (ranked - 1) / 2;
    ranking_rules rules = {.measured = &s->measured, .scale = s->scale};
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
        rules.status[solver] = solver == winner || solver == loser ? RANKED : UNRANKED_NOT_RUN;
    bool ok = true;
    for (size_t k = 0, last_count = 0; ok && k < HDX_COUNT_OF(bounds); k++) {
        instance_subset easy = {instances, 0};
        for (size_t instance = 0; instance < s->all.instances; instance++)
            if (summary_seconds(s, instance, winner) < bounds[k] &&
                summary_seconds(s, instance, loser) < bounds[k])
                instances[easy.count++] = instance;
        if (easy.count == last_count)
            continue;
        last_count = easy.count;
        ranking r;
        ok = ranking_compute(&r, &rules, easy, tests, error) &&
             (!ranking_beats(&r, winner, loser) ||
              add_change(found, s,
                         (order_change){winner, loser, NULL, NULL, bounds[k], easy.count, 1},
                         error));
        ranking_free(&r);
    }
    return ok;
}

static int by_weight(const void *left, const void *right)
{
    const order_change *a = left, *b = right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

bool find_order_changes(order_changes *found, const summary *s, hdx_error *error)
{
    const ranking *r = &s->all.ranking;
    *found = (order_changes){0};
    size_t *instances = calloc(s->all.instances + 1, sizeof *instances);
    bool ok = instances || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < r->ranked; i++)
        for (size_t j = 0; ok && j < r->ranked; j++) {
            const size_t winner = r->order[i], loser = r->order[j];
            if (i != j && r->entries[winner].score >= r->entries[loser].score)
                ok = look_in_groups(found, s, winner, loser, error) &&
                     look_in_easy_instances(found, s, winner, loser, instances, error);
        }
    free(instances);
    if (found->count > 0)
        qsort(found->items, found->count, sizeof *found->items, by_weight);
    return ok;
}
