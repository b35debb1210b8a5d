/* One step of a sweep across a grid, cell by cell, that lays out a single cycle or path.
 *
 * The profile says which strands cross the line between the cells done and the cells to come: two
 * bits for each column, and two for the edge into the present cell from its left. Strands cannot
 * cross, so the two ends of each pair up like brackets. A strand that starts at an end of the path
 * crosses only once. */
#ifndef HDX_BOUNDS_PROFILE_H
#define HDX_BOUNDS_PROFILE_H

#include "holedox.h"

enum {
    HDX_PROFILE_MOST_COLUMNS = 31,
};

/* Neither is a real profile, which has at most two strands from the ends. */
#define HDX_PROFILE_DEAD UINT64_MAX
#define HDX_PROFILE_COMPLETE (UINT64_MAX - 1)

typedef struct {
    uint32_t cell;
    uint8_t col;
    bool starts_row;
    bool has_below; /* whether those neighbours are in the sweep */
    bool has_right;
    bool is_end; /* of the path */
} hdx_sweep_cell;

typedef struct {
    uint64_t next[2];
    bool may_skip; /* next[0] leaves the cell unused */
} hdx_profile_choices;

hdx_profile_choices hdx_profile_step(uint64_t profile, const hdx_sweep_cell *cell, bool is_cycle);

/* In the profile after `cell`: whether a strand leaves it downwards, and to the right. */
static inline bool hdx_profile_goes_down(uint64_t profile, const hdx_sweep_cell *cell)
{
    return profile >> 2 * cell->col & 3;
}

static inline bool hdx_profile_goes_right(uint64_t profile, const hdx_sweep_cell *cell)
{
    return profile >> 2 * (cell->col + 1) & 3;
}

#endif
