#include "tests/support/naive.h"

#include <search.h>

#include "tests/support/testing.h"

typedef struct state {
    struct state *next; /* in the queue */
    int64_t moves;
    uint32_t length;
    hdx_cell body[];
} state;

static int by_body(const void *a, const void *b)
{
    const state *first = a;
    const state *second = b;
    return memcmp(first->body, second->body, first->length * sizeof(hdx_cell));
}

static state *new_state(uint32_t length, hdx_cell head, const hdx_cell *rest, int64_t moves)
{
    state *made = malloc(sizeof *made + length * sizeof head);
    REQUIRE(made);
    *made = (state){.moves = moves, .length = length};
    made->body[0] = head;
    memcpy(made->body + 1, rest, (length - 1) * sizeof head);
    return made;
}

static bool may_enter(const hdx_puzzle *puzzle, const state *from, hdx_cell cell)
{
    for (uint32_t i = 0; i < from->length; i++) {
        const bool leaving = puzzle->rule == HDX_RULE_FOLLOW && i == from->length - 1 && i > 1;
        if (!leaving && from->body[i].row == cell.row && from->body[i].col == cell.col)
            return false;
    }
    return hdx_puzzle_is_open(puzzle, cell);
}

int64_t naive_answer(const hdx_puzzle *puzzle, size_t most_states)
{
    static const hdx_cell steps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    state *last = new_state(puzzle->length, puzzle->snake[0], puzzle->snake + 1, 0);
    void *seen = NULL;
    REQUIRE(tsearch(last, &seen, by_body));
    int64_t answer = HDX_ANSWER_UNSOLVABLE;
    for (const state *at = last; at; at = at->next) {
        const hdx_cell head = at->body[0];
        if (hdx_cell_equal(head, puzzle->exit) || most_states-- == 0) {
            answer = hdx_cell_equal(head, puzzle->exit) ? at->moves : HDX_ANSWER_UNKNOWN;
            break;
        }
        for (size_t i = 0; i < 4; i++) {
            const hdx_cell cell = {head.row + steps[i].row, head.col + steps[i].col};
            if (!may_enter(puzzle, at, cell))
                continue;
            state *child = new_state(at->length, cell, at->body, at->moves + 1);
            state **kept = tsearch(child, &seen, by_body);
            REQUIRE(kept);
            if (*kept == child)
                last = last->next = child;
            else
                free(child);
        }
    }
    tdestroy(seen, free);
    return answer;
}
