#include "bench/portfolio/portfolio.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>

#include "bench/records/digests.h"
#include "support/array.h"
#include "support/error.h"

/* The best score over the virtual best. The least of a few noisy times stays under this. */
#define LARGE_GAP 1.3
/* Of the gap, which a further step or rule must close to be worth its complication. */
#define LEAST_SHARE 0.02

enum {
    USUAL_FOLDS = 10,
    MOST_FOLDS = 50,
    NO_FOLD = MOST_FOLDS,
    FEWEST_TO_POINT = 20, /* instances, below which little could be learned */
};

bool portfolio_is_possible(const summary *s, hdx_error *why)
{
    const ranking *r = &s->all.ranking;
    if (s->scale.metric != s->measured.clock)
        return HDX_FAIL(why, "a portfolio shares out time, so it takes no --metric");
    if (r->ranked == 0)
        return HDX_FAIL(why,
                        "a portfolio needs solvers that have a rank, and these results have none");
    return !isnan(r->virtual_best) ||
           HDX_FAIL(why,
                    "a portfolio needs times that can be compared instance by instance, unlike "
                    "those of batches or of solvers that were added later; leave such solvers "
                    "out with --solver");
}

bool portfolio_is_promising(const summary *s)
{
    const ranking *r = &s->all.ranking;
    return portfolio_is_possible(s, &(hdx_error){0}) && r->instances >= FEWEST_TO_POINT &&
           r->entries[r->order[0]].score > LARGE_GAP * r->virtual_best;
}

/* A set of solvers saves the penalty less its least cost. As in the airport game, each stretch
 * between two neighbouring costs is shared equally among the solvers that save it. */
static void add_contributions(portfolio *p, size_t instance)
{
    const cost_table *t = &p->table;
    const double *costs = t->costs + instance * t->solver_count;
    size_t order[EXPERIMENT_MAX_SOLVERS], finishers = 0, finisher = 0;
    gsl_sort_index(order, costs, 1, t->solver_count);
    double above = t->penalty, share = 0;
    for (size_t place = t->solver_count; place-- > 0;) {
        const size_t solver = order[place];
        contribution *c = &p->contributions[solver];
        share += (above - costs[solver]) / (double)(place + 1);
        c->shapley += share;
        c->score += costs[solver];
        c->marginal += place == 0 ? above - costs[solver] : 0;
        above = costs[solver];
        if (trial_finished(experiment_trial(p->summary->experiment, t->instances[instance],
                                            t->solvers[solver]))) {
            finishers++;
            finisher = solver;
        }
    }
    p->contributions[finisher].only += finishers == 1;
    p->virtual_best += costs[order[0]];
}

static void find_contributions(portfolio *p)
{
    const double count = (double)p->table.instance_count;
    for (size_t instance = 0; instance < p->table.instance_count; instance++)
        add_contributions(p, instance);
    for (contribution *c = p->contributions; c < p->contributions + p->table.solver_count; c++) {
        c->score /= count;
        c->marginal /= count;
        c->shapley /= count;
    }
    p->best = p->contributions->score;
    p->virtual_best /= count;
}

/* Cross-validation */

static bool take_given_folds(portfolio *p, uint8_t *folds)
{
    uint32_t names[MOST_FOLDS];
    size_t count = 0;
    for (size_t i = 0; i < p->table.instance_count; i++) {
        const uint32_t name = experiment_facts(p->summary->experiment, p->table.instances[i]).fold;
        size_t fold = 0;
        while (fold < count && names[fold] != name)
            fold++;
        if (name == 0 || fold == MOST_FOLDS)
            return false;
        names[fold] = name;
        count = HDX_MAX(count, fold + 1);
        folds[i] = (uint8_t)fold;
    }
    p->folds = count;
    return count > 1;
}

/* Dealt in the order of their digests, which is random and yet always the same. Copies of an
 * instance stay together, or one would give the other away. */
static bool deal_folds(portfolio *p, uint8_t *folds, hdx_error *error)
{
    const size_t count = p->table.instance_count;
    digest_entry *entries = calloc(count, sizeof *entries);
    if (!entries)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        entries[i] =
            (digest_entry){experiment_digest(p->summary->experiment, p->table.instances[i]), i};
    sort_digests(entries, count);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        distinct += i == 0 || digest_order(entries[i - 1].digest, entries[i].digest) != 0;
        folds[entries[i].instance] = (uint8_t)((distinct - 1) % USUAL_FOLDS);
    }
    p->folds = HDX_MIN(distinct, USUAL_FOLDS);
    free(entries);
    return true;
}

/* The gap on these instances alone, so that nothing is learned from the others. */
static double gap_on(const cost_table *t, instance_subset chosen)
{
    double totals[EXPERIMENT_MAX_SOLVERS] = {0}, least = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        const double *costs = t->costs + chosen.instances[i] * t->solver_count;
        least += gsl_stats_min(costs, 1, t->solver_count);
        for (size_t solver = 0; solver < t->solver_count; solver++)
            totals[solver] += costs[solver];
    }
    return (gsl_stats_min(totals, 1, t->solver_count) - least) / (double)chosen.count;
}

/* From all the instances but one fold's. `room` has a place for each. */
static bool learn(portfolio *p, const uint8_t *folds, size_t held_out, size_t *room,
                  hdx_error *error)
{
    instance_subset chosen = {room, 0};
    for (size_t i = 0; i < p->table.instance_count; i++)
        if (folds[i] != held_out)
            room[chosen.count++] = i;
    const double least_gain = LEAST_SHARE * gap_on(&p->table, chosen);
    p->schedule = schedule_learn(&p->table, chosen, least_gain);
    return selector_learn(&p->selector, &p->table, &p->features, chosen, least_gain, error);
}

/* Fieller's interval for a ratio of means, which excludes 0 just where Student's for `saved` does.
 * Where a few instances make the whole gap it has no ends, and the gap is then taken as known. */
static estimate share_of_gap(const double *saved, const double *gaps, size_t count)
{
    const double top = gsl_stats_mean(saved, 1, count), bottom = gsl_stats_mean(gaps, 1, count);
    const double k =
        pow(gsl_cdf_tdist_Qinv(SIGNIFICANCE / 2, (double)count - 1), 2) / (double)count;
    const double c = top * top - k * gsl_stats_variance(saved, 1, count);
    double b = top * bottom - k * gsl_stats_covariance(saved, 1, gaps, 1, count);
    double a = bottom * bottom - k * gsl_stats_variance(gaps, 1, count);
    if (a <= 0) {
        a = bottom * bottom;
        b = top * bottom;
    }
    const double root = sqrt(fmax(b * b - a * c, 0));
    return (estimate){top / bottom, (b - root) / a, (b + root) / a};
}

/* What may save time against the best solver. */
enum {
    BY_VIRTUAL_BEST,
    BY_SCHEDULE,
    BY_SELECTOR,
    BY_FREE_SELECTOR,
    SAVERS,
};

static void note_savings(const portfolio *p, size_t instance, double *const *saved)
{
    const cost_table *t = &p->table;
    const double *costs = t->costs + instance * t->solver_count;
    const double best = delayed_cost(t, instance, 0, 0);
    saved[BY_VIRTUAL_BEST][instance] = *costs - gsl_stats_min(costs, 1, t->solver_count);
    saved[BY_SCHEDULE][instance] = best - schedule_cost(&p->schedule, t, instance);
    saved[BY_SELECTOR][instance] =
        best - selector_cost(&p->selector, t, &p->features, instance, true);
    saved[BY_FREE_SELECTOR][instance] =
        best - selector_cost(&p->selector, t, &p->features, instance, false);
}

static held_out_gain gain_of(const portfolio *p, const double *saved, const double *gaps)
{
    const size_t count = p->table.instance_count;
    if (p->folds < 2)
        return (held_out_gain){NAN, NO_ESTIMATE};
    return (held_out_gain){p->best - gsl_stats_mean(saved, 1, count),
                           p->best > p->virtual_best ? share_of_gap(saved, gaps, count)
                                                     : NO_ESTIMATE};
}

static bool cross_validate(portfolio *p, hdx_error *error)
{
    const cost_table *t = &p->table;
    const size_t count = t->instance_count;
    uint8_t *folds = calloc(count, sizeof *folds);
    size_t *room = calloc(count, sizeof *room);
    double *saved[SAVERS];
    bool ok = folds && room;
    for (size_t i = 0; i < SAVERS; i++)
        ok = (saved[i] = calloc(count, sizeof *saved[i])) && ok;
    ok = ok ? (p->given_folds = take_given_folds(p, folds)) || deal_folds(p, folds, error)
            : HDX_FAIL_MEMORY(error);
    for (size_t fold = 0; ok && p->folds > 1 && fold < p->folds; fold++) {
        ok = learn(p, folds, fold, room, error);
        for (size_t i = 0; ok && i < count; i++)
            if (folds[i] == fold)
                note_savings(p, i, saved);
    }
    if (ok) {
        p->schedule_gain = gain_of(p, saved[BY_SCHEDULE], saved[BY_VIRTUAL_BEST]);
        p->selector_gain = gain_of(p, saved[BY_SELECTOR], saved[BY_VIRTUAL_BEST]);
        p->gain_if_free = gain_of(p, saved[BY_FREE_SELECTOR], saved[BY_VIRTUAL_BEST]);
    }
    ok = ok && learn(p, folds, NO_FOLD, room, error);
    free(folds);
    free(room);
    for (size_t i = 0; i < SAVERS; i++)
        free(saved[i]);
    return ok;
}

bool portfolio_compute(portfolio *p, const summary *s, hdx_error *error)
{
    *p = (portfolio){.summary = s};
    if (!portfolio_is_possible(s, error) || !cost_table_fill(&p->table, s, error) ||
        !feature_table_fill(&p->features, &p->table, s->experiment, error))
        return false;
    find_contributions(p);
    return cross_validate(p, error);
}

void portfolio_free(portfolio *p)
{
    cost_table_free(&p->table);
    feature_table_free(&p->features);
}
