#include "bench/records/packed.h"

#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

bool packed_add(packed_list *list, const uint8_t *start, const uint8_t *end, hdx_error *error)
{
    const size_t size = (size_t)(end - start);
    if (size > UINT32_MAX - list->size)
        return HDX_FAIL(error, "the instances or the runs need more than 4 GiB; use --shard");
    if (!HDX_RESERVE(list->bytes, list->byte_capacity, list->size + size, error) ||
        !HDX_RESERVE(list->starts, list->start_capacity, list->count + 1, error))
        return false;
    memcpy(list->bytes + list->size, start, size);
    list->starts[list->count++] = (uint32_t)list->size;
    list->size += size;
    return true;
}

void packed_share(packed_list *list, const packed_list *other)
{
    if (list->count == 0 || list->count != other->count || list->size != other->size ||
        memcmp(list->bytes, other->bytes, list->size) != 0 ||
        memcmp(list->starts, other->starts, list->count * sizeof *list->starts) != 0)
        return;
    packed_free(list);
    *list = *other;
    list->borrowed = true;
}

void packed_free(packed_list *list)
{
    if (!list->borrowed) {
        free(list->bytes);
        free(list->starts);
    }
    *list = (packed_list){0};
}
