#include "bench/stats/bootstrap.h"

#include "generators/support/random.h"
#include "support/array.h"
#include "support/error.h"

enum {
    RESAMPLES = 4000,
    /* More units are dealt at random into so many heaps, which are drawn in their place. The totals
     * then vary as they would have, and the time does not grow. */
    MOST_HEAPS = 400,
};

/* For each heap, what each solver paid for it. */
typedef struct {
    double *costs;
    uint32_t heaps;
    size_t solvers;
} heap_table;

static bool deal(heap_table *table, const cost_column *const *columns, instance_subset chosen,
                 size_t span, double penalty, random_source *source, hdx_error *error)
{
    uint32_t units = 0;
    for (size_t i = 0; i < columns[0]->count; i++)
        units += ends_unit(chosen, i, span);
    table->heaps = HDX_MIN(units, (uint32_t)MOST_HEAPS);
    table->costs = calloc(table->heaps * table->solvers + 1, sizeof *table->costs);
    uint16_t *heap_of = calloc((size_t)units + 1, sizeof *heap_of);
    const bool ok = (table->costs && heap_of) || HDX_FAIL_MEMORY(error);
    for (uint32_t unit = 0; ok && unit < units; unit++) {
        const uint32_t other = random_below(source, unit + 1);
        heap_of[unit] = heap_of[other];
        heap_of[other] = (uint16_t)(unit % MOST_HEAPS);
    }
    for (size_t i = 0, unit = 0; ok && i < columns[0]->count; unit += ends_unit(chosen, i++, span))
        for (size_t solver = 0; solver < table->solvers; solver++) {
            const double cost = columns[solver]->costs[i];
            table->costs[heap_of[unit] * table->solvers + solver] += isnan(cost) ? penalty : cost;
        }
    free(heap_of);
    return ok;
}

static void add_resample(double *wins, const heap_table *table, random_source *source)
{
    uint16_t drawn[MOST_HEAPS] = {0};
    double totals[EXPERIMENT_MAX_SOLVERS] = {0}, best = INFINITY, tied = 0;
    for (uint32_t i = 0; i < table->heaps; i++)
        drawn[random_below(source, table->heaps)]++;
    for (size_t heap = 0; heap < table->heaps; heap++)
        for (size_t solver = 0; drawn[heap] > 0 && solver < table->solvers; solver++)
            totals[solver] += drawn[heap] * table->costs[heap * table->solvers + solver];
    for (size_t solver = 0; solver < table->solvers; solver++)
        best = HDX_MIN(best, totals[solver]);
    for (size_t solver = 0; solver < table->solvers; solver++)
        tied += totals[solver] == best;
    for (size_t solver = 0; solver < table->solvers; solver++)
        if (totals[solver] == best)
            wins[solver] += 1 / tied;
}

bool bootstrap_first_shares(double *shares, const cost_column *const *columns, size_t count,
                            instance_subset chosen, size_t span, double penalty, hdx_error *error)
{
    heap_table table = {.solvers = count};
    random_source *source = random_new(error);
    const bool ok = source && deal(&table, columns, chosen, span, penalty, source, error);
    for (size_t solver = 0; solver < count; solver++)
        shares[solver] = 0;
    for (size_t i = 0; ok && i < RESAMPLES; i++)
        add_resample(shares, &table, source);
    for (size_t solver = 0; solver < count; solver++)
        shares[solver] /= RESAMPLES;
    free(table.costs);
    random_free(source);
    return ok;
}
