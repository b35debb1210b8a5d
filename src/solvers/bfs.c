/* The reference: breadth-first search over whole states, with no pruning of any kind. The store's
 * nodes, in the order of their making, are the queue. */
#include "search/store.h"
#include "solvers/solver.h"

#define INLINE __attribute__((always_inline)) static inline

/* Successors wait here, in order, while the processor fetches their slots. */
typedef struct {
    uint32_t count;
    uint32_t parents[HDX_STORE_MOST_ROOM];
    uint64_t keys[HDX_STORE_MOST_ROOM * HDX_KEY_MOST_WORDS];
} batch;

/* Gives whether it met the exit, which is then the batch's last. */
INLINE bool add_successors(batch *waiting, const hdx_store *store, const hdx_space *space,
                           uint32_t parent, const uint32_t words)
{
    const uint64_t *key = hdx_store_node(store, words, parent)->key;
    uint32_t cells[HDX_MAX_LENGTH];
    const uint32_t count = hdx_key_unpack(space, key, cells);
    const uint32_t moves = hdx_space_legal_moves(space, cells, count);
    /* Making all four and keeping the legal ones is quicker than a branch on each. */
    uint32_t size = waiting->count;
    bool at_exit = false;
#pragma GCC unroll 4
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS && !at_exit; direction++) {
        const uint32_t head = cells[0] + space->step[direction];
        const uint32_t is_legal = moves >> direction & 1;
        hdx_key_advance(key, words, direction, head, count, &waiting->keys[size * words]);
        waiting->parents[size] = parent;
        size += is_legal;
        at_exit = head == space->exit && is_legal;
    }
    waiting->count = size;
    return at_exit;
}

INLINE void store_batch(const batch *waiting, hdx_store *store, hdx_run *run, const uint32_t words)
{
    for (uint32_t i = 0; i < waiting->count; i++)
        hdx_store_prefetch(store, words, &waiting->keys[i * words]);
    const uint32_t before = store->count;
    for (uint32_t i = 0; i < waiting->count; i++) {
        const uint64_t *key = &waiting->keys[i * words];
        const uint32_t parent = waiting->parents[i];
        hdx_slot *slot = hdx_store_find(store, words, key);
        if (slot->node != HDX_NO_NODE)
            continue;
        const uint32_t depth = hdx_store_node(store, words, parent)->depth + 1U;
        hdx_run_note_open(run, hdx_store_add(store, words, slot, key, parent, depth) - parent);
    }
    run->result.counters[HDX_GENERATED] += waiting->count;
    run->result.counters[HDX_DUPLICATES] += waiting->count - (store->count - before);
}

INLINE bool search(hdx_store *store, const hdx_space *space, const uint32_t words)
{
    hdx_run *run = space->run;
    hdx_run_note_open(run, 1);
    batch waiting;
    for (uint32_t parent = 0; parent < store->count;) {
        run->result.lower = hdx_store_node(store, words, parent)->depth + 1U;
        bool at_exit = false;
        for (waiting.count = 0; parent < store->count && !at_exit &&
                                waiting.count + HDX_DIRECTIONS <= HDX_STORE_MOST_ROOM;
             parent++) {
            if (!hdx_space_expand(space, hdx_key_head(hdx_store_node(store, words, parent)->key)))
                return false;
            at_exit = add_successors(&waiting, store, space, parent, words);
        }
        if (!hdx_store_make_room(store, run, waiting.count))
            return false;
        store_batch(&waiting, store, run, words);
        if (at_exit)
            return hdx_store_trace(store, space, store->count - 1);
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
