#include "bench/gate/workload.h"

#include "support/array.h"

bool workload_add(void *data, const instance_data *instance, hdx_error *error)
{
    workload *w = data;
    instance_data *copy = HDX_RESERVE(w->items, w->capacity, w->count + 1, error)
                              ? w->problem->type->format->copy(instance, error)
                              : NULL;
    if (copy)
        w->items[w->count++] = (workload_item){.data = copy, .known = NO_EVIDENCE};
    return copy != NULL;
}

bool workload_load(workload *w, const instance_request *request, hdx_error *error)
{
    return w->problem->type->load(w->problem, request, workload_add, w, error);
}

void workload_cut(workload *w, size_t count)
{
    while (w->count > count) {
        workload_item *item = &w->items[--w->count];
        w->problem->type->format->free(item->data);
        if (item->idle)
            w->problem->type->format->free(item->idle);
        evidence_free(&item->known);
    }
}

void workload_free(workload *w)
{
    workload_cut(w, 0);
    free(w->items);
}
