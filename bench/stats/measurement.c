#include "bench/stats/measurement.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "support/array.h"
#include "support/error.h"

#define NS_PER_SECOND 1e9

/* The runs, chained by trial. A link is an index plus 1, and 0 ends a chain. */
typedef struct {
    size_t *last;     /* for each trial */
    size_t *previous; /* for each run */
    double *values;   /* room for three figures of each round of one trial */
} run_chains;

static measurement measure(const experiment *e, const run_chains *chains, size_t link,
                           size_t rounds, double *log_times)
{
    double *wall = chains->values, *cpu = wall + rounds, *expanded = cpu + rounds;
    measurement m = {.log_times = log_times};
    bool counted = true;
    for (size_t i = 0; link != 0; i++, link = chains->previous[link - 1]) {
        const run_record *run = &e->runs[link - 1];
        wall[i] = (double)run->wall_ns;
        log_times[run->round] = log(fmax(wall[i], 1));
        cpu[i] = (double)run->cpu_ns;
        expanded[i] = (double)run->counters[HDX_EXPANDED];
        counted = counted && run->has_counters;
        m.peak_bytes = HDX_MAX(m.peak_bytes, run->counters[HDX_PEAK_BYTES]);
        m.peak_rss = HDX_MAX(m.peak_rss, run->peak_rss);
    }
    m.seconds = gsl_stats_median(wall, 1, rounds) / NS_PER_SECOND;
    m.cpu_seconds = gsl_stats_median(cpu, 1, rounds) / NS_PER_SECOND;
    m.expanded = counted ? floor(gsl_stats_median(expanded, 1, rounds)) : NAN;
    return m;
}

static void measure_all(const experiment *e, const run_chains *chains, measurement *all)
{
    for (size_t i = 0; i < e->run_count; i++) {
        size_t *last = &chains->last[e->runs[i].puzzle * e->solver_count + e->runs[i].solver];
        chains->previous[i] = *last;
        *last = i + 1;
    }
    double *log_times = (double *)(all + e->puzzle_count * e->solver_count);
    for (size_t puzzle = 0, i = 0; puzzle < e->puzzle_count; puzzle++)
        for (size_t solver = 0; solver < e->solver_count; solver++, i++) {
            const trial *t = experiment_trial(e, puzzle, solver);
            all[i] = trial_finished(t) ? measure(e, chains, chains->last[i], t->rounds, log_times)
                                       : (measurement){NAN, NAN, NAN, 0, 0, NULL};
            log_times += t->rounds;
        }
}

measurement *measure_trials(const experiment *e, hdx_error *error)
{
    const size_t trials = e->puzzle_count * e->solver_count;
    /* The rounds' times follow in the same block. */
    measurement *all = calloc(1, (trials + 1) * sizeof *all + e->run_count * sizeof(double));
    const run_chains chains = {
        .last = calloc(trials + 1, sizeof *chains.last),
        .previous = calloc(e->run_count + 1, sizeof *chains.previous),
        .values = calloc(3 * HDX_MIN(e->run_count, e->settings.rounds) + 1, sizeof *chains.values),
    };
    if (all && chains.last && chains.previous && chains.values) {
        measure_all(e, &chains, all);
    } else {
        HDX_FAIL_MEMORY(error);
        free(all);
        all = NULL;
    }
    free(chains.last);
    free(chains.previous);
    free(chains.values);
    return all;
}
