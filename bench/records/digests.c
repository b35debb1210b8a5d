#include "bench/records/digests.h"

#include <stdlib.h>

#include "support/error.h"

static int order(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static int entry_order(const void *first, const void *second)
{
    const digest_entry *a = first, *b = second;
    const int by_digest = digest_order(a->digest, b->digest);
    return by_digest != 0 ? by_digest : order(a->instance, b->instance);
}

void sort_digests(digest_entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, entry_order);
}

digest_entry *sorted_digests(const experiment *e, hdx_error *error)
{
    digest_entry *entries = calloc(e->instance_count + 1, sizeof *entries);
    if (!entries) {
        HDX_FAIL_MEMORY(error);
        return NULL;
    }
    for (size_t i = 0; i < e->instance_count; i++)
        entries[i] = (digest_entry){experiment_digest(e, i), i};
    sort_digests(entries, e->instance_count);
    return entries;
}
