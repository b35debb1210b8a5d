/* Plain arrays. */
#ifndef HDX_SUPPORT_ARRAY_H
#define HDX_SUPPORT_ARRAY_H

#include "holedox.h"

#define HDX_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define HDX_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HDX_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Makes room for `needed` items in a malloc'ed array, which starts as NULL with capacity 0.
 * On failure the array is unchanged. */
#define HDX_RESERVE(items, capacity, needed, error)                                                \
    hdx_array_reserve(&(items), &(capacity), needed, sizeof(__typeof__(*(items))), error)

bool hdx_array_reserve(void *items_address, size_t *capacity, size_t needed, size_t item_size,
                       hdx_error *error);

#endif
