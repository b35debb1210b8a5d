#include "puzzle/digest.h"

#include <endian.h>
#include <xxhash.h>

#include "support/array.h"

enum {
    CHAINED_WORDS = 4,
    BLOCK_WORDS = HDX_MAX_LENGTH,
};

/* XXH3 of the digest so far followed by one block, all as little-endian words. */
static hdx_digest chain(hdx_digest digest, const uint32_t *words, size_t count)
{
    uint32_t block[CHAINED_WORDS + BLOCK_WORDS];
    block[0] = htole32((uint32_t)digest.low);
    block[1] = htole32((uint32_t)(digest.low >> 32));
    block[2] = htole32((uint32_t)digest.high);
    block[3] = htole32((uint32_t)(digest.high >> 32));
    for (size_t i = 0; i < count; i++)
        block[CHAINED_WORDS + i] = htole32(words[i]);
    const XXH128_hash_t hash = XXH3_128bits(block, (CHAINED_WORDS + count) * sizeof block[0]);
    return (hdx_digest){hash.high64, hash.low64};
}

static uint32_t pack(hdx_cell cell)
{
    return (uint32_t)cell.row << 16 | (uint32_t)cell.col;
}

hdx_digest hdx_board_digest(const hdx_board *board)
{
    hdx_digest digest = {(uint64_t)board->rows, (uint64_t)board->cols};
    const size_t words = hdx_board_words(board);
    for (size_t done = 0; done < words; done += BLOCK_WORDS)
        digest = chain(digest, board->stones + done, HDX_MIN(words - done, BLOCK_WORDS));
    return digest;
}

hdx_digest hdx_puzzle_digest(const hdx_puzzle *puzzle, hdx_digest board)
{
    const uint32_t goal[] = {pack(puzzle->exit), puzzle->rule};
    uint32_t snake[HDX_MAX_LENGTH];
    for (uint32_t i = 0; i < puzzle->length; i++)
        snake[i] = pack(puzzle->snake[i]);
    return chain(chain(board, goal, HDX_COUNT_OF(goal)), snake, puzzle->length);
}
