#include "bounds/beam.h"

#include <string.h>

#include "bounds/subtours.h"
#include "support/array.h"

enum {
    EDGE_BITS = HDX_DIRECTIONS,
    EDGE_MASKS = 1 << EDGE_BITS,
    BUCKETS = 256,
    WIDEST_SPREAD = 8 * HDX_COVER_UNIT, /* of the costs that the histogram tells apart */
    BIAS = HDX_COVER_UNIT / 4,
    MOST_COST = INT32_MAX / 2,
};

typedef struct {
    hdx_frontier frontier;
    int32_t cost;
    uint32_t link; /* the trail's entry before the last cell, then that cell's edges */
} state;

typedef struct {
    hdx_cycle_cover cover;
    const hdx_frontier_cell *places;
    state *states;
    state *next;
    uint32_t count;
    uint32_t *slots; /* 1 + an index into `next`, or 0 */
    uint32_t *trail; /* the link of each state that was kept */
    uint32_t trail_size;
    const uint8_t *guide;        /* the last result, or NULL */
    hdx_frontier guide_frontier; /* its state, which is always kept */
    int32_t penalty;
    int32_t most_cost;
    int64_t rest_cost;    /* of skipping all the cells to come */
    uint32_t needed_left; /* among them */
    uint32_t best_link;
    uint32_t best_layer; /* 0 until a layout is complete, which takes two cells */
} search;

static uint32_t intern(search *self, uint32_t slot_bits, uint32_t count, state found)
{
    const uint32_t mask = (UINT32_C(1) << slot_bits) - 1;
    uint32_t at = hdx_frontier_hash(found.frontier, slot_bits);
    for (; self->slots[at]; at = (at + 1) & mask) {
        state *known = &self->next[self->slots[at] - 1];
        if (known->frontier != found.frontier)
            continue;
        if (found.cost < known->cost)
            *known = found;
        return count;
    }
    self->next[count] = found;
    return self->slots[at] = count + 1;
}

static hdx_frontier_choices step(const search *self, hdx_frontier frontier,
                                 const hdx_frontier_cell *place)
{
    hdx_frontier_choices choices =
        hdx_frontier_step(frontier, place, self->cover.graph->question.from == 0);
    if (choices.closes)
        choices.next[0] = choices.rest ? choices.rest : HDX_FRONTIER_COMPLETE;
    return choices;
}

static void advance_guide(search *self, const hdx_frontier_cell *place)
{
    if (!self->guide || self->guide_frontier >= HDX_FRONTIER_COMPLETE)
        return;
    const hdx_frontier_choices choices = step(self, self->guide_frontier, place);
    self->guide_frontier = choices.next[self->guide[place->vertex] >> place->right & 1];
}

/* Gives the number of successors. */
static uint32_t advance(search *self, uint32_t layer)
{
    const hdx_subgraph *graph = self->cover.graph;
    const hdx_frontier_cell *place = &self->places[layer];
    const bool is_needed = graph->vertices[place->vertex].is_needed;
    int32_t costs[EDGE_MASKS];
    for (uint32_t edges = 0; edges < EDGE_MASKS; edges++)
        costs[edges] = __builtin_popcount(edges) > 2
                           ? 0
                           : hdx_cover_reduced_cost(&self->cover, place->vertex, edges);
    self->rest_cost -= costs[0];
    self->needed_left -= is_needed;

    const uint32_t slot_bits = 34 - (uint32_t)__builtin_clz(self->count);
    memset(self->slots, 0, sizeof *self->slots << slot_bits);
    uint32_t count = 0;
    for (const state *from = self->states; from < self->states + self->count; from++) {
        const uint32_t link =
            self->trail_size << EDGE_BITS | hdx_frontier_entering(from->frontier, place);
        self->trail[self->trail_size++] = from->link;
        const hdx_frontier_choices choices = step(self, from->frontier, place);
        for (uint32_t choice = choices.may_skip && is_needed; choice < 2; choice++) {
            state found = {.frontier = choices.next[choice]};
            if (found.frontier == HDX_FRONTIER_DEAD)
                continue;
            found.link = link | hdx_frontier_leaving(found.frontier, place);
            found.cost =
                from->cost + costs[found.link % EDGE_MASKS] + choices.closes * self->penalty;
            if (found.cost > self->most_cost)
                continue;
            if (found.frontier != HDX_FRONTIER_COMPLETE) {
                count = intern(self, slot_bits, count, found);
            } else if (!self->needed_left && found.cost + self->rest_cost <= self->most_cost) {
                self->most_cost = (int32_t)(found.cost + self->rest_cost) - 1;
                self->best_link = found.link;
                self->best_layer = layer;
            }
        }
    }
    return count;
}

/* Keeps the `width` cheapest successors, as nearly as a histogram of their costs can tell. */
static void keep_cheapest(search *self, uint32_t count, uint32_t width)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    for (uint32_t i = 0; i < count; i++) {
        least = HDX_MIN(least, self->next[i].cost);
        most = HDX_MAX(most, self->next[i].cost);
    }
    most = HDX_MIN(most, least + WIDEST_SPREAD);
    uint32_t shift = 0;
    while ((most - least) >> shift >= BUCKETS)
        shift++;
    uint32_t room[BUCKETS] = {0};
    for (uint32_t i = 0; i < count; i++)
        room[(HDX_MIN(self->next[i].cost, most) - least) >> shift]++;
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++) {
        room[bucket] = HDX_MIN(room[bucket], width);
        width -= room[bucket];
    }
    self->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *left = &room[(HDX_MIN(self->next[i].cost, most) - least) >> shift];
        self->states[self->count] = self->next[i];
        self->count += *left > 0 || self->next[i].frontier == self->guide_frontier;
        *left -= *left > 0;
    }
}

static void trace(const search *self, hdx_beam *beam)
{
    const hdx_subgraph *graph = self->cover.graph;
    memset(beam->edges, 0, graph->count);
    uint32_t link = self->best_link;
    for (uint32_t layer = self->best_layer + 1; layer-- > 0; link = self->trail[link >> EDGE_BITS])
        beam->edges[self->places[layer].vertex] = link % EDGE_MASKS;
    const uint32_t start = graph->question.from | graph->question.through;
    beam->has_result = true;
    beam->moves = hdx_frontier_follow(
        graph, beam->edges,
        start ? hdx_subgraph_find(graph, start) : self->places[self->best_layer].vertex, NULL);
    uint32_t used = 0;
    for (uint32_t i = 0; i < graph->count; i++)
        used += beam->edges[i] != 0;
    beam->has_subtours = used > beam->moves + 1;
}

/* Any prices will do, so it takes those that tell a state most about its future: each cell's
 * preferences are passed back to the cells before it, with a bias towards the guide's edges. */
static void look_ahead(search *self)
{
    const hdx_subgraph *graph = self->cover.graph;
    for (uint32_t layer = graph->count; layer-- > 0;) {
        const hdx_frontier_cell *place = &self->places[layer];
        hdx_cover_pass_back(&self->cover, place->vertex, place->right ^ 1U, place->down ^ 1U);
    }
    for (uint32_t layer = 0; self->guide && layer < graph->count; layer++) {
        const hdx_frontier_cell *place = &self->places[layer];
        const uint32_t directions[] = {place->right, place->down};
        for (uint32_t i = 0; i < HDX_COUNT_OF(directions); i++)
            hdx_cover_add(&self->cover, place->vertex, directions[i],
                          (self->guide[place->vertex] >> directions[i] & 1 ? 1 : -1) * BIAS);
    }
    hdx_cover_measure(&self->cover);
    for (uint32_t i = 0; i < graph->count; i++) {
        self->rest_cost += hdx_cover_reduced_cost(&self->cover, i, 0);
        self->needed_left += graph->vertices[i].is_needed;
    }
}

bool hdx_beam_search(hdx_beam *beam, const hdx_cycle_cover *cover, hdx_beam_plan plan)
{
    const hdx_subgraph *graph = cover->graph;
    hdx_run *run = graph->space->run;
    const size_t layers = graph->count + 1;
    const size_t room = plan.width + 1;
    hdx_frontier_cell *places = hdx_run_reserve(run, &beam->place_buffer, layers * sizeof *places);
    beam->edges = hdx_run_reserve(run, &beam->edge_buffer, layers);
    search self = {.cover = *cover,
                   .places = places,
                   .count = 1,
                   .guide = beam->has_result ? beam->edges : NULL,
                   .penalty = (int32_t)plan.subtour_penalty * HDX_COVER_UNIT,
                   .most_cost = MOST_COST};
    self.cover.prices = hdx_run_reserve(run, &beam->price_buffer, layers * sizeof(hdx_prices));
    self.states = hdx_run_reserve(run, &beam->state_buffers[0], 2 * room * sizeof(state));
    self.next = hdx_run_reserve(run, &beam->state_buffers[1], 2 * room * sizeof(state));
    self.slots = hdx_run_reserve(run, &beam->table_buffer, 8 * room * sizeof *self.slots);
    self.trail = hdx_run_reserve(run, &beam->trail_buffer, layers * room * sizeof *self.trail);
    if (run->stopped || !hdx_run_work(run, 32 * layers) ||
        !hdx_frontier_order(graph, plan.orientation, places))
        return !run->stopped;

    memcpy(self.cover.prices, cover->prices, graph->count * sizeof(hdx_prices));
    if (self.guide && beam->has_subtours &&
        !hdx_open_subtours(&self.cover, self.guide, &beam->random, &beam->tour_buffer))
        return false;
    look_ahead(&self);
    self.states[0] = (state){0};
    for (uint32_t layer = 0; layer < graph->count && self.count > 0; layer++) {
        if (!hdx_run_work(run, 32 + 6 * (size_t)self.count))
            return false;
        const uint32_t count = advance(&self, layer);
        advance_guide(&self, &places[layer]);
        if (count > plan.width) {
            keep_cheapest(&self, count, plan.width);
        } else {
            state *spare = self.states;
            self.states = self.next;
            self.next = spare;
            self.count = count;
        }
    }
    if (self.best_layer)
        trace(&self, beam);
    return true;
}
