/* The three stages of a tuning, and what they find. */
#ifndef BENCH_TUNE_OUTCOME_H
#define BENCH_TUNE_OUTCOME_H

#include "bench/stats/comparison.h"
#include "bench/tune/model.h"

/* One parameter goes from its default to its chosen value, after those of the steps before. */
typedef struct {
    size_t parameter;
    size_t setting; /* that this leads to */
    double cost;    /* its mean; NAN if it is at fault, or nothing was measured */
    double share;   /* of the gains of all the steps; or NAN */
    bool clear;     /* the gain is more than twice its standard error */
} ablation_step;

typedef struct {
    ablation_step steps[SPACE_MAX_PARAMETERS]; /* one for each parameter that differs */
    size_t count;
    size_t samples;
    double default_cost;
} ablation;

typedef enum {
    SIDE_DEFAULT,
    SIDE_CHOICE,
    SIDES,
} test_side;

/* Over the runs of the test. */
typedef struct {
    double cost;       /* the mean, with penalties */
    double quality;    /* or NAN */
    size_t unfinished; /* instances */
    size_t unmeasured; /* runs that finished, but did not give the metric */
} test_figures;

typedef struct {
    bool made; /* both sides have run it to the end, without a fault in the choice */
    uint32_t rounds;
    bool by_runs; /* there are too few instances, so the verdict is about these alone */
    test_figures sides[SIDES];
    separation found; /* with the choice first */
} held_out_test;

typedef struct {
    size_t choice; /* of the search, or NO_SETTING */
    ablation ablation;
    held_out_test test;
} tuning_outcome;

/* The search and the ablation, which share the budget and never see the test's instances. */
bool tuning_search(tuning *t, model *m, tuning_outcome *found, hdx_error *error);
bool tuning_ablate(tuning *t, model *m, size_t choice, ablation *path, hdx_error *error);
/* Holds the choice against the default, unless it is the default. */
bool tuning_test(tuning *t, size_t choice, held_out_test *test, hdx_error *error);

/* The choice, unless the test found it at fault; then the default, if that may win. */
size_t outcome_best(const tuning *t, const tuning_outcome *found);
/* A choice that falls short of the least quality is not better, however cheap it is. */
bool outcome_lacks_quality(const tuning *t, const tuning_outcome *found, test_side side);
verdict outcome_verdict(const tuning *t, const tuning_outcome *found);

#endif
