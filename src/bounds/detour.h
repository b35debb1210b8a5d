/* Lengthens a path through a region by swapping pieces of it for random detours. It can find a path
 * of a given length, never show that there is none. The randomness is seeded anew for each puzzle,
 * so the result is repeatable. */
#ifndef HDX_BOUNDS_DETOUR_H
#define HDX_BOUNDS_DETOUR_H

#include "bounds/region.h"
#include "bounds/walk.h"

typedef struct {
    uint64_t random;
    int64_t tries_left; /* for this puzzle */
    hdx_buffer places;
    hdx_buffer detour;
} hdx_detours;

void hdx_detours_start(hdx_detours *detours, const hdx_space *space);
/* `walk` repeats no cell, and all its cells are members. Its first `fixed` moves and its last cell
 * stay. It ends with `target` moves if all goes well, and else with more or with fewer. No cell is
 * put before its time of arrival. */
bool hdx_detours_stretch(hdx_detours *detours, const hdx_region *region, hdx_walk *walk,
                         uint32_t fixed, uint32_t target);

#endif
