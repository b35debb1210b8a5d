#include "bench/records/unpacked.h"

#include "support/array.h"
#include <stdlib.h>

struct unpacked_instance {
    uint32_t index;
    instance_data *instance;
};

static int by_index(const void *left, const void *right)
{
    const struct unpacked_instance *a = left, *b = right;
    return (a->index > b->index) - (a->index < b->index);
}

static void empty(unpacked_instances *held)
{
    while (held->count > 0)
        held->format->free(held->items[--held->count].instance);
}

bool experiment_unpack(const experiment *e, const uint32_t *indices, size_t count,
                       unpacked_instances *held, hdx_error *error)
{
    empty(held);
    held->format = e->problem->type->format;
    if (!HDX_RESERVE(held->items, held->capacity, count + 1, error))
        return false;
    instance_buffer buffer;
    for (size_t i = 0; i < count; i++) {
        instance_data *copy =
            held->format->copy(experiment_instance(e, indices[i], &buffer), error);
        if (!copy)
            return false;
        held->items[held->count++] = (struct unpacked_instance){indices[i], copy};
    }
    qsort(held->items, count, sizeof *held->items, by_index);
    return true;
}

const instance_data *unpacked_find(const unpacked_instances *held, uint32_t index)
{
    const struct unpacked_instance wanted = {.index = index};
    const struct unpacked_instance *found =
        bsearch(&wanted, held->items, held->count, sizeof wanted, by_index);
    return found ? found->instance : NULL;
}

void unpacked_free(unpacked_instances *held)
{
    empty(held);
    free(held->items);
    *held = (unpacked_instances){0};
}
