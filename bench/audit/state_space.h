/* Every state that a puzzle's snake can reach, with its true distance to the exit. It shares no
 * code with the solvers. As in a search, nothing follows a state whose head is on the exit. */
#ifndef BENCH_AUDIT_STATE_SPACE_H
#define BENCH_AUDIT_STATE_SPACE_H

#include "puzzle/puzzle.h"

#define NO_STATE UINT32_MAX

typedef struct {
    hdx_cell head;
    uint32_t parent;               /* one move nearer the start, or NO_STATE */
    uint32_t next[HDX_DIRECTIONS]; /* NO_STATE where the move is illegal */
    uint32_t distance;             /* HDX_INFINITE for a dead end */
} space_state;

/* Starts as {0}, and keeps its memory from one puzzle to the next. */
typedef struct {
    const hdx_puzzle *puzzle;
    uint64_t bulk;       /* orders puzzles by cells, then length, then stones */
    space_state *states; /* in breadth-first order: the start is state 0 */
    uint32_t count;
    size_t capacity;
    uint32_t *table; /* of states, open-addressed */
    size_t table_size;
} state_space;

/* `complete` is false where the puzzle has more than `limit` states; no distance is then known. */
bool state_space_explore(state_space *space, const hdx_puzzle *puzzle, uint32_t limit,
                         bool *complete, hdx_error *error);
/* The first `count` cells of the snake in a state, up to the puzzle's length. */
void state_space_cells(const state_space *space, uint32_t state, hdx_cell *cells, uint32_t count);
/* The same puzzle, starting from a state. */
hdx_puzzle *state_space_puzzle(const state_space *space, uint32_t state, hdx_error *error);
void state_space_free(state_space *space);

#endif
