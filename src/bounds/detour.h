/* Lengthens a path through a region by swapping pieces of it for random detours. It can find a path
 * of a given length, never show that there is none. */
#ifndef HDX_BOUNDS_DETOUR_H
#define HDX_BOUNDS_DETOUR_H

#include "bounds/region.h"
#include "bounds/walk.h"

/* The caller sets the first two before each stretch. */
typedef struct {
    uint64_t random;
    uint64_t patience; /* tries without progress */
    hdx_buffer places;
    hdx_buffer detour;
} hdx_detours;

/* All the cells of `walk` are members; if it repeats one, it is left as it is. Its first `fixed`
 * moves and its last cell stay. It ends with `target` moves if all goes well, and else with more or
 * with fewer. No cell is put before its time of arrival. */
bool hdx_detours_stretch(hdx_detours *detours, const hdx_region *region, hdx_walk *walk,
                         uint32_t fixed, uint32_t target);

#endif
