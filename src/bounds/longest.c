#include "bounds/longest.h"

#include "support/array.h"

enum {
    MOST_CELLS = 4 * HDX_MAX_LENGTH,
    WARM_STAGE = 7,
    WARM_SWEEPS = 8,
    LIKELIER_SHARE = 3, /* of the work, for the method that is likelier to answer */
    USUAL_PASSES = 4,   /* which find most of the layouts that exist */
    FIRST_WIDTH = 64,
    MOST_DOUBLINGS = 4,
    MOST_PASSES = 12, /* from one start */
    MOST_STALLS = 2,
};

typedef struct {
    uint32_t passes, starts;
    uint32_t age;    /* passes since the last start */
    uint32_t stalls; /* passes in a row that left no subtour and gained nothing */
} local_search;

/* Each pass crosses the last one's direction, and minds subtours more. A search that is stuck
 * starts afresh, and every second start has a wider beam. */
static void search_once(hdx_longest *self, local_search *search, uint64_t seed)
{
    hdx_beam *beam = &self->beam;
    if (search->age == MOST_PASSES || search->stalls == MOST_STALLS) {
        *search = (local_search){.passes = search->passes + 1, .starts = search->starts + 1};
        beam->has_result = false;
    }
    const hdx_beam_plan plan = {
        .orientation = (uint32_t)((3 * search->passes++ + seed) % HDX_FRONTIER_ORIENTATIONS),
        .width = (uint32_t)FIRST_WIDTH << HDX_MIN(search->starts / 2, MOST_DOUBLINGS),
        .subtour_penalty = 2 + search->age++ / 2};
    const uint32_t before = beam->has_result ? beam->moves : 0;
    (void)hdx_beam_search(beam, &self->guide, plan);
    const bool gained_nothing = beam->has_result && !beam->has_subtours && beam->moves == before;
    search->stalls = gained_nothing ? search->stalls + 1 : 0;
}

static hdx_layout_verdict take_turns(hdx_longest *self, int64_t end, uint64_t seed)
{
    const hdx_subgraph *graph = self->cover.graph;
    hdx_run *run = graph->space->run;
    local_search search = {0};
    self->beam.random = seed;
    for (int64_t beam_lead = self->expects_none, now;
         !run->stopped && (now = hdx_run_work_done(run)) < end;) {
        if (beam_lead <= 0) {
            search_once(self, &search, seed);
            beam_lead += (self->expects_none ? LIKELIER_SHARE : 1) * (hdx_run_work_done(run) - now);
        } else if (hdx_cuts_improve(&self->cuts)) {
            const bool expects_one = !self->expects_none && search.passes < USUAL_PASSES;
            beam_lead -= (expects_one ? LIKELIER_SHARE : 1) * (hdx_run_work_done(run) - now);
        }
        if (run->stopped)
            break;
        const bool is_found = self->beam.has_result && self->beam.moves >= graph->question.least;
        if (is_found || self->cover.slack < 0) {
            self->expects_none = !is_found;
            return is_found ? HDX_LAYOUT_FOUND : HDX_LAYOUT_NONE;
        }
    }
    return HDX_LAYOUT_UNKNOWN;
}

hdx_layout_verdict hdx_longest_search(hdx_longest *self, const hdx_subgraph *graph, int64_t work,
                                      uint64_t seed)
{
    hdx_cycle_cover *cover = &self->cover;
    const int64_t end = hdx_run_work_done(graph->space->run) + work;
    const int64_t sweeps = work / HDX_COVER_SWEEP_WORK / (graph->count + 1);
    const bool is_warm = cover->count > 0;
    self->beam.has_result = false;
    self->expects_none &= is_warm;
    hdx_cuts_start(&self->cuts, cover);
    if (graph->count > MOST_CELLS || sweeps < WARM_SWEEPS || !hdx_cover_start(cover, graph) ||
        (is_warm && !hdx_cover_improve(cover, WARM_STAGE, WARM_SWEEPS)))
        return HDX_LAYOUT_UNKNOWN;
    if (cover->slack < 0)
        return HDX_LAYOUT_NONE;
    if (sweeps < (int64_t)HDX_COVER_ROUGH_STAGES * HDX_COVER_ROUGH_SWEEPS ||
        !hdx_cover_improve_roughly(cover))
        return HDX_LAYOUT_UNKNOWN;
    if (cover->slack < 0)
        return HDX_LAYOUT_NONE;
    return hdx_cover_copy(&self->guide, cover) ? take_turns(self, end, seed) : HDX_LAYOUT_UNKNOWN;
}
