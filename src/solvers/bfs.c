/* The reference: breadth-first search over whole states, with no pruning of any kind. The store's
 * nodes, in the order of their making, are the queue. */
#include "search/store.h"
#include "solvers/solver.h"

__attribute__((always_inline)) static inline bool search(hdx_store *store, const hdx_space *space,
                                                         const uint32_t words)
{
    hdx_run *run = space->run;
    uint64_t *counters = run->result.counters;
    uint32_t cells[HDX_MAX_LENGTH];
    uint64_t child[HDX_KEY_MOST_WORDS];
    for (uint32_t parent = 0; parent < store->count; parent++) {
        if (!hdx_store_make_room(store, run))
            return false;
        const hdx_node *node = hdx_store_node(store, words, parent);
        const uint32_t depth = node->depth + 1U;
        const uint32_t count = hdx_key_unpack(space, node->key, cells);
        run->result.lower = depth;
        hdx_run_note_open(run, store->count - parent);
        if (!hdx_space_expand(space, cells[0]))
            return false;
        for (uint32_t moves = hdx_space_legal_moves(space, cells, count); moves;
             moves &= moves - 1) {
            const uint32_t direction = (uint32_t)__builtin_ctz(moves);
            const uint32_t head = cells[0] + space->step[direction];
            counters[HDX_GENERATED]++;
            hdx_key_advance(node->key, words, direction, head, count, child);
            hdx_slot *slot = hdx_store_find(store, words, child);
            if (slot->node != HDX_NO_NODE) {
                counters[HDX_DUPLICATES]++;
                continue;
            }
            const uint32_t added = hdx_store_add(store, words, slot, child, parent, depth);
            if (head == space->exit)
                return hdx_store_trace(store, space, added);
        }
    }
    return true;
}

static bool solve(hdx_solver *solver, const hdx_puzzle *puzzle)
{
    hdx_store *store = solver->data;
    hdx_space *space = &solver->space;
    if (!hdx_space_prepare(space, &solver->run, puzzle) || !hdx_store_start(store, space))
        return false;
    if (space->start[0] == space->exit)
        return hdx_store_trace(store, space, 0);
    return store->words == 1 ? search(store, space, 1) : search(store, space, store->words);
}

const hdx_solver_type hdx_bfs_solver = {
    .info = {"bfs", "Breadth-first search with no pruning: the reference", ""},
    .data_size = sizeof(hdx_store),
    .solve = solve,
};
