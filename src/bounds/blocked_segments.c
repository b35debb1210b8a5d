/* Whether the head can reach a blocked segment at a given time without repeating a cell. One such
 * walk is enough: from there the head can follow its body, and is in time for every later blocked
 * segment. */
#include <string.h>

#include "bounds/tighten.h"
#include "support/array.h"

static uint32_t segment_at(const hdx_space *space, uint32_t cell)
{
    uint32_t segment = 1;
    while (space->start[segment] != cell)
        segment++;
    return segment;
}

bool hdx_walk_to(hdx_tightener *self, hdx_member place)
{
    hdx_walk *walk = &self->walk;
    if (!hdx_walk_resize(walk, self->space->run, place.time))
        return false;
    for (; place.parent != HDX_OUTSIDE; place = self->arrival.region.members[place.parent]) {
        walk->cells[place.time] = place.cell;
        if (place.time == 0)
            return true;
    }
    const hdx_saved_walk *saved = &self->blocked_walks[segment_at(self->space, place.cell)];
    if (saved->moves != place.time)
        return false;
    memcpy(walk->cells, (const uint32_t *)self->saved_cells.data + saved->first,
           (saved->moves + 1) * sizeof *walk->cells);
    return true;
}

static void save_walk(hdx_tightener *self, uint32_t segment)
{
    const hdx_walk *walk = &self->walk;
    const uint32_t count = self->saved_count + walk->moves + 1;
    uint32_t *cells = hdx_run_reserve(self->space->run, &self->saved_cells, count * sizeof *cells);
    if (!cells)
        return;
    memcpy(cells + self->saved_count, walk->cells, (walk->moves + 1) * sizeof *cells);
    self->blocked_walks[segment] = (hdx_saved_walk){self->saved_count, walk->moves};
    self->saved_count = count;
}

/* The blocked segment's neighbour to which the blocks allow the longest path. */
static uint32_t roomiest_neighbour(const hdx_arrival *arrival, uint32_t blocked)
{
    const hdx_block_member *members = arrival->blocks.members;
    uint32_t best = HDX_OUTSIDE;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t member = hdx_region_beside(&arrival->region, blocked, direction);
        if (member < HDX_OUTSIDE &&
            (best == HDX_OUTSIDE || members[member].longest > members[best].longest))
            best = member;
    }
    return best;
}

/* Brings the walk, which ends on the segment, to `time` moves if it can, and saves it if it is the
 * best so far. */
static void fit_walk(hdx_tightener *self, uint32_t segment, uint32_t time, bool is_dear)
{
    hdx_region *region = &self->arrival.region;
    const uint32_t blocked = self->space->start[segment];
    if (!hdx_region_make_room(region, 1))
        return;
    /* The blocked segment is a member for the moment, so that a detour may come to it from another
     * side. */
    const uint32_t mark = region->marks[blocked];
    hdx_region_add(region, (hdx_member){.cell = blocked});
    const bool ok = hdx_ask_detours(self, 0, time, is_dear);
    region->count--;
    region->marks[blocked] = mark;

    const uint32_t known = self->blocked_walks[segment].moves;
    if (ok && self->walk.moves >= time && (known < time || self->walk.moves < known))
        save_walk(self, segment);
}

static void try_detours(hdx_tightener *self, uint32_t segment, uint32_t time)
{
    const uint32_t blocked = self->space->start[segment];
    const hdx_member *members = self->arrival.region.members;
    if (self->detour_allowance.left > 0 &&
        hdx_walk_to(self, members[roomiest_neighbour(&self->arrival, blocked)]) &&
        hdx_walk_append(&self->walk, self->space->run, blocked))
        fit_walk(self, segment, time, false);
}

/* A path to the blocked segment can use only the blocks between the head and its neighbours. */
static bool *choose_blocks(hdx_tightener *self, uint32_t blocked)
{
    const hdx_region *region = &self->arrival.region;
    const hdx_blocks *blocks = &self->arrival.blocks;
    bool *chosen =
        hdx_run_reserve(self->space->run, &self->chosen_blocks, region->capacity * sizeof *chosen);
    if (!chosen)
        return NULL;
    memset(chosen, 0, blocks->count * sizeof *chosen);
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        for (uint32_t member = hdx_region_beside(region, blocked, direction);
             member > 0 && member < HDX_OUTSIDE;
             member = blocks->blocks[blocks->members[member].block].top)
            chosen[blocks->members[member].block] = true;
    return chosen;
}

/* Of their cells, it can use those from which there is still time to get there. Gives their number,
 * or 0 if the run stops. *later is the first time at which there would be more of them. */
static uint32_t list_cells(hdx_tightener *self, uint32_t blocked, uint32_t time, uint32_t *later)
{
    hdx_run *run = self->space->run;
    const hdx_region *region = &self->arrival.region;
    const bool *chosen = choose_blocks(self, blocked);
    const size_t bytes = (region->count + 1) * sizeof(uint32_t);
    uint32_t *cells = hdx_run_reserve(run, &self->dp_cells, bytes);
    uint32_t *distance = hdx_run_reserve(run, &self->scratch, bytes);
    if (!chosen || !cells || !distance || !hdx_run_work(run, HDX_DIRECTIONS * region->count))
        return 0;
    memset(distance, 0, bytes);
    *later = HDX_INFINITE;
    uint32_t count = 0;
    cells[count++] = blocked;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t steps = i ? distance[region->marks[cells[i]]] + 1 : 1;
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t member = hdx_region_beside(region, cells[i], direction);
            if (member == 0 || member >= HDX_OUTSIDE || distance[member] ||
                !chosen[self->arrival.blocks.members[member].block])
                continue;
            distance[member] = steps;
            if (region->members[member].time + steps <= time)
                cells[count++] = region->members[member].cell;
            else
                *later = HDX_MIN(*later, region->members[member].time + steps);
        }
    }
    cells[count++] = self->space->start[0];
    return count;
}

/* A lower bound, from `time` on, for a path in the graph. These arguments know nothing of release
 * times, so their walks may prove illegal; their "no" is sure. */
static uint32_t earliest_in_graph(hdx_tightener *self, uint32_t segment, uint32_t time)
{
    const hdx_saved_walk *saved = &self->blocked_walks[segment];
    const hdx_member head = self->arrival.region.members[0];
    const uint32_t by_residues = hdx_ask_residues(self);
    if (by_residues > time)
        return by_residues;
    try_detours(self, segment, time);
    if (saved->moves == time)
        return time;
    if (hdx_ask_frontier_dp(self)) {
        const uint32_t earliest = hdx_frontier_dp_shortest(&self->dp, 0);
        if (earliest != HDX_INFINITE && earliest != saved->moves && hdx_walk_to(self, head) &&
            hdx_frontier_dp_lay(&self->dp, 0, &self->walk))
            save_walk(self, segment);
        return earliest;
    }
    const hdx_layout_verdict verdict = hdx_ask_longest(self);
    if (verdict == HDX_LAYOUT_FOUND && hdx_walk_to(self, head) &&
        hdx_frontier_lay(&self->graph, self->longest.beam.edges, &self->walk))
        fit_walk(self, segment, time, true);
    return verdict == HDX_LAYOUT_NONE ? HDX_INFINITE : time;
}

static uint32_t earliest_arrival(hdx_tightener *self, uint32_t segment, uint32_t time)
{
    const uint32_t blocked = self->space->start[segment];
    hdx_saved_answer *known = &self->answers[segment];
    uint32_t later;
    const uint32_t count = list_cells(self, blocked, time, &later);
    if (count == 0)
        return time;
    if (count != known->cell_count || known->earliest <= time) {
        const hdx_layout_question question = {self->space->start[0], blocked, .least = time};
        if (!hdx_subgraph_build(&self->graph, self->space, self->dp_cells.data, count, question))
            return time;
        *known = (hdx_saved_answer){count, earliest_in_graph(self, segment, time)};
    }
    return HDX_MIN(known->earliest, later);
}

uint32_t hdx_examine_blocked(void *data, uint32_t segment, uint32_t time)
{
    hdx_tightener *self = data;
    const hdx_saved_walk *saved = &self->blocked_walks[segment];
    if (saved->moves == time)
        return time;
    if (self->proving)
        return hdx_pass_is_over(self) ? time : earliest_arrival(self, segment, time);
    /* Without a proof to keep, one good try for each segment is enough. */
    if (self->round > 0 && !hdx_pass_is_over(self) && !self->answers[segment].cell_count)
        (void)earliest_arrival(self, segment, time);
    else
        try_detours(self, segment, time);
    return saved->moves >= time ? saved->moves : HDX_INFINITE;
}
