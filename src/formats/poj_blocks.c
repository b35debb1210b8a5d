/* The quick way through a small POJ case that has arrived whole and is valid. It leaves anything
 * else unread, for poj.c to read or to explain. */
#include <string.h>

#include "formats/codec.h"

#ifdef __x86_64__
#include <immintrin.h>

/* hdx_tokenizer_at tests for each of these. */
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))

enum {
    MOST_SIDE = 32, /* a row is a word */
    MOST_NUMBERS = 4 + 4 * HDX_TOO_LARGE,
};

typedef struct {
    const hdx_reader *reader;
    const unsigned char *next; /* block */
    hdx_block_marks marks;     /* of the one before it */
    uint32_t count;
    uint32_t newlines; /* before that block */
    uint8_t numbers[MOST_NUMBERS + HDX_BLOCK_BYTES];
} scanner;

/* The zeros after the text are strange, so this ends there. */
TARGET static inline bool have(scanner *self, uint32_t needed)
{
    while (self->count < needed) {
        if (self->marks.strange)
            return false;
        self->newlines += (uint32_t)__builtin_popcountll(self->marks.newlines);
        self->reader->tokenize(self->next, self->numbers + self->count, &self->marks);
        self->next += HDX_BLOCK_BYTES;
        /* Only the numbers before the first strange byte count. */
        self->marks.ends &= ~self->marks.strange & (self->marks.strange - 1);
        self->count += (uint32_t)__builtin_popcountll(self->marks.ends);
    }
    return true;
}

/* Gives whether every cell is on the board. */
TARGET static inline bool mark_stones(uint32_t *restrict rows, const uint8_t *restrict cells,
                                      uint32_t count, hdx_cell size)
{
    const __m256i last = _mm256_set1_epi16((int16_t)((size.col - 1) << 8 | (size.row - 1)));
    const __m256i lanes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m256i beyond = _mm256_setzero_si256();
    for (uint32_t i = 0; i < count; i += 16) {
        const __m256i from_zero = _mm256_sub_epi8(
            _mm256_loadu_si256((const __m256i *)(cells + 2 * i)), _mm256_set1_epi8(1));
        beyond |= _mm256_subs_epu8(from_zero, last) &
                  _mm256_cmpgt_epi16(_mm256_set1_epi16((int16_t)(count - i)), lanes);
    }
    if (!_mm256_testz_si256(beyond, beyond))
        return false;
    /* Stones come row by row, so each would wait for the one before it. The halves do not. */
    const uint8_t *late = cells + count / 2 * 2;
    for (size_t i = 0; i < (count + 1) / 2 * 2; i += 2) {
        rows[cells[i] - 1] |= UINT32_C(1) << (cells[i + 1] - 1);
        rows[late[i] - 1] |= UINT32_C(1) << (late[i + 1] - 1);
    }
    return true;
}

TARGET static inline bool lay_snake(hdx_puzzle *puzzle, uint32_t *taken, const uint8_t *cells,
                                    hdx_cell size)
{
    bool valid = true;
    hdx_cell before = {cells[0], cells[1] - 1};
    for (uint32_t i = 0; i < puzzle->length; i++, cells += 2) {
        const hdx_cell cell = puzzle->snake[i] = (hdx_cell){cells[0] - 1, cells[1] - 1};
        const uint32_t row = (uint32_t)cell.row, col = (uint32_t)cell.col,
                       bit = UINT32_C(1) << col % MOST_SIDE;
        valid &= (row < (uint32_t)size.row) & (col < (uint32_t)size.col) &
                 !(taken[row % MOST_SIDE] & bit) & (hdx_cell_distance(cell, before) == 1);
        taken[row % MOST_SIDE] |= bit;
        before = cell;
    }
    return valid;
}

/* Moves the source to the byte after number `count`. */
TARGET static inline void consume(hdx_source *source, const scanner *self, uint32_t count)
{
    const uint32_t in_block =
        (uint32_t)__builtin_popcountll(self->marks.ends) - (self->count - count);
    const uint64_t end = _pdep_u64(UINT64_C(1) << (in_block - 1), self->marks.ends);
    source->at = self->next - HDX_BLOCK_BYTES + __builtin_ctzll(end);
    source->line +=
        self->newlines + (uint32_t)__builtin_popcountll(self->marks.newlines & (end - 1));
    source->token_line = source->line;
}

TARGET bool hdx_poj_read_blocks(hdx_reader *reader)
{
    hdx_puzzle *puzzle = &reader->puzzle;
    hdx_board *board = puzzle->board;
    scanner self;
    self.reader = reader;
    self.next = reader->source.at;
    self.marks = (hdx_block_marks){0};
    self.count = self.newlines = 0;
    const uint8_t *numbers = self.numbers;
    if (!have(&self, 3))
        return false;
    const hdx_cell size = {numbers[0], numbers[1]};
    const uint32_t length = numbers[2], stones_at = 4 + 2 * length;
    if (size.row == 0 || size.row > MOST_SIDE || size.col == 0 || size.col > MOST_SIDE ||
        length == 0 || length == HDX_TOO_LARGE || !have(&self, stones_at))
        return false;
    const uint32_t stones = numbers[stones_at - 1];
    if (stones == HDX_TOO_LARGE || !have(&self, stones_at + 2 * stones))
        return false;

    /* A board that is shared may end up stored, so a fresh one is no larger than it need be. */
    hdx_error unused;
    if (!board || board->references > 1 || board->capacity < (size_t)size.row) {
        if (!hdx_board_renew(&puzzle->board, size.row, size.col, &unused))
            return false;
        board = puzzle->board;
    }
    board->rows = size.row;
    board->cols = size.col;
    board->row_words = 1;
    uint32_t taken[MOST_SIDE] = {0};
    puzzle->length = length;
    if (!mark_stones(taken, numbers + stones_at, stones, size))
        return false;
    memcpy(board->stones, taken, (size_t)size.row * sizeof *taken);
    if (!lay_snake(puzzle, taken, numbers + 3, size))
        return false;
    consume(&reader->source, &self, stones_at + 2 * stones);
    return true;
}
#else
bool hdx_poj_read_blocks(hdx_reader *reader)
{
    (void)reader;
    return false;
}
#endif
