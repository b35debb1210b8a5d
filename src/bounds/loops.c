/* Solutions that repeat a cell: the head goes to a turning point, round a loop longer than the
 * window, and on to the exit. The turning points are tried from the cheapest. */
#include "bounds/tighten.h"
#include "support/array.h"

enum {
    /* Without frontier DPs nothing is ever ruled out, so the tries need an end. */
    MOST_HOPEFUL_TURNS = 4,
};

typedef struct {
    uint32_t cost; /* with the shortest loop that the window allows */
    uint32_t member;
    uint32_t block;
} turn;

typedef struct {
    hdx_tightener *tightener;
    const hdx_region *region;
    hdx_blocks *blocks;
    uint32_t loop;
    uint32_t dp_block;
    bool dp_is_ready;
    uint32_t doubted_block; /* the last one that was searched for any cycle at all */
} loop_search;

static int by_cost(const void *a, const void *b)
{
    const turn *first = a;
    const turn *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    if (first->member != second->member)
        return first->member < second->member ? -1 : 1;
    return (first->block > second->block) - (first->block < second->block);
}

static bool has_room(const loop_search *self, uint32_t block)
{
    return hdx_block_longest_cycle(&self->blocks->blocks[block]) >= self->loop;
}

static uint32_t list_turns(const loop_search *self, turn *turns)
{
    const hdx_blocks *blocks = self->blocks;
    uint32_t count = 0;
    for (uint32_t block = 0; block < blocks->count; block++)
        if (has_room(self, block))
            turns[count++] = (turn){.member = blocks->blocks[block].top, .block = block};
    for (uint32_t member = 1; member < self->region->count; member++)
        if (has_room(self, blocks->members[member].block))
            turns[count++] = (turn){.member = member, .block = blocks->members[member].block};
    for (uint32_t i = 0; i < count; i++)
        turns[i].cost = hdx_loop_cost(self->region, turns[i].member, self->loop);
    qsort(turns, count, sizeof *turns, by_cost);
    return count;
}

/* The walk has just closed a loop that it entered at move `entry`. The way out from there may be
 * blocked by the loop itself; the way out from the loop's cell nearest the exit never is. */
static bool offer_loop(hdx_tightener *tightener, uint32_t entry)
{
    const hdx_space *space = tightener->space;
    hdx_walk *walk = &tightener->walk;
    if (!hdx_walk_offer(walk, space, &tightener->trail))
        return false;
    uint32_t nearest = entry;
    for (uint32_t i = entry; i < walk->moves; i++)
        if (space->distance[walk->cells[i]] < space->distance[walk->cells[nearest]])
            nearest = i;
    for (uint32_t i = entry + 1; i <= nearest; i++)
        if (!hdx_walk_append(walk, space->run, walk->cells[i]))
            return false;
    return hdx_walk_offer(walk, space, &tightener->trail);
}

static bool is_on_walk(const hdx_walk *walk, uint32_t cell)
{
    for (uint32_t i = 0; i <= walk->moves; i++)
        if (walk->cells[i] == cell)
            return true;
    return false;
}

/* A loop is a long path to a neighbour, and one more move. The walk ends with such a path, which is
 * brought to the right length if it can be. */
static bool fit_loop(const loop_search *self, hdx_member start, uint32_t loop, bool is_dear)
{
    hdx_tightener *tightener = self->tightener;
    hdx_walk *walk = &tightener->walk;
    const uint32_t target = start.time + loop - 1;
    return hdx_ask_detours(tightener, start.time, target, is_dear) &&
           (walk->moves < target || (hdx_walk_append(walk, tightener->space->run, start.cell) &&
                                     offer_loop(tightener, start.time)));
}

static bool try_detours(const loop_search *self, const turn *at, uint32_t loop)
{
    hdx_tightener *tightener = self->tightener;
    hdx_run *run = tightener->space->run;
    hdx_walk *walk = &tightener->walk;
    const hdx_member start = self->region->members[at->member];
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS && at->cost < run->record.upper;
         direction++) {
        const uint32_t last = start.cell + tightener->space->step[direction];
        if (!hdx_block_has(self->blocks, at->block, self->region->marks[last]) ||
            !hdx_walk_to(tightener, start) || is_on_walk(walk, last))
            continue;
        if (!hdx_walk_append(walk, run, last) || !fit_loop(self, start, loop, false))
            return false;
    }
    return !run->stopped;
}

static bool build_graph(const loop_search *self, uint32_t block, uint32_t through)
{
    hdx_tightener *tightener = self->tightener;
    const hdx_region *region = self->region;
    uint32_t *cells =
        hdx_run_reserve(tightener->space->run, &tightener->dp_cells, region->count * sizeof *cells);
    if (!cells)
        return false;
    uint32_t count = 0;
    for (uint32_t member = 0; member < region->count; member++)
        if (hdx_block_has(self->blocks, block, member))
            cells[count++] = region->members[member].cell;
    return hdx_subgraph_build(&tightener->graph, tightener->space, cells, count,
                              (hdx_layout_question){.through = through, .least = self->loop});
}

/* With a count of 0, the block's other turns are passed over. */
static void rule_out(const loop_search *self, uint32_t block)
{
    self->blocks->blocks[block].cells[0] = 0;
}

static void set_loop(const loop_search *self, turn *at, uint32_t loop)
{
    at->cost = loop == HDX_INFINITE ? loop : hdx_loop_cost(self->region, at->member, loop);
}

static void try_dp(const loop_search *self, turn *at)
{
    hdx_tightener *tightener = self->tightener;
    const hdx_member start = self->region->members[at->member];
    set_loop(self, at, hdx_frontier_dp_shortest(&tightener->dp, start.cell));
    if (at->cost == HDX_INFINITE) {
        if (hdx_frontier_dp_shortest(&tightener->dp, 0) == HDX_INFINITE)
            rule_out(self, at->block);
    } else if (hdx_walk_to(tightener, start) &&
               hdx_frontier_dp_lay(&tightener->dp, start.cell, &tightener->walk)) {
        (void)offer_loop(tightener, start.time);
    }
}

static void try_longest(loop_search *self, turn *at, uint32_t loop)
{
    hdx_tightener *tightener = self->tightener;
    const hdx_member start = self->region->members[at->member];
    tightener->graph.question.least = loop;
    const hdx_layout_verdict verdict = hdx_ask_longest(tightener);
    if (verdict == HDX_LAYOUT_FOUND && hdx_walk_to(tightener, start) &&
        hdx_frontier_lay(&tightener->graph, tightener->longest.beam.edges, &tightener->walk)) {
        tightener->walk.moves--;
        (void)fit_loop(self, start, loop, true);
    } else if (verdict == HDX_LAYOUT_NONE) {
        at->cost = HDX_INFINITE;
        if (self->doubted_block != at->block && build_graph(self, at->block, 0) &&
            hdx_ask_longest(tightener) == HDX_LAYOUT_NONE)
            rule_out(self, at->block);
        self->doubted_block = at->block;
    }
}

/* Raises the turn's cost as far as it can be shown to go, and offers the loops that it finds. A
 * frontier DP serves all the turns of its block. */
static void examine_turn(loop_search *self, turn *at)
{
    hdx_tightener *tightener = self->tightener;
    const hdx_record *record = &tightener->space->run->record;
    if (tightener->round == 0) {
        (void)try_detours(self, at, self->loop);
        return;
    }
    uint32_t loop = self->loop;
    if (self->dp_block != at->block || !self->dp_is_ready) {
        self->dp_is_ready = false;
        if (!build_graph(self, at->block, self->region->members[at->member].cell))
            return;
        loop = hdx_ask_residues(tightener);
        set_loop(self, at, loop);
        if (at->cost >= record->upper || !try_detours(self, at, loop) || at->cost >= record->upper)
            return;
        self->dp_is_ready = self->dp_block != at->block && hdx_ask_frontier_dp(tightener);
        self->dp_block = at->block;
    }
    if (self->dp_is_ready)
        try_dp(self, at);
    else
        try_longest(self, at, loop);
}

bool hdx_examine_loops(hdx_tightener *self, uint32_t *bound)
{
    hdx_run *run = self->space->run;
    loop_search loops = {.tightener = self,
                         .region = &self->arrival.region,
                         .blocks = &self->arrival.blocks,
                         .loop = hdx_shortest_loop(self->space),
                         .dp_block = UINT32_MAX,
                         .doubted_block = UINT32_MAX};
    turn *turns = hdx_run_reserve(run, &self->turns, 2 * loops.region->count * sizeof *turns);
    if (!turns || !hdx_blocks_update(loops.blocks, loops.region))
        return false;
    uint32_t count = list_turns(&loops, turns);
    if (!self->proving)
        count = HDX_MIN(count, MOST_HOPEFUL_TURNS);
    for (turn *at = turns; at < turns + count && at->cost < run->record.upper; at++) {
        if (self->proving && at->cost >= *bound)
            break;
        if (!has_room(&loops, at->block))
            continue;
        if (!hdx_pass_is_over(self))
            examine_turn(&loops, at);
        if (run->stopped)
            return false;
        *bound = HDX_MIN(*bound, at->cost);
    }
    *bound = HDX_MIN(*bound, run->record.upper);
    return true;
}
