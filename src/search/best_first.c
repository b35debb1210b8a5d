#include "search/best_first.h"

#include "support/array.h"

/* How many segments of the state after a move can still matter. Segment i blocks its cell until
 * move window - i; if the head is further off than that, it cannot. Each segment is at most one
 * cell nearer than the one before and is freed one move sooner, so those that cannot matter are a
 * tail of the body. A forgotten segment never matters again. */
static uint32_t segments_that_matter(const hdx_space *space, const uint32_t *cells, uint32_t count)
{
    const hdx_cell head = hdx_space_cell(space, cells[0]);
    uint32_t matters = 0;
    uint32_t forgotten = count;
    while (matters + 1 < forgotten) {
        const uint32_t i = (matters + forgotten) / 2;
        if (hdx_cell_distance(head, hdx_space_cell(space, cells[i])) <= space->window - i)
            matters = i;
        else
            forgotten = i;
    }
    return forgotten;
}

__attribute__((always_inline)) static inline bool expand(hdx_best_first *search, uint32_t parent,
                                                         const uint32_t words)
{
    const hdx_space *space = search->space;
    hdx_store *store = &search->store;
    hdx_result *result = &space->run->result;
    const hdx_node *node = hdx_store_node(store, words, parent);
    const uint32_t depth = node->depth + 1U;
    const uint32_t enough = result->upper == HDX_INFINITE ? HDX_INFINITE : result->upper - depth;

    /* A child's cells are its head followed by its parent's. */
    uint32_t cells[1 + HDX_MAX_LENGTH];
    const uint32_t parent_count = hdx_key_unpack(space, node->key, cells + 1);
    for (uint32_t moves = hdx_space_legal_moves(space, cells + 1, parent_count); moves;
         moves &= moves - 1) {
        const uint32_t direction = (uint32_t)__builtin_ctz(moves);
        cells[0] = cells[1] + space->step[direction];
        uint32_t count = HDX_MIN(parent_count + 1, space->window);
        if (search->forget)
            count = segments_that_matter(space, cells, count);
        result->counters[HDX_GENERATED]++;

        uint64_t key[HDX_KEY_MOST_WORDS];
        hdx_key_advance(node->key, words, direction, cells[0], count, key);
        hdx_slot *slot = hdx_store_find(store, words, key);
        hdx_node *twin =
            slot->node == HDX_NO_NODE ? NULL : hdx_store_node(store, words, slot->node);
        if (twin && twin->depth <= depth) {
            result->counters[HDX_DUPLICATES]++;
            continue;
        }
        const uint32_t f = hdx_total_cost(
            depth, hdx_heuristic_estimate(search->heuristic, space, cells, count, enough));
        if (f >= result->upper) {
            result->counters[HDX_PRUNED]++;
            continue;
        }
        if (twin)
            twin->superseded = true;
        if (!hdx_open_push(&search->open, hdx_store_add(store, words, slot, key, parent, depth), f))
            return false;
    }
    return true;
}

bool hdx_best_first_search(hdx_best_first *search)
{
    const hdx_space *space = search->space;
    hdx_run *run = space->run;
    hdx_store *store = &search->store;
    hdx_run_raise_lower(
        run, hdx_total_cost(0, hdx_heuristic_estimate(search->heuristic, space, space->start,
                                                      space->window, run->result.upper)));
    if (hdx_run_is_settled(run))
        return true;
    /* No solution is shorter than the lower bound, so any f below it may be raised to it. */
    hdx_open_start(&search->open, run, store, search->ties, run->result.lower);
    if (!hdx_store_start(store, space) || !hdx_open_push(&search->open, 0, run->result.lower))
        return false;

    for (uint32_t next; (next = hdx_open_pop(&search->open)) != HDX_NO_NODE;) {
        const hdx_node *node = hdx_store_node(store, store->words, next);
        const uint32_t head = hdx_key_head(node->key);
        if (node->superseded)
            continue;
        run->result.lower = search->open.f;
        if (head == space->exit)
            return hdx_store_trace(store, space, next);
        if (!hdx_space_expand(space, head) || !hdx_store_make_room(store, run, HDX_DIRECTIONS) ||
            !(store->words == 1 ? expand(search, next, 1) : expand(search, next, store->words)))
            return false;
    }
    return !run->stopped;
}
