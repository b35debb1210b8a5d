/* What is to be gained by combining solvers, by PAR2. docs/portfolio.md gives the methods. */
#ifndef BENCH_PORTFOLIO_PORTFOLIO_H
#define BENCH_PORTFOLIO_PORTFOLIO_H

#include "bench/portfolio/selector.h"
#include "bench/portfolio/solver_schedule.h"

/* In seconds of PAR2. */
typedef struct {
    double score;
    size_t only;     /* instances that no other solver finishes */
    double marginal; /* what the virtual best would lose without it */
    double shapley;  /* the same, averaged over every order in which the solvers could be added */
} contribution;

/* On instances that were held out of the learning. */
typedef struct {
    double score;
    estimate gap_closed; /* NAN where there is no gap, or only one instance */
} held_out_gain;

typedef struct {
    const summary *summary;
    cost_table table;
    feature_table features; /* without any, there is no selector */
    double best, virtual_best;
    contribution contributions[EXPERIMENT_MAX_SOLVERS];
    size_t folds;
    bool given_folds; /* they came with the instances */
    /* These two are learned from all the instances. */
    solver_schedule schedule;
    selector selector;
    held_out_gain schedule_gain, selector_gain;
    held_out_gain gain_if_free; /* of the same selectors, without paying for features */
} portfolio;

/* Whether the summary's times can be combined instance by instance. */
bool portfolio_is_possible(const summary *s, hdx_error *why);
/* Whether the virtual best is so far ahead of the best solver that a portfolio is worth a look. */
bool portfolio_is_promising(const summary *s);

/* `s` must outlive it. Free it even after a failure. */
bool portfolio_compute(portfolio *p, const summary *s, hdx_error *error);
void portfolio_free(portfolio *p);

static inline bool gain_is_shown(const held_out_gain *gain)
{
    return gain->gap_closed.low > 0;
}

static inline const solver_record *portfolio_solver(const portfolio *p, size_t solver)
{
    return &p->summary->experiment->solvers[p->table.solvers[solver]];
}

#endif
