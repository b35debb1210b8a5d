#include "bounds/region.h"

#include <string.h>

bool hdx_region_prepare(hdx_region *region, const hdx_space *space)
{
    const size_t bytes = space->size * sizeof *region->marks;
    region->space = space;
    region->count = region->capacity = 0;
    region->marks = hdx_run_reserve(space->run, &region->mark_buffer, bytes);
    if (!region->marks)
        return false;
    memset(region->marks, HDX_OUTSIDE & 0xFF, bytes);
    return hdx_region_grow(region);
}

void hdx_region_empty(hdx_region *region)
{
    for (uint32_t i = 0; i < region->count; i++)
        region->marks[region->members[i].cell] = HDX_OUTSIDE;
    region->count = 0;
}

bool hdx_region_grow(hdx_region *region)
{
    const uint32_t capacity = region->count + region->count / 2 + 64;
    hdx_member *members =
        hdx_run_reserve(region->space->run, &region->member_buffer, capacity * sizeof *members);
    if (!members)
        return false;
    region->members = members;
    region->capacity = capacity;
    return true;
}
