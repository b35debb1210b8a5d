#include "bench/records/trial_store.h"

#include <stdlib.h>
#include <string.h>

#include "support/error.h"

enum {
    RECENT_BITS = 16,
    STATE_WORDS = sizeof(trial) / sizeof(uint64_t),
};

_Static_assert(sizeof(trial) % sizeof(uint64_t) == 0, "a state is hashed and compared as words");

/* A state that is not found again, as after a clash of hashes, is only kept twice. */
bool trial_store_set(trial_store *store, size_t slot, const trial *state, hdx_error *error)
{
    if (!store->recent && !(store->recent = calloc(1U << RECENT_BITS, sizeof *store->recent)))
        return HDX_FAIL_MEMORY(error);
    uint64_t words[STATE_WORDS], hash = 0;
    memcpy(words, state, sizeof words);
    for (size_t i = 0; i < STATE_WORDS; i++)
        hash = (hash ^ hash >> 32 ^ words[i] ^ words[i] >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    uint32_t *known = &store->recent[hash >> (64 - RECENT_BITS)];
    if (*known == 0 || memcmp(words, (const void *)trial_state(store, *known), sizeof words) != 0) {
        const uint32_t next = store->state_count + 1;
        trial **block = next ? &store->blocks[block_of_state(next)] : NULL;
        if (!block || (!*block && !(*block = malloc(next * sizeof **block))))
            return HDX_FAIL_MEMORY(error);
        *known = store->state_count = next;
        memcpy(trial_state(store, next), words, sizeof words);
    }
    store->slots[slot].state = *known;
    return true;
}

void trial_store_free(trial_store *store)
{
    for (size_t block = 0; block < STATE_BLOCKS; block++)
        free(store->blocks[block]);
    free(store->recent);
    free(store->slots);
    *store = (trial_store){0};
}
