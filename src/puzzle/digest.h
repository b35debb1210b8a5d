/* Names for contents, the same on every machine. Saved results rely on them: never change one. */
#ifndef HDX_PUZZLE_DIGEST_H
#define HDX_PUZZLE_DIGEST_H

#include "puzzle/puzzle.h"
#include "support/digest.h"

hdx_digest hdx_board_digest(const hdx_board *board);
/* Covers the board, snake, exit and rule. The board's digest is passed in, so that a board that
 * many puzzles share is hashed once. */
hdx_digest hdx_puzzle_digest(const hdx_puzzle *puzzle, hdx_digest board);

#endif
