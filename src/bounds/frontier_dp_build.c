/* Builds a frontier DP's diagram, a layer for each cell. */
#include <string.h>

#include "bounds/frontier_dp.h"
#include "support/array.h"

enum {
    NODE_WORK = 6,
    NARROW_LAYER = 256,
    ACROSS = 2, /* the orientation whose rows are the columns of orientation 0 */
    MOST_NODES = 24 << 20,
    MOST_SPARE = 63, /* the counts of skipped cells are bits of a word */
    MOST_CELLS = 2 * HDX_MAX_LENGTH,
};

typedef struct {
    hdx_frontier frontier;
    uint32_t skipped[2]; /* the fewest of each colour on any route here */
} state;

/* The layer being made, and a table that finds its states by their frontier states. */
typedef struct {
    state *states;
    uint32_t count;
    uint32_t *slots; /* 1 + an index, or 0 */
    uint32_t slot_bits;
} layer_maker;

/* False where a layout could skip more cells than can be counted. */
static bool count_spare_cells(hdx_frontier_dp *dp, bool *too_few)
{
    const hdx_layout_question *question = &dp->graph->question;
    int64_t spare[2] = {0, 0};
    for (uint32_t i = 0; i < dp->graph->count; i++)
        spare[dp->graph->vertices[i].cell & 1]++;
    const uint32_t used = hdx_cells_needed(question);
    spare[question->from & 1] -= (used + 1) / 2;
    spare[~question->from & 1] -= used / 2;
    dp->scarce = spare[1] < spare[0];
    *too_few = spare[dp->scarce] < 0;
    dp->spare[0] = (uint32_t)HDX_MAX(spare[0], 0);
    dp->spare[1] = (uint32_t)HDX_MAX(spare[1], 0);
    return spare[dp->scarce] <= MOST_SPARE;
}

static uint32_t intern(layer_maker *maker, state found)
{
    const uint32_t mask = (UINT32_C(1) << maker->slot_bits) - 1;
    uint32_t at = hdx_frontier_hash(found.frontier, maker->slot_bits);
    for (; maker->slots[at]; at = (at + 1) & mask) {
        state *known = &maker->states[maker->slots[at] - 1];
        if (known->frontier != found.frontier)
            continue;
        known->skipped[0] = HDX_MIN(known->skipped[0], found.skipped[0]);
        known->skipped[1] = HDX_MIN(known->skipped[1], found.skipped[1]);
        return maker->slots[at] - 1;
    }
    maker->states[maker->count++] = found;
    maker->slots[at] = maker->count;
    return maker->count - 1;
}

static void link_layer(hdx_frontier_dp *dp, uint32_t layer, const state *states, uint32_t count,
                       layer_maker *maker)
{
    const uint32_t colour = dp->places[layer].cell & 1;
    const uint32_t next_layer = dp->first_nodes[layer] + count;
    for (uint32_t i = 0; i < count; i++) {
        const hdx_frontier_choices choices = hdx_frontier_step(
            states[i].frontier, &dp->places[layer], dp->graph->question.from == 0);
        uint32_t *next = dp->nodes[dp->first_nodes[layer] + i].next;
        for (uint32_t choice = 0; choice < 2; choice++) {
            const bool skips = choices.may_skip && choice == 0;
            state found = states[i];
            found.frontier = choices.next[choice];
            found.skipped[colour] += skips;
            if (found.frontier == HDX_FRONTIER_DEAD || found.skipped[colour] > dp->spare[colour])
                next[choice] = HDX_FRONTIER_DP_DEAD;
            else if (found.frontier == HDX_FRONTIER_COMPLETE)
                next[choice] = HDX_FRONTIER_DP_COMPLETE;
            else
                next[choice] =
                    (next_layer + intern(maker, found)) | (skips ? HDX_FRONTIER_DP_SKIPS : 0);
        }
    }
}

static bool start_layer(hdx_frontier_dp *dp, uint32_t index, uint32_t count, layer_maker *maker)
{
    hdx_run *run = dp->graph->space->run;
    const uint32_t nodes = dp->first_nodes[index] + count;
    /* The layers' states and their table take at most 144 bytes for each state of the widest. */
    const size_t bytes = nodes * sizeof *dp->nodes + (size_t)144 * count;
    if (nodes > dp->most_nodes || (run->limits.bytes && bytes > run->limits.bytes / 2) ||
        !hdx_run_has_room(run, &dp->node_buffer, bytes) ||
        !hdx_run_work(run, NODE_WORK * (size_t)count))
        return false;
    dp->first_nodes[index + 1] = nodes;
    /* A state has at most two successors, so the table never fills. */
    maker->count = 0;
    maker->slot_bits = 32 - (uint32_t)__builtin_clz(2 * count + 1);
    const size_t table_bytes = sizeof *maker->slots << maker->slot_bits;
    maker->slots = hdx_run_reserve(run, &dp->table_buffer, table_bytes);
    maker->states = hdx_run_reserve(run, &dp->frontier_buffers[index % 2],
                                    (2 * count + 1) * sizeof *maker->states);
    dp->nodes = hdx_run_reserve(run, &dp->node_buffer, (nodes + 1) * sizeof *dp->nodes);
    if (!maker->slots || !maker->states || !dp->nodes)
        return false;
    memset(maker->slots, 0, table_bytes);
    return true;
}

/* A layer has about twice as many states for each strand that may cross it. */
static uint64_t guess_states(const hdx_frontier_cell *places, uint32_t count)
{
    uint64_t states = 0;
    for (uint32_t i = 0, strands = 0; i < count; i++) {
        strands += places[i].has_below;
        if (i + 1 < count && !places[i + 1].starts_row)
            continue;
        states += UINT64_C(1) << HDX_MIN(strands, 48);
        strands = 0;
    }
    return states;
}

/* By rows or by columns, whichever promises fewer states. A brief try is not worth the choice. */
static bool choose_order(const hdx_subgraph *graph, hdx_frontier_cell *places, uint32_t widest)
{
    uint64_t across = UINT64_MAX;
    if (widest > NARROW_LAYER && hdx_frontier_order(graph, ACROSS, places))
        across = guess_states(places, graph->count);
    return hdx_frontier_order(graph, 0, places) && (guess_states(places, graph->count) <= across ||
                                                    hdx_frontier_order(graph, ACROSS, places));
}

bool hdx_frontier_dp_build(hdx_frontier_dp *dp, const hdx_subgraph *graph, uint32_t widest,
                           int64_t work)
{
    hdx_run *run = graph->space->run;
    dp->graph = graph;
    dp->most_nodes = (uint32_t)HDX_MIN(work / NODE_WORK, MOST_NODES);
    bool too_few;
    if (graph->count == 0 || graph->count > dp->most_nodes || graph->count > MOST_CELLS ||
        !count_spare_cells(dp, &too_few))
        return false;
    dp->places = hdx_run_reserve(run, &dp->place_buffer, graph->count * sizeof *dp->places);
    dp->first_nodes =
        hdx_run_reserve(run, &dp->layer_buffer, (graph->count + 1) * sizeof *dp->first_nodes);
    if (!dp->places || !dp->first_nodes || !hdx_run_work(run, 16 * (size_t)graph->count) ||
        !choose_order(graph, dp->places, widest))
        return false;

    static const state nothing_laid;
    const state *states = &nothing_laid;
    uint32_t count = !too_few;
    dp->first_nodes[0] = HDX_FRONTIER_DP_ROOT;
    for (uint32_t i = 0; i < graph->count; i++) {
        layer_maker maker;
        if (count > widest || !start_layer(dp, i, count, &maker))
            return false;
        link_layer(dp, i, states, count, &maker);
        states = maker.states;
        count = maker.count;
    }
    /* Only the empty layout is left after the last cell, and it completes nothing. */
    dp->nodes[HDX_FRONTIER_DP_DEAD].skips = 0;
    dp->nodes[dp->first_nodes[graph->count]].skips = 0;
    return true;
}
