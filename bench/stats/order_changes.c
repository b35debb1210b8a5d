#include "bench/stats/order_changes.h"

#include "support/array.h"
#include "support/error.h"

/* A family, or a key that the user chose, says more than the sizes and lengths that go with it. */
#define NAMED_GROUP_WEIGHT 2

static bool add_change(summary *s, order_change change, hdx_error *error)
{
    const separation overall = ranking_pair(&s->all.ranking, change.winner, change.loser);
    change.weight *= (double)change.instances * log(2 + fmin(overall.lead, 1e9));
    if (!HDX_RESERVE(s->changes, s->change_capacity, s->change_count + 1, error))
        return false;
    s->changes[s->change_count++] = change;
    return true;
}

static bool wins_somewhere(const summary *s, size_t winner, size_t loser)
{
    for (const breakdown *b = s->by; b < s->by + BREAKDOWN_COUNT; b++)
        for (size_t i = 0; i < b->count; i++)
            if (ranking_beats(&b->groups[i].ranking, winner, loser))
                return true;
    return ranking_beats(&s->all.ranking, winner, loser);
}

static bool same_key(const instance_key *a, const instance_key *b)
{
    return a->kind == b->kind && a->attribute == b->attribute;
}

static bool look_in_groups(summary *s, size_t winner, size_t loser, hdx_error *error)
{
    const breakdown *chosen = &s->by[BY_CHOSEN];
    for (const breakdown *b = s->by; b < s->by + BREAKDOWN_COUNT; b++) {
        if (b != chosen && chosen->count > 0 && same_key(&b->key, &chosen->key))
            continue;
        const double weight = b == chosen || b->key.kind == KEY_FAMILY ? NAMED_GROUP_WEIGHT : 1;
        for (const group_summary *g = b->groups; g < b->groups + b->count; g++)
            if (ranking_beats(&g->ranking, winner, loser) &&
                !add_change(s,
                            (order_change){winner, loser, b, g, NAN, g->instances,
                                           weight / g->ranking.entries[winner].rank},
                            error))
                return false;
    }
    return true;
}

static bool wins_most(const summary *s, size_t winner, size_t loser)
{
    size_t wins = 0, losses = 0;
    for (size_t instance = 0; instance < s->all.instances; instance++) {
        const double lead =
            summary_seconds(s, instance, loser) - summary_seconds(s, instance, winner);
        wins += lead > 0;
        losses += lead < 0;
    }
    return wins > losses;
}

/* A much slower third solver sets the brackets of difficulty, and hides that one of two others wins
 * only the trivial instances. So the pair gets brackets of its own, which favour neither. */
static bool look_in_easy_instances(summary *s, const ranking_rules *rules, size_t winner,
                                   size_t loser, size_t *instances, hdx_error *error)
{
    static const double bounds[] = {1e-5, 1e-4, 1e-3, 1e-2};
    if (s->scale.metric != s->measured.clock || !wins_most(s, winner, loser))
        return true;
    const size_t ranked = s->all.ranking.ranked;
    const size_t tests = (s->tested_groups + HDX_COUNT_OF(bounds)) * ranked * (ranked - 1) / 2;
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
        separation found;
        ok = separate_solvers(&found, rules, winner, loser, easy, tests, error) &&
             (!first_is_better(&found) ||
              add_change(s, (order_change){winner, loser, NULL, NULL, bounds[k], easy.count, 1},
                         error));
    }
    return ok;
}

static int by_weight(const void *left, const void *right)
{
    const order_change *a = left, *b = right;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

bool find_order_changes(summary *s, const ranking_rules *rules, hdx_error *error)
{
    const ranking *r = &s->all.ranking;
    size_t *instances = calloc(s->all.instances + 1, sizeof *instances);
    bool ok = instances || HDX_FAIL_MEMORY(error);
    for (size_t i = 1; ok && i < r->ranked; i++)
        for (size_t j = 0; ok && j < i; j++) {
            const size_t winner = r->order[i], ahead = r->order[j];
            if (wins_somewhere(s, ahead, winner))
                ok = look_in_groups(s, winner, ahead, error) &&
                     look_in_easy_instances(s, rules, winner, ahead, instances, error);
        }
    free(instances);
    if (s->change_count > 0)
        qsort(s->changes, s->change_count, sizeof *s->changes, by_weight);
    return ok;
}
