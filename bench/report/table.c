#include "bench/report/table.h"

#include <math.h>
#include <string.h>

#include "support/array.h"

static bool add_row(table *t, const char *const *headings, const table_cell *row, size_t columns,
                    hdx_error *error)
{
    t->headings = headings;
    t->columns = columns;
    if (!HDX_RESERVE(t->cells, t->capacity, (t->rows + 1) * columns, error))
        return false;
    memcpy(&t->cells[t->rows++ * columns], row, columns * sizeof *row);
    return true;
}

static table_cell words(const char *text)
{
    return (table_cell){.words = text, .value = NAN, .solver = NO_SOLVER};
}

static table_cell solver_name(const summary *s, size_t solver)
{
    return (table_cell){s->experiment->solvers[solver].name, .value = NAN, .solver = solver};
}

static table_cell figure(readable format(double), double value)
{
    return (table_cell){.figure = format(value), .value = value, .solver = NO_SOLVER};
}

static readable exact(double count)
{
    readable digits;
    (void)snprintf(digits.text, sizeof digits.text, "%.0f", count);
    return digits;
}

static table_cell tally(size_t count)
{
    return figure(exact, (double)count);
}

static table_cell faults(size_t count)
{
    table_cell cell = tally(count);
    cell.alarming = count > 0;
    return cell;
}

static table_cell interval(estimate e)
{
    return (table_cell){.figure = readable_estimate(e), .value = e.value, .solver = NO_SOLVER};
}

static table_cell expanded(const solver_summary *solver)
{
    return figure(readable_count, solver->has_counters ? (double)solver->expanded : NAN);
}

static bool add_solver(table *t, const summary *s, size_t index, hdx_error *error)
{
    static const char *const headings[] = {
        "Solver", "Solved", "Unsolvable", "Timeout", "Memout", "Crash", "Wrong", "Mean",
        "SD",     "Median", "P90",        "P99",     "Max",    "PAR2",  "Nodes",
    };
    const solver_summary *solver = &s->all.solvers[index];
    const table_cell row[] = {
        solver_name(s, index),
        tally(solver->outcomes[RUN_SOLVED]),
        tally(solver->outcomes[RUN_UNSOLVABLE]),
        tally(solver->outcomes[RUN_TIMEOUT]),
        tally(solver->outcomes[RUN_MEMOUT]),
        faults(solver->outcomes[RUN_CRASH]),
        faults(solver->outcomes[RUN_WRONG]),
        figure(readable_seconds, solver->time.mean),
        figure(readable_seconds, solver->time.sd),
        figure(readable_seconds, solver->time.median),
        figure(readable_seconds, solver->time.p90),
        figure(readable_seconds, solver->time.p99),
        figure(readable_seconds, solver->time.max),
        figure(readable_seconds, solver->par2),
        expanded(solver),
    };
    return add_row(t, headings, row, HDX_COUNT_OF(row), error);
}

static bool solver_table(table *t, const summary *s, hdx_error *error)
{
    t->note = "Counts are of puzzles. Times for one puzzle, and nodes expanded in all, cover only "
              "the puzzles that the solver finished. PAR2 is the mean time with twice the time "
              "limit for each of the others.";
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        if (!add_solver(t, s, i, error))
            return false;
    return true;
}

static bool add_comparison(table *t, const summary *s, const comparison *c, hdx_error *error)
{
    static const char *const headings[] = {
        "Solver", "Baseline", "Pairs",  "Speed-up", "Total speed-up", "Node ratio",
        "Wins",   "Ties",     "Losses", "p",        "Verdict",
    };
    const table_cell row[] = {
        solver_name(s, c->solver),
        solver_name(s, c->baseline),
        tally(c->time.pairs),
        interval(estimate_inverse(c->time.typical)),
        interval(estimate_inverse(c->time.total)),
        figure(readable_ratio, c->nodes.typical.value),
        tally(c->wins),
        tally(c->ties),
        tally(c->losses),
        figure(readable_p, c->p_adjusted),
        words(verdict_name(c->verdict)),
    };
    return add_row(t, headings, row, HDX_COUNT_OF(row), error);
}

static bool comparison_table(table *t, const summary *s, hdx_error *error)
{
    t->note = "Ratios cover the pairs, the puzzles that both finished, with 95% intervals. "
              "Speed-up is the geometric mean of the baseline's time over the solver's, and node "
              "ratio that of the solver's nodes over the baseline's. Not finishing is a loss. The "
              "p-value is from the sign test, with Holm's correction.";
    for (size_t i = 0; i + 1 < s->experiment->solver_count; i++)
        if (!add_comparison(t, s, &s->all.comparisons[i], error))
            return false;
    return true;
}

bool overview_of(overview *o, const summary *s, hdx_error *error)
{
    *o = (overview){0};
    if (findings_of(&o->found, s, error) && solver_table(&o->solvers, s, error) &&
        comparison_table(&o->comparisons, s, error))
        return true;
    overview_free(o);
    return false;
}

void overview_free(overview *o)
{
    findings_free(&o->found);
    table_free(&o->solvers);
    table_free(&o->comparisons);
}

static bool add_family_solver(table *t, const summary *s, const group_summary *group, size_t index,
                              hdx_error *error)
{
    static const char *const headings[] = {"Family", "Solver", "Puzzles", "Finished",
                                           "Median", "PAR2",   "Nodes",   "Speed-up"};
    const solver_summary *solver = &group->solvers[index];
    estimate speedup = {NAN, NAN, NAN};
    if (index != s->baseline)
        speedup = estimate_inverse(group->comparisons[index - (index > s->baseline)].time.typical);
    const table_cell row[] = {
        words(group->name),
        solver_name(s, index),
        tally(group->puzzles),
        tally(solver->finished),
        figure(readable_seconds, solver->time.median),
        figure(readable_seconds, solver->par2),
        expanded(solver),
        interval(speedup),
    };
    return add_row(t, headings, row, HDX_COUNT_OF(row), error);
}

bool family_table(table *t, const summary *s, size_t most_families, hdx_error *error)
{
    t->note = "The median and the nodes cover the puzzles that the solver finished; the speed-up, "
              "with its 95% interval, those that the baseline finished too.";
    for (size_t group = 0; group < HDX_MIN(s->by_family.count, most_families); group++)
        for (size_t solver = 0; solver < s->experiment->solver_count; solver++)
            if (!add_family_solver(t, s, &s->by_family.groups[group], solver, error))
                return false;
    return true;
}

void table_free(table *t)
{
    free(t->cells);
    *t = (table){0};
}
