/* Keeps the cuts, and finds their weights by coordinate descent, by turns with the prices. */
#include "bounds/cuts.h"

#include <string.h>

#include "support/array.h"

enum {
    MOST_CUTS = 1024,
    MOST_TOTAL_WEIGHT = 512 * HDX_COVER_UNIT, /* which keeps the prices within 32 bits */
    NEWTON_STEPS = 3,
    FIRST_STAGE = HDX_COVER_ROUGH_STAGES - 1,
    STAGES = HDX_COVER_STAGES - FIRST_STAGE,
    CALLS_FOR_A_STAGE = 2,
    FIRST_SWEEPS = 15,
    ADDED_SWEEPS = 5, /* each time through the stages */
};

void hdx_cuts_start(hdx_cuts *cuts, hdx_cycle_cover *cover)
{
    cuts->cover = cover;
    cuts->count = cuts->term_count = cuts->calls = 0;
    cuts->total_weight = 0;
}

bool hdx_cuts_add(hdx_cuts *cuts, hdx_cut cut, const hdx_cut_term *terms)
{
    hdx_run *run = cuts->cover->graph->space->run;
    for (const hdx_cut_term *term = terms; term < terms + cut.term_count; term++) {
        const uint32_t code = term->vertex * 8 + term->direction * 2U + term->is_avoided;
        cut.digest += (code * UINT32_C(0x9E3779B1) >> 7) * code;
    }
    for (uint32_t i = 0; i < cuts->count; i++)
        if (cuts->cuts[i].digest == cut.digest)
            return true;
    if (cuts->count == MOST_CUTS)
        return true;
    cut.first_term = cuts->term_count;
    const uint32_t term_count = cuts->term_count + cut.term_count;
    cuts->cuts = hdx_run_reserve(run, &cuts->cut_buffer, (cuts->count + 1) * sizeof cut);
    cuts->terms = hdx_run_reserve(run, &cuts->term_buffer, term_count * sizeof *terms);
    if (!cuts->cuts || !cuts->terms)
        return false;
    memcpy(cuts->terms + cut.first_term, terms, cut.term_count * sizeof *terms);
    cuts->cuts[cuts->count++] = cut;
    cuts->term_count = term_count;
    return true;
}

static void drop_weightless(hdx_cuts *cuts)
{
    const uint32_t count = cuts->count;
    cuts->count = cuts->term_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        hdx_cut cut = cuts->cuts[i];
        if (cut.weight == 0)
            continue;
        memmove(cuts->terms + cuts->term_count, cuts->terms + cut.first_term,
                cut.term_count * sizeof *cuts->terms);
        cut.first_term = cuts->term_count;
        cuts->term_count += cut.term_count;
        cuts->cuts[cuts->count++] = cut;
    }
}

/* The change of weight at which the smoothed choices just meet the cut, if its edges were far
 * apart. A term is then met by its level plus the change, kept within 0 and `whole`. */
static int32_t best_change(const int32_t *levels, const hdx_cut *cut, int32_t whole)
{
    int32_t change = 0;
    for (uint32_t step = 0; step < NEWTON_STEPS; step++) {
        int32_t lack = (int32_t)cut->least * whole;
        int32_t moving = 0;
        for (uint32_t i = 0; i < cut->term_count; i++) {
            const int32_t level = levels[i] + change;
            lack -= HDX_MIN(HDX_MAX(level, 0), whole);
            moving += level > -whole / 2 && level < whole + whole / 2;
        }
        change += lack / HDX_MAX(moving, 1);
    }
    return change;
}

static void reweigh(hdx_cuts *cuts, hdx_cut *cut)
{
    hdx_cycle_cover *cover = cuts->cover;
    const hdx_cut_term *terms = cuts->terms + cut->first_term;
    const int32_t whole = 4 << cover->smoothing_bits;
    int32_t levels[HDX_CUT_MOST_TERMS];
    int32_t avoided = 0;
    for (uint32_t i = 0; i < cut->term_count; i++) {
        const int32_t demand = hdx_cover_demand(cover, terms[i].vertex, terms[i].direction);
        levels[i] = whole / 2 + (terms[i].is_avoided ? -demand : demand);
        avoided += terms[i].is_avoided;
    }
    int32_t change = HDX_MAX(best_change(levels, cut, whole), -cut->weight);
    change = HDX_MIN(change, MOST_TOTAL_WEIGHT - cuts->total_weight);
    if (change == 0)
        return;
    for (uint32_t i = 0; i < cut->term_count; i++)
        hdx_cover_add_bonus(cover, terms[i].vertex, terms[i].direction,
                            terms[i].is_avoided ? -change : change);
    cover->surcharge += (int64_t)change * (avoided - (int32_t)cut->least);
    cut->weight += change;
    cuts->total_weight += change;
}

bool hdx_cuts_improve(hdx_cuts *cuts)
{
    const uint32_t stages_done = cuts->calls++ / CALLS_FOR_A_STAGE;
    const uint32_t stage = FIRST_STAGE + stages_done % STAGES;
    const uint32_t sweeps = FIRST_SWEEPS + ADDED_SWEEPS * (stages_done / STAGES);
    hdx_cycle_cover *cover = cuts->cover;
    if (cover->slack < 0)
        return true;
    drop_weightless(cuts);
    if (!hdx_cuts_search(cuts))
        return false;
    for (uint32_t sweep = 0; sweep < sweeps && cover->slack >= 0; sweep++) {
        if (!hdx_run_work(cover->graph->space->run, 4 * (size_t)cuts->term_count))
            return false;
        for (uint32_t i = 0; i < cuts->count; i++)
            reweigh(cuts, &cuts->cuts[i]);
        if (!hdx_cover_improve(cover, stage, 1))
            return false;
    }
    return true;
}
