#include "bench/stats/summary.h"

#include <string.h>

#include "bench/records/digests.h"
#include "bench/stats/group_summary.h"
#include "bench/stats/grouping.h"
#include "bench/stats/order_changes.h"
#include "support/array.h"
#include "support/error.h"

enum {
    MAX_SEPARATE_VALUES = 10, /* more are joined into ranges */
};

/* The sign tests with the baseline are one family. The other pairs are corrected as part of the
 * family of all pairs, so that looking among them is paid for. */
static bool measure_other_pairs(summary *s, instance_subset all, hdx_error *error)
{
    const size_t solvers = s->experiment->solver_count, planned = solvers - 1;
    s->other_pairs = calloc(solvers * planned / 2 + 1, sizeof *s->other_pairs);
    if (!s->other_pairs)
        return HDX_FAIL_MEMORY(error);
    for (size_t first = 0; first < solvers; first++)
        for (size_t second = first + 1; first != s->baseline && second < solvers; second++)
            if (second != s->baseline &&
                !measure_pair(s, &s->other_pairs[s->other_pair_count++], second, first, all, error))
                return false;
    memcpy(s->other_pairs + s->other_pair_count, s->all.comparisons,
           planned * sizeof *s->other_pairs);
    return comparisons_test(s->other_pairs, s->other_pair_count + planned, error);
}

static bool judge_pairs_by(summary *s, const ranking_rules *rules, const ranking *r,
                           instance_subset all, hdx_error *error)
{
    const size_t planned = s->experiment->solver_count - 1;
    bool ok = (s->options.baseline_only || measure_other_pairs(s, all, error)) &&
              comparisons_test(s->all.comparisons, planned, error);
    for (size_t i = 0; ok && i < planned; i++)
        ok = comparison_judge(&s->all.comparisons[i], rules, r, all, error);
    for (size_t i = 0; ok && i < s->other_pair_count; i++)
        ok = comparison_judge(&s->other_pairs[i], rules, r, all, error);
    return ok;
}

/* Verdicts are on time, whatever the solvers are ranked by. */
static bool judge_pairs(summary *s, const ranking_rules *rules, instance_subset all,
                        hdx_error *error)
{
    if (rules->scale.metric == s->measured.clock)
        return judge_pairs_by(s, rules, &s->all.ranking, all, error);
    ranking_rules by_time;
    ranking r;
    ranking_rules_init(&by_time, &s->measured, s->measured.clock);
    const bool ok =
        ranking_compute(&r, &by_time, all, 1, error) && judge_pairs_by(s, &by_time, &r, all, error);
    ranking_free(&r);
    return ok;
}

const comparison *summary_pair(const summary *s, size_t a, size_t b)
{
    const size_t low = HDX_MIN(a, b), high = HDX_MAX(a, b);
    /* Their numbers among the solvers other than the baseline. */
    const size_t i = low - (low > s->baseline), j = high - (high > s->baseline);
    if (low == s->baseline || high == s->baseline)
        return &s->all.comparisons[low == s->baseline ? j : i];
    const size_t others = s->experiment->solver_count - 1;
    return &s->other_pairs[i * (2 * others - i - 1) / 2 + j - i - 1];
}

static bool choose_keys(summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    s->by[BY_DIFFICULTY].key = instance_key_of(KEY_DIFFICULTY);
    s->by[BY_FAMILY].key = instance_key_of(KEY_FAMILY);
    s->by[BY_SIZE].key = size_key(e);
    s->by[BY_LENGTH].key = attribute_key(e, "length");
    if (e->problem->has_answers)
        s->by[BY_ANSWER].key = instance_key_of(KEY_ANSWER);
    if (!s->options.by || instance_key_find(&s->by[BY_CHOSEN].key, e, s->options.by, error))
        return true;
    s->by[BY_CHOSEN].key.name = NULL;
    key_value value;
    for (size_t i = 0; i < e->solver_count; i++)
        s->by_option = s->by_option || swept_option(&e->solvers[i], s->options.by, &value);
    if (!s->by_option)
        hdx_error_append(error, ". --by also takes an option that a solver's spec sets");
    return s->by_option;
}

/* The sizes of generated instances are few and were chosen, so --by keeps each of them apart. */
static bool keeps_every_value(const summary *s, breakdown_id id)
{
    const instance_key *key = &s->by[id].key;
    return id == BY_CHOSEN && key->kind == KEY_ATTRIBUTE && s->experiment->problem->type->worker &&
           experiment_attribute(s->experiment, key->attribute).kind == ATTRIBUTE_COUNT;
}

static bool group_by(const summary *s, breakdown_id id, grouping *g, hdx_error *error)
{
    *g = (grouping){0};
    return !s->by[id].key.name ||
           group_instances(g, &s->measured, &s->by[id].key,
                           keeps_every_value(s, id) ? SIZE_MAX : MAX_SEPARATE_VALUES, error);
}

/* The groupings are made again later, since together they would take much memory. */
static bool count_tested_groups(summary *s, hdx_error *error)
{
    bool ok = true;
    for (breakdown_id id = 0; ok && id < BREAKDOWN_COUNT; id++) {
        grouping g;
        ok = group_by(s, id, &g, error);
        for (size_t i = 0; ok && g.count > 1 && i < g.count; i++)
            s->tested_groups += units_in(&s->scale, g.groups[i].count) >= FEWEST_UNITS;
        grouping_free(&g);
    }
    return ok;
}

static bool summarise_each(const summary *s, const ranking_rules *rules, breakdown *b,
                           const grouping *g, hdx_error *error)
{
    bool ok = (b->groups = calloc(g->count + 1, sizeof *b->groups)) || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < g->count; i++) {
        ok = summarise_group(s, rules, &b->groups[b->count++], g->groups[i].name,
                             group_members(g, i), error);
        b->groups[i].value = g->groups[i].number;
    }
    return ok;
}

/* For each instance, its group in each breakdown. */
typedef uint32_t membership[BREAKDOWN_COUNT];

static bool break_down(summary *s, const ranking_rules *rules, breakdown_id id, membership *members,
                       hdx_error *error)
{
    grouping g;
    const bool ok = group_by(s, id, &g, error) && summarise_each(s, rules, &s->by[id], &g, error);
    for (size_t i = 0; ok && i < g.count; i++)
        for (size_t k = 0; k < g.groups[i].count; k++)
            members[group_members(&g, i).instances[k]][id] = (uint32_t)i;
    grouping_free(&g);
    return ok;
}

bool summary_break_down(const summary *s, instance_key key, breakdown *b, hdx_error *error)
{
    ranking_rules rules;
    ranking_rules_init(&rules, &s->measured, s->scale.metric);
    *b = (breakdown){.key = key};
    grouping g;
    const bool ok = group_instances(&g, &s->measured, &key, MAX_SEPARATE_VALUES, error) &&
                    summarise_each(s, &rules, b, &g, error);
    grouping_free(&g);
    return ok;
}

static void add_metrics(const summary *s, solver_summary *sum, const double *metrics)
{
    for (hdx_metric metric = 0; metric < s->measured.metric_count; metric++) {
        double *total = &sum->metrics[metric];
        const double more = metrics[metric];
        /* Where the group has no total time, it is a share of a batch. */
        if (isnan(more) || (isnan(sum->time.total) && metric_is_time(metric)))
            continue;
        *total = isnan(*total)            ? more
                 : metric_is_peak(metric) ? HDX_MAX(*total, more)
                                          : *total + more;
    }
}

/* For all groups in one pass, since reading the runs is most of the cost. */
static void total_metrics(summary *s, membership *members)
{
    for (size_t instance = 0; instance < s->all.instances; instance++)
        for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
            double metrics[MOST_METRICS];
            measured_metrics(&s->measured, instance, solver, metrics);
            add_metrics(s, &s->all.solvers[solver], metrics);
            for (breakdown_id id = 0; id < BREAKDOWN_COUNT; id++)
                if (s->by[id].count > 0)
                    add_metrics(s, &s->by[id].groups[members[instance][id]].solvers[solver],
                                metrics);
        }
}

static bool summarise_groups(summary *s, const ranking_rules *rules, hdx_error *error)
{
    membership *members = calloc(s->all.instances + 1, sizeof *members);
    bool ok = members ? count_tested_groups(s, error) : HDX_FAIL_MEMORY(error);
    for (breakdown_id id = 0; ok && id < BREAKDOWN_COUNT; id++)
        ok = break_down(s, rules, id, members, error);
    if (ok)
        total_metrics(s, members);
    free(members);
    return ok;
}

static bool count_repeats(summary *s, hdx_error *error)
{
    digest_entry *sorted = sorted_digests(s->experiment, error);
    if (!sorted)
        return false;
    for (size_t i = 1; i < s->experiment->instance_count; i++)
        s->repeated_instances += digest_order(sorted[i - 1].digest, sorted[i].digest) == 0;
    free(sorted);
    return true;
}

static bool summarise_all(summary *s, const ranking_rules *rules, hdx_error *error)
{
    const experiment *e = s->experiment;
    size_t *instances = calloc(e->instance_count + 1, sizeof *instances);
    if (!instances)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < e->instance_count; i++) {
        instances[i] = i;
        s->answers[standing_of_answers(e, i)]++;
    }
    const instance_subset all = {instances, e->instance_count};
    const bool ok = summarise_group(s, rules, &s->all, "all", all, error) &&
                    ranking_resample(&s->all.ranking, rules, all, error) &&
                    judge_pairs(s, rules, all, error);
    free(instances);
    return ok;
}

bool summary_compute_with(summary *s, const experiment *e, summary_options options,
                          hdx_error *error)
{
    *s = (summary){.experiment = e, .options = options, .baseline = options.baseline};
    hdx_metric metric;
    ranking_rules rules;
    /* Repeats are counted first, so that their sort is gone before the measurements exist. */
    bool ok = ranking_metric_named(e, options.metric ? options.metric : "time", &metric, error) &&
              choose_keys(s, error) && count_repeats(s, error) &&
              measure_trials(&s->measured, e, error);
    if (ok) {
        ranking_rules_init(&rules, &s->measured, metric);
        s->scale = rules.scale;
    }
    ok = ok && summarise_all(s, &rules, error) && summarise_groups(s, &rules, error) &&
         find_order_changes(s, &rules, error);
    if (!ok)
        summary_free(s);
    return ok;
}

static void free_group(group_summary *group)
{
    free(group->name);
    free(group->solvers);
    free(group->comparisons);
    ranking_free(&group->ranking);
}

void breakdown_free(breakdown *b)
{
    for (size_t i = 0; i < b->count; i++)
        free_group(&b->groups[i]);
    free(b->groups);
}

void summary_free(summary *s)
{
    free_group(&s->all);
    for (breakdown *b = s->by; b < s->by + BREAKDOWN_COUNT; b++)
        breakdown_free(b);
    free(s->other_pairs);
    free(s->changes);
    measurements_free(&s->measured);
    *s = (summary){0};
}
