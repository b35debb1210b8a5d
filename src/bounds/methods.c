/* Shares a round's budget among the methods that answer a question, and among the questions. */
#include <string.h>

#include "bounds/tighten.h"
#include "support/array.h"

enum {
    /* The allowances, as multiples of the budget. */
    DETOUR_PARTS = 2,
    DP_PARTS = 4,
    LONGEST_PARTS = 8,
    /* The cover and the beam get less where they seldom tell anything: where a layout needs under
     * half of the cells, or they have failed with the bound still far too high. */
    LOOSE_PRICE = 4,
    LOOSE_SLACK = 20 * HDX_COVER_UNIT,
    WORK_FOR_PATIENCE = 400, /* 25 stretches that fail, at 16 for each try */
    FIRST_WIDEST = 32,       /* layer of the frontier DP; each round allows eight times as many */
    MOST_WIDEST = 1 << 20,
};

static hdx_allowance allowance_of(int64_t work)
{
    return (hdx_allowance){work, work};
}

void hdx_allow_methods(hdx_tightener *self)
{
    self->detour_allowance = allowance_of(DETOUR_PARTS * self->budget);
    self->dp_allowance = allowance_of(DP_PARTS * self->budget);
    self->longest_allowance = allowance_of(LONGEST_PARTS * self->budget);
}

/* The first question may take half. After n failures a question gets about 1/n^2 of the total, so
 * the sum is bounded, and later rounds serve every question however many hard ones come first. */
static int64_t share_of(const hdx_allowance *allowance)
{
    const int64_t left = HDX_MAX(allowance->left, 0);
    return left * left / (2 * allowance->total);
}

static uint64_t seed_of(const hdx_tightener *self, uint32_t moves, uint32_t cell)
{
    return ((uint64_t)cell << 32 ^ (uint64_t)moves << 8) + 2 * self->round + self->proving;
}

static bool copy_walk(hdx_walk *copy, const hdx_walk *walk, hdx_run *run)
{
    if (!hdx_walk_resize(copy, run, walk->moves))
        return false;
    memcpy(copy->cells, walk->cells, (walk->moves + 1) * sizeof *walk->cells);
    return true;
}

/* Among corridors, the first detours decide how long the walk can become, so many short tries do
 * better than one long try. They are made once a question has outlasted a round of every method. */
bool hdx_ask_detours(hdx_tightener *self, uint32_t fixed, uint32_t target, bool is_dear)
{
    hdx_run *run = self->space->run;
    const hdx_region *region = &self->arrival.region;
    hdx_walk *walk = &self->walk;
    const int64_t before = hdx_run_work_done(run);
    const int64_t share = is_dear ? self->budget : share_of(&self->detour_allowance);
    const uint64_t patience = (uint64_t)share / WORK_FOR_PATIENCE;
    const bool restarts = self->proving && self->round > 1 && !is_dear;
    self->detours.patience = patience;
    self->detours.random = seed_of(self, target, walk->cells[walk->moves]);
    bool ok = (!restarts || copy_walk(&self->first_walk, walk, run)) &&
              hdx_detours_stretch(&self->detours, region, walk, fixed, target);
    for (uint32_t tries = 0;
         ok && restarts && walk->moves != target && hdx_run_work_done(run) - before < share;
         tries++) {
        self->detours.patience = patience >> (self->round + tries % 4);
        ok = hdx_run_work(run, region->count) && copy_walk(walk, &self->first_walk, run) &&
             hdx_detours_stretch(&self->detours, region, walk, fixed, target);
    }
    if (walk->moves != target && !is_dear)
        self->detour_allowance.left -= hdx_run_work_done(run) - before;
    return ok;
}

uint32_t hdx_ask_residues(hdx_tightener *self)
{
    return self->arguments.residues ? hdx_least_by_residues(&self->graph, &self->scratch)
                                    : self->graph.question.least;
}

bool hdx_ask_frontier_dp(hdx_tightener *self)
{
    const hdx_run *run = self->space->run;
    const int64_t before = hdx_run_work_done(run);
    const uint64_t widest =
        HDX_MIN((uint64_t)FIRST_WIDEST << HDX_MIN(3 * self->round, 32), MOST_WIDEST);
    if (self->arguments.frontier_dp &&
        hdx_frontier_dp_build(&self->dp, &self->graph, (uint32_t)widest,
                              share_of(&self->dp_allowance)))
        return true;
    self->dp_allowance.left -= hdx_run_work_done(run) - before;
    return false;
}

hdx_layout_verdict hdx_ask_longest(hdx_tightener *self)
{
    if (!self->arguments.cycle_cover)
        return HDX_LAYOUT_UNKNOWN;
    const hdx_run *run = self->space->run;
    const hdx_layout_question *question = &self->graph.question;
    const int64_t before = hdx_run_work_done(run);
    const int64_t price =
        self->cover_is_loose || self->graph.count > 2 * question->least ? LOOSE_PRICE : 1;
    const hdx_layout_verdict verdict =
        hdx_longest_search(&self->longest, &self->graph, share_of(&self->longest_allowance) / price,
                           seed_of(self, question->least, question->to | question->through));
    if (verdict == HDX_LAYOUT_UNKNOWN)
        self->longest_allowance.left -= price * (hdx_run_work_done(run) - before);
    /* Only a full try says how tight the bound can be. */
    if (self->proving && self->longest.cuts.calls > 2)
        self->cover_is_loose =
            verdict == HDX_LAYOUT_UNKNOWN && self->longest.cover.slack > LOOSE_SLACK;
    return verdict;
}
