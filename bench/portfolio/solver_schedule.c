#include "bench/portfolio/solver_schedule.h"

#include <string.h>

#include "support/array.h"

/* A step's time is a round number. That reads well, and leaves a margin above the slowest run that
 * the step was fitted to. */
static const double round_numbers[] = {1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8};

enum {
    SHORTEST_POWER = -7, /* of ten, in seconds */
    DURATIONS = 16 * HDX_COUNT_OF(round_numbers),
};

typedef struct {
    const cost_table *t;
    instance_subset chosen;
    double durations[DURATIONS]; /* ascending */
} learner;

typedef struct {
    solver_schedule plan;
    double total; /* of the chosen instances' samples */
} candidate;

/* The time at which one of these steps finishes, counted from the first; or INFINITY. */
static double finish_time(const schedule_step *steps, size_t count, const double *times)
{
    double elapsed = 0;
    for (const schedule_step *step = steps; step < steps + count; step++) {
        if (times[step->solver] <= step->seconds && times[step->solver] < INFINITY)
            return elapsed + times[step->solver];
        elapsed += step->seconds;
    }
    return INFINITY;
}

double schedule_cost(const solver_schedule *plan, const cost_table *t, size_t instance)
{
    double total = 0;
    for (size_t sample = 0; sample < t->samples; sample++) {
        const double end = finish_time(plan->steps, plan->count, sample_times(t, instance, sample));
        total += end < INFINITY ? end : t->penalty;
    }
    return total / (double)t->samples;
}

static double length_of(const schedule_step *steps, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += steps[i].seconds;
    return total;
}

/* How many durations are below this time. */
static size_t count_below(const learner *l, double seconds)
{
    size_t low = 0;
    for (size_t size = DURATIONS; size > 1; size -= size / 2)
        low += l->durations[low + size / 2] < seconds ? size / 2 : 0;
    return low + (l->durations[low] < seconds);
}

/* The total cost at each duration d is constant + slope * d, and both are kept as differences from
 * the duration before. So one pass over the instances prices every duration. */
typedef struct {
    double constant[DURATIONS + 1], slope[DURATIONS + 1];
} cost_curve;

static void add_piece(cost_curve *curve, size_t from, size_t to, double constant, double slope)
{
    if (from >= to)
        return;
    curve->constant[from] += constant;
    curve->constant[to] -= constant;
    curve->slope[from] += slope;
    curve->slope[to] -= slope;
}

/* As step `at` grows from nothing, it delays the later steps, then leaves the last too little time,
 * and at some point finishes the instance itself. */
static void add_sample(cost_curve *curve, const learner *l, const solver_schedule *plan, size_t at,
                       const double *times)
{
    const schedule_step *steps = plan->steps, *last = &steps[plan->count - 1];
    const double earlier = finish_time(steps, at, times), start = length_of(steps, at);
    if (earlier < INFINITY) {
        add_piece(curve, 0, DURATIONS, earlier, 0);
        return;
    }
    const double own = times[steps[at].solver];
    const size_t enough = own < INFINITY ? count_below(l, own) : DURATIONS;
    double later = finish_time(steps + at + 1, plan->count - at - 2, times);
    size_t harmless = enough;
    if (later == INFINITY) {
        later = finish_time(steps + at + 1, plan->count - at - 1, times);
        const double spare = last->seconds - times[last->solver];
        harmless =
            later < INFINITY ? HDX_MIN(enough, count_below(l, nextafter(spare, INFINITY))) : 0;
    }
    add_piece(curve, 0, harmless, start + later, 1);
    add_piece(curve, harmless, enough, l->t->penalty, 0);
    add_piece(curve, enough, DURATIONS, start + own, 0);
}

/* Finds the best time for a step before the last, and keeps the plan if it beats `best`. */
static void try_plan(const learner *l, solver_schedule plan, size_t at, candidate *best)
{
    for (size_t i = 1; i < plan.count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (plan.steps[i].solver == plan.steps[earlier].solver)
                return;
    plan.steps[at].seconds = 0;
    const double room = l->t->limit - length_of(plan.steps, plan.count - 1);
    plan.steps[plan.count - 1].seconds = room;
    cost_curve curve = {{0}, {0}};
    for (size_t i = 0; i < l->chosen.count; i++)
        for (size_t sample = 0; sample < l->t->samples; sample++)
            add_sample(&curve, l, &plan, at, sample_times(l->t, l->chosen.instances[i], sample));
    double constant = 0, slope = 0;
    for (size_t i = 0; i < DURATIONS && l->durations[i] < room; i++) {
        constant += curve.constant[i];
        slope += curve.slope[i];
        const double total = constant + slope * l->durations[i];
        /* Rounding must not pass for a gain, or the search might not end. */
        if (total < best->total * (1 - 1e-9)) {
            plan.steps[at].seconds = l->durations[i];
            plan.steps[plan.count - 1].seconds = room - l->durations[i];
            *best = (candidate){plan, total};
        }
    }
}

/* The last step has no time of its own to choose, so the one before it is chosen again. */
static void try_every_solver(const learner *l, solver_schedule plan, size_t at, candidate *best)
{
    for (size_t solver = 0; solver < l->t->solver_count; solver++) {
        plan.steps[at].solver = solver;
        try_plan(l, plan, HDX_MIN(at, plan.count - 2), best);
    }
}

static solver_schedule with_gap_at(solver_schedule plan, size_t at)
{
    memmove(&plan.steps[at + 1], &plan.steps[at], (plan.count++ - at) * sizeof *plan.steps);
    return plan;
}

/* Changes one step at a time, or swaps two, while that helps. */
static void polish(const learner *l, candidate *best)
{
    for (double before = INFINITY; best->total < before;) {
        before = best->total;
        for (size_t at = 0; at < best->plan.count; at++)
            try_every_solver(l, best->plan, at, best);
        for (size_t at = 0; at + 1 < best->plan.count; at++) {
            solver_schedule swapped = best->plan;
            swapped.steps[at] = best->plan.steps[at + 1];
            swapped.steps[at + 1] = best->plan.steps[at];
            try_plan(l, swapped, at, best);
        }
    }
}

static candidate best_alone(const learner *l)
{
    candidate best = {.total = INFINITY};
    for (size_t solver = 0; solver < l->t->solver_count; solver++) {
        double total = 0;
        for (size_t i = 0; i < l->chosen.count; i++)
            total += delayed_cost(l->t, l->chosen.instances[i], solver, 0) * (double)l->t->samples;
        if (total < best.total)
            best = (candidate){{{{solver, l->t->limit}}, 1}, total};
    }
    return best;
}

solver_schedule schedule_learn(const cost_table *t, instance_subset chosen, double least_gain)
{
    learner l = {t, chosen, {0}};
    for (size_t i = 0; i < DURATIONS; i++) {
        /* Dividing gives the double that the decimal reads as. */
        const int power = SHORTEST_POWER + (int)(i / HDX_COUNT_OF(round_numbers)) - 1;
        const double tenths = round(10 * round_numbers[i % HDX_COUNT_OF(round_numbers)]);
        l.durations[i] = power < 0 ? tenths / pow(10, -power) : tenths * pow(10, power);
    }
    candidate best = best_alone(&l);
    while (best.plan.count < HDX_MIN(MOST_STEPS, t->solver_count)) {
        candidate longer = {.total = INFINITY};
        for (size_t at = 0; at <= best.plan.count; at++)
            try_every_solver(&l, with_gap_at(best.plan, at), at, &longer);
        if (longer.total == INFINITY)
            break;
        polish(&l, &longer);
        if (best.total - longer.total <= least_gain * (double)(chosen.count * t->samples))
            break;
        best = longer;
    }
    return best.plan;
}
