#include "bounds/tighten.h"

#include <string.h>

#include "support/array.h"

enum {
    /* The first round's budget is for a window of this many cells more than the snake's. */
    ADDED_CELLS = 64,
    LAST_BUDGET = 1 << 26, /* no round follows one with so much */
    BUDGETS_FOR_A_PASS = 24,
};

static void forget_walks(hdx_tightener *self)
{
    memset(self->blocked_walks, 0, self->space->window * sizeof *self->blocked_walks);
    self->saved_count = 0;
}

static bool offer_finish(hdx_tightener *self)
{
    if (self->arrival.finish.cell && hdx_walk_to(self, self->arrival.finish))
        return hdx_walk_offer(&self->walk, self->space, &self->trail);
    return !self->space->run->stopped;
}

static bool examine(hdx_tightener *self, bool proving)
{
    const hdx_space *space = self->space;
    hdx_run *run = space->run;
    if (hdx_run_is_settled(run))
        return true;
    self->proving = proving;
    self->arrival.examine = hdx_examine_blocked;
    self->arrival.examine_data = self;
    self->pass_end = hdx_run_work_done(run) + BUDGETS_FOR_A_PASS * self->budget;
    memset(self->answers, 0, space->window * sizeof *self->answers);
    if (!hdx_arrival_flood(&self->arrival, space->start, space->window, run->record.upper) ||
        !offer_finish(self))
        return false;
    uint32_t bound = self->arrival.best;
    if (hdx_arrival_leaves_loops(&self->arrival) && !hdx_examine_loops(self, &bound))
        return false;
    if (proving)
        hdx_run_raise_lower(run, bound);
    return true;
}

bool hdx_tighten_has_rounds_left(const hdx_tightener *self)
{
    return self->budget < LAST_BUDGET;
}

bool hdx_tighten_once_more(hdx_tightener *self)
{
    const hdx_run *run = self->space->run;
    const int64_t before = hdx_run_work_done(run);
    self->round++;
    self->budget *= 2;
    hdx_allow_methods(self);
    const bool ok = examine(self, true) && examine(self, false);
    self->round_work = hdx_run_work_done(run) - before;
    return ok;
}

bool hdx_tighten_bounds(hdx_tightener *self, hdx_space *space, hdx_arguments arguments)
{
    hdx_run *run = space->run;
    self->space = space;
    if (!hdx_arrival_prepare(&self->arrival, space, HDX_ROOM_BY_BLOCKS))
        return false;
    self->arguments = arguments;
    self->longest.cover.count = 0;
    self->round = 0;
    self->cover_is_loose = false;
    self->budget = HDX_MIN(arguments.budget * (space->window + ADDED_CELLS), LAST_BUDGET);
    hdx_allow_methods(self);
    forget_walks(self);
    hdx_run_raise_lower(
        run, hdx_arrival_bound(&self->arrival, space->start, space->window, HDX_INFINITE));
    /* Detours go first, since a good solution spares frontier DPs of blocked segments that do not
     * matter. */
    return !run->stopped && offer_finish(self) && examine(self, false) &&
           hdx_tighten_once_more(self);
}
