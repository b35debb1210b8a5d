#include "search/store.h"

#include <string.h>

#include "support/array.h"

enum {
    SLOTS_FOR_A_NODE = 2, /* at least */
    MOST_NODES = 1 << 30,
    PREFETCH_AHEAD = 16,
};

/* Rebuilds the table from the nodes, so that the old one and the new never exist together. */
static bool rebuild_table(hdx_store *store, hdx_run *run, uint32_t slots)
{
    store->slots = hdx_run_reserve(run, &store->slot_buffer, slots * sizeof *store->slots);
    if (!store->slots)
        return false;
    memset(store->slots, 0xFF, slots * sizeof *store->slots);
    store->slot_mask = slots - 1;
    const uint32_t words = store->words;
    for (uint32_t i = 0; i < store->count; i++) {
        if (i + PREFETCH_AHEAD < store->count)
            hdx_store_prefetch(store, words, hdx_store_node(store, words, i + PREFETCH_AHEAD)->key);
        /* A node that supersedes another comes after it, and takes its slot. */
        hdx_store_find(store, words, hdx_store_node(store, words, i)->key)->node = i;
        if (!hdx_run_work(run, words))
            return false;
    }
    return true;
}

bool hdx_store_grow(hdx_store *store, hdx_run *run, uint32_t more)
{
    const uint32_t needed = store->count + more;
    if (needed > MOST_NODES)
        return hdx_run_stop(run, HDX_MEMORY_LIMIT);
    const uint32_t slots = store->slot_mask + 1;
    /* While the table is small, rebuilding it costs more than clearing a larger one. */
    const uint32_t larger =
        HDX_MAX(slots * (slots < 1 << 16 ? 4 : 2), SLOTS_FOR_A_NODE * HDX_STORE_MOST_ROOM);
    if (needed * SLOTS_FOR_A_NODE > slots && !rebuild_table(store, run, larger))
        return false;
    store->capacity = HDX_MIN(store->count + store->count / 8 + HDX_STORE_MOST_ROOM,
                              (store->slot_mask + 1) / SLOTS_FOR_A_NODE);
    const size_t bytes = (size_t)store->capacity * (store->words + 1) * sizeof *store->nodes;
    store->nodes = hdx_run_reserve(run, &store->node_buffer, bytes);
    return store->nodes != NULL;
}

bool hdx_store_start(hdx_store *store, const hdx_space *space)
{
    const uint32_t words = store->words = hdx_key_words(space->window);
    store->count = store->slot_mask = 0;
    if (!hdx_store_grow(store, space->run, 1))
        return false;
    uint64_t key[HDX_KEY_MOST_WORDS];
    hdx_key_start(space, key);
    hdx_store_add(store, words, hdx_store_find(store, words, key), key, HDX_NO_NODE, 0);
    return true;
}

bool hdx_store_trace(const hdx_store *store, const hdx_space *space, uint32_t node)
{
    const hdx_node *later = hdx_store_node(store, store->words, node);
    char *moves = hdx_run_new_best(space->run, later->depth);
    if (!moves)
        return false;
    while (later->parent != HDX_NO_NODE) {
        const hdx_node *earlier = hdx_store_node(store, store->words, later->parent);
        moves[earlier->depth] =
            hdx_space_letter(space, hdx_key_head(earlier->key), hdx_key_head(later->key));
        later = earlier;
    }
    return true;
}
