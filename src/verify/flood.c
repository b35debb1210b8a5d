/* The earliest time at which the head can be on each cell. */
#include <inttypes.h>

#include "support/array.h"
#include "support/error.h"
#include "verify/rules.h"

/* A cell is left out if no solution within the bound can be on it so late. */
static bool reach(hdx_checker *self, uint32_t cell, uint32_t time)
{
    if (self->number_at[cell] || time >= hdx_bound_after(self->bound, self->distance[cell]))
        return true;
    self->reached[self->count] = (hdx_reached){cell, time};
    self->number_at[cell] = ++self->count;
    return self->distance[cell] > 0 ||
           HDX_FAIL(self->error, "the flood reaches the exit on move %" PRIu32, self->depth + time);
}

static bool spread(hdx_checker *self)
{
    bool waiting[HDX_MAX_LENGTH] = {false};
    uint32_t next_opening = HDX_INFINITE;
    uint32_t next = 0;
    bool ok = reach(self, self->body[0], 0);
    while (ok && (next < self->count || next_opening != HDX_INFINITE)) {
        if (next < self->count && self->reached[next].time < next_opening) {
            const hdx_reached from = self->reached[next++];
            ok = hdx_checker_spend(self, 1);
            for (uint32_t direction = 0; ok && direction < HDX_DIRECTIONS; direction++) {
                const uint32_t cell = from.cell + self->step[direction];
                const uint32_t segment = self->segment_at[cell];
                if (segment == 0 || from.time + 1 >= hdx_release_time(self, segment)) {
                    ok = reach(self, cell, from.time + 1);
                } else {
                    waiting[segment] = true;
                    next_opening = HDX_MIN(next_opening, self->waits_until[segment]);
                }
            }
            continue;
        }
        const uint32_t now = next_opening;
        next_opening = HDX_INFINITE;
        ok = hdx_checker_spend(self, self->window / 8);
        for (uint32_t segment = 1; ok && segment < self->window; segment++)
            if (waiting[segment] && self->waits_until[segment] == now)
                ok = reach(self, self->body[segment], now);
            else if (waiting[segment] && self->waits_until[segment] > now)
                next_opening = HDX_MIN(next_opening, self->waits_until[segment]);
    }
    return ok;
}

bool hdx_checker_flood(hdx_checker *self)
{
    while (self->count > 0)
        self->number_at[self->reached[--self->count].cell] = 0;
    self->node_count = 0;
    for (uint32_t i = 1; i < self->window; i++)
        self->segment_at[self->body[i]] = (uint16_t)i;
    const bool ok = spread(self);
    for (uint32_t i = 1; i < self->window; i++)
        self->segment_at[self->body[i]] = 0;
    return hdx_checker_spend(self, self->window) && ok;
}

void hdx_checker_forbid_waits(hdx_checker *self)
{
    for (uint32_t i = 1; i < self->window; i++)
        self->waits_until[i] = HDX_INFINITE;
}

bool hdx_rule_flood(hdx_checker *self)
{
    for (uint32_t i = 1; i < self->window; i++)
        self->waits_until[i] = hdx_release_time(self, i);
    return hdx_checker_flood(self);
}
