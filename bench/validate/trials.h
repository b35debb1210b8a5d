/* Validating an experiment's trials, as they are made or from a file. */
#ifndef BENCH_VALIDATE_TRIALS_H
#define BENCH_VALIDATE_TRIALS_H

#include "bench/records/experiment.h"
#include "bench/validate/validator.h"

claim claim_of_trial(const solver_record *solver, const trial *t);
/* `claims` has room for one a solver. A trial that is already wrong claims nothing. The instance is
 * left out, for a caller of validate() to set. */
validation validation_of(const experiment *e, size_t index, claim *claims);

/* Of the round that best shows what is wrong with a trial's claim; 0 if it recorded none. */
uint32_t seed_of_claim(const experiment *e, size_t instance, size_t solver, const claim *c);

/* Whether a run that is not yet recorded is at fault by itself, or beside the solver's earlier
 * rounds. The fault's reason may be in `words`. */
bool run_shows_fault(const experiment *e, size_t instance, size_t solver, uint32_t round,
                     const run_result *made, fault_record *fault, hdx_error *words);

/* Whether a validated trial has a fault that is not yet recorded. A refuted stored answer is a
 * dispute, which is laid on one solver. The fault's reason is in `words`. */
bool validation_finds_fault(const experiment *e, size_t instance, const validation *v,
                            size_t solver, fault_record *fault, hdx_error *words);

/* Checks the stored solutions, and adds the faults that the records show but do not yet name, as
 * those of an interrupted benchmark may. It runs no search. */
bool validate_experiment(experiment *e, hdx_error *error);
/* results_load(), and then that. */
bool results_load_validated(experiment *e, const char *path, hdx_error *error);

/* Of the answers to one instance that no fault has overruled. */
typedef enum {
    ANSWERS_NONE,
    ANSWERS_CONFIRMED,
    ANSWERS_NOT_REFUTED,
    ANSWERS_UNCHECKED,      /* the benchmark stopped before it came to them */
    ANSWERS_CHECKER_FAILED, /* on one of them */
    ANSWERS_DISPUTED,
    ANSWER_STANDINGS,
} answers_standing;

answers_standing standing_of_answers(const experiment *e, size_t instance);

#endif
