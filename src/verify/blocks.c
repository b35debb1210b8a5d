/* A solution repeats no cell, or it closes a cycle. A path that leaves a biconnected block cannot
 * return to it, a cycle stays in one, and both alternate colours. */
#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

/* Hopcroft and Tarjan's search. It lists the cells in the order of their visits. */
static bool search_depth_first(hdx_checker *self, uint32_t count, uint32_t *visits)
{
    hdx_block_node *nodes = self->nodes;
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (hdx_block_node){.parent = HDX_NOWHERE, .order = i ? HDX_NOWHERE : 0};
    for (uint32_t at = 0, visited = 1; at != HDX_NOWHERE;) {
        hdx_block_node *node = &nodes[at];
        if (node->directions_tried == HDX_DIRECTIONS) {
            at = node->parent;
            if (at != HDX_NOWHERE)
                nodes[at].low = HDX_MIN(nodes[at].low, node->low);
            continue;
        }
        const uint32_t next =
            hdx_reached_number(self, self->reached[at].cell + self->step[node->directions_tried++]);
        if (next < count && nodes[next].order != HDX_NOWHERE) {
            node->low = HDX_MIN(node->low, nodes[next].order);
        } else if (next < count) {
            nodes[next] = (hdx_block_node){.parent = at, .order = visited, .low = visited};
            visits[visited++] = at = next;
            if (!hdx_checker_spend(self, 4))
                return false;
        }
    }
    return true;
}

static uint32_t colour_of(const hdx_checker *self, uint32_t number)
{
    return self->reached[number].cell % 2;
}

/* The first cells of a flood are connected, since each lies beside an earlier one. */
bool hdx_checker_find_blocks(hdx_checker *self, uint32_t count)
{
    if (count == self->node_count || count == 0)
        return true;
    self->node_count = 0;
    if (!HDX_CHECKER_RESERVE(self, self->nodes, self->node_capacity, count) ||
        !HDX_CHECKER_RESERVE(self, self->visits, self->visit_capacity, count) ||
        !search_depth_first(self, count, self->visits))
        return false;
    const uint32_t *visits = self->visits;
    hdx_block_node *nodes = self->nodes;
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t at = visits[i], parent = nodes[at].parent;
        nodes[at].block = nodes[at].low >= nodes[parent].order ? at : nodes[parent].block;
        hdx_block_node *block = &nodes[nodes[at].block];
        if (nodes[at].block == at) {
            block->colours[colour_of(self, parent)] = 1;
            block->least_toll = hdx_toll(self, parent);
        }
        block->colours[colour_of(self, at)]++;
        block->least_toll = HDX_MIN(block->least_toll, hdx_toll(self, at));
    }
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t at = visits[i];
        const hdx_block_node *block = &nodes[nodes[at].block];
        const uint32_t colour = colour_of(self, block->parent);
        const uint32_t same = block->colours[colour], other = block->colours[!colour];
        nodes[at].longest = nodes[block->parent].longest + (colour_of(self, at) == colour
                                                                ? 2 * HDX_MIN(same - 1, other)
                                                                : 2 * HDX_MIN(same, other) - 1);
    }
    self->node_count = count;
    return true;
}

static int by_cell(const void *a, const void *b)
{
    const hdx_question_cell *first = a, *second = b;
    return (first->cell > second->cell) - (first->cell < second->cell);
}

/* Makes the question of the chosen blocks, and of the cells that are in none of them but as tops:
 * a path's two ends, or the top of a cycle's block. */
static bool pose(hdx_checker *self, const hdx_question_cell *others, uint32_t count)
{
    hdx_question *question = &self->question;
    if (!HDX_CHECKER_RESERVE(self, question->cells, self->question_capacity,
                             self->node_count + 1)) {
        self->node_count = 0; /* which forgets the choice */
        return false;
    }
    hdx_question_cell *cells = question->cells;
    for (uint32_t i = 0; i < count; i++)
        cells[i] = others[i];
    for (uint32_t i = 1; i < self->node_count; i++)
        if (self->nodes[self->nodes[i].block].chosen)
            cells[count++] = (hdx_question_cell){.cell = self->reached[i].cell,
                                                 .toll = question->segment ? 0 : hdx_toll(self, i)};
    for (uint32_t i = 1; i < self->node_count; i++)
        self->nodes[i].chosen = false;
    if (!hdx_checker_spend(self, self->node_count + UINT64_C(16) * count))
        return false;
    qsort(cells, count, sizeof *cells, by_cell);
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        for (uint32_t i = 0, other = 0; i < count; i++) {
            const uint32_t cell = cells[i].cell + self->step[direction];
            while (other + 1 < count && cells[other].cell < cell)
                other++;
            cells[i].beside[direction] = cells[other].cell == cell ? other : HDX_NOWHERE;
        }
    question->count = count;
    return true;
}

/* Could a path enter the segment's cell before that move, and before the flood does? Unless the
 * count says no, `*is_open` is set, and the blocks are those of the cells that it could use. */
static bool count_for_path(hdx_checker *self, uint32_t segment, uint32_t before, bool *is_open)
{
    *is_open = false;
    const uint32_t cell = self->body[segment], least = hdx_release_time(self, segment);
    before = HDX_MIN(before, hdx_bound_after(self->bound, self->distance[cell]));
    if (hdx_reached_number(self, cell) != HDX_NOWHERE)
        before = HDX_MIN(before, self->reached[hdx_reached_number(self, cell)].time);
    self->question = (hdx_question){self->question.cells, 0, segment, least, before};
    if (before <= least)
        return true;
    /* Its other cells are among the first `count`, which the flood reaches soon enough. */
    uint32_t count = 0;
    for (uint32_t end = self->count; count < end;) {
        const uint32_t middle = (count + end) / 2;
        if (self->reached[middle].time + 1 < before)
            count = middle + 1;
        else
            end = middle;
    }
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t beside = hdx_reached_number(self, cell + self->step[direction]);
        if (beside >= count)
            continue;
        if (!hdx_checker_find_blocks(self, count))
            return false;
        *is_open |= self->nodes[beside].longest + 1 >= least;
    }
    return true;
}

bool hdx_count_rules_out_path(hdx_checker *self, uint32_t segment, uint32_t before)
{
    bool is_open;
    return count_for_path(self, segment, before, &is_open) && !is_open;
}

bool hdx_ask_for_path(hdx_checker *self, uint32_t segment, uint32_t before)
{
    const uint32_t cell = self->body[segment];
    bool is_open;
    if (!count_for_path(self, segment, before, &is_open))
        return false;
    if (!is_open)
        return true;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        for (uint32_t at = hdx_reached_number(self, cell + self->step[direction]);
             at > 0 && at < self->node_count; at = self->nodes[self->nodes[at].block].parent)
            self->nodes[self->nodes[at].block].chosen = true;
    const hdx_question_cell ends[] = {{.cell = self->body[0], .is_end = true},
                                      {.cell = cell, .is_end = true}};
    return pose(self, ends, 2);
}

/* Could a solution within the bound close its first cycle in this block? */
bool hdx_ask_for_cycle(hdx_checker *self, uint32_t block)
{
    self->question = (hdx_question){self->question.cells, 0, 0, self->loop, self->bound};
    if (!hdx_checker_find_blocks(self, self->count))
        return false;
    hdx_block_node *node = &self->nodes[block];
    if (node->block != block || 2 * HDX_MIN(node->colours[0], node->colours[1]) < self->loop ||
        node->least_toll + self->loop >= self->bound)
        return true;
    node->chosen = true;
    const hdx_question_cell top = {.cell = self->reached[node->parent].cell,
                                   .toll = hdx_toll(self, node->parent)};
    return pose(self, &top, 1);
}

bool hdx_rule_blocks(hdx_checker *self, bool (*answer)(void *data), void *data)
{
    /* The cycle of a snake of 1 is one edge, there and back, which no question allows for. */
    if (self->window == 1)
        return HDX_FAIL(self->error, "it needs a snake of 2 cells or more");
    if (!hdx_checker_flood(self))
        return false;
    for (uint32_t segment = 1; segment < self->window; segment++)
        if (!hdx_ask_for_path(self, segment, HDX_INFINITE) ||
            (self->question.count && !answer(data)))
            return false;
    for (uint32_t block = 1; block < self->count; block++)
        if (!hdx_ask_for_cycle(self, block) || (self->question.count && !answer(data)))
            return false;
    return true;
}
