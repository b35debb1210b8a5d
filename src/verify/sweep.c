/* Tries every way to lay a path or a cycle, one cell at a time. Partial layouts have the same
 * future if their pieces cross the frontier, between the cells done and the rest, in the same way.
 */
#include <string.h>

#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

enum {
    SLOTS = 32,       /* each edge across the frontier has one, from 1 on */
    PATH_END = SLOTS, /* in place of a slot, for a piece that starts at an end of the path */
    MOST_LAYOUTS = 1 << 20,
    LAYOUT_WORK = 6,
};

typedef struct {
    uint8_t mate[SLOTS]; /* where the piece that crosses here has its other end; 0 if none does */
    uint32_t toll;       /* the least so far, or the bound where that is too high to matter */
    uint32_t left_out;   /* cells of the scarce colour */
} layout;

typedef struct {
    hdx_checker *checker;
    uint32_t scarce; /* the colour with the fewest cells to spare */
    uint32_t spare;
    uint32_t scarce_left; /* after the cell at hand */
    layout *old, *new;
    size_t old_count, new_count, old_capacity, new_capacity;
    uint32_t *table; /* open addressing: 1 more than an index into `new`, or 0 */
    size_t table_size, table_capacity;
} sweep;

static bool keep(sweep *self, const layout *next)
{
    uint64_t words[sizeof *next / sizeof(uint64_t)], hash = 0;
    memcpy(words, next, sizeof words);
    for (size_t i = 0; i < HDX_COUNT_OF(words); i++)
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
    size_t at = (size_t)((hash >> 32) * self->table_size >> 32);
    for (; self->table[at]; at = at + 1 == self->table_size ? 0 : at + 1) {
        self->checker->work_left--;
        if (memcmp(&self->new[self->table[at] - 1], next, sizeof *next) == 0)
            return true;
    }
    if (self->new_count == MOST_LAYOUTS)
        return HDX_FAIL(self->checker->error, "there are too many layouts");
    self->new[self->new_count++] = *next;
    self->table[at] = (uint32_t)self->new_count;
    return true;
}

/* The layout is whole if it has no other piece. Every later cell is then left out. */
static bool finish(sweep *self, const layout *last)
{
    const hdx_question *question = &self->checker->question;
    for (uint32_t slot = 1; slot < SLOTS; slot++)
        if (last->mate[slot])
            return true;
    const uint32_t left_out = last->left_out + self->scarce_left;
    const uint32_t moves = question->least + 2 * (self->spare - left_out);
    return left_out > self->spare || last->toll >= hdx_bound_after(question->bound, moves) ||
           HDX_FAIL(self->checker->error, "there is one of %u moves", moves);
}

static bool join(sweep *self, layout next, uint8_t a, uint8_t b)
{
    if (a == PATH_END && b == PATH_END)
        return finish(self, &next);
    if (a != PATH_END)
        next.mate[a] = b;
    if (b != PATH_END)
        next.mate[b] = a;
    return keep(self, &next);
}

/* `in` has the slots of the cell's edges to cells done, and `out` of the others; 0 is no edge. */
static bool extend(sweep *self, layout next, const hdx_question_cell *cell, const uint8_t in[2],
                   const uint8_t out[2])
{
    const hdx_question *question = &self->checker->question;
    const bool closes = in[1] && next.mate[in[0]] == in[1];
    uint8_t ends[3] = {PATH_END};
    uint32_t count = cell->is_end;
    for (uint32_t i = 0; i < 2; i++) {
        if (next.mate[in[i]])
            ends[count++] = next.mate[in[i]];
        next.mate[in[i]] = 0;
    }
    if (count == 0) {
        layout without = next;
        without.left_out += cell->cell % 2 == self->scarce;
        if (without.left_out <= self->spare && !keep(self, &without))
            return false;
    }
    if (cell->toll + question->least < question->bound)
        next.toll = HDX_MIN(next.toll, cell->toll);
    if (closes)
        return question->segment || finish(self, &next);
    if (count == 0)
        return !out[0] || !out[1] || join(self, next, out[0], out[1]);
    if (count == 1)
        return (!out[0] || join(self, next, ends[0], out[0])) &&
               (!out[1] || join(self, next, ends[0], out[1]));
    return count == 3 || join(self, next, ends[0], ends[1]);
}

static bool add_cell(sweep *self, const hdx_question_cell *cell, const uint8_t in[2],
                     const uint8_t out[2])
{
    const sweep before = *self;
    self->old = before.new, self->old_count = before.new_count;
    self->new = before.old, self->new_count = 0;
    self->old_capacity = before.new_capacity, self->new_capacity = before.old_capacity;
    self->table_size = 4 * self->old_count + 1; /* a layout has at most two successors */
    if (!HDX_CHECKER_RESERVE(self->checker, self->new, self->new_capacity,
                             HDX_MIN(2 * self->old_count, MOST_LAYOUTS)) ||
        !HDX_CHECKER_RESERVE(self->checker, self->table, self->table_capacity, self->table_size))
        return false;
    memset(self->table, 0, self->table_size * sizeof *self->table);
    self->scarce_left -= cell->cell % 2 == self->scarce;
    for (size_t i = 0; i < self->old_count; i++)
        if (!hdx_checker_spend(self->checker, LAYOUT_WORK) ||
            !extend(self, self->old[i], cell, in, out))
            return false;
    return true;
}

/* `slots[i]` gets the slots of the edges that come to cell i from above and from the left. */
static bool add_cells(sweep *self, const uint64_t *order, uint8_t (*slots)[2])
{
    const hdx_question *question = &self->checker->question;
    bool taken[SLOTS] = {false};
    for (uint32_t i = 0; i < question->count; i++) {
        const hdx_question_cell *cell = &question->cells[(uint32_t)order[i]];
        const uint8_t *in = slots[(uint32_t)order[i]];
        uint8_t out[2] = {0, 0};
        taken[in[0]] = taken[in[1]] = false;
        for (uint32_t side = 0; side < 2; side++) {
            const uint32_t later = cell->beside[side ? HDX_RIGHT : HDX_DOWN];
            if (later == HDX_NOWHERE)
                continue;
            do
                if (++out[side] == SLOTS)
                    return HDX_FAIL(self->checker->error, "the cells are too wide to sweep");
            while (taken[out[side]]);
            taken[out[side]] = true;
            slots[later][side] = out[side];
        }
        if (!add_cell(self, cell, in, out))
            return false;
    }
    return true;
}

static int ascending(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

bool hdx_rule_sweep(hdx_checker *checker, bool by_columns)
{
    const hdx_question *question = &checker->question;
    /* `least` moves use so many cells of each colour, and each two more moves one more of each. */
    uint32_t needed[2] = {question->least / 2, question->least / 2}, cells[2] = {0, 0};
    if (question->segment) {
        needed[checker->body[0] % 2]++;
        needed[1 - checker->body[0] % 2] += question->least % 2;
    }
    for (uint32_t i = 0; i < question->count; i++)
        cells[question->cells[i].cell % 2]++;
    if (cells[0] < needed[0] || cells[1] < needed[1] || question->count == 0)
        return true;
    const uint32_t scarce = cells[1] - needed[1] < cells[0] - needed[0];
    sweep self = {checker, scarce, cells[scarce] - needed[scarce], cells[scarce], .old = NULL};

    const size_t bytes_left = checker->bytes_left;
    uint64_t *order = malloc(question->count * sizeof *order);
    uint8_t(*slots)[2] = calloc(question->count, sizeof *slots);
    bool ok = order && slots ? HDX_RESERVE(self.new, self.new_capacity, 1, checker->error)
                             : HDX_FAIL_MEMORY(checker->error);
    if (ok) {
        for (uint32_t i = 0; i < question->count; i++)
            order[i] =
                (uint64_t)(by_columns ? question->cells[i].cell % checker->stride : 0) << 32 | i;
        qsort(order, question->count, sizeof *order, ascending);
        self.new[self.new_count++] = (layout){.toll = question->bound};
        ok = add_cells(&self, order, slots);
    }
    free(order);
    free(slots);
    free(self.old);
    free(self.new);
    free(self.table);
    checker->bytes_left = bytes_left;
    return ok;
}
