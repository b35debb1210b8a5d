/* Which parameters mattered: a path from the default to the choice, one parameter at a time. The
 * model orders the steps, the largest gain first, and runs on the same samples measure them. */
#include "bench/tune/outcome.h"
#include "bench/tune/race.h"
#include "bench/tune/tasks.h"
#include "support/error.h"

enum {
    MOST_SAMPLES = 40,
    LEAST_TIMED_SAMPLES = 5,
};

/* Of the search's time. Settings near the default may be very slow, and are not cut. */
#define MOST_TIME_SHARE 0.2

typedef struct {
    size_t settings[SPACE_MAX_PARAMETERS + 1]; /* from the default on */
    size_t count;
    size_t samples[MOST_SAMPLES];
    size_t sample_count;
} route;

static bool plan_steps(tuning *t, const model *m, size_t choice, ablation *path, route *way,
                       hdx_error *error)
{
    const point goal = t->settings[choice].point;
    way->settings[way->count++] = DEFAULT_SETTING;
    for (point here = t->space->preset; space_differences(t->space, &here, &goal) > 0;) {
        size_t best = SIZE_MAX;
        double least = INFINITY;
        for (size_t i = 0; i < t->space->count; i++) {
            point next = here;
            next.at[i] = goal.at[i];
            const double rating = model_rate(m, &next, 0);
            if (here.at[i] != goal.at[i] && (best == SIZE_MAX || rating < least)) {
                best = i;
                least = rating;
            }
        }
        here.at[best] = goal.at[best];
        if (!tuning_add(t, &here, &way->settings[way->count], error))
            return false;
        path->steps[path->count++] =
            (ablation_step){best, way->settings[way->count++], NAN, NAN, false};
    }
    return true;
}

static size_t count_missing(const tuning *t, const route *way, size_t sample)
{
    size_t missing = 0;
    for (size_t i = 0; i < way->count; i++) {
        const tuning_run *run = tuning_run_of(t, way->settings[i], sample);
        missing += !run || run->cut;
    }
    return missing;
}

/* On samples that the choice has run, with those that the default has run too first. */
static bool run_route(tuning *t, const model *m, route *way, hdx_error *error)
{
    size_t *order = race_order(t, &m->levels, error);
    const size_t choice = way->settings[way->count - 1], known = m->levels.sample_count;
    const double until = tuning_is_timed(t) ? t->elapsed * (1 + MOST_TIME_SHARE) : INFINITY;
    bool ok = order != NULL;
    for (size_t i = 0; ok && i < 2 * known && way->sample_count < MOST_SAMPLES; i++) {
        const size_t sample = order[i % known];
        if (sample == SIZE_MAX || !tuning_run_of(t, choice, sample) ||
            (i < known && !tuning_run_of(t, DEFAULT_SETTING, sample)))
            continue;
        order[i % known] = SIZE_MAX;
        if (count_missing(t, way, sample) <= t->request.most_runs - t->search_runs &&
            (t->elapsed <= until || way->sample_count < LEAST_TIMED_SAMPLES))
            ok = tasks_complete(t, way->settings, way->count, &sample, 1, error);
        if (count_missing(t, way, sample) == 0)
            way->samples[way->sample_count++] = sample;
    }
    free(order);
    return ok;
}

static double cost_on(const tuning *t, size_t index, size_t sample)
{
    return tuning_cost(t, tuning_run_of(t, index, sample));
}

static double mean_cost(const tuning *t, const route *way, size_t index)
{
    double total = 0;
    for (size_t i = 0; i < way->sample_count; i++)
        total += cost_on(t, index, way->samples[i]);
    return way->sample_count > 0 && tuning_is_sound(t, index) ? total / (double)way->sample_count
                                                              : NAN;
}

static bool gain_is_clear(const tuning *t, const levels *fit, const route *way, size_t before,
                          size_t after)
{
    const double count = (double)way->sample_count;
    double total = 0, squares = 0;
    for (size_t i = 0; i < way->sample_count; i++) {
        const double gain = levels_scale(fit, cost_on(t, before, way->samples[i])) -
                            levels_scale(fit, cost_on(t, after, way->samples[i]));
        total += gain;
        squares += gain * gain;
    }
    return count > 1
               ? total > 2 * sqrt(fmax(squares - total * total / count, 0) / (count - 1) * count)
               : total > 0 && t->most_samples == 1;
}

/* A setting at fault has no cost, so the steps on both sides of it share one gain. */
static void share_gains(const tuning *t, const levels *fit, const route *way, ablation *path)
{
    path->samples = way->sample_count;
    path->default_cost = mean_cost(t, way, DEFAULT_SETTING);
    double total = 0, before = path->default_cost;
    for (size_t i = 0, first = 0; i < path->count; i++) {
        const double cost = path->steps[i].cost = mean_cost(t, way, path->steps[i].setting);
        if (isnan(cost))
            continue;
        const double gain = isnan(before) ? NAN : fmax(before - cost, 0);
        for (size_t k = first; k <= i; k++) {
            path->steps[k].share = gain / (double)(i + 1 - first);
            path->steps[k].clear =
                gain > 0 && gain_is_clear(t, fit, way, way->settings[first], way->settings[i + 1]);
        }
        total += isnan(gain) ? 0 : gain;
        before = cost;
        first = i + 1;
    }
    for (size_t i = 0; total > 0 && i < path->count; i++)
        path->steps[i].share /= total;
}

bool tuning_ablate(tuning *t, model *m, size_t choice, ablation *path, hdx_error *error)
{
    *path = (ablation){.default_cost = NAN};
    route way = {0};
    if (choice == NO_SETTING || choice == DEFAULT_SETTING)
        return true;
    if (!model_update(m, t, true, error) || !plan_steps(t, m, choice, path, &way, error))
        return false;
    if (path->count == 1) {
        path->steps[0].share = 1;
        path->steps[0].clear = true;
        return true;
    }
    if (!run_route(t, m, &way, error))
        return false;
    share_gains(t, &m->levels, &way, path);
    return true;
}
