/* The dual of a matching. Each edge is one move, which its two cells share in any way. The moves of
 * a path or cycle are then the sum of what its cells get from the edges that it uses. A cut is an
 * inequality that every path or cycle obeys, so adding a multiple of it keeps that sum a bound. */
#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

enum {
    MOST_MOVES = 1000, /* in a share or a weight, which keeps every sum within 64 bits */
};

typedef struct {
    int64_t of[HDX_DIRECTIONS]; /* its share of the edge in each direction */
    bool is_in_set;             /* of the cut at hand */
} holder;

/* An edge from a cell to the one below it or on its right. */
typedef struct {
    uint32_t first, second;
    uint32_t direction;
    bool is_listed; /* by the cut at hand */
} edge;

typedef struct {
    hdx_checker *checker;
    int64_t whole;
    int64_t total;
    holder *cells;
    edge *edges;
    uint32_t edge_count;
} sharing;

static bool read_shares(sharing *self, const json_t *list)
{
    const hdx_question *question = &self->checker->question;
    const int64_t most = MOST_MOVES * self->whole;
    bool ok = true;
    for (uint32_t i = 0; i < question->count; i++)
        for (uint32_t direction = HDX_DOWN; direction < HDX_DIRECTIONS; direction += 2) {
            const uint32_t other = question->cells[i].beside[direction];
            if (other == HDX_NOWHERE)
                continue;
            int64_t share;
            ok &= hdx_read_integer(json_array_get(list, self->edge_count), -most, most, &share);
            self->cells[i].of[direction] = ok ? share : 0;
            self->cells[other].of[direction ^ 1] = ok ? self->whole - share : 0;
            self->edges[self->edge_count++] = (edge){i, other, direction, false};
        }
    return (ok && self->edge_count == json_array_size(list)) ||
           HDX_FAIL(self->checker->error, "it needs a whole number for each of %u edges",
                    self->edge_count);
}

static bool leaves_set(const sharing *self, const edge *link)
{
    return self->cells[link->first].is_in_set != self->cells[link->second].is_in_set;
}

/* A layout that is not all in the set, and has no end there, leaves it twice if it uses a cell. So
 * the edges that it uses out of the set, less those at that cell, are at least 0. */
static bool add_subtour_cut(sharing *self, const json_t *cell, int64_t weight, uint32_t size,
                            uint32_t ends)
{
    const hdx_question *question = &self->checker->question;
    int64_t chosen;
    if (!hdx_read_integer(cell, 0, question->count - 1, &chosen) ||
        !self->cells[chosen].is_in_set || (question->segment ? ends > 0 : size >= question->least))
        return false;
    for (const edge *link = self->edges; link < self->edges + self->edge_count; link++)
        self->cells[link->second].of[link->direction ^ 1] +=
            weight * (leaves_set(self, link) - (link->first == chosen || link->second == chosen));
    return true;
}

/* The edges that a layout uses out of the set have the parity of the set's ends, so they are not
 * just the listed ones: the others that it uses, and the listed that it avoids, are at least 1. */
static bool add_parity_cut(sharing *self, const json_t *listed, int64_t weight, uint32_t ends)
{
    for (uint32_t i = 0; i < self->edge_count; i++)
        self->edges[i].is_listed = false;
    for (size_t i = 0; i < json_array_size(listed); i++) {
        int64_t number;
        if (!hdx_read_integer(json_array_get(listed, i), 0, (int64_t)self->edge_count - 1,
                              &number) ||
            self->edges[number].is_listed || !leaves_set(self, &self->edges[number]))
            return false;
        self->edges[number].is_listed = true;
    }
    for (const edge *link = self->edges; link < self->edges + self->edge_count; link++)
        if (leaves_set(self, link))
            self->cells[link->second].of[link->direction ^ 1] += link->is_listed ? -weight : weight;
    self->total += weight * ((int64_t)json_array_size(listed) - 1);
    return json_is_array(listed) && (json_array_size(listed) + ends) % 2 == 1;
}

static bool add_cut(sharing *self, const json_t *cut)
{
    const hdx_question *question = &self->checker->question;
    const json_t *set = json_object_get(cut, "set");
    int64_t weight;
    if (json_object_size(cut) != 3 || !json_is_array(set) ||
        !hdx_read_integer(json_object_get(cut, "weight"), 0, MOST_MOVES * self->whole, &weight))
        return false;
    for (uint32_t i = 0; i < question->count; i++)
        self->cells[i].is_in_set = false;
    uint32_t ends = 0;
    for (size_t i = 0; i < json_array_size(set); i++) {
        int64_t cell;
        if (!hdx_read_integer(json_array_get(set, i), 0, question->count - 1, &cell) ||
            self->cells[cell].is_in_set)
            return false;
        self->cells[cell].is_in_set = true;
        ends += question->cells[cell].is_end;
    }
    const json_t *cell = json_object_get(cut, "cell");
    return cell ? add_subtour_cut(self, cell, weight, (uint32_t)json_array_size(set), ends)
                : add_parity_cut(self, json_object_get(cut, "edges"), weight, ends);
}

static bool add_cuts(sharing *self, const json_t *cuts)
{
    for (size_t i = 0; i < json_array_size(cuts); i++) {
        if (!hdx_checker_spend(self->checker, self->checker->question.count))
            return false;
        if (!add_cut(self, json_array_get(cuts, i)))
            return HDX_FAIL(self->checker->error, "cut %zu is not a valid one", i + 1);
    }
    return true;
}

/* The most that a cell gets if it is used: from one edge for an end, otherwise from two. */
static int64_t most_if_used(const hdx_question_cell *cell, const int64_t *shares)
{
    int64_t best = INT32_MIN, second = INT32_MIN;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++)
        if (cell->beside[direction] != HDX_NOWHERE) {
            second = HDX_MAX(second, HDX_MIN(best, shares[direction]));
            best = HDX_MAX(best, shares[direction]);
        }
    return cell->is_end ? best : best + second;
}

static bool falls_short(sharing *self)
{
    const hdx_question *question = &self->checker->question;
    int64_t least_loss = INT32_MAX; /* from using a cell whose toll is low enough, as it must */
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_question_cell *cell = &question->cells[i];
        const int64_t used = most_if_used(cell, self->cells[i].of);
        const int64_t most = cell->is_end ? used : HDX_MAX(used, 0);
        self->total += most;
        if (cell->toll + question->least < question->bound)
            least_loss = HDX_MIN(least_loss, most - used);
    }
    return self->total - least_loss < question->least * self->whole ||
           HDX_FAIL(self->checker->error, "the shares allow %.3f moves, and %u are enough",
                    (double)(self->total - least_loss) / (double)self->whole, question->least);
}

bool hdx_rule_shares(hdx_checker *checker, int64_t whole, const json_t *edges, const json_t *cuts)
{
    const size_t count = checker->question.count;
    if (!hdx_checker_spend(checker, count) ||
        !hdx_checker_has_room(checker, count * (sizeof(holder) + 2 * sizeof(edge))))
        return false;
    sharing self = {checker, whole, .cells = calloc(count, sizeof(holder)),
                    .edges = calloc(2 * count, sizeof(edge))};
    const bool ok = self.cells && self.edges
                        ? read_shares(&self, edges) && add_cuts(&self, cuts) && falls_short(&self)
                        : HDX_FAIL_MEMORY(checker->error);
    free(self.cells);
    free(self.edges);
    return ok;
}
