#include "bench/stats/separation.h"

#include "bench/stats/paired.h"
#include "bench/validate/trials.h"
#include "support/array.h"
#include "support/error.h"

/* The level is divided between two tests. The one on differences weighs instances as the score
 * does, and gets most of it. The one on ratios serves where one noisy instance is most of both
 * totals, and where a lead is large but the instances are few. */
#define SHARE_OF_DIFFERENCES 0.8
/* A lead of fewer standard errors than this is put down to luck. */
#define LUCKY_ERRORS 3

static rank_status status_of(const measurements *m, size_t solver, hdx_metric metric)
{
    const experiment *e = m->experiment;
    bool started = false, finished = false, measured = false;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        const trial *t = experiment_trial(e, instance, solver);
        /* The dispute may be a refuted stored answer's, which is no fault of the solver. */
        if (outcome_is_fault(e, t->outcome) ||
            (t->faults && standing_of_answers(e, instance) == ANSWERS_DISPUTED))
            return UNRANKED_FAULT;
        started = started || trial_started(t);
        finished = finished || trial_finished(t);
        measured = measured || !isnan(measured_figure(m, instance, solver, metric));
    }
    return !started ? UNRANKED_NOT_RUN : finished && !measured ? UNRANKED_NOT_MEASURED : RANKED;
}

void ranking_rules_init(ranking_rules *rules, const measurements *m, hdx_metric metric)
{
    *rules = (ranking_rules){.measured = m, .scale = cost_scale_of(m, metric)};
    worker_luck_measure(&rules->luck, m, &rules->scale);
    for (size_t solver = 0; solver < m->experiment->solver_count; solver++)
        rules->status[solver] = status_of(m, solver, metric);
}

bool has_cost(const ranking_rules *rules, size_t instance, size_t solver)
{
    const trial *t = experiment_trial(rules->measured->experiment, instance, solver);
    return trial_finished(t)
               ? !isnan(measured_figure(rules->measured, instance, solver, rules->scale.metric))
               : trial_started(t);
}

/* Penalties that both pay would hide any difference on the other instances. */
static double net_cost(const cost_column *ours, const cost_column *theirs, double penalty)
{
    return ours->total +
           penalty * (double)(ours->failures - HDX_MIN(ours->failures, theirs->failures));
}

typedef struct {
    size_t count;
    double *differences;
    double finished;      /* the size of the cheaper's costs without penalties, which luck moves */
    double logs, squares; /* the sums of the logarithms of the ratios, and of their squares */
} unit_gains;

static unit_gains gains_of(const cost_scale *scale, const cost_column *cheaper,
                           const cost_column *dearer, instance_subset chosen, double *scratch)
{
    const size_t span = HDX_MAX(cheaper->span, dearer->span);
    unit_gains gains = {.differences = scratch, .finished = fabs(cheaper->total)};
    double low = 0, high = 0;
    for (size_t i = 0; i < cheaper->count; i++) {
        const double ours = cheaper->costs[i], theirs = dearer->costs[i];
        if (!isnan(ours) || !isnan(theirs)) {
            low += isnan(ours) ? scale->penalty : ours;
            high += isnan(theirs) ? scale->penalty : theirs;
        }
        if (!ends_unit(chosen, i, span))
            continue;
        const double log_ratio = span > 1 ? log_cost(scale, high) - log_cost(scale, low)
                                          : dearer->logs[i] - cheaper->logs[i];
        scratch[gains.count++] = high - low;
        gains.logs += log_ratio;
        gains.squares += log_ratio * log_ratio;
        low = high = 0;
    }
    return gains;
}

/* Whether both sums are too near 0 for either test to pass, which is quick to see. */
static bool is_hopeless(const unit_gains *gains)
{
    const double deviations = 2;
    double total = 0, squares = 0;
    for (size_t i = 0; i < gains->count; i++) {
        total += gains->differences[i];
        squares += gains->differences[i] * gains->differences[i];
    }
    return total <= deviations * sqrt(squares) && gains->logs <= deviations * sqrt(gains->squares);
}

static double test_gains(const unit_gains *gains, double luck, double small_enough)
{
    if (small_enough > 0 && is_hopeless(gains))
        return 1;
    const double by_ratios =
        student_test(gains->logs, gains->squares, gains->count, luck) / (1 - SHARE_OF_DIFFERENCES);
    if (by_ratios < small_enough)
        return by_ratios;
    const double by_differences =
        sign_flip_test(gains->differences, gains->count, luck * gains->finished) /
        SHARE_OF_DIFFERENCES;
    return fmin(1, fmin(by_differences, by_ratios));
}

separation separation_test(const ranking_rules *rules, const cost_column *first,
                           const cost_column *second, instance_subset chosen, double small_enough,
                           double *scratch)
{
    const experiment *e = rules->measured->experiment;
    const cost_scale *scale = &rules->scale;
    if (first->failures == chosen.count && second->failures == chosen.count)
        return NO_SEPARATION(DOUBT_NO_DATA);
    const double ours = net_cost(first, second, scale->penalty);
    const double theirs = net_cost(second, first, scale->penalty);
    separation found = NO_SEPARATION(DOUBT_TOO_FEW);
    found.first_ahead = ours < theirs;
    found.ratio = ours == theirs ? 1 : ours >= 0 && theirs >= 0 ? ours / theirs : NAN;
    found.lead = ours == theirs ? 0 : fabs(ours - theirs) / fmin(fabs(ours), fabs(theirs));
    const cost_column *cheaper = found.first_ahead ? first : second;
    const unit_gains gains =
        gains_of(scale, cheaper, found.first_ahead ? second : first, chosen, scratch);
    const double luck = worker_luck_between(&rules->luck, first->solver, second->solver);
    found.units = gains.count;
    if (metric_is_time(scale->metric) && !times_are_comparable(e, first->solver, second->solver)) {
        found.doubt = DOUBT_NOT_COMPARABLE;
    } else if (gains.count >= FEWEST_UNITS) {
        found.p = test_gains(&gains, luck, small_enough);
        found.doubt = rules->status[cheaper->solver] == UNRANKED_FAULT ? DOUBT_FAULT
                      : found.lead <= e->settings.least_effect         ? DOUBT_SMALL_EFFECT
                      : log1p(found.lead) < LUCKY_ERRORS * luck        ? DOUBT_LUCK
                                                                       : DOUBT_CHANCE;
    }
    return found;
}

void separation_judge(separation *found, double p_adjusted)
{
    found->p_adjusted = p_adjusted > 1 ? 1 : p_adjusted;
    if (found->doubt >= DOUBT_LUCK && p_adjusted < SEPARATION_LEVEL)
        found->doubt = DOUBT_NONE;
}

separation separation_reversed(separation found)
{
    found.ratio = 1 / found.ratio;
    found.first_ahead = !found.first_ahead && found.lead > 0;
    return found;
}

bool separate_solvers(separation *found, const ranking_rules *rules, size_t first, size_t second,
                      instance_subset chosen, size_t tests, hdx_error *error)
{
    const measurements *m = rules->measured;
    const experiment *e = m->experiment;
    *found = NO_SEPARATION(DOUBT_UNDIVIDED);
    if (metric_is_time(rules->scale.metric) && subset_is_partial(e, chosen) &&
        HDX_MAX(batch_span(e, first), batch_span(e, second)) > 1)
        return true;
    size_t *instances = calloc(chosen.count + 1, sizeof *instances);
    double *scratch = calloc(units_in(&rules->scale, chosen.count) + 1, sizeof *scratch);
    instance_subset common = {instances, 0};
    cost_column ours = {0}, theirs = {0};
    bool ok = (instances && scratch) || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < chosen.count; i++)
        if (has_cost(rules, chosen.instances[i], first) &&
            has_cost(rules, chosen.instances[i], second))
            instances[common.count++] = chosen.instances[i];
    ok = ok && cost_column_fill(&ours, m, &rules->scale, first, common, error) &&
         cost_column_fill(&theirs, m, &rules->scale, second, common, error);
    if (ok) {
        *found = separation_test(rules, &ours, &theirs, common, 0, scratch);
        separation_judge(found, found->p * (double)tests);
    }
    cost_column_free(&ours);
    cost_column_free(&theirs);
    free(scratch);
    free(instances);
    return ok;
}
