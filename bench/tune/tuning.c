#include "bench/tune/tuning.h"

#include <string.h>

#include "bench/stats/quality.h"
#include "bench/support/template.h"
#include "support/array.h"
#include "support/error.h"

enum {
    LEAST_TIMED_SAMPLES = 60, /* on few instances, rounds make up the number */
    RANDOM_STREAM = 0x74756e65,
};

bool setting_configure(setting *made, const space *s, const solver_list *all, hdx_error *error)
{
    solver_config *config = &made->config;
    *config = all->items[0];
    config->parameters = NULL;
    config->label = space_describe(s, &made->point, error);
    config->text = space_fill(s, &made->point, error);
    if (!config->label || !config->text)
        return false;
    if (config->kind == SOLVER_EXTERNAL)
        return true;
    solver_traits traits;
    if (!solver_list_problem(all)->type->worker->describe(all->registry, config->text, &traits,
                                                          error)) {
        hdx_error_append(error, " (in the setting %s)", config->text);
        return false;
    }
    config->promise = traits.promise;
    config->built_in = traits.built_in;
    made->proof = traits.proof;
    return true;
}

size_t tuning_find(const tuning *t, const point *at)
{
    for (size_t i = 0; i < t->setting_count; i++)
        if (space_differences(t->space, &t->settings[i].point, at) == 0)
            return i;
    return NO_SETTING;
}

bool tuning_add(tuning *t, const point *at, size_t *index, hdx_error *error)
{
    if ((*index = tuning_find(t, at)) != NO_SETTING)
        return true;
    const setting made = {.point = *at};
    if (!HDX_RESERVE(t->settings, t->setting_capacity, t->setting_count + 1, error))
        return false;
    *index = t->setting_count++;
    t->settings[*index] = made;
    return setting_configure(&t->settings[*index], t->space, t->places, error);
}

bool tuning_is_timed(const tuning *t)
{
    return !t->request.by_solutions && metric_is_time(t->request.metric);
}

bool tuning_is_randomised(const tuning *t)
{
    return t->places->items[0].randomised || template_names(t->space->pattern, "seed") ||
           strstr(t->space->pattern, "HOLEDOX_SEED");
}

/* A second round is made only where it can say something new. */
static size_t count_samples(const tuning *t)
{
    const size_t by_rounds = t->training_count * t->base->settings.rounds;
    if (t->request.rounds_given)
        return by_rounds;
    if (tuning_is_randomised(t))
        return UINT32_MAX >> 1;
    return tuning_is_timed(t) ? HDX_MAX(by_rounds, (size_t)LEAST_TIMED_SAMPLES) : t->training_count;
}

bool tuning_start(tuning *t, hdx_error *error)
{
    t->leader = DEFAULT_SETTING;
    t->least_value = t->most_value = t->clock_start = NAN;
    t->bar = progress_start();
    t->last_runs = calloc(t->base->instance_count, sizeof *t->last_runs);
    t->warm = calloc(t->pool->count * t->places->count, sizeof *t->warm);
    if (!t->last_runs || !t->warm)
        return HDX_FAIL_MEMORY(error);
    if (!(t->random = random_new(error)))
        return false;
    random_start(t->random, t->base->settings.seed, (uint64_t)RANDOM_STREAM << 32);
    size_t index;
    if (!validator_start(&t->validator, t->base->problem, VALIDATOR_EXPANSIONS, error) ||
        !tuning_split(t, error) || !tuning_add(t, &t->space->preset, &index, error))
        return false;
    t->most_samples = count_samples(t);
    return true;
}

void tuning_free(tuning *t)
{
    for (setting *s = t->settings; t->setting_count > 0 && s < t->settings + t->setting_count;
         s++) {
        free(s->config.label);
        free(s->config.text);
        free(s->runs);
        free((void *)s->fault.reason);
        free((void *)s->fault.command);
    }
    free(t->settings);
    free(t->runs);
    free(t->last_runs);
    free(t->training);
    free(t->test);
    free(t->warm);
    if (t->random)
        random_free(t->random);
    validator_free(&t->validator);
    *t = (tuning){0};
}

size_t tuning_count_runs(const tuning *t, size_t index)
{
    size_t count = 0;
    for (size_t sample = 0; sample < t->settings[index].sample_count; sample++)
        count += tuning_run_of(t, index, sample) != NULL;
    return count;
}

size_t tuning_count_tried(const tuning *t)
{
    size_t count = 0;
    for (size_t i = 0; i < t->setting_count; i++)
        count += t->settings[i].sample_count > 0;
    return count;
}

/* As in a benchmark it is twice the limit, or twice the most. Values may be negative here. */
static double penalty(const tuning *t)
{
    const hdx_limits *limits = &t->base->settings.limits;
    if (tuning_is_timed(t) && limits->seconds > 0)
        return 2 * limits->seconds;
    if (!t->request.by_solutions && t->request.metric == HDX_METRIC_EXPANDED && limits->expansions)
        return 2 * (double)limits->expansions;
    const double lead = fmax(fabs(t->most_value), t->most_value - t->least_value);
    return lead > 0 ? t->most_value + lead : 1;
}

double tuning_cost(const tuning *t, const tuning_run *run)
{
    return isnan(run->value) ? penalty(t) : run->value;
}

static double best_solution(const tuning *t, uint32_t instance)
{
    const evidence *known = &t->base->evidence[instance];
    double best = known->upper;
    for (uint32_t link = evidence_is_settled(known) ? 0 : t->last_runs[instance]; link != 0;
         link = t->runs[link - 1].previous)
        if (tuning_is_sound(t, t->runs[link - 1].setting))
            best = fmin(best, t->runs[link - 1].solution);
    return best;
}

double tuning_run_quality(const tuning *t, const tuning_run *run)
{
    const problem *p = t->base->problem;
    const double best =
        run->cut || p->goal == GOAL_EQUAL ? NO_SOLUTION : best_solution(t, run->instance);
    return best == NO_SOLUTION ? NAN : solution_quality(p, best, run->solution);
}

mean_quality tuning_quality(const tuning *t, size_t index)
{
    double count = 0, losses = 0, squares = 0;
    for (size_t sample = 0; sample < t->settings[index].sample_count; sample++) {
        const tuning_run *run = tuning_run_of(t, index, sample);
        const double loss = run ? 1 - tuning_run_quality(t, run) : NAN;
        if (isnan(loss))
            continue;
        count++;
        losses += loss;
        squares += loss * loss;
    }
    const double variance = count > 1 ? (squares - losses * losses / count) / (count - 1) : 0;
    return (mean_quality){1 - losses / fmax(count, 1), sqrt(fmax(variance, 0) / fmax(count, 1))};
}

bool tuning_may_win(const tuning *t, size_t index)
{
    if (!tuning_is_sound(t, index) || t->request.least_quality == 0)
        return tuning_is_sound(t, index);
    const mean_quality quality = tuning_quality(t, index);
    return quality.mean - quality.standard_error >= t->request.least_quality;
}

double tuning_spent(const tuning *t)
{
    return fmax((double)t->search_runs / (double)t->request.most_runs,
                t->elapsed / t->request.most_seconds);
}

double tuning_expected_runs(const tuning *t)
{
    const double by_clock =
        (double)t->search_runs * t->request.most_seconds / fmax(t->elapsed, 1e-3);
    return fmin((double)t->request.most_runs, by_clock);
}
