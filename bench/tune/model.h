/* What the runs so far suggest of any setting. It guides the search, and concludes nothing. */
#ifndef BENCH_TUNE_MODEL_H
#define BENCH_TUNE_MODEL_H

#include "bench/tune/levels.h"
#include "bench/tune/surrogate.h"

typedef struct {
    levels levels;
    surrogate cost;
    /* Below 0 where settings are at fault, or lack the least quality. It is empty if none is. */
    surrogate margin;
    size_t sweeps; /* so far */
} model;

model *model_new(const space *s, hdx_error *error);
/* Accepts NULL. */
void model_free(model *m);
/* `thorough` also fits how much each parameter matters. */
bool model_update(model *m, const tuning *t, bool thorough, hdx_error *error);

/* Less is better. It is lowered by `optimism` times its standard deviation. */
double model_rate(const model *m, const point *at, double optimism);
/* Sorts settings from the best, with those at fault last. */
bool model_sort(const model *m, const tuning *t, size_t *settings, size_t count, hdx_error *error);
/* A malloc'ed list of the sound settings that have run, sorted so. */
size_t *model_rank(const model *m, const tuning *t, size_t *count, hdx_error *error);
/* Looks near `start` for a setting that has not been tried. False if it finds none. */
bool model_propose(const model *m, const tuning *t, point start, double optimism, point *found);

#endif
