/* The checker's own view of a puzzle, its limits, and the cases of a split. */
#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

enum {
    WORK_BETWEEN_TIMINGS = 1 << 15,
};

static bool keeps_time(hdx_checker *self, uint64_t work)
{
    if (!self->limits.has_time || (self->untimed_work += work) < WORK_BETWEEN_TIMINGS)
        return true;
    if (!self->limits.has_time(self->limits.data))
        return HDX_FAIL(self->error, "it takes too long to check");
    self->untimed_work = 0;
    return true;
}

static bool is_open(const hdx_board *board, hdx_cell place)
{
    return place.row >= 0 && place.row < board->rows && place.col >= 0 && place.col < board->cols &&
           !hdx_board_has_stone(board, place);
}

/* A breadth-first search from the exit, which borrows `reached` for its queue. */
static bool measure_distances(hdx_checker *self, size_t cells)
{
    const hdx_puzzle *puzzle = self->puzzle;
    for (size_t cell = 0; cell < cells; cell++)
        self->distance[cell] = HDX_INFINITE;
    if (!is_open(puzzle->board, puzzle->exit))
        return true;
    self->reached[0].cell = hdx_checker_cell(self, puzzle->exit);
    self->distance[self->reached[0].cell] = 0;
    for (size_t next = 0, count = 1; next < count; next++) {
        const uint32_t from = self->reached[next].cell;
        const hdx_cell at = hdx_checker_place(self, from);
        const hdx_cell beside[HDX_DIRECTIONS] = {
            {at.row - 1, at.col}, {at.row + 1, at.col}, {at.row, at.col - 1}, {at.row, at.col + 1}};
        for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
            const uint32_t cell = from + self->step[direction];
            if (self->distance[cell] == HDX_INFINITE && is_open(puzzle->board, beside[direction])) {
                self->distance[cell] = self->distance[from] + 1;
                self->reached[count++].cell = cell;
            }
        }
        if (!keeps_time(self, 1))
            return false;
    }
    return true;
}

/* The cells that the head may not enter, its own among them, from the rules as the contests word
 * them: the whole snake, but for a tail that it may follow and that is not also its neck. */
static uint32_t window_of(const hdx_puzzle *puzzle)
{
    const uint32_t tail = puzzle->length - 1;
    return puzzle->rule != HDX_RULE_STRICT && tail > 1 ? tail : puzzle->length;
}

static bool lay_out_board(hdx_checker *self)
{
    const size_t cells = (size_t)self->stride * ((uint32_t)self->puzzle->board->rows + 2);
    const size_t bytes = cells * (sizeof *self->distance + sizeof *self->segment_at +
                                  sizeof *self->number_at + sizeof *self->reached);
    if (!hdx_checker_has_room(self, bytes))
        return false;
    self->bytes_left -= bytes;
    self->distance = malloc(cells * sizeof *self->distance);
    self->segment_at = calloc(cells, sizeof *self->segment_at);
    self->number_at = calloc(cells, sizeof *self->number_at);
    self->reached = malloc(cells * sizeof *self->reached);
    if (!self->distance || !self->segment_at || !self->number_at || !self->reached)
        return HDX_FAIL_MEMORY(self->error);
    return measure_distances(self, cells);
}

hdx_checker *hdx_checker_new(const hdx_puzzle *puzzle, hdx_checker_limits limits, hdx_error *error)
{
    const uint32_t stride = ((uint32_t)puzzle->board->cols + 2) | 1;
    const uint32_t window = window_of(puzzle);
    hdx_checker *self = malloc(sizeof *self);
    if (!self) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    *self = (hdx_checker){.puzzle = puzzle,
                          .error = error,
                          .limits = limits,
                          .work_left = limits.work,
                          .bytes_left = limits.bytes ? limits.bytes : SIZE_MAX,
                          .window = window,
                          .loop = window + 2 - window % 2,
                          .stride = stride,
                          .step = {-stride, stride, -UINT32_C(1), 1}};
    if (lay_out_board(self))
        return self;
    hdx_checker_free(self);
    return NULL;
}

void hdx_checker_free(hdx_checker *self)
{
    if (!self)
        return;
    free(self->distance);
    free(self->segment_at);
    free(self->number_at);
    free(self->reached);
    free(self->nodes);
    free(self->visits);
    free(self->question.cells);
    free(self);
}

bool hdx_checker_spend(hdx_checker *self, uint64_t work)
{
    if (!keeps_time(self, work)) {
        self->work_left = -1;
        return false;
    }
    self->work_left -= (int64_t)work;
    return self->work_left >= 0 || HDX_FAIL(self->error, "it takes too much work to check");
}

bool hdx_checker_has_room(hdx_checker *self, size_t bytes)
{
    self->lacked_memory |= bytes > self->bytes_left;
    return bytes <= self->bytes_left || HDX_FAIL(self->error, "it takes too much memory to check");
}

bool hdx_checker_reserve(hdx_checker *self, void *items_address, size_t *capacity, size_t needed,
                         size_t item_size)
{
    const size_t before = *capacity;
    if (needed <= before)
        return true;
    /* An array grows by at least half, and 8. */
    if (!hdx_checker_has_room(self, HDX_MAX(needed - before, before / 2 + 8) * item_size) ||
        !hdx_array_reserve(items_address, capacity, needed, item_size, self->error))
        return false;
    self->bytes_left -= HDX_MIN((*capacity - before) * item_size, self->bytes_left);
    return true;
}

void hdx_checker_begin(hdx_checker *self, uint32_t bound)
{
    self->depth = 0;
    self->bound = bound;
    self->body = self->trail + HDX_CHECKER_MOST_DEPTH;
    for (uint32_t i = 0; i < self->window; i++)
        self->body[i] = hdx_checker_cell(self, self->puzzle->snake[i]);
}

static bool may_enter(const hdx_checker *self, uint32_t cell)
{
    for (uint32_t i = 0; i < self->window; i++)
        if (self->body[i] == cell)
            return false;
    return is_open(self->puzzle->board, hdx_checker_place(self, cell));
}

bool hdx_checker_next_case(hdx_checker *self, uint32_t bound, bool after_split)
{
    for (uint32_t direction = after_split ? 0 : HDX_DIRECTIONS;; direction++) {
        if (direction == HDX_DIRECTIONS) {
            if (self->depth == 0)
                return false;
            /* Takes the last move back, to go on with the direction after it. */
            for (direction = 0; self->body[1] + self->step[direction] != self->body[0];)
                direction++;
            self->body++;
            self->depth--;
        } else if (may_enter(self, self->body[0] + self->step[direction])) {
            self->body--;
            self->body[0] = self->body[1] + self->step[direction];
            self->bound = hdx_bound_after(bound, ++self->depth);
            return true;
        }
    }
}
