/* A list of records of a few bytes each, made of variable-length integers (LEB128). A million
 * instances or runs as structs would take several times the memory. A list starts as {0}. */
#ifndef BENCH_RECORDS_PACKED_H
#define BENCH_RECORDS_PACKED_H

#include "holedox.h"

enum {
    PACKED_NUMBER_BYTES = 10, /* at most */
};

typedef struct {
    uint8_t *bytes;
    uint32_t *starts;
    size_t size, count, byte_capacity, start_capacity;
    bool borrowed;
} packed_list;

bool packed_add(packed_list *list, const uint8_t *start, const uint8_t *end, hdx_error *error);
/* If the two are equal, `list` gives up its memory and reads the other's. Add to neither after. */
void packed_share(packed_list *list, const packed_list *other);
void packed_free(packed_list *list);

static inline const uint8_t *packed_at(const packed_list *list, size_t index)
{
    return list->bytes + list->starts[index];
}

/* Without the empty statement, gcc finds that a function which only prefetches has no effect, and
 * drops the calls of it. */
static inline void prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

/* Both move the cursor on. */
static inline void pack(uint8_t **cursor, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        *(*cursor)++ = (uint8_t)(number | 0x80);
    *(*cursor)++ = (uint8_t)number;
}

static inline uint64_t unpack(const uint8_t **cursor)
{
    const uint8_t *at = *cursor;
    uint64_t number = *at & 0x7f;
    for (unsigned shift = 7; *at++ & 0x80; shift += 7)
        number |= (uint64_t)(*at & 0x7f) << shift;
    *cursor = at;
    return number;
}

/* Fields of up to 32 bits, end to end. */
typedef struct {
    uint64_t bits;
    unsigned count;
} bit_queue;

/* Finish with 7 bits of padding. */
static inline void pack_bits(uint8_t **cursor, bit_queue *queue, uint32_t field, unsigned width)
{
    queue->bits |= (uint64_t)field << queue->count;
    for (queue->count += width; queue->count >= 8; queue->count -= 8, queue->bits >>= 8)
        *(*cursor)++ = (uint8_t)queue->bits;
}

static inline uint32_t unpack_bits(const uint8_t **cursor, bit_queue *queue, unsigned width)
{
    for (; queue->count < width; queue->count += 8)
        queue->bits |= (uint64_t) * (*cursor)++ << queue->count;
    const uint32_t field = (uint32_t)(queue->bits & ((UINT64_C(1) << width) - 1));
    queue->bits >>= width;
    queue->count -= width;
    return field;
}

#endif
