/* Some of an experiment's instances, unpacked all at once, as a batch needs them. Starts as {0}. */
#ifndef BENCH_RECORDS_UNPACKED_H
#define BENCH_RECORDS_UNPACKED_H

#include "bench/records/experiment.h"

typedef struct {
    const instance_format *format;
    struct unpacked_instance *items; /* ordered by index */
    size_t count, capacity;
} unpacked_instances;

/* Replaces those that it held. */
bool experiment_unpack(const experiment *e, const uint32_t *indices, size_t count,
                       unpacked_instances *held, hdx_error *error);
/* The instance must be one of them. */
const instance_data *unpacked_find(const unpacked_instances *held, uint32_t index);
void unpacked_free(unpacked_instances *held);

#endif
