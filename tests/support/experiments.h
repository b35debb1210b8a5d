/* Experiments with chosen figures, for tests of records and statistics. */
#ifndef TESTS_SUPPORT_EXPERIMENTS_H
#define TESTS_SUPPORT_EXPERIMENTS_H

#include "bench/stats/summary.h"
#include "tests/support/testing.h"

enum {
    MADE_ANSWER = 7,
    MADE_MAX_PUZZLES = 1000,
};

typedef struct {
    experiment e;
    hdx_puzzle *puzzles[MADE_MAX_PUZZLES];
    size_t count;
} made_experiment;

/* Solvers "a", "b" and so on, with a limit of one second. The puzzles all differ, and lie on equal
 * boards; even ones are of family "even" and length 1, and odd ones of "odd" and length 2. */
void made_start(made_experiment *m, size_t solvers, size_t puzzles, uint32_t rounds,
                shard_id shard);
/* The trial's next round. It expands a node a nanosecond. */
run_record made_run(const made_experiment *m, size_t puzzle, size_t solver, run_outcome outcome,
                    uint64_t ns);
void made_add(made_experiment *m, size_t puzzle, size_t solver, run_outcome outcome, uint64_t ns);
/* One round on each puzzle from `first` up to `end`. */
void made_fill(made_experiment *m, size_t first, size_t end, size_t solver, run_outcome outcome,
               uint64_t ns);
void made_free(made_experiment *m);

/* The text summary and then the JSON one, malloc'ed. */
char *printed_summaries(const experiment *e);

#define assert_close(actual, expected)                                                             \
    do {                                                                                           \
        if (!(fabs((actual) - (expected)) <= 1e-8 * fabs((double)(expected))))                     \
            fail_msg("%s is %.12g, not %.12g", #actual, (double)(actual), (double)(expected));     \
    } while (0)

#endif
