/* Brings the bounds of a puzzle together without a search, by settling the questions that the
 * flood in arrival.h answers only hopefully: can the head really take that long to reach a blocked
 * segment, and is there really a loop that long? Detours find such paths, which lowers the upper
 * bound. Frontier DPs find them too, or show that there are none, which raises the lower one.
 *
 * It works in rounds, each with twice the budget of the last, and with other random draws. Each
 * method has its own part of the budget, so that none can starve another. */
#ifndef HDX_BOUNDS_TIGHTEN_H
#define HDX_BOUNDS_TIGHTEN_H

#include "bounds/arrival.h"
#include "bounds/detour.h"
#include "bounds/frontier_dp.h"
#include "bounds/longest.h"
#include "bounds/residues.h"

/* Where a blocked segment's walk is among the saved cells. */
typedef struct {
    uint32_t first;
    uint32_t moves; /* 0 where it has none */
} hdx_saved_walk;

/* What was last concluded about a blocked segment. Within a flood the cells that a path to it may
 * use only grow, so their number identifies them. */
typedef struct {
    uint32_t cell_count;
    uint32_t earliest;
} hdx_saved_answer;

/* The arguments in use, beside detours, and how much they may cost at first. */
typedef struct {
    bool frontier_dp;
    bool cycle_cover;
    bool residues;
    int64_t budget; /* of the first round, for each cell of the window */
} hdx_arguments;

/* The work that one method may spend in a round on questions that it fails to answer. */
typedef struct {
    int64_t total;
    int64_t left;
} hdx_allowance;

typedef struct {
    hdx_space *space;
    /* While proving, what cannot be decided is granted, and the outcome is a lower bound.
     * Otherwise it is refused, and the outcome is only a solution. */
    bool proving;
    hdx_arguments arguments;
    uint32_t round;     /* the first, round 0, tries only detours */
    int64_t budget;     /* of this round */
    int64_t pass_end;   /* the work at which this pass stops looking into questions */
    int64_t round_work; /* what the last round took */
    hdx_allowance detour_allowance, dp_allowance, longest_allowance;
    bool cover_is_loose;
    hdx_arrival arrival;
    hdx_detours detours;
    hdx_subgraph graph;
    hdx_frontier_dp dp;
    hdx_longest longest;
    hdx_walk walk;
    hdx_walk first_walk;                          /* from which detours start again */
    hdx_saved_walk blocked_walks[HDX_MAX_LENGTH]; /* by segment */
    hdx_saved_answer answers[HDX_MAX_LENGTH];
    uint32_t saved_count;
    hdx_buffer saved_cells;
    hdx_buffer dp_cells;
    hdx_buffer chosen_blocks;
    hdx_buffer scratch;
    hdx_buffer turns;
    hdx_buffer trail;
} hdx_tightener;

/* Runs the first rounds. */
bool hdx_tighten_bounds(hdx_tightener *self, hdx_space *space, hdx_arguments arguments);
bool hdx_tighten_has_rounds_left(const hdx_tightener *self);
bool hdx_tighten_once_more(hdx_tightener *self);

/* What methods.c provides. */

void hdx_allow_methods(hdx_tightener *self);
/* Stretches the tightener's walk, as hdx_detours_stretch does. A walk that a dearer method has just
 * found gets all the patience of the round. */
bool hdx_ask_detours(hdx_tightener *self, uint32_t fixed, uint32_t target, bool is_dear);
/* Each asks about the tightener's graph, and does nothing unless its argument is in use. */
uint32_t hdx_ask_residues(hdx_tightener *self);
bool hdx_ask_frontier_dp(hdx_tightener *self);
hdx_layout_verdict hdx_ask_longest(hdx_tightener *self);

/* Once a pass has had its work, it leaves the other questions open. */
static inline bool hdx_pass_is_over(const hdx_tightener *self)
{
    return hdx_run_work_done(self->space->run) >= self->pass_end;
}

/* What blocked_segments.c and loops.c provide to tighten.c. */

/* The `examine` of arrival.h. */
uint32_t hdx_examine_blocked(void *data, uint32_t segment, uint32_t time);
/* Sets the walk to the flood's way to a place. False where that goes through a blocked segment that
 * was granted without a walk, or the run has stopped. */
bool hdx_walk_to(hdx_tightener *self, hdx_member place);
/* After a flood: offers solutions that turn around in a loop, and lowers *bound to the least that
 * any of them can cost. */
bool hdx_examine_loops(hdx_tightener *self, uint32_t *bound);

#endif
