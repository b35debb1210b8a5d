#include "bench/tune/race.h"

#include <gsl/gsl_cdf.h>

#include "bench/tune/tasks.h"
#include "support/array.h"
#include "support/error.h"

enum {
    LEAST_TO_TEST = 5, /* samples */
    LEAST_TO_TIE = 10,
    ALWAYS_CHECKED = 256,
};

/* Of the test that drops a setting. It is strict, since it is made at every step. */
#define DROPPING_LEVEL 0.005

typedef struct {
    size_t setting;
    double total;
} entrant;

typedef struct {
    tuning *tuning;
    model *model;
    entrant *entrants;
    size_t count;
    task *tasks;
    size_t *order; /* of the `known` samples; new ones follow those */
    size_t known;
    size_t steps; /* samples that all the entrants have run */
} race;

typedef struct {
    double key;
    size_t sample;
} drawn_sample;

static int by_key(const void *first, const void *second)
{
    const drawn_sample *a = first, *b = second;
    if (a->key != b->key)
        return a->key > b->key ? -1 : 1;
    return (a->sample > b->sample) - (a->sample < b->sample);
}

size_t *race_order(const tuning *t, const levels *fit, hdx_error *error)
{
    const size_t count = fit->sample_count;
    size_t *order = calloc(count + 1, sizeof *order);
    drawn_sample *drawn = calloc(count + 1, sizeof *drawn);
    if (!order || !drawn) {
        free(order);
        free(drawn);
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    for (size_t sample = 0; sample < count; sample++)
        drawn[sample] =
            (drawn_sample){fit->weights[sample] / -log(random_share(t->random)), sample};
    for (size_t i = 0; i < t->setting_count; i++)
        for (size_t sample = 0; !tuning_is_sound(t, i) && sample < count; sample++) {
            const tuning_run *run = tuning_run_of(t, i, sample);
            if (run && run->instance == t->settings[i].fault.instance &&
                run->round == t->settings[i].fault_round)
                drawn[sample].key = INFINITY;
        }
    qsort(drawn, count, sizeof *drawn, by_key);
    for (size_t i = 0; i < count; i++)
        order[i] = drawn[i].sample;
    free(drawn);
    return order;
}

static size_t sample_at(const race *r, size_t step)
{
    return step < r->known ? r->order[step] : step;
}

static double cost_at(const race *r, size_t index, size_t step)
{
    return tuning_cost(r->tuning, tuning_run_of(r->tuning, index, sample_at(r, step)));
}

/* A tie goes to the one that is nearer the default. Before any step it is the favourite. */
static const entrant *find_best(const race *r)
{
    const tuning *t = r->tuning;
    const entrant *best = NULL;
    size_t fewest = 0;
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
        const size_t changes =
            r->steps
                ? space_differences(t->space, &t->settings[e->setting].point, &t->space->preset)
                : 0;
        if ((!best || e->total < best->total || (e->total == best->total && changes < fewest)) &&
            tuning_may_win(t, e->setting)) {
            best = e;
            fewest = changes;
        }
    }
    return best;
}

/* The best so far goes first, and sets the pace. The more noise there is and the fewer samples, the
 * further behind a setting may be and still win. */
static bool set_pace(race *r, pace *to_beat, hdx_error *error)
{
    tuning *t = r->tuning;
    const entrant *best = tasks_can_be_cut(t) ? find_best(r) : NULL;
    const size_t sample = sample_at(r, r->steps);
    const double noise = fmax(0.25, fmin(r->model->levels.noise, 1));
    *to_beat = (pace){INFINITY, INFINITY, 1.5 * exp(3 * noise / sqrt((double)r->steps + 1))};
    if (!best)
        return true;
    if (!tasks_complete(t, &best->setting, 1, &sample, 1, error))
        return false;
    if (tuning_run_of(t, best->setting, sample) && tuning_may_win(t, best->setting)) {
        to_beat->last = cost_at(r, best->setting, r->steps);
        to_beat->total = best->total + to_beat->last;
    }
    return true;
}

/* A run that was cut is made again only under a limit that is much higher. The default is never
 * cut, since its answers and costs are the measure of the others. */
static bool run_step(race *r, hdx_error *error)
{
    tuning *t = r->tuning;
    pace to_beat;
    if (!set_pace(r, &to_beat, error))
        return false;
    const size_t sample = sample_at(r, r->steps);
    size_t count = 0;
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
        const tuning_run *run = tuning_run_of(t, e->setting, sample);
        if (run && !(run->cut && pace_limit(t, to_beat, e->total) > 2 * run->value))
            continue;
        task *added = &r->tasks[count++];
        *added = task_on_sample(t, e->setting, sample);
        added->may_be_cut = tasks_can_be_cut(t) && e->setting != DEFAULT_SETTING;
        added->spent = e->total;
    }
    const bool ok = tasks_run(t, r->tasks, count, to_beat, error);
    tasks_release(r->tasks, count);
    return ok;
}

/* Going through all the steps so far is done ever more rarely, or a long race would take its
 * square. */
static bool is_checkpoint(const race *r)
{
    return r->steps < ALWAYS_CHECKED ||
           r->steps % ((size_t)1 << (ilogb((double)r->steps) - 4)) == 0;
}

/* False where the budget ran out within the step, which then does not count. */
static bool count_step(race *r)
{
    const tuning *t = r->tuning;
    const size_t sample = sample_at(r, r->steps);
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++)
        if (!tuning_run_of(t, e->setting, sample))
            return false;
    r->steps++;
    size_t kept = 0;
    for (const entrant *e = r->entrants; e < r->entrants + r->count; e++) {
        /* From the start, since the penalty may have grown. */
        entrant counted = {e->setting, is_checkpoint(r) ? 0 : e->total};
        for (size_t step = is_checkpoint(r) ? 0 : r->steps - 1; step < r->steps; step++)
            counted.total += cost_at(r, e->setting, step);
        if (tuning_is_sound(t, e->setting) && !tuning_run_of(t, e->setting, sample)->cut)
            r->entrants[kept++] = counted;
    }
    r->count = kept;
    return true;
}

/* By a paired t-test against the best. One that ties on every instance has nothing more to show. */
static bool is_clear_loser(const race *r, const entrant *e, const entrant *best)
{
    const tuning *t = r->tuning;
    const double count = (double)r->steps;
    if (t->request.least_quality > 0) {
        const mean_quality quality = tuning_quality(t, e->setting);
        if (quality.mean + 2 * quality.standard_error < t->request.least_quality)
            return true;
    }
    if (!best || e->setting == best->setting || e->total < best->total)
        return false;
    double total = 0, squares = 0;
    for (size_t step = 0; step < r->steps; step++) {
        const double loss = levels_scale(&r->model->levels, cost_at(r, e->setting, step)) -
                            levels_scale(&r->model->levels, cost_at(r, best->setting, step));
        total += loss;
        squares += loss * loss;
    }
    if (squares == 0)
        return r->steps >= HDX_MAX(t->training_count, (size_t)LEAST_TO_TIE);
    const double variance = fmax(squares - total * total / count, 0) / (count - 1);
    return total > gsl_cdf_tdist_Qinv(DROPPING_LEVEL, count - 1) * sqrt(variance * count);
}

static void drop_clear_losers(race *r)
{
    const entrant *found = find_best(r);
    const entrant best = found ? *found : (entrant){0};
    size_t kept = 0;
    for (size_t i = 0; i < r->count; i++)
        if (r->steps < LEAST_TO_TEST || !is_clear_loser(r, &r->entrants[i], found ? &best : NULL))
            r->entrants[kept++] = r->entrants[i];
    r->count = kept;
}

/* Keeps the half that the model rates best, with the best by its own runs in the last place. */
static bool halve(race *r, hdx_error *error)
{
    size_t *sorted = calloc(r->count + 1, sizeof *sorted);
    if (!sorted)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < r->count; i++)
        sorted[i] = r->entrants[i].setting;
    const bool ok = model_update(r->model, r->tuning, r->model->sweeps == 0, error) &&
                    model_sort(r->model, r->tuning, sorted, r->count, error);
    const entrant *best = find_best(r);
    const size_t half = (r->count + 1) / 2;
    for (size_t i = half; best && i < r->count; i++)
        if (sorted[i] == best->setting)
            sorted[half - 1] = best->setting;
    size_t kept = 0;
    for (size_t i = 0; i < r->count; i++)
        for (size_t k = 0; k < half; k++)
            if (sorted[k] == r->entrants[i].setting)
                r->entrants[kept++] = r->entrants[i];
    r->count = kept;
    free(sorted);
    return ok;
}

/* Successive halving: each halving that is still to come gets an equal share of the runs. */
static bool run_steps(race *r, race_plan plan, hdx_error *error)
{
    tuning *t = r->tuning;
    const double end = (double)t->search_runs + plan.runs;
    double stage_start = (double)t->search_runs;
    while (r->count > 0 && r->steps < t->most_samples &&
           (r->steps == 0 ||
            (r->count > 1 && (double)t->search_runs < end && tuning_spent(t) < plan.until))) {
        if (!run_step(r, error))
            return false;
        if (!count_step(r))
            break;
        if (r->steps == LEAST_TO_TEST && !levels_fit(&r->model->levels, t, error))
            return false;
        if (is_checkpoint(r))
            drop_clear_losers(r);
        const double now = (double)t->search_runs, count = (double)r->count;
        if (count <= 2 || count * (double)(t->most_samples - r->steps) <= end - now ||
            (now - stage_start) * ceil(log2(count)) < end - stage_start)
            continue;
        if (!halve(r, error))
            return false;
        stage_start = now;
    }
    return true;
}

bool race_run(tuning *t, model *m, race_plan plan, size_t *winner, hdx_error *error)
{
    if (!tasks_refresh(t, error) || !levels_fit(&m->levels, t, error))
        return false;
    race r = {t,
              m,
              calloc(plan.count + 1, sizeof(entrant)),
              0,
              calloc(plan.count + 1, sizeof(task)),
              race_order(t, &m->levels, error),
              t->sample_count,
              0};
    bool ok = r.order && ((r.entrants && r.tasks) || HDX_FAIL_MEMORY(error));
    for (size_t i = 0; ok && i < plan.count; i++) {
        size_t first = 0;
        while (plan.settings[first] != plan.settings[i])
            first++;
        if (first == i && tuning_is_sound(t, plan.settings[i]))
            r.entrants[r.count++] = (entrant){plan.settings[i], 0};
    }
    ok = ok && run_steps(&r, plan, error);
    const entrant *best = ok ? find_best(&r) : NULL;
    *winner = best ? best->setting : NO_SETTING;
    free(r.entrants);
    free(r.tasks);
    free(r.order);
    return ok;
}
