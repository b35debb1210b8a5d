/* The trusted answer: from bfs where it finishes, and otherwise from astar-distance. Their limits
 * are counts, so that a puzzle is judged alike on every machine. */
#ifndef BENCH_CHECK_ORACLE_H
#define BENCH_CHECK_ORACLE_H

#include "bench/check/case.h"

typedef struct {
    hdx_solver *bfs;
    hdx_solver *astar;
    uint64_t expansions;
} oracle;

typedef enum {
    ORACLE_QUICK,    /* bfs gets only a moment, since most puzzles are answered rightly */
    ORACLE_THOROUGH, /* before anyone is accused */
} oracle_effort;

/* Call oracle_free() even after a failure. */
bool oracle_start(oracle *self, uint64_t expansions, hdx_error *error);
/* Sets item->known. `moves`, unless NULL, gets a shortest solution that lasts until the next call,
 * or NULL. */
void oracle_decide(oracle *self, test_case *item, oracle_effort effort, const char **moves);
void oracle_free(oracle *self);

const char *truth_source_name(truth_source source);
/* A number of moves, or HDX_ANSWER_UNSOLVABLE, as a distance. */
static inline uint64_t distance_of_answer(int64_t answer)
{
    return answer == HDX_ANSWER_UNSOLVABLE ? HDX_INFINITE : (uint64_t)answer;
}

static inline int64_t answer_of_distance(uint32_t distance)
{
    return distance == HDX_INFINITE ? HDX_ANSWER_UNSOLVABLE : (int64_t)distance;
}

static inline bool truth_allows(const truth *known, int64_t answer)
{
    return answer < HDX_INFINITE && known->lower <= distance_of_answer(answer) &&
           distance_of_answer(answer) <= known->upper;
}

#endif
