#include "bench/records/run_store.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/error.h"

enum {
    RUN_NUMBERS = 16, /* beside the metrics */
};

/* How a number is packed: as one of these, or else as a whole number after them. */
enum {
    PACKED_NAN,
    PACKED_INFINITY,
    PACKED_MINUS_INFINITY,
    PACKED_BITS, /* which follow */
    PACKED_ZERO,
};

/* The flags of a run, below its stop. */
enum {
    IS_DISTURBED = 1,
    CHECKER_FAILED = 2,
    HAS_ENDING = 4,
    FLAG_BITS = 3,
};

_Static_assert(MOST_METRICS < 64, "a bit of one number says whether each metric is there");

/* What few runs have. */
struct run_extras {
    const char *reason, *words;
    hdx_improvement *improvements;
    uint32_t improvement_count;
};

static bool keep_text(run_store *store, const char **text, hdx_error *error)
{
    if (!*text)
        return true;
    if (!store->texts)
        store->texts = json_object();
    if (json_object_set_new(store->texts, *text, json_null()) != 0)
        return HDX_FAIL_MEMORY(error);
    *text = json_object_iter_key(json_object_iter_at(store->texts, *text));
    return true;
}

static void pack_real(uint8_t **end, double number)
{
    if (number >= 0 && number < 0x1p62 && number == (double)(uint64_t)number) {
        pack(end, PACKED_ZERO + (uint64_t)number);
    } else if (isfinite(number)) {
        pack(end, PACKED_BITS);
        *end = mempcpy(*end, &number, sizeof number);
    } else {
        pack(end, isnan(number) ? PACKED_NAN
                  : number > 0  ? PACKED_INFINITY
                                : PACKED_MINUS_INFINITY);
    }
}

static inline double unpack_real(const uint8_t **at)
{
    static const double special[PACKED_BITS] = {NAN, INFINITY, -INFINITY};
    const uint64_t code = unpack(at);
    if (code != PACKED_BITS)
        return code >= PACKED_ZERO ? (double)(int64_t)(code - PACKED_ZERO) : special[code];
    double number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

/* Their place from 1, or 0 for none. */
static bool pack_extras(run_store *store, uint8_t **end, const run_result *made, hdx_error *error)
{
    struct run_extras kept = {hdx_stop_is_fault(made->stop) ? NULL : made->reason, made->words,
                              NULL, made->improvement_count};
    const size_t size = made->improvement_count * sizeof *made->improvements;
    if (!kept.reason && !kept.words && size == 0) {
        pack(end, 0);
        return true;
    }
    if (!keep_text(store, &kept.reason, error) || !keep_text(store, &kept.words, error) ||
        !HDX_RESERVE(store->extras, store->extra_capacity, store->extra_count + 1, error))
        return false;
    if (size > 0) {
        if (!(kept.improvements = malloc(size)))
            return HDX_FAIL_MEMORY(error);
        memcpy(kept.improvements, made->improvements, size);
    }
    store->extras[store->extra_count++] = kept;
    pack(end, store->extra_count);
    return true;
}

bool run_store_add(run_store *store, const run_record *run, hdx_error *error)
{
    const run_result *made = &run->result;
    uint8_t bytes[(RUN_NUMBERS + MOST_METRICS) * PACKED_NUMBER_BYTES], *end = bytes;
    uint64_t present = 0;
    for (size_t metric = 0; metric < MOST_METRICS; metric++)
        present |= (uint64_t)!isnan(made->metrics[metric]) << metric;
    present &= ~store->unwanted;
    const bool has_ending = made->exit_status != NO_EXIT_STATUS || made->signal != 0;
    pack(&end, run->instance);
    pack(&end, run->solver);
    pack(&end, run->round);
    pack(&end, run->previous);
    pack(&end, run->seed);
    pack(&end, (uint64_t)made->stop << FLAG_BITS | (run->disturbed ? IS_DISTURBED : 0U) |
                   (made->checker_failed ? CHECKER_FAILED : 0U) | (has_ending ? HAS_ENDING : 0U));
    if (has_ending) {
        pack(&end, (uint64_t)(made->exit_status - NO_EXIT_STATUS));
        pack(&end, made->signal);
    }
    pack_real(&end, made->answer);
    pack_real(&end, made->lower);
    pack_real(&end, made->upper);
    pack(&end, present);
    for (; present; present &= present - 1)
        pack_real(&end, made->metrics[__builtin_ctzll(present)]);
    return pack_extras(store, &end, made, error) && packed_add(&store->runs, bytes, end, error);
}

run_record run_store_at(const run_store *store, size_t index)
{
    const uint8_t *at = packed_at(&store->runs, index);
    run_record run;
    run_result *made = &run.result;
    run.instance = (uint32_t)unpack(&at);
    run.solver = (uint32_t)unpack(&at);
    run.round = (uint32_t)unpack(&at);
    run.previous = (uint32_t)unpack(&at);
    run.seed = (uint32_t)unpack(&at);
    const uint64_t flags = unpack(&at);
    *made = result_of_stop((hdx_stop)(flags >> FLAG_BITS), NULL);
    run.disturbed = flags & IS_DISTURBED;
    made->checker_failed = flags & CHECKER_FAILED;
    if (flags & HAS_ENDING) {
        made->exit_status = (int16_t)((int64_t)unpack(&at) + NO_EXIT_STATUS);
        made->signal = (uint8_t)unpack(&at);
    }
    made->answer = unpack_real(&at);
    made->lower = unpack_real(&at);
    made->upper = unpack_real(&at);
    for (uint64_t present = unpack(&at); present; present &= present - 1)
        made->metrics[__builtin_ctzll(present)] = unpack_real(&at);
    const size_t place = (size_t)unpack(&at);
    if (place > 0) {
        const struct run_extras *extras = &store->extras[place - 1];
        made->reason = extras->reason;
        made->words = extras->words;
        made->improvements = extras->improvements;
        made->improvement_count = extras->improvement_count;
    }
    return run;
}

void run_store_free(run_store *store)
{
    for (size_t i = 0; i < store->extra_count; i++)
        free(store->extras[i].improvements);
    free(store->extras);
    json_decref(store->texts);
    packed_free(&store->runs);
    *store = (run_store){0};
}
