#include "support/array.h"

#include <stdlib.h>
#include <string.h>

#include "support/error.h"

bool hdx_array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size,
                       hdx_error *error)
{
    if (needed <= *capacity)
        return true;
    const size_t larger = HDX_MAX(needed, *capacity + *capacity / 2 + 8);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = reallocarray(items, larger, item_size);
    if (!items)
        return HDX_FAIL_MEMORY(error);
    memcpy(items_address, &items, sizeof items);
    *capacity = larger;
    return true;
}
