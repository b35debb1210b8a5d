/* The judge of solutions. It moves a whole body by the rules as the contests word them, and uses
 * neither the window nor the solvers' geometry, so that it cannot share a fault with them. */
#include <string.h>

#include "puzzle/puzzle.h"
#include "support/error.h"

static bool step(hdx_cell *cell, char letter)
{
    cell->row += (letter == 'D') - (letter == 'U');
    cell->col += (letter == 'R') - (letter == 'L');
    return strchr("UDLR", letter) != NULL;
}

static const char *fault_of_entering(const hdx_puzzle *puzzle, const hdx_cell *body, hdx_cell cell)
{
    if (cell.row < 0 || cell.row >= puzzle->board->rows || cell.col < 0 ||
        cell.col >= puzzle->board->cols)
        return "leaves the board";
    if (hdx_board_has_stone(puzzle->board, cell))
        return "hits a stone";
    const uint32_t tail = puzzle->length - 1;
    for (uint32_t i = 1; i <= tail; i++) {
        if (body[i].row != cell.row || body[i].col != cell.col)
            continue;
        if (i == 1)
            return "reverses into the body";
        if (i < tail)
            return "hits the body";
        if (puzzle->rule == HDX_RULE_STRICT)
            return "enters the tail's cell, which the strict rule forbids";
    }
    return NULL;
}

bool hdx_replay(const hdx_puzzle *puzzle, const char *moves, hdx_error *error)
{
    hdx_cell body[HDX_MAX_LENGTH];
    memcpy(body, puzzle->snake, puzzle->length * sizeof body[0]);
    for (size_t i = 0; moves[i] != '\0'; i++) {
        hdx_cell head = body[0];
        if (!step(&head, moves[i]))
            return HDX_FAIL(error, "move %zu is not one of U, D, L and R", i + 1);
        const char *fault = fault_of_entering(puzzle, body, head);
        if (fault)
            return HDX_FAIL(error, "move %zu (%c) %s", i + 1, moves[i], fault);
        memmove(body + 1, body, (puzzle->length - 1) * sizeof body[0]);
        body[0] = head;
    }
    if (body[0].row != puzzle->exit.row || body[0].col != puzzle->exit.col)
        return HDX_FAIL(error, "the moves end at (%d,%d), not on the exit", body[0].row + 1,
                        body[0].col + 1);
    return true;
}
