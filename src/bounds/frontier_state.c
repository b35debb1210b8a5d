#include "bounds/frontier_state.h"

#include <stdlib.h>

#include "support/array.h"

enum {
    NONE,
    OPENING,
    CLOSING,
    FROM_END,
};

/* Gives a new label to the other end of the strand whose bracket was at bit `at`. */
static hdx_frontier relabel_partner(hdx_frontier frontier, uint32_t at, uint32_t bracket,
                                    uint32_t label)
{
    const uint32_t partner = bracket ^ (OPENING ^ CLOSING);
    for (uint32_t depth = 1; depth > 0;) {
        at = bracket == OPENING ? at + 2 : at - 2;
        const uint32_t strand = frontier >> at & 3;
        depth += strand == bracket;
        depth -= strand == partner;
    }
    return frontier ^ (hdx_frontier)(partner ^ label) << at;
}

static void join(hdx_frontier_choices *choices, hdx_frontier others, uint32_t at, uint32_t left,
                 uint32_t above, bool is_cycle)
{
    const bool ends_meet = left == FROM_END && above == FROM_END;
    if (ends_meet || (left == OPENING && above == CLOSING)) {
        choices->closes = true;
        choices->rest = others;
        if (!others && ends_meet != is_cycle)
            choices->next[0] = HDX_FRONTIER_COMPLETE;
    } else if (left == FROM_END || above == FROM_END) {
        choices->next[0] = relabel_partner(others, at, left ^ above ^ FROM_END, FROM_END);
    } else {
        choices->next[0] = left == above ? relabel_partner(others, at, left, left) : others;
    }
}

/* A strand that enters a pocket leaves it again, or stops at an end of the path. */
static bool is_trapped(hdx_frontier frontier, const hdx_frontier_cell *cell)
{
    const hdx_frontier entering = (frontier | frontier >> 1) & cell->pocket;
    return __builtin_parityll((uint64_t)entering ^ (uint64_t)(entering >> 32 >> 32)) !=
           cell->pocket_has_one_end;
}

static void drop_trapped(hdx_frontier_choices *choices, const hdx_frontier_cell *cell)
{
    for (uint32_t i = 0; i < 2; i++)
        if (choices->next[i] != HDX_FRONTIER_COMPLETE && is_trapped(choices->next[i], cell))
            choices->next[i] = HDX_FRONTIER_DEAD;
    choices->closes &= !is_trapped(choices->rest, cell);
}

hdx_frontier_choices hdx_frontier_step(hdx_frontier frontier, const hdx_frontier_cell *cell,
                                       bool is_cycle)
{
    if (cell->starts_row)
        frontier <<= 2;
    const uint32_t at = 2U * cell->col;
    const uint32_t left = frontier >> at & 3;
    const uint32_t above = frontier >> (at + 2) & 3;
    const hdx_frontier others = frontier & ~((hdx_frontier)15 << at);
    hdx_frontier_choices choices = {.next = {HDX_FRONTIER_DEAD, HDX_FRONTIER_DEAD}};

    if (left && above) {
        if (!cell->is_end)
            join(&choices, others, at, left, above, is_cycle);
    } else if ((left || above) && cell->is_end) {
        join(&choices, others, at, left | above, FROM_END, is_cycle);
    } else if (left || above || cell->is_end) {
        const hdx_frontier strand = cell->is_end ? FROM_END : left | above;
        if (cell->has_below)
            choices.next[0] = others | strand << at;
        if (cell->has_right)
            choices.next[1] = others | strand << (at + 2);
    } else {
        choices.may_skip = true;
        choices.next[0] = others;
        if (cell->has_below && cell->has_right)
            choices.next[1] = others | (hdx_frontier)(OPENING | CLOSING << 2) << at;
    }
    if (cell->pocket)
        drop_trapped(&choices, cell);
    return choices;
}

static int by_position(const void *a, const void *b)
{
    const hdx_frontier_cell *first = a;
    const hdx_frontier_cell *second = b;
    return first->row != second->row ? first->row - second->row : first->col - second->col;
}

static uint32_t part_of(hdx_frontier_cell *places, uint32_t at)
{
    while (places[at].part != at)
        at = places[at].part = places[places[at].part].part;
    return at;
}

static void mark_pocket(hdx_frontier_cell *places, uint32_t at, uint32_t below)
{
    const uint32_t part = part_of(places, below);
    for (uint32_t i = at + 1; i <= below; i++)
        if (part_of(places, i) == part)
            places[at].pocket |= (hdx_frontier)1
                                 << 2 * (places[i].col + (places[i].row == places[at].row));
}

/* Joins the cells from the last to the first. One that joins two parts leaves a pocket. */
static void find_pockets(hdx_frontier_cell *places, uint32_t count)
{
    uint32_t ends[2];
    uint32_t end_count = 0;
    uint32_t in_column[HDX_FRONTIER_MOST_COLUMNS] = {0};
    for (uint32_t at = count; at-- > 0;) {
        hdx_frontier_cell *place = &places[at];
        const uint32_t below = in_column[place->col];
        if (place->has_below && place->has_right &&
            part_of(places, below) != part_of(places, at + 1)) {
            mark_pocket(places, at, below);
            for (uint32_t i = 0; i < end_count; i++)
                place->pocket_has_one_end ^= part_of(places, ends[i]) == part_of(places, below);
        }
        place->part = in_column[place->col] = at;
        if (place->has_below)
            places[part_of(places, below)].part = at;
        if (place->has_right)
            places[part_of(places, at + 1)].part = at;
        if (place->is_end)
            ends[end_count++] = at;
    }
}

bool hdx_frontier_order(const hdx_subgraph *graph, uint32_t orientation, hdx_frontier_cell *places)
{
    hdx_cell low = {INT32_MAX, INT32_MAX};
    hdx_cell high = {0, 0};
    for (uint32_t i = 0; i < graph->count; i++) {
        const hdx_cell cell = hdx_space_cell(graph->space, graph->vertices[i].cell);
        low = (hdx_cell){HDX_MIN(low.row, cell.row), HDX_MIN(low.col, cell.col)};
        high = (hdx_cell){HDX_MAX(high.row, cell.row), HDX_MAX(high.col, cell.col)};
    }
    const bool transposed = (high.row - low.row < high.col - low.col) != (orientation >> 1 & 1);
    if ((transposed ? high.row - low.row : high.col - low.col) >= HDX_FRONTIER_MOST_COLUMNS)
        return false;
    const uint8_t down = (transposed ? HDX_RIGHT : HDX_DOWN) ^ (orientation & 1);
    const uint8_t right = (transposed ? HDX_DOWN : HDX_RIGHT) ^ (orientation >> 2 & 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        const hdx_vertex *vertex = &graph->vertices[i];
        const hdx_cell cell = hdx_space_cell(graph->space, vertex->cell);
        const int32_t along[] = {[HDX_UP] = high.row - cell.row,
                                 [HDX_DOWN] = cell.row - low.row,
                                 [HDX_LEFT] = high.col - cell.col,
                                 [HDX_RIGHT] = cell.col - low.col};
        places[i] = (hdx_frontier_cell){.cell = vertex->cell,
                                        .vertex = i,
                                        .row = along[down],
                                        .col = (uint8_t)along[right],
                                        .down = down,
                                        .right = right,
                                        .has_below = vertex->beside[down] != HDX_NO_VERTEX,
                                        .has_right = vertex->beside[right] != HDX_NO_VERTEX,
                                        .is_end = vertex->is_end};
    }
    qsort(places, graph->count, sizeof *places, by_position);
    for (uint32_t i = 1; i < graph->count; i++)
        places[i].starts_row = places[i].row != places[i - 1].row;
    find_pockets(places, graph->count);
    return true;
}

uint32_t hdx_frontier_follow(const hdx_subgraph *graph, const uint8_t *edges, uint32_t first,
                             uint32_t *cells)
{
    uint32_t at = first;
    uint32_t back = 0;
    uint32_t moves = 0;
    do {
        const uint32_t direction = (uint32_t)__builtin_ctz(edges[at] & ~back);
        at = graph->vertices[at].beside[direction];
        back = 1U << (direction ^ 1);
        if (cells)
            cells[moves] = graph->vertices[at].cell;
        moves++;
    } while (at != first && edges[at] != back);
    return moves;
}

bool hdx_frontier_lay(const hdx_subgraph *graph, const uint8_t *edges, hdx_walk *walk)
{
    const uint32_t before = walk->moves;
    const uint32_t first = hdx_subgraph_find(graph, walk->cells[before]);
    if (!hdx_walk_resize(walk, graph->space->run, before + graph->count))
        return false;
    walk->moves = before + hdx_frontier_follow(graph, edges, first, walk->cells + before + 1);
    return true;
}
