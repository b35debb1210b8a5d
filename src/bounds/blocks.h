/* A region's biconnected blocks, and what they say about long paths and cycles. A cycle stays in
 * one block; a path that leaves a block cannot return to it; and both alternate colours. */
#ifndef HDX_BOUNDS_BLOCKS_H
#define HDX_BOUNDS_BLOCKS_H

#include "bounds/region.h"

typedef struct {
    uint32_t top;      /* the member through which the head enters */
    uint32_t cells[2]; /* of each colour, the top among them */
} hdx_block;

typedef struct {
    uint32_t block;   /* the one that it is in without being the top; none for member 0 */
    uint32_t longest; /* no path from the head to it, without repeats, has more moves */
    uint32_t parent;  /* the rest is for the depth-first search */
    uint32_t order;
    uint32_t low;
    uint32_t next_direction;
} hdx_block_member;

typedef struct {
    hdx_block *blocks; /* each comes after the one that holds its top */
    uint32_t count;
    hdx_block_member *members;
    uint32_t region_size; /* when these were found; 0 where they are out of date */
    hdx_buffer block_buffer;
    hdx_buffer member_buffer;
    hdx_buffer order_buffer;
} hdx_blocks;

/* Does nothing where the region has not grown since the last time. */
bool hdx_blocks_update(hdx_blocks *blocks, const hdx_region *region);

static inline uint32_t hdx_block_longest_cycle(const hdx_block *block)
{
    return 2 * (block->cells[0] < block->cells[1] ? block->cells[0] : block->cells[1]);
}

static inline bool hdx_block_has(const hdx_blocks *blocks, uint32_t block, uint32_t member)
{
    return member == blocks->blocks[block].top ||
           (member > 0 && member < HDX_OUTSIDE && blocks->members[member].block == block);
}

#endif
