/* Looks for cuts that the cover's smoothed choices break. A broken cut has little weight on its
 * edges, where an edge's weight is its use for a subtour cut, and its distance from 0 or 1 for a
 * parity cut. So the sets that are tried are those that Kruskal's algorithm forms, heaviest edge
 * first. Missing a cut only leaves the bound higher. */
#include "bounds/cuts.h"
#include "support/array.h"

enum {
    WHOLE = HDX_CUT_WHOLE_EDGE,
    LEAST_BREACH = WHOLE / 8,
};

/* One for each vertex. The members from `size` on describe the set that it leads, if any. */
typedef struct {
    int16_t uses[HDX_DIRECTIONS];
    uint32_t leader;
    uint32_t next; /* in its set's ring */
    uint32_t size;
    uint32_t ends;
    uint32_t most_used; /* a vertex */
    int32_t weight;     /* of the edges that leave the set */
    bool is_odd;        /* whether rounding each edge's use gives the set the wrong parity */
} member;

typedef struct {
    hdx_cuts *cuts;
    const hdx_subgraph *graph;
    member *members;
    bool for_subtours;
} search;

static int32_t weight_of(const search *self, uint32_t at, uint32_t direction)
{
    const int32_t use = self->members[at].uses[direction];
    return self->for_subtours ? use : HDX_MIN(use, WHOLE - use);
}

static int32_t use_of(const member *vertex)
{
    return vertex->uses[0] + vertex->uses[1] + vertex->uses[2] + vertex->uses[3];
}

static void measure_uses(const search *self)
{
    const hdx_cycle_cover *cover = self->cuts->cover;
    for (uint32_t at = 0; at < self->graph->count; at++) {
        self->members[at] = (member){0};
        for (uint32_t direction = HDX_UP; direction < HDX_DIRECTIONS; direction += 2) {
            const uint32_t other = self->graph->vertices[at].beside[direction];
            if (other == HDX_NO_VERTEX)
                continue;
            const int32_t use = WHOLE / 2 + hdx_cover_demand(cover, at, direction) * WHOLE /
                                                (4 << cover->smoothing_bits);
            self->members[at].uses[direction] = self->members[other].uses[direction ^ 1] =
                (int16_t)HDX_MIN(HDX_MAX(use, 0), WHOLE);
        }
    }
}

static void start_sets(const search *self)
{
    for (uint32_t at = 0; at < self->graph->count; at++) {
        member *vertex = &self->members[at];
        vertex->leader = vertex->next = vertex->most_used = at;
        vertex->size = 1;
        vertex->ends = vertex->is_odd = self->graph->vertices[at].is_end;
        vertex->weight = 0;
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            vertex->weight += weight_of(self, at, direction);
            vertex->is_odd ^= vertex->uses[direction] > WHOLE / 2;
        }
    }
}

/* `flipped` is an edge out of the set, as 4 times its vertex plus its direction, which a parity cut
 * rounds the other way if the parity needs that. */
static bool add_cut(const search *self, uint32_t leader, uint32_t flipped)
{
    const member *set = &self->members[leader];
    hdx_cut cut = {set->most_used, self->for_subtours, .least = !self->for_subtours};
    hdx_cut_term terms[HDX_CUT_MOST_TERMS];
    uint32_t at = leader;
    do {
        const bool is_chosen = cut.is_subtour && at == cut.vertex;
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t other = self->graph->vertices[at].beside[direction];
            if (other == HDX_NO_VERTEX || (self->members[other].leader == leader) != is_chosen)
                continue;
            if (cut.term_count == HDX_CUT_MOST_TERMS)
                return true;
            const bool is_flipped = !set->is_odd && at * HDX_DIRECTIONS + direction == flipped;
            const bool is_used = (self->members[at].uses[direction] > WHOLE / 2) != is_flipped;
            terms[cut.term_count++] =
                (hdx_cut_term){at, (uint8_t)direction, cut.is_subtour ? is_chosen : is_used};
            cut.least += is_chosen;
        }
        at = self->members[at].next;
    } while (at != leader);
    return hdx_run_work(self->graph->space->run, 2 * (size_t)set->size + self->cuts->count / 4) &&
           hdx_cuts_add(self->cuts, cut, terms);
}

/* The edge is the heaviest that leaves its vertex's set. */
static bool try_set(const search *self, uint32_t at, uint32_t direction)
{
    const hdx_layout_question *question = &self->graph->question;
    const uint32_t leader = self->members[at].leader;
    const member *set = &self->members[leader];
    int32_t breach = -set->weight;
    if (!self->for_subtours)
        breach += set->is_odd ? WHOLE : 2 * weight_of(self, at, direction);
    else if (question->from ? set->ends == 0 : set->size < question->least)
        breach += use_of(&self->members[set->most_used]);
    /* The cover itself obeys the cuts of one cell. */
    return set->size == 1 || breach < LEAST_BREACH ||
           add_cut(self, leader, at * HDX_DIRECTIONS + direction);
}

static void merge(const search *self, uint32_t larger, uint32_t smaller)
{
    member *members = self->members;
    member *set = &members[larger];
    member *added = &members[smaller];
    set->weight += added->weight;
    for (uint32_t i = 0, at = smaller; i < added->size; i++, at = members[at].next)
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t other = self->graph->vertices[at].beside[direction];
            if (other != HDX_NO_VERTEX && members[other].leader == larger)
                set->weight -= 2 * weight_of(self, at, direction);
        }
    for (uint32_t i = 0, at = smaller; i < added->size; i++, at = members[at].next)
        members[at].leader = larger;
    const uint32_t next = set->next;
    set->next = added->next;
    added->next = next;
    set->size += added->size;
    set->ends += added->ends;
    set->is_odd ^= added->is_odd;
    if (use_of(&members[added->most_used]) > use_of(&members[set->most_used]))
        set->most_used = added->most_used;
}

/* A counting sort, heaviest first. Gives the number of edges. */
static uint32_t sort_edges(const search *self, uint32_t *edges)
{
    uint32_t places[WHOLE + 2] = {0};
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t edge = HDX_DOWN; edge < HDX_DIRECTIONS * self->graph->count; edge += 2) {
            const uint32_t at = edge / HDX_DIRECTIONS, direction = edge % HDX_DIRECTIONS;
            if (self->graph->vertices[at].beside[direction] == HDX_NO_VERTEX)
                continue;
            const int32_t rank = WHOLE - weight_of(self, at, direction);
            if (pass == 0)
                places[rank + 1]++;
            else
                edges[places[rank]++] = edge;
        }
        for (uint32_t rank = 0; pass == 0 && rank <= WHOLE; rank++)
            places[rank + 1] += places[rank];
    }
    return places[WHOLE + 1];
}

static bool try_sets(const search *self, uint32_t *edges)
{
    const member *members = self->members;
    start_sets(self);
    const uint32_t count = sort_edges(self, edges);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at = edges[i] / HDX_DIRECTIONS, direction = edges[i] % HDX_DIRECTIONS;
        const uint32_t other = self->graph->vertices[at].beside[direction];
        const uint32_t first = members[at].leader, second = members[other].leader;
        if (first == second)
            continue;
        if (!try_set(self, at, direction) || !try_set(self, other, direction ^ 1))
            return false;
        if (members[first].size < members[second].size)
            merge(self, second, first);
        else
            merge(self, first, second);
    }
    return true;
}

bool hdx_cuts_search(hdx_cuts *cuts)
{
    const hdx_subgraph *graph = cuts->cover->graph;
    hdx_run *run = graph->space->run;
    search self = {cuts, graph,
                   hdx_run_reserve(run, &cuts->set_buffer, graph->count * sizeof(member)), true};
    uint32_t *edges = hdx_run_reserve(run, &cuts->edge_buffer, 2 * graph->count * sizeof *edges);
    if (!self.members || !edges || !hdx_run_work(run, 48 * (size_t)graph->count))
        return false;
    measure_uses(&self);
    if (!try_sets(&self, edges))
        return false;
    self.for_subtours = false;
    return try_sets(&self, edges);
}
