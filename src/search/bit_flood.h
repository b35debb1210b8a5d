/* Breadth-first flooding of a small board, a whole layer at a time, with a row in each word. */
#ifndef HDX_SEARCH_BIT_FLOOD_H
#define HDX_SEARCH_BIT_FLOOD_H

#include "holedox.h"

enum {
    /* Row 31 and column 31 stay empty, so coordinates may wrap around. */
    HDX_BIT_BOARD_SIDE = 31,
};

/* Rows are dealt out over four groups of eight. A group is one vector, and the rows above and below
 * it are then in the same lanes of other vectors. */
typedef struct {
    uint32_t words[32];
} hdx_bit_board;

static inline uint32_t hdx_bit_word(uint32_t row)
{
    return (row & 3) << 3 | (row >> 2 & 7);
}

/* layers[d] holds the open cells within d steps of layers[0]. Given layers up to `depth`, this adds
 * more until one holds `bits` of word `word`, which gives that layer's depth, or until one adds
 * nothing, which gives HDX_INFINITE. It always adds at least one. */
typedef uint32_t hdx_bit_flood(const hdx_bit_board *open, hdx_bit_board *layers, uint32_t depth,
                               uint32_t word, uint32_t bits);

hdx_bit_flood hdx_bit_flood_portable;
/* The fastest that this processor can run. */
hdx_bit_flood *hdx_bit_flood_best(void);

#endif
