/* Usage: resample RESULTS...
 * Takes each file's puzzles for a population, draws samples from it, and counts how often the 95%
 * intervals of each pair of solvers hold the population's typical ratio. Exits with 1 if those of
 * any pair hold it less than 93% of the time. */
#include <gsl/gsl_rng.h>
#include <stdlib.h>

#include "bench/stats/measurement.h"
#include "bench/stats/paired.h"
#include "bench/validate/trials.h"
#include "support/array.h"

#define GOAL 0.93

enum {
    SAMPLES = 4000,
    LARGEST_SAMPLE = 500,
};

static const size_t sizes[] = {20, 100, LARGEST_SAMPLE};

typedef struct {
    size_t shown, held;
} tally;

typedef struct {
    tally all;
    double worst; /* of any one pair of solvers */
} coverage;

static void count(tally *t, estimate found, double truth)
{
    const double rounding = 1 + 1e-9;
    t->shown += isnan(found.low) ? 0U : 1U;
    t->held += found.low <= truth * rounding && truth <= found.high * rounding;
}

static void add(coverage *c, tally t)
{
    c->all.shown += t.shown;
    c->all.held += t.held;
    if (t.shown > 0)
        c->worst = fmin(c->worst, (double)t.held / (double)t.shown);
}

static paired_ratios ratios_of(const double *top, const double *bottom, size_t count,
                               hdx_metric metric)
{
    return metric_is_time(metric) ? paired_ratios_of(top, bottom, count, amount_figure(1, metric))
                                  : paired_counts_of(top, bottom, count);
}

static void resample(const double *top, const double *bottom, size_t population, hdx_metric metric,
                     gsl_rng *random, coverage *found)
{
    const double truth = ratios_of(top, bottom, population, metric).typical.value;
    for (size_t k = 0; population > 0 && k < HDX_COUNT_OF(sizes); k++) {
        tally seen = {0};
        for (size_t sample = 0; sample < SAMPLES; sample++) {
            double tops[LARGEST_SAMPLE], bottoms[LARGEST_SAMPLE];
            for (size_t i = 0; i < sizes[k]; i++) {
                const size_t drawn = gsl_rng_uniform_int(random, population);
                tops[i] = top[drawn];
                bottoms[i] = bottom[drawn];
            }
            count(&seen, ratios_of(tops, bottoms, sizes[k], metric).typical, truth);
        }
        add(&found[k], seen);
    }
}

static bool print_coverage(const char *path, hdx_metric metric, size_t size, coverage c)
{
    (void)printf("%s, %s on %zu puzzles: ", path, metric_is_time(metric) ? "time" : "nodes", size);
    if (c.all.shown == 0)
        (void)fputs("no interval is shown", stdout);
    else
        (void)printf("covers %.1f%%, and %.1f%% for the worst pair (goal: 93%%)",
                     100.0 * (double)c.all.held / (double)c.all.shown, 100 * c.worst);
    (void)puts(c.worst < GOAL ? " MISSED" : " met");
    return !(c.worst < GOAL);
}

static bool measure(const char *path, const measurements *m, hdx_metric metric, gsl_rng *random)
{
    const experiment *e = m->experiment;
    double *top = calloc(2 * e->instance_count + 1, sizeof *top);
    if (!top)
        abort();
    double *bottom = top + e->instance_count;
    coverage found[HDX_COUNT_OF(sizes)];
    for (size_t k = 0; k < HDX_COUNT_OF(sizes); k++)
        found[k] = (coverage){.worst = NAN};
    for (size_t a = 0; a < e->solver_count; a++)
        for (size_t b = 0; b < a; b++) {
            size_t pairs = 0;
            for (size_t puzzle = 0; puzzle < e->instance_count; puzzle++) {
                top[pairs] = measured_figure(m, puzzle, a, metric);
                bottom[pairs] = measured_figure(m, puzzle, b, metric);
                pairs += isnan(top[pairs] + bottom[pairs]) ? 0U : 1U;
            }
            resample(top, bottom, pairs, metric, random, found);
        }
    free(top);
    bool met = true;
    for (size_t k = 0; k < HDX_COUNT_OF(sizes); k++)
        met &= print_coverage(path, metric, sizes[k], found[k]);
    return met;
}

int main(int argc, char **argv)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    bool met = true;
    for (int i = 1; i < argc; i++) {
        experiment e;
        measurements m;
        hdx_error error;
        if (!results_load_validated(&e, argv[i], &error) || !measure_trials(&m, &e, &error)) {
            (void)fprintf(stderr, "%s\n", error.message);
            return 2;
        }
        met &= measure(argv[i], &m, m.clock, random);
        met &= measure(argv[i], &m, HDX_METRIC_EXPANDED, random);
        measurements_free(&m);
        experiment_free(&e);
    }
    gsl_rng_free(random);
    return met ? 0 : 1;
}
