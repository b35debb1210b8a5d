/* A solver: breadth-first search in which a state is only its head and its parent, since a snake's
 * body is the trail of its head.
 * Build: cc -O2 -shared -fPIC $(pkg-config --cflags holedox) trail.c -o trail.so */
#include <holedox.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    hdx_cell head;
    uint32_t parent;
    uint32_t depth;
    char move;
} state;

typedef struct {
    const hdx_puzzle *puzzle;
    uint32_t window;
    state *states; /* the queue too; the start is number 0 */
    uint32_t count;
    uint32_t *table; /* of states after the start, open-addressed; 0 is empty */
    uint32_t capacity;
} search;

static void body_of(const search *s, uint32_t index, hdx_cell *body)
{
    uint32_t filled = 0;
    for (; filled < s->window && index != 0; index = s->states[index].parent)
        body[filled++] = s->states[index].head;
    memcpy(body + filled, hdx_puzzle_snake(s->puzzle), (s->window - filled) * sizeof *body);
}

static uint32_t *slot_for(const search *s, const hdx_cell *body)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < s->window; i++)
        hash = (hash + (uint64_t)(body[i].row * HDX_MAX_SIDE + body[i].col)) * 0x9e3779b97f4a7c15U;
    for (hash >>= 32;; hash++) {
        uint32_t *slot = &s->table[hash & (s->capacity - 1)];
        hdx_cell other[HDX_MAX_LENGTH];
        body_of(s, *slot, other);
        if (*slot == 0 || memcmp(other, body, s->window * sizeof *body) == 0)
            return slot;
    }
}

static bool grow(search *s)
{
    s->capacity = s->capacity ? 4 * s->capacity : 64;
    state *states = s->capacity ? realloc(s->states, s->capacity * sizeof *states) : NULL;
    if (!states)
        return false;
    s->states = states;
    free(s->table);
    s->table = calloc(s->capacity, sizeof *s->table);
    for (uint32_t index = 1; s->table && index < s->count; index++) {
        hdx_cell body[HDX_MAX_LENGTH];
        body_of(s, index, body);
        *slot_for(s, body) = index;
    }
    return s->table != NULL;
}

static void add(search *s, hdx_run *run, state next, const hdx_cell *body)
{
    uint32_t *slot = slot_for(s, body);
    hdx_run_count(run, HDX_GENERATED, 1);
    hdx_run_count(run, HDX_DUPLICATES, *slot != 0);
    if (*slot == 0) {
        *slot = s->count;
        s->states[s->count++] = next;
    }
}

static bool expand(search *s, hdx_run *run, uint32_t index)
{
    static const hdx_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    hdx_cell trail[1 + HDX_MAX_LENGTH]; /* the new head, then the body that it leaves */
    const hdx_cell head = s->states[index].head;
    body_of(s, index, trail + 1);
    for (int i = 0; i < 4; i++) {
        trail[0] = (hdx_cell){head.row + steps[i].row, head.col + steps[i].col};
        bool legal = hdx_puzzle_is_open(s->puzzle, trail[0]);
        for (uint32_t k = 1; legal && k <= s->window; k++)
            legal = trail[k].row != trail[0].row || trail[k].col != trail[0].col;
        const state next = {trail[0], index, s->states[index].depth + 1, .move = "UDLR"[i]};
        if (legal)
            add(s, run, next, trail);
    }
    return s->count < s->capacity / 2 || grow(s);
}

static bool report_moves(const search *s, hdx_run *run, uint32_t goal)
{
    char *moves = calloc(s->states[goal].depth + 1, 1);
    for (uint32_t index = goal; moves && index != 0; index = s->states[index].parent)
        moves[s->states[index].depth - 1] = s->states[index].move;
    const bool ok = moves && hdx_run_set_moves(run, moves, s->states[goal].depth);
    free(moves);
    return ok;
}

static bool explore(search *s, hdx_run *run)
{
    const hdx_cell exit = hdx_puzzle_exit(s->puzzle);
    s->states[s->count++] = (state){.head = hdx_puzzle_snake(s->puzzle)[0]};
    for (uint32_t index = 0; index < s->count; index++) {
        const hdx_cell head = s->states[index].head;
        if (head.row == exit.row && head.col == exit.col)
            return report_moves(s, run, index);
        if (!hdx_run_expand(run, head) || !expand(s, run, index))
            return false;
    }
    return true; /* with no moves set: unsolvable */
}

static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    search s = {.puzzle = puzzle, .window = hdx_puzzle_window(puzzle)};
    const bool known = grow(&s) && explore(&s, run);
    free(s.states);
    free(s.table);
    return known;
}

static const hdx_solver_plugin trail = {"trail", "Breadth-first search over trails", solve};
HDX_PLUGIN(.solver = &trail);
