#include "bench/tune/model.h"

#include <gsl/gsl_statistics_double.h>

#include "support/array.h"
#include "support/error.h"

enum {
    FIRST_SWEEPS = 4,
    KEPT_FROM_THE_START = 40, /* they cover the space */
    CLIMBING_STEPS = 60,
};

/* The fit may miss a setting by this share of how far it is above the median. */
#define SLACK 0.2
/* A setting whose estimated margin is below this is rated worse, by so many spreads for each unit.
 */
#define SAFE_MARGIN 0.2
#define MARGIN_PENALTY 8
/* So that settings of quality 1 have a margin where the least is 1. */
#define LEAST_ALLOWED_LOSS 0.002

model *model_new(const space *s, hdx_error *error)
{
    model *m = calloc(1, sizeof *m);
    if (!m) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    surrogate_init(&m->cost, s);
    surrogate_init(&m->margin, s);
    return m;
}

void model_free(model *m)
{
    if (m)
        levels_free(&m->levels);
    free(m);
}

static double margin_of(const tuning *t, size_t index)
{
    if (!tuning_is_sound(t, index) || t->request.least_quality == 0)
        return tuning_is_sound(t, index) ? 1 : -1;
    const double allowed = fmax(1 - t->request.least_quality, LEAST_ALLOWED_LOSS);
    return fmax(1 - (1 - tuning_quality(t, index).mean) / allowed, -3);
}

static void observe(model *m, const tuning *t, size_t index)
{
    const point place = t->settings[index].point;
    const double runs = m->levels.runs[index];
    if (runs > 0)
        m->cost.seen[m->cost.count++] = (observation){place, m->levels.settings[index], runs, 0};
    if ((t->fault_count > 0 || t->request.least_quality > 0) &&
        (runs > 0 || !tuning_is_sound(t, index)))
        m->margin.seen[m->margin.count++] =
            (observation){place, margin_of(t, index), runs > 0 ? runs : INFINITY, 0};
}

/* How bad the bad settings are matters little, and their cliffs must not bend the fit elsewhere. */
static void loosen_worse_half(surrogate *cost)
{
    double figures[SURROGATE_MAX_POINTS];
    for (size_t i = 0; i < cost->count; i++)
        figures[i] = cost->seen[i].figure;
    const double median = gsl_stats_median(figures, 1, cost->count);
    for (observation *o = cost->seen; o < cost->seen + cost->count; o++)
        o->slack = SLACK * fmax(o->figure - median, 0);
}

/* Where there are too many settings it takes the first, the leader and the latest. */
static void observe_all(model *m, const tuning *t)
{
    m->cost.count = m->margin.count = 0;
    const size_t skipped =
        t->setting_count > SURROGATE_MAX_POINTS ? t->setting_count - SURROGATE_MAX_POINTS + 1 : 0;
    for (size_t i = 0; i < t->setting_count; i++)
        if (i < KEPT_FROM_THE_START || i >= KEPT_FROM_THE_START + skipped || i == t->leader)
            observe(m, t, i);
    loosen_worse_half(&m->cost);
}

/* A first fit pools the settings, which gives better levels of the samples for the second. */
bool model_update(model *m, const tuning *t, bool thorough, hdx_error *error)
{
    if (!levels_fit(&m->levels, t, error))
        return false;
    observe_all(m, t);
    surrogate_fit(&m->cost, 0);
    for (size_t i = 0; i < t->setting_count; i++)
        m->levels.settings[i] = surrogate_estimate(&m->cost, &t->settings[i].point, NULL);
    levels_refit(&m->levels, m->levels.settings);
    observe_all(m, t);
    const int sweeps = !thorough ? 0 : m->sweeps++ == 0 ? FIRST_SWEEPS : 1;
    surrogate_fit(&m->cost, sweeps);
    surrogate_fit(&m->margin, sweeps);
    return true;
}

double model_rate(const model *m, const point *at, double optimism)
{
    double doubt = 0;
    const double cost = surrogate_estimate(&m->cost, at, optimism > 0 ? &doubt : NULL);
    const double margin = m->margin.count ? surrogate_estimate(&m->margin, at, NULL) : 1;
    return cost - optimism * doubt +
           MARGIN_PENALTY * m->cost.spread * fmax(SAFE_MARGIN - margin, 0);
}

typedef struct {
    double rating;
    size_t setting;
} rated;

static int by_rating(const void *first, const void *second)
{
    const rated *a = first, *b = second;
    if (a->rating != b->rating)
        return a->rating < b->rating ? -1 : 1;
    return (a->setting > b->setting) - (a->setting < b->setting);
}

bool model_sort(const model *m, const tuning *t, size_t *settings, size_t count, hdx_error *error)
{
    rated *all = calloc(count + 1, sizeof *all);
    if (!all)
        return HDX_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        all[i] = (rated){tuning_is_sound(t, settings[i])
                             ? model_rate(m, &t->settings[settings[i]].point, 0)
                             : INFINITY,
                         settings[i]};
    qsort(all, count, sizeof *all, by_rating);
    for (size_t i = 0; i < count; i++)
        settings[i] = all[i].setting;
    free(all);
    return true;
}

size_t *model_rank(const model *m, const tuning *t, size_t *count, hdx_error *error)
{
    size_t *settings = calloc(t->setting_count + 1, sizeof *settings);
    *count = 0;
    for (size_t i = 0; settings && i < m->levels.setting_count; i++)
        if (m->levels.runs[i] > 0 && tuning_is_sound(t, i))
            settings[(*count)++] = i;
    if (settings ? model_sort(m, t, settings, *count, error) : HDX_FAIL_MEMORY(error))
        return settings;
    free(settings);
    return NULL;
}

bool model_propose(const model *m, const tuning *t, point start, double optimism, point *found)
{
    double here = model_rate(m, &start, optimism), best = INFINITY;
    for (int step = 0; step < CLIMBING_STEPS; step++) {
        const point next = space_draw_near(t->space, &start, t->random);
        const double rating = model_rate(m, &next, optimism);
        if (rating < best && tuning_find(t, &next) == NO_SETTING) {
            best = rating;
            *found = next;
        }
        if (rating <= here) {
            here = rating;
            start = next;
        }
    }
    return best < INFINITY;
}
