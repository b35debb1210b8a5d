/* Reads lengths and layouts off a sweep's diagram. A layout alternates colours, so its length
 * follows from how many cells of one colour it skips. */
#include "bounds/sweep.h"

static uint32_t is_scarce(const hdx_sweep *sweep, const hdx_sweep_layer *layer)
{
    return (layer->place.cell & 1) == sweep->scarce;
}

/* The `skips` of one choice. */
static uint64_t skips_of(const hdx_sweep *sweep, const hdx_sweep_layer *layer, uint32_t next,
                         uint32_t through)
{
    const uint64_t after = sweep->nodes[next & ~HDX_SWEEP_SKIPS].skips;
    if (!(next & HDX_SWEEP_SKIPS))
        return after;
    return layer->place.cell == through ? 0 : after << is_scarce(sweep, layer);
}

/* The most scarce cells that a long enough layout skips, as a bit; 0 where there is none. */
static uint64_t most_skips(const hdx_sweep *sweep)
{
    const uint64_t allowed = UINT64_MAX >> (63 - sweep->spare[sweep->scarce]);
    const uint64_t skips = sweep->nodes[HDX_SWEEP_ROOT].skips & allowed;
    return skips ? UINT64_C(1) << (63 - __builtin_clzll(skips)) : 0;
}

uint32_t hdx_sweep_shortest(hdx_sweep *sweep, uint32_t through)
{
    hdx_sweep_node *nodes = sweep->nodes;
    nodes[HDX_SWEEP_COMPLETE].skips = 1;
    for (uint32_t i = sweep->question.count; i-- > 0;) {
        const hdx_sweep_layer *layer = &sweep->layers[i];
        for (uint32_t n = layer->first_node; n < layer[1].first_node; n++)
            nodes[n].skips =
                skips_of(sweep, layer, nodes[n].next[0], through) | nodes[nodes[n].next[1]].skips;
        nodes[HDX_SWEEP_COMPLETE].skips =
            skips_of(sweep, layer, HDX_SWEEP_COMPLETE | HDX_SWEEP_SKIPS, through);
    }
    /* The answer stands even if this stops the run. */
    (void)hdx_run_work(sweep->space->run, sweep->layers[sweep->question.count].first_node);
    const uint64_t skips = most_skips(sweep);
    if (!skips)
        return HDX_INFINITE;
    return sweep->question.least +
           2 * (sweep->spare[sweep->scarce] - (uint32_t)__builtin_ctzll(skips));
}

typedef struct {
    uint32_t ends[2];
} link;

/* Follows a route that skips the most, and gives the number of its links. */
static uint32_t choose_links(const hdx_sweep *sweep, uint32_t through, link *links)
{
    const uint32_t down = sweep->transposed ? 1 : sweep->space->stride;
    const uint32_t right = sweep->transposed ? sweep->space->stride : 1;
    uint64_t wanted = most_skips(sweep);
    uint64_t profile = 0;
    uint32_t count = 0;
    uint32_t node = HDX_SWEEP_ROOT;
    for (const hdx_sweep_layer *layer = sweep->layers;; layer++) {
        const uint32_t *next = sweep->nodes[node].next;
        if (next[0] == HDX_SWEEP_COMPLETE)
            return count;
        const uint32_t choice = !(skips_of(sweep, layer, next[0], through) & wanted);
        if (next[choice] & HDX_SWEEP_SKIPS)
            wanted >>= is_scarce(sweep, layer);
        node = next[choice] & ~HDX_SWEEP_SKIPS;

        const hdx_sweep_cell *place = &layer->place;
        profile = hdx_profile_step(profile, place, sweep->question.from == 0).next[choice];
        if (hdx_profile_goes_down(profile, place))
            links[count++] = (link){{place->cell, place->cell + down}};
        if (hdx_profile_goes_right(profile, place))
            links[count++] = (link){{place->cell, place->cell + right}};
    }
}

bool hdx_sweep_lay(hdx_sweep *sweep, uint32_t through, hdx_walk *walk)
{
    hdx_run *run = sweep->space->run;
    link *links = hdx_run_reserve(run, &sweep->link_buffer, sweep->question.count * sizeof *links);
    if (!links)
        return false;
    for (uint32_t left = choose_links(sweep, through, links); left > 0; left--) {
        const uint32_t cell = walk->cells[walk->moves];
        link *onward = links;
        while (onward->ends[0] != cell && onward->ends[1] != cell)
            onward++;
        if (!hdx_walk_append(walk, run, onward->ends[0] ^ onward->ends[1] ^ cell))
            return false;
        *onward = links[left - 1];
    }
    return true;
}
