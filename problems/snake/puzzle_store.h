/* Puzzles packed into some 60 bytes each. A store starts as {0}. */
#ifndef PROBLEMS_SNAKE_PUZZLE_STORE_H
#define PROBLEMS_SNAKE_PUZZLE_STORE_H

#include "bench/problem/instances.h"
#include "bench/records/packed.h"
#include "puzzle/digest.h"

enum {
    SMALL_BOARD_ROWS = 64, /* a board of at most so many rows, of one word each, is packed */
    SHORT_ID_BYTES = sizeof(instance_name_buffer),
    SHORT_ORIGIN_BYTES = 1024,
    RECENT_TEXTS = 256,
};

typedef struct {
    packed_list puzzles, boards;
    struct large_board *large;
    char **texts;
    size_t large_count, large_capacity, text_count, text_capacity;
    uint32_t recent[RECENT_TEXTS]; /* by hash: an index into `texts`, plus 1 */
} puzzle_store;

/* What can be had without unpacking. */
typedef struct {
    int32_t rows, cols;
    uint32_t length;
    hdx_rule rule;
    int64_t expected;
    const char *family; /* the store's, or NULL */
} puzzle_facts;

typedef struct {
    _Alignas(
        hdx_board) unsigned char bytes[sizeof(hdx_board) + SMALL_BOARD_ROWS * sizeof(uint32_t)];
} board_buffer;

typedef struct {
    hdx_puzzle puzzle;
    board_buffer board;
    instance_name_buffer id;
    char origin[SHORT_ORIGIN_BYTES];
    hdx_cell snake[HDX_MAX_LENGTH];
} puzzle_buffer;

/* Boards are numbered from 0, as they are added. */
bool store_add_board(puzzle_store *store, hdx_board *board, hdx_error *error);
/* Copies all but the puzzle's listing and its board, whose number is given. */
bool store_add_puzzle(puzzle_store *store, const hdx_puzzle *puzzle, size_t board,
                      hdx_error *error);
/* Both: it shares the last board where that is equal. */
bool store_add(puzzle_store *store, const hdx_puzzle *puzzle, hdx_error *error);
void store_free(puzzle_store *store);

/* What these give lasts as long as both the store and the buffer. */
hdx_board *store_board(const puzzle_store *store, size_t board, board_buffer *buffer);
const hdx_puzzle *store_puzzle(const puzzle_store *store, size_t index, puzzle_buffer *buffer);
/* Each is NULL if it has none. */
const char *store_id(const puzzle_store *store, size_t index, instance_name_buffer *buffer);
const char *store_origin(const puzzle_store *store, size_t index, char room[SHORT_ORIGIN_BYTES]);
puzzle_facts store_facts(const puzzle_store *store, size_t index);
hdx_digest store_board_digest(const puzzle_store *store, size_t puzzle);
/* Of any board. A large one that was the last to be added is not hashed again. */
hdx_digest store_digest_of(const puzzle_store *store, const hdx_board *board);

/* In puzzle_lines.c: their lines in a results file, as instance_format has them. */
bool store_write_lines(FILE *out, const instance_store *store, hdx_error *error);
scan_result store_read_line(instance_store *store, const char *type, const json_t *line,
                            hdx_error *error);
scan_result store_scan_line(instance_store *store, char *at, const char *end, hdx_error *error);

#endif
