#include "bench/tune/levels.h"

#include <string.h>

#include "support/error.h"

enum {
    SWEEPS = 25, /* of alternating least squares */
};

/* A sample on which all settings tie, as where none finishes, can teach little. */
#define TIED_WEIGHT 0.02

typedef struct {
    uint32_t setting, sample;
    double cost, scaled;
} cell;

typedef struct {
    cell *cells;
    size_t count;
    double *samples, *sample_runs; /* their levels, and the runs behind each */
} grid;

double levels_scale(const levels *fit, double cost)
{
    if (!fit->logarithmic || cost == 0)
        return cost;
    return copysign(1 + log(fmax(fabs(cost) / fit->unit, 1)), cost);
}

double levels_typical_cost(const levels *fit, double level)
{
    return fit->logarithmic ? copysign(fit->unit * exp(fabs(level) - 1), level) : level;
}

static void fill(grid *g, levels *fit, const tuning *t)
{
    fit->unit = INFINITY;
    for (uint32_t index = 0; index < t->setting_count; index++)
        for (uint32_t sample = 0;
             tuning_is_sound(t, index) && sample < t->settings[index].sample_count; sample++) {
            const tuning_run *run = tuning_run_of(t, index, sample);
            if (!run)
                continue;
            const double cost = tuning_cost(t, run);
            g->cells[g->count++] = (cell){index, sample, cost, 0};
            g->sample_runs[sample]++;
            fit->runs[index]++;
            fit->unit = cost != 0 ? fmin(fit->unit, fabs(cost)) : fit->unit;
        }
    fit->unit = isinf(fit->unit) ? 1 : fit->unit;
}

/* Gives the sum of the squared residuals. The samples' levels have a mean of 0. */
static double solve(grid *g, levels *fit)
{
    const cell *end = g->cells + g->count;
    for (cell *c = g->cells; c < end; c++)
        c->scaled = levels_scale(fit, c->cost);
    memset(fit->settings, 0, fit->setting_count * sizeof *fit->settings);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        memset(g->samples, 0, fit->sample_count * sizeof *g->samples);
        double mean = 0;
        for (const cell *c = g->cells; c < end; c++) {
            const double part = (c->scaled - fit->settings[c->setting]) / g->sample_runs[c->sample];
            g->samples[c->sample] += part;
            mean += part / (double)fit->sample_count;
        }
        for (size_t sample = 0; sample < fit->sample_count; sample++)
            g->samples[sample] -= mean;
        memset(fit->settings, 0, fit->setting_count * sizeof *fit->settings);
        for (const cell *c = g->cells; c < end; c++)
            fit->settings[c->setting] +=
                (c->scaled - g->samples[c->sample]) / fit->runs[c->setting];
    }
    double squares = 0;
    for (const cell *c = g->cells; c < end; c++) {
        const double residual = c->scaled - g->samples[c->sample] - fit->settings[c->setting];
        squares += residual * residual;
    }
    return squares;
}

/* By the likelihood, as Box and Cox choose a transformation. */
static void choose_scale(grid *g, levels *fit)
{
    double freedom = (double)g->count + 1 - (double)fit->sample_count, mean_log = 0;
    for (size_t i = 0; i < fit->setting_count; i++)
        freedom -= fit->runs[i] > 0;
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        mean_log += log(fmax(fabs(c->cost), fit->unit)) / (double)g->count;
    fit->logarithmic = false;
    const double added = solve(g, fit);
    fit->logarithmic = true;
    const double multiplied = solve(g, fit);
    fit->noise = freedom > 0 ? sqrt(multiplied / freedom) : 0;
    fit->logarithmic = freedom < 5 || multiplied * exp(2 * mean_log) <= added;
    if (!fit->logarithmic)
        (void)solve(g, fit);
}

/* A sample's mean cost, were every setting at the same level. A rare failure counts in full. */
static void weigh(grid *g, levels *fit)
{
    double *only_cost = g->samples;
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        double *weight = &fit->weights[c->sample];
        only_cost[c->sample] = *weight == 0 || only_cost[c->sample] == c->cost ? c->cost : NAN;
        *weight += (fit->logarithmic ? exp(fabs(c->scaled) - fabs(fit->settings[c->setting])) : 1) /
                   g->sample_runs[c->sample];
    }
    for (size_t sample = 0; sample < fit->sample_count; sample++)
        if (g->sample_runs[sample] > 2 && !isnan(only_cost[sample]))
            fit->weights[sample] *= TIED_WEIGHT;
}

bool levels_fit(levels *fit, const tuning *t, hdx_error *error)
{
    levels_free(fit);
    *fit = (levels){.settings = calloc(t->setting_count, sizeof(double)),
                    .runs = calloc(t->setting_count, sizeof(double)),
                    .weights = calloc(t->sample_count + 1, sizeof(double)),
                    .setting_count = t->setting_count,
                    .sample_count = t->sample_count};
    grid g = {calloc(t->run_count + 1, sizeof(cell)), 0,
              calloc(t->sample_count + 1, sizeof(double)),
              calloc(t->sample_count + 1, sizeof(double))};
    const bool ok =
        fit->settings && fit->runs && fit->weights && g.cells && g.samples && g.sample_runs;
    if (ok) {
        fill(&g, fit, t);
        choose_scale(&g, fit);
        weigh(&g, fit);
        for (size_t i = 0; i < fit->setting_count; i++)
            fit->settings[i] = fit->runs[i] > 0 ? fit->settings[i] : NAN;
    }
    free(g.cells);
    free(g.samples);
    free(g.sample_runs);
    return ok || HDX_FAIL_MEMORY(error);
}

void levels_free(levels *fit)
{
    free(fit->settings);
    free(fit->runs);
    free(fit->weights);
    *fit = (levels){0};
}

double levels_effective_samples(const levels *fit)
{
    double total = 0, squares = 0;
    for (size_t sample = 0; sample < fit->sample_count; sample++) {
        total += fit->weights[sample];
        squares += fit->weights[sample] * fit->weights[sample];
    }
    return squares > 0 ? total * total / squares : 0;
}
