/* Each solver along a feature of the instances, with nothing else held still. */
#include <math.h>

#include "bench/report/plots/sweep.h"
#include "support/array.h"
#include "support/error.h"

enum {
    BINS = 8,
    LEAST_IN_BIN = 2,
};

static int by_code(const void *a, const void *b, void *codes)
{
    const size_t i = *(const size_t *)a, j = *(const size_t *)b;
    const uint32_t x = ((const uint32_t *)codes)[i], y = ((const uint32_t *)codes)[j];
    return x != y ? (x > y) - (x < y) : (i > j) - (i < j);
}

/* A step for each value where they are few. Otherwise the steps have about equal numbers of
 * instances, and no value is divided. */
static void find_steps(sweep *w, const key_column *feature, const size_t *instances, size_t count)
{
    const size_t least =
        feature->count <= BINS ? 1 : HDX_MAX((count + BINS - 1) / BINS, LEAST_IN_BIN);
    for (size_t first = 0, end; first < count; first = end) {
        end = HDX_MIN(first + least, count);
        while (end < count && feature->codes[instances[end]] == feature->codes[instances[end - 1]])
            end++;
        sweep_step *step = &w->steps[w->step_count++];
        const double middle = column_value(feature, instances[(first + end) / 2])->number;
        *step = (sweep_step){.place = middle, .instances = instances + first, .count = end - first};
        (void)snprintf(step->label, sizeof step->label, "%.*g",
                       middle == floor(middle) && fabs(middle) < 1e7 ? 7 : 3, middle);
    }
}

static bool any_finished(const summary *s)
{
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (s->all.solvers[i].outcomes[RUN_SOLVED] + s->all.solvers[i].outcomes[RUN_UNSOLVABLE] > 0)
            return true;
    return false;
}

static bool make_feature_sweeps(plot_set *set, const summary *s, hdx_error *error)
{
    if (!any_finished(s))
        return true;
    const size_t all = s->experiment->instance_count;
    size_t *instances = calloc(all + 1, sizeof *instances);
    const key_column *features[MOST_SHOWN_FEATURES];
    bool ok = instances || HDX_FAIL_MEMORY(error);
    for (size_t i = 0, shown = shown_features(set->columns, s->options.by, features), made = 0;
         ok && i < shown; i++) {
        size_t count = 0;
        for (size_t instance = 0; features[i]->is_numeric && instance < all; instance++)
            if (column_text(features[i], instance))
                instances[count++] = instance;
        qsort_r(instances, count, sizeof *instances, by_code, features[i]->codes);
        sweep w = {"growth-feature", made + 1, features[i]->name,
                   .title = {"Nothing else is held still", ""}};
        find_steps(&w, features[i], instances, count);
        made += w.step_count > 1;
        ok = w.step_count < 2 || plot_sweep(set, s, &w, error);
    }
    free(instances);
    return ok;
}

const plot_kind feature_growth_plot = {
    .title = "Growth with features",
    .link = "Features",
    .guide = "The " NOUN "s are sorted by a feature and divided into groups, and each point stands "
             "at its group's median. Other features may vary with it, so a slope shows no cause. "
             "Only the first few features are drawn, and the one that <code>--by</code> names. "
             "DNF means that half or more were not finished.",
    .needs = "a feature that has several values",
    .make = make_feature_sweeps,
};
