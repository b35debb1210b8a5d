/* What passes between a runner, its supervisor and the supervisor's children.
 *
 *   runner --order--> supervisor --order--> worker, or a program that it starts
 *   runner <-ending-- supervisor
 *
 * Orders and endings go over sockets. Instances and results lie in shared memory, so a worker makes
 * no system call to report a run, and the runs before a crash survive it. */
#ifndef BENCH_EXEC_EXCHANGE_H
#define BENCH_EXEC_EXCHANGE_H

#include <limits.h>
#include <stdatomic.h>

#include "bench/exec/ending.h"
#include "bench/problem/problem.h"

enum {
    DEFAULT_SEED = 1,
    EXCHANGE_SLOTS = 4096,
    EXCHANGE_IMPROVEMENTS = 1 << 14,   /* no run is started past so many */
    EXCHANGE_INSTANCE_BYTES = 3 << 20, /* the largest instance takes a little over 2 MiB */
    EXCHANGE_TEXT_BYTES = 32 << 20,
    EXCHANGE_COMMAND_BYTES = 128 << 10, /* Linux takes no longer argument */
};

/* As in a run_request. */
typedef struct {
    hdx_limits limits;
    double slice;
    bool by_cpu_time;
    bool less_queueing;
} run_terms;

typedef struct {
    bool refresh; /* end the workers, and nothing else */
    size_t solver;
    /* Unless 0, the hash of a spec that takes that solver's place. It is the exchange's command. */
    uint64_t variant;
    bool variant_is_built_in;
    size_t count;
    run_terms terms;
    /* For a program, whose command is in the exchange: which of the paths there it has. */
    bool is_program, has_input, has_output, has_folder;
    uint32_t seed;
} work_order;

typedef struct {
    char input[PATH_MAX], output[PATH_MAX], folder[PATH_MAX];
    char command[EXCHANGE_COMMAND_BYTES];
} program_texts;

typedef struct {
    hdx_record record;
    uint32_t moves_at, reason_at; /* where its two texts are, in the exchange's */
    uint32_t improvements_at;
    uint32_t seed;
} record_slot;

/* A faulty plug-in can write anywhere in here, so nothing read from it is trusted as an index. */
typedef struct {
    _Atomic uint64_t started_ns; /* the present run */
    _Atomic uint64_t started_cpu_ns;
    _Atomic size_t done;
    _Atomic size_t rescued; /* 1 + the slot that has the bounds of a run that was cut short */
    record_slot slots[EXCHANGE_SLOTS];
    hdx_improvement improvements[EXCHANGE_IMPROVEMENTS + HDX_MAX_IMPROVEMENTS];
    program_texts program;
    unsigned char instances[EXCHANGE_INSTANCE_BYTES];
    char text[EXCHANGE_TEXT_BYTES];
} exchange;

/* Stores as many of the instances as fit, which is at least one, and says how many. */
size_t exchange_pack(exchange *shared, const worker_protocol *worker,
                     const instance_data *const *instances, const uint32_t *seeds, size_t count);

/* The record that a worker left in a slot. Its texts stay in the exchange. */
run_result exchange_result(exchange *shared, size_t index);

/* One whole message. False means that the other side has gone. */
bool message_send(int socket, const void *message, size_t size);
bool message_receive(int socket, void *message, size_t size);

#endif
