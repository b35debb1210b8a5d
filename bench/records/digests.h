/* Finding equal puzzles and equal boards. */
#ifndef BENCH_RECORDS_DIGESTS_H
#define BENCH_RECORDS_DIGESTS_H

#include "bench/records/experiment.h"

typedef struct {
    hdx_digest digest;
    size_t puzzle;
} digest_entry;

typedef enum {
    DIGEST_OF_PUZZLE,
    DIGEST_OF_BOARD,
} digest_subject;

/* Negative, zero or positive, like strcmp(). */
int digest_order(hdx_digest a, hdx_digest b);
/* A malloc'ed entry for each puzzle, ordered by digest and then by index. */
digest_entry *sorted_digests(const experiment *e, digest_subject subject, hdx_error *error);

#endif
