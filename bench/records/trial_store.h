/* An experiment's trials. Most are equal to many others, so each state is kept once and a trial is
 * its number, which is how a million instances fit. A store starts as {0}. */
#ifndef BENCH_RECORDS_TRIAL_STORE_H
#define BENCH_RECORDS_TRIAL_STORE_H

#include "bench/records/run.h"

/* All the rounds of one solver on one instance. A randomised solver has finished the instance if
 * any of its rounds has. */
typedef struct {
    double answer;        /* what it claimed, at worst; or NO_ANSWER */
    double best_answer;   /* likewise, at best */
    double lower, upper;  /* the best of its rounds */
    uint32_t rounds : 22; /* recorded so far */
    uint32_t outcome : 3; /* a run_outcome, with faults applied; nothing unless trial_started() */
    uint32_t faults : 3;  /* a bit for each fault_kind recorded */
    uint32_t checker_failed : 1; /* in some round */
    uint32_t limited : 1;        /* some round hit a limit, or gave up */
    uint32_t randomised : 1;     /* as its solver is */
    uint32_t imported : 1;       /* as its problem is, so that a crash is like a limit */
} trial;

#define NO_TRIAL_FIELDS                                                                            \
    .answer = NO_ANSWER, .best_answer = NO_ANSWER, .lower = NO_BOUND, .upper = NO_SOLUTION
#define NO_TRIAL ((trial){NO_TRIAL_FIELDS})

typedef struct {
    uint32_t state;
    uint32_t last_run; /* an index plus 1, or 0; each run names the one before */
} trial_slot;

enum {
    STATE_BLOCKS = 32,
};

typedef struct {
    trial_slot *slots;
    size_t capacity;
    /* States are numbered from 1, and block k has the 2^k from 2^k on. They never move or change,
     * so a thread can read its own trials while another's are set. */
    trial *blocks[STATE_BLOCKS];
    uint32_t state_count;
    uint32_t *recent; /* states by their hash, or 0 */
} trial_store;

/* Gives a slot that has been reserved the state. */
bool trial_store_set(trial_store *store, size_t slot, const trial *state, hdx_error *error);
void trial_store_free(trial_store *store);

static inline unsigned block_of_state(uint32_t state)
{
    return STATE_BLOCKS - 1 - (unsigned)__builtin_clz(state);
}

static inline trial *trial_state(const trial_store *store, uint32_t state)
{
    const unsigned block = block_of_state(state);
    return &store->blocks[block][state - (UINT32_C(1) << block)];
}

#endif
