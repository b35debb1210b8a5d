/* Finding equal instances. */
#ifndef BENCH_RECORDS_DIGESTS_H
#define BENCH_RECORDS_DIGESTS_H

#include "bench/records/experiment.h"

typedef struct {
    hdx_digest digest;
    size_t instance;
} digest_entry;

/* Orders them by digest, and then by index. */
void sort_digests(digest_entry *entries, size_t count);
/* A malloc'ed entry for each instance, in that order. */
digest_entry *sorted_digests(const experiment *e, hdx_error *error);

#endif
