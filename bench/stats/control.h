/* Times from another day are not paired. A control is an earlier solver, run again on a sample of
 * its instances to see whether the machine still gives it the same times. */
#ifndef BENCH_STATS_CONTROL_H
#define BENCH_STATS_CONTROL_H

#include "bench/records/experiment.h"

typedef struct {
    uint32_t solver;
    uint32_t *instances; /* for each instance of `again`, its index in the whole */
    experiment again;    /* of that solver alone, with its runs still to be made */
} control_sample;

/* Draws from the instances that the solver finished. Free the sample even after a failure. */
bool control_sample_draw(control_sample *sample, const experiment *e, uint32_t solver,
                         hdx_error *error);
/* Once `again` has been run. */
bool control_sample_judge(const control_sample *sample, const experiment *e,
                          extension_record *found, hdx_error *error);
void control_sample_free(control_sample *sample);

#endif
