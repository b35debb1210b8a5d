/* A path or a cycle is a walk that never steps straight back. So if no such walk has its length
 * modulo 4, there is none of that length. */
#include <string.h>

#include "support/error.h"
#include "verify/rules.h"

enum {
    MODULUS = 4,
    STATES = MODULUS * HDX_DIRECTIONS, /* of a cell: the moves so far, and the last of them */
};

typedef struct {
    hdx_checker *checker;
    uint16_t *seen; /* a bit for each state */
    uint32_t *queue;
    uint32_t count;
} walks;

/* `last` is HDX_DIRECTIONS before the first move. */
static void step_on(walks *self, uint32_t from, uint32_t residue, uint32_t last)
{
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const uint32_t to = self->checker->question.cells[from].beside[direction];
        const uint32_t state = (residue + 1) % MODULUS * HDX_DIRECTIONS + direction;
        if (to == HDX_NOWHERE || (direction ^ 1) == last || self->seen[to] >> state & 1)
            continue;
        self->seen[to] |= (uint16_t)(1U << state);
        self->queue[self->count++] = to * STATES + state;
    }
}

/* Whether no walk between two cells has the residue of a length from `least` on and below `end`. */
static bool rules_out(walks *self, uint32_t first, uint32_t last, uint32_t end)
{
    const hdx_question *question = &self->checker->question;
    memset(self->seen, 0, question->count * sizeof *self->seen);
    self->count = 0;
    step_on(self, first, 0, HDX_DIRECTIONS);
    for (uint32_t i = 0; i < self->count; i++) {
        const uint32_t at = self->queue[i] / STATES;
        const uint32_t residue = self->queue[i] % STATES / HDX_DIRECTIONS;
        const uint32_t moves = question->least + (residue - question->least) % MODULUS;
        if (at != last)
            step_on(self, at, residue, self->queue[i] % HDX_DIRECTIONS);
        else if (moves < end)
            return HDX_FAIL(self->checker->error, "a walk has the residue of %u moves", moves);
        if (!hdx_checker_spend(self->checker, 1))
            return false;
    }
    return hdx_checker_spend(self->checker, question->count / 16);
}

/* A cycle is followed from its cell with the least toll, which may be any cell. */
static bool rules_out_all(walks *self)
{
    const hdx_question *question = &self->checker->question;
    uint32_t first_end = HDX_NOWHERE;
    for (uint32_t i = 0; i < question->count; i++) {
        const uint32_t end = hdx_bound_after(question->bound, question->cells[i].toll);
        if (!question->segment && end > question->least && !rules_out(self, i, i, end))
            return false;
        if (question->cells[i].is_end && first_end != HDX_NOWHERE)
            return rules_out(self, first_end, i, question->bound);
        if (question->cells[i].is_end)
            first_end = i;
    }
    return true;
}

bool hdx_rule_residues(hdx_checker *checker)
{
    const size_t count = checker->question.count;
    if (!hdx_checker_has_room(checker, count * (sizeof(uint16_t) + STATES * sizeof(uint32_t))))
        return false;
    walks self = {checker, malloc(count * sizeof *self.seen),
                  malloc(count * STATES * sizeof *self.queue), 0};
    const bool ok =
        self.seen && self.queue ? rules_out_all(&self) : HDX_FAIL_MEMORY(checker->error);
    free(self.seen);
    free(self.queue);
    return ok;
}
