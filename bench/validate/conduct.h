/* The faults that show in one solver's own runs, before any other claim is heard. */
#ifndef BENCH_VALIDATE_CONDUCT_H
#define BENCH_VALIDATE_CONDUCT_H

#include "bench/validate/validator.h"

/* Whether a run that ended so is the solver's failure. In a benchmark a limit is a result. A test
 * `demands_answer` where the instance is known to be within reach. */
bool stop_convicts(hdx_stop stop, double promise, bool demands_answer);

/* Whether a solver's answer in a later round is at odds with its own earlier claim. */
bool claim_contradicts(const problem *p, const claim *earlier, const run_result *later);

/* What a change to an instance does to its least cost. */
typedef enum {
    COST_STAYS,
    COST_DOES_NOT_RISE,
    COST_FALLS_BY_ONE,
} cost_relation;

/* Whether a solver's exact answers to an instance and to its changed form cannot both be right. */
bool answers_break_relation(const problem *p, cost_relation relation, double answer,
                            double changed);

#endif
