#include "bounds/blocks.h"

#include <string.h>

#include "support/array.h"

/* Hopcroft and Tarjan's low points. `order` counts from 1, and 0 is unseen. The way back up is the
 * parent link, so there is no stack. */
static void number_members(const hdx_region *region, hdx_block_member *members, uint32_t *by_order)
{
    uint32_t seen = 1;
    members[0].order = members[0].low = 1;
    by_order[0] = 0;
    for (uint32_t at = 0; at != 0 || members[0].next_direction < HDX_DIRECTIONS;) {
        hdx_block_member *member = &members[at];
        if (member->next_direction == HDX_DIRECTIONS) {
            at = member->parent;
            members[at].low = HDX_MIN(members[at].low, member->low);
            continue;
        }
        const uint32_t next =
            hdx_region_beside(region, region->members[at].cell, member->next_direction++);
        if (next >= HDX_OUTSIDE)
            continue;
        if (members[next].order) {
            member->low = HDX_MIN(member->low, members[next].order);
            continue;
        }
        by_order[seen++] = next;
        members[next].order = members[next].low = seen;
        members[next].parent = at;
        at = next;
    }
}

static uint32_t colour_of(const hdx_region *region, uint32_t member)
{
    return region->members[member].cell & 1;
}

static void group_members(hdx_blocks *blocks, const hdx_region *region, const uint32_t *by_order)
{
    blocks->count = 0;
    for (uint32_t i = 1; i < region->count; i++) {
        hdx_block_member *member = &blocks->members[by_order[i]];
        const hdx_block_member *parent = &blocks->members[member->parent];
        member->block = parent->block;
        if (member->low >= parent->order) {
            member->block = blocks->count++;
            blocks->blocks[member->block] = (hdx_block){.top = member->parent};
            blocks->blocks[member->block].cells[colour_of(region, member->parent)] = 1;
        }
        blocks->blocks[member->block].cells[colour_of(region, by_order[i])]++;
    }
}

static void bound_paths(hdx_blocks *blocks, const hdx_region *region, const uint32_t *by_order)
{
    for (uint32_t i = 1; i < region->count; i++) {
        hdx_block_member *member = &blocks->members[by_order[i]];
        const hdx_block *block = &blocks->blocks[member->block];
        const uint32_t colour = colour_of(region, block->top);
        const uint32_t same = block->cells[colour];
        const uint32_t other = block->cells[colour ^ 1];
        const uint32_t within = colour_of(region, by_order[i]) == colour
                                    ? 2 * HDX_MIN(same - 1, other)
                                    : 2 * HDX_MIN(same, other) - 1;
        member->longest = blocks->members[block->top].longest + within;
    }
}

bool hdx_blocks_update(hdx_blocks *blocks, const hdx_region *region)
{
    if (blocks->region_size == region->count)
        return true;
    hdx_run *run = region->space->run;
    const size_t room = region->capacity;
    blocks->blocks = hdx_run_reserve(run, &blocks->block_buffer, room * sizeof *blocks->blocks);
    blocks->members = hdx_run_reserve(run, &blocks->member_buffer, room * sizeof *blocks->members);
    uint32_t *by_order = hdx_run_reserve(run, &blocks->order_buffer, room * sizeof *by_order);
    if (!blocks->blocks || !blocks->members || !by_order ||
        !hdx_run_work(run, HDX_DIRECTIONS * region->count))
        return false;
    memset(blocks->members, 0, region->count * sizeof *blocks->members);
    number_members(region, blocks->members, by_order);
    group_members(blocks, region, by_order);
    bound_paths(blocks, region, by_order);
    blocks->region_size = region->count;
    return true;
}
