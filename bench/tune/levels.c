#include "bench/tune/levels.h"

#include <string.h>

#include "bench/stats/costs.h"
#include "support/error.h"

enum {
    SWEEPS = 25, /* of alternating least squares */
};

/* A sample on which all settings tie, as where none finishes, can teach little. */
#define TIED_WEIGHT 0.02

double levels_scale(const levels *fit, double cost)
{
    return fit->logarithmic ? log_cost(&(cost_scale){.smallest = fit->unit}, cost) : cost;
}

double levels_typical_cost(const levels *fit, double level)
{
    return fit->logarithmic ? copysign(fit->unit * exp(fabs(level) - 1), level) : level;
}

static void fill(levels *fit, const tuning *t)
{
    fit->unit = INFINITY;
    for (uint32_t index = 0; index < t->setting_count; index++)
        for (uint32_t sample = 0;
             tuning_is_sound(t, index) && sample < t->settings[index].sample_count; sample++) {
            const tuning_run *run = tuning_run_of(t, index, sample);
            if (!run)
                continue;
            const double cost = tuning_cost(t, run);
            fit->cells[fit->count++] = (level_cell){index, sample, cost, 0, 1};
            fit->sample_runs[sample]++;
            fit->runs[index]++;
            fit->unit = cost != 0 ? fmin(fit->unit, fabs(cost)) : fit->unit;
        }
    fit->unit = isinf(fit->unit) ? 1 : fit->unit;
}

/* The samples' levels, with a mean of 0, and from those the settings'. */
void levels_refit(levels *fit, const double *estimates)
{
    const level_cell *end = fit->cells + fit->count;
    memset(fit->samples, 0, fit->sample_count * sizeof *fit->samples);
    double mean = 0;
    for (const level_cell *c = fit->cells; c < end; c++) {
        const double part = (c->scaled - estimates[c->setting]) / fit->sample_runs[c->sample];
        fit->samples[c->sample] += part;
        mean += part / (double)fit->sample_count;
    }
    for (size_t sample = 0; sample < fit->sample_count; sample++)
        fit->samples[sample] -= mean;
    for (size_t i = 0; i < fit->setting_count; i++)
        fit->settings[i] = fit->runs[i] > 0 ? 0 : NAN;
    for (const level_cell *c = fit->cells; c < end; c++)
        fit->settings[c->setting] +=
            c->worth * (c->scaled - fit->samples[c->sample]) / fit->runs[c->setting];
}

/* Gives the sum of the squared residuals. */
static double solve(levels *fit)
{
    const level_cell *end = fit->cells + fit->count;
    for (level_cell *c = fit->cells; c < end; c++)
        c->scaled = levels_scale(fit, c->cost);
    memset(fit->settings, 0, fit->setting_count * sizeof *fit->settings);
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        levels_refit(fit, fit->settings);
    double squares = 0;
    for (const level_cell *c = fit->cells; c < end; c++) {
        const double residual = c->scaled - fit->samples[c->sample] - fit->settings[c->setting];
        squares += residual * residual;
    }
    return squares;
}

/* By the likelihood, as Box and Cox choose a transformation. */
static void choose_scale(levels *fit)
{
    double freedom = (double)fit->count + 1 - (double)fit->sample_count, mean_log = 0;
    for (size_t i = 0; i < fit->setting_count; i++)
        freedom -= fit->runs[i] > 0;
    for (const level_cell *c = fit->cells; c < fit->cells + fit->count; c++)
        mean_log += log(fmax(fabs(c->cost), fit->unit)) / (double)fit->count;
    fit->logarithmic = false;
    const double added = solve(fit);
    fit->logarithmic = true;
    const double multiplied = solve(fit);
    fit->noise = freedom > 0 ? sqrt(multiplied / freedom) : 0;
    fit->logarithmic = freedom < 5 || multiplied * exp(2 * mean_log) <= added;
    if (!fit->logarithmic)
        (void)solve(fit);
}

/* A sample's mean cost, were every setting at the same level. A rare failure counts in full. */
static void weigh(levels *fit)
{
    double *only_cost = fit->samples;
    for (const level_cell *c = fit->cells; c < fit->cells + fit->count; c++) {
        double *weight = &fit->weights[c->sample];
        only_cost[c->sample] = *weight == 0 || only_cost[c->sample] == c->cost ? c->cost : NAN;
        *weight += (fit->logarithmic ? exp(fabs(c->scaled) - fabs(fit->settings[c->setting])) : 1) /
                   fit->sample_runs[c->sample];
    }
    for (size_t sample = 0; sample < fit->sample_count; sample++)
        if (fit->sample_runs[sample] > 2 && !isnan(only_cost[sample]))
            fit->weights[sample] *= TIED_WEIGHT;
}

/* The setting that is best on easy samples need not be the best in the mean. */
static void discount_light_samples(levels *fit)
{
    double total = 0, squares = 0;
    for (size_t sample = 0; sample < fit->sample_count; sample++) {
        total += fit->weights[sample];
        squares += fit->weights[sample] * fit->weights[sample];
    }
    fit->effective_samples = squares > 0 ? total * total / squares : 0;
    memset(fit->runs, 0, fit->setting_count * sizeof *fit->runs);
    for (level_cell *c = fit->cells; c < fit->cells + fit->count; c++) {
        c->worth = fmin(fit->weights[c->sample] * (double)fit->sample_count / total, 1);
        fit->runs[c->setting] += c->worth;
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        levels_refit(fit, fit->settings);
}

bool levels_fit(levels *fit, const tuning *t, hdx_error *error)
{
    levels earlier = *fit;
    *fit = (levels){.settings = calloc(t->setting_count, sizeof(double)),
                    .runs = calloc(t->setting_count, sizeof(double)),
                    .weights = calloc(t->sample_count + 1, sizeof(double)),
                    .setting_count = t->setting_count,
                    .sample_count = t->sample_count,
                    .cells = calloc(t->run_count + 1, sizeof(level_cell)),
                    .samples = calloc(t->sample_count + 1, sizeof(double)),
                    .sample_runs = calloc(t->sample_count + 1, sizeof(double))};
    levels_free(&earlier);
    if (!fit->settings || !fit->runs || !fit->weights || !fit->cells || !fit->samples ||
        !fit->sample_runs)
        return HDX_FAIL_MEMORY(error);
    fill(fit, t);
    choose_scale(fit);
    weigh(fit);
    discount_light_samples(fit);
    return true;
}

void levels_free(levels *fit)
{
    free(fit->settings);
    free(fit->runs);
    free(fit->weights);
    free(fit->cells);
    free(fit->samples);
    free(fit->sample_runs);
    *fit = (levels){0};
}
