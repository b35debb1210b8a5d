#include "bench/stats/luck.h"

#include "support/array.h"

/* Few rounds can agree by chance, so each worker is taken to have at least this much luck. A user
 * who asks for smaller effects vouches for a steadier machine. */
#define LEAST_LUCK 0.03
#define LUCK_PER_LEAST_EFFECT 0.6
/* A pair that varies more has noise of its own, which says nothing of the other solvers. */
#define MOST_SHARED_VARIANCE (2 * 0.07 * 0.07)

/* Nearly the logarithm of the ratio. It is bounded, or one preemption would make a round's mean. */
static double shift_of(double seconds, double median)
{
    const double shift = seconds > 0 ? 2 * (seconds - median) / (seconds + median) : 0;
    return shift > M_LN2 ? M_LN2 : shift < -M_LN2 ? -M_LN2 : shift;
}

static double variance_of(double total, double squares, uint32_t count)
{
    return count > 1 ? (squares - total * total / count) / (count - 1) : 0;
}

static void measure_solver(worker_luck *luck, const measurements *m, size_t solver)
{
    const experiment *e = m->experiment;
    double totals[LUCK_ROUNDS] = {0}, variances = 0;
    size_t counts[LUCK_ROUNDS] = {0}, finished = 0, runs = 0;
    for (size_t instance = 0; instance < e->instance_count; instance++) {
        const trial *t = experiment_trial(e, instance, solver);
        if (!trial_finished(t))
            continue;
        finished++;
        runs += t->rounds;
        const uint32_t rounds = HDX_MIN((uint32_t)t->rounds, (uint32_t)LUCK_ROUNDS);
        double total = 0, squares = 0;
        for (uint32_t round = 0; round < rounds; round++) {
            const double shift = shift_of(round_figure(m, instance, solver, round, m->clock),
                                          measured_seconds(m, instance, solver));
            totals[round] += shift;
            counts[round]++;
            total += shift;
            squares += shift * shift;
        }
        variances += variance_of(total, squares, rounds);
    }
    luck->noise[solver] = finished > 0 ? (float)(variances / (double)(finished * finished)) : 0;
    /* A round that an interruption cut to less than half says too little. */
    luck->rounds[solver] = finished > 0 ? (uint32_t)((runs + finished / 2) / finished) : 1;
    for (size_t round = 0; round < LUCK_ROUNDS && counts[round] > 0; round++)
        luck->shifts[solver][round] = (float)(totals[round] / (double)counts[round]);
}

static uint32_t rounds_seen(const worker_luck *luck, size_t a, size_t b)
{
    return HDX_MIN(HDX_MIN(luck->rounds[a], luck->rounds[b]), (uint32_t)LUCK_ROUNDS);
}

/* What slows both solvers in a round cancels. The noise of single runs is taken off, since the test
 * on instances sees that. */
static double variance_seen(const worker_luck *luck, size_t a, size_t b)
{
    const uint32_t rounds = rounds_seen(luck, a, b);
    double total = 0, squares = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        const double difference = luck->shifts[a][round] - luck->shifts[b][round];
        total += difference;
        squares += difference * difference;
    }
    return variance_of(total, squares, rounds) - luck->noise[a] - luck->noise[b];
}

void worker_luck_measure(worker_luck *luck, const measurements *m, const cost_scale *scale)
{
    const experiment *e = m->experiment;
    *luck = (worker_luck){0};
    /* Where runs are the units, the test itself sees how they vary. */
    if (!metric_is_time(scale->metric) || scale->rounds > 0)
        return;
    double squares = 0, freedom = 0;
    for (size_t a = 0; a < e->solver_count; a++) {
        measure_solver(luck, m, a);
        for (size_t b = 0; b < a; b++) {
            const double more = rounds_seen(luck, a, b) - 1;
            squares += more * fmin(variance_seen(luck, a, b), MOST_SHARED_VARIANCE);
            freedom += more;
        }
    }
    /* The pairs of k solvers hold only k - 1 independent differences. An estimate with few degrees
     * of freedom is often too low, and is raised as Student's distribution would. */
    const double independent = 2 * freedom / (double)e->solver_count;
    const double seen = freedom > 0 ? squares / freedom * (1 + 2 / independent) : 0;
    const double least = fmin(LEAST_LUCK, LUCK_PER_LEAST_EFFECT * e->settings.least_effect);
    luck->usual_variance = fmax(seen, 2 * least * least);
}

double worker_luck_between(const worker_luck *luck, size_t a, size_t b)
{
    if (luck->usual_variance == 0)
        return 0;
    /* A time is the median of its rounds, which varies pi / 2 times as much as their mean. */
    const double share = fmin(1, M_PI_2 / HDX_MIN(luck->rounds[a], luck->rounds[b]));
    return sqrt(share * fmax(luck->usual_variance, variance_seen(luck, a, b)));
}
