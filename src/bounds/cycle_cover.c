/* The prices are found by coordinate descent. A plain maximum would stall it at ties, so it uses a
 * smoothed one, which each stage sharpens. The bound itself always uses the plain maximum. */
#include "bounds/cycle_cover.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"

enum {
    MOST_PRICE = 256 * HDX_COVER_UNIT,
    IMPOSSIBLE = -16 * MOST_PRICE, /* the price of a missing edge; taking one only adds choices */
    MOST_PREFERENCE = 8 * HDX_COVER_UNIT,
    FIRST_SMOOTHING_BITS = 17,
    OVERRELAXATION = 14, /* sixteenths of the gap between an edge's ends; 8 would just close it */
};

static int32_t best_choice(const hdx_vertex *vertex, const int32_t *edges)
{
    const int32_t high[] = {HDX_MAX(edges[0], edges[1]), HDX_MAX(edges[2], edges[3])};
    if (vertex->is_end)
        return HDX_COVER_UNIT + HDX_MAX(high[0], high[1]);
    const int32_t straight = HDX_MAX(edges[0] + edges[1], edges[2] + edges[3]);
    const int32_t used = HDX_COVER_UNIT + HDX_MAX(straight, high[0] + high[1]);
    return vertex->is_needed ? used : HDX_MAX(used, 0);
}

int32_t hdx_cover_reduced_cost(const hdx_cycle_cover *cover, uint32_t vertex, uint32_t edges)
{
    const int32_t *prices = cover->prices[vertex].edges;
    int32_t cost = best_choice(&cover->graph->vertices[vertex], prices);
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        if (edges >> direction & 1)
            cost -= prices[direction];
    return edges ? cost - HDX_COVER_UNIT : cost;
}

void hdx_cover_measure(hdx_cycle_cover *cover)
{
    const hdx_subgraph *graph = cover->graph;
    cover->slack = -(int64_t)hdx_cells_needed(&graph->question) * HDX_COVER_UNIT;
    cover->slack += cover->surcharge;
    for (uint32_t i = 0; i < graph->count; i++)
        cover->slack += best_choice(&graph->vertices[i], cover->prices[i].edges);
}

bool hdx_cover_start(hdx_cycle_cover *cover, const hdx_subgraph *graph)
{
    hdx_run *run = graph->space->run;
    cover->turn = cover->count ? !cover->turn : 0;
    hdx_prices *prices =
        hdx_run_reserve(run, &cover->buffers[cover->turn], (graph->count + 1) * sizeof *prices);
    if (!prices || !hdx_run_work(run, 4 * (size_t)graph->count))
        return false;
    for (uint32_t i = 0, old = 0; i < graph->count; i++) {
        const hdx_vertex *vertex = &graph->vertices[i];
        while (old < cover->count && cover->prices[old].cell < vertex->cell)
            old++;
        const bool is_known = old < cover->count && cover->prices[old].cell == vertex->cell;
        prices[i].cell = vertex->cell;
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t other = vertex->beside[direction];
            const int32_t known = is_known ? cover->prices[old].edges[direction] : IMPOSSIBLE;
            prices[i].edges[direction] = other == HDX_NO_VERTEX ? IMPOSSIBLE
                                         : other < i           ? -prices[other].edges[direction ^ 1]
                                         : known == IMPOSSIBLE ? 0
                                                               : known;
        }
    }
    cover->graph = graph;
    cover->smoothing_bits = 0;
    cover->surcharge = 0;
    cover->prices = prices;
    cover->count = graph->count;
    hdx_cover_measure(cover);
    return true;
}

bool hdx_cover_copy(hdx_cycle_cover *copy, const hdx_cycle_cover *cover)
{
    const size_t bytes = cover->count * sizeof *cover->prices;
    copy->prices = hdx_run_reserve(cover->graph->space->run, &copy->buffers[0], bytes);
    if (!copy->prices)
        return false;
    memcpy(copy->prices, cover->prices, bytes);
    copy->graph = cover->graph;
    copy->count = cover->count;
    copy->slack = cover->slack;
    copy->surcharge = cover->surcharge;
    copy->smoothing_bits = cover->smoothing_bits;
    return true;
}

/* The maximum, with its corner rounded over a width of 2^bits. */
static inline int32_t smooth_max(int32_t a, int32_t b, uint32_t bits)
{
    const int64_t overlap = HDX_MAX((1 << bits) - abs(a - b), 0);
    return HDX_MAX(a, b) + (int32_t)(overlap * overlap >> (bits + 2));
}

/* How much more a vertex gets with an edge than without it. */
static inline int32_t preference(const hdx_vertex *vertex, const int32_t *edges, uint32_t direction,
                                 uint32_t bits)
{
    const int32_t opposite = edges[direction ^ 1];
    const int32_t side = smooth_max(edges[direction ^ 2], edges[direction ^ 3], bits);
    const int32_t one = smooth_max(opposite, side, bits);
    int32_t gain = edges[direction] - one;
    if (!vertex->is_end) {
        int32_t without = HDX_COVER_UNIT + smooth_max(edges[direction ^ 2] + edges[direction ^ 3],
                                                      opposite + side, bits);
        if (!vertex->is_needed)
            without = smooth_max(without, 0, bits);
        gain = HDX_COVER_UNIT + edges[direction] + one - without;
    }
    return HDX_MIN(HDX_MAX(gain, -MOST_PREFERENCE), MOST_PREFERENCE);
}

static inline void add_to_price(int32_t *here, int32_t *there, uint32_t direction, int32_t amount)
{
    const int32_t price = HDX_MIN(HDX_MAX(here[direction] + amount, -MOST_PRICE), MOST_PRICE);
    there[direction ^ 1] -= price - here[direction];
    here[direction] = price;
}

/* Reprices each edge that leaves a cell of one colour in one direction. They share no vertex. */
static inline void reprice(hdx_cycle_cover *cover, const uint32_t direction, uint32_t colour,
                           uint32_t bits)
{
    const hdx_vertex *vertices = cover->graph->vertices;
    for (uint32_t i = 0; i < cover->count; i++) {
        const uint32_t other = vertices[i].beside[direction];
        if ((vertices[i].cell & 1) != colour || other == HDX_NO_VERTEX)
            continue;
        int32_t *here = cover->prices[i].edges;
        int32_t *there = cover->prices[other].edges;
        const int32_t gap = preference(&vertices[other], there, direction ^ 1, bits) -
                            preference(&vertices[i], here, direction, bits);
        add_to_price(here, there, direction, gap * OVERRELAXATION / 16);
    }
}

bool hdx_cover_improve(hdx_cycle_cover *cover, uint32_t stage, uint32_t sweeps)
{
    const uint32_t bits = cover->smoothing_bits = FIRST_SMOOTHING_BITS - stage;
    for (uint32_t sweep = 0; sweep < sweeps && cover->slack >= 0; sweep++) {
        if (!hdx_run_work(cover->graph->space->run, HDX_COVER_SWEEP_WORK * (size_t)cover->count))
            return false;
        for (uint32_t colour = 0; colour < 2; colour++) {
            reprice(cover, HDX_RIGHT, colour, bits);
            reprice(cover, HDX_DOWN, colour, bits);
        }
        hdx_cover_measure(cover);
    }
    return true;
}

bool hdx_cover_improve_roughly(hdx_cycle_cover *cover)
{
    for (uint32_t stage = 0; stage < HDX_COVER_ROUGH_STAGES; stage++)
        if (!hdx_cover_improve(cover, stage, HDX_COVER_ROUGH_SWEEPS))
            return false;
    return true;
}

void hdx_cover_add(hdx_cycle_cover *cover, uint32_t at, uint32_t direction, int32_t amount)
{
    const uint32_t other = cover->graph->vertices[at].beside[direction];
    if (other != HDX_NO_VERTEX)
        add_to_price(cover->prices[at].edges, cover->prices[other].edges, direction, amount);
}

void hdx_cover_add_bonus(hdx_cycle_cover *cover, uint32_t at, uint32_t direction, int32_t amount)
{
    const uint32_t other = cover->graph->vertices[at].beside[direction];
    cover->prices[other].edges[direction ^ 1] += amount;
    hdx_cover_add(cover, at, direction, amount / 2);
}

int32_t hdx_cover_demand(const hdx_cycle_cover *cover, uint32_t at, uint32_t direction)
{
    const hdx_vertex *vertices = cover->graph->vertices;
    const uint32_t other = vertices[at].beside[direction];
    return preference(&vertices[at], cover->prices[at].edges, direction, cover->smoothing_bits) +
           preference(&vertices[other], cover->prices[other].edges, direction ^ 1,
                      cover->smoothing_bits);
}

void hdx_cover_pass_back(hdx_cycle_cover *cover, uint32_t at, uint32_t first, uint32_t second)
{
    const hdx_vertex *vertex = &cover->graph->vertices[at];
    int32_t *edges = cover->prices[at].edges;
    /* Half of the first edge's goes first, so that the two are treated nearly alike. */
    const uint32_t directions[] = {first, second, first};
    for (uint32_t i = 0; i < HDX_COUNT_OF(directions); i++)
        hdx_cover_add(cover, at, directions[i],
                      -preference(vertex, edges, directions[i], cover->smoothing_bits) /
                          (i ? 1 : 2));
}
