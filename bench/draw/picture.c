#include "bench/draw/picture.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "bench/support/plural.h"
#include "solvers/catalog.h"
#include "support/array.h"
#include "support/error.h"

static size_t cell_count(const hdx_board *board)
{
    return (size_t)board->rows * (size_t)board->cols;
}

static uint32_t *heat_of(const picture *p, hdx_cell cell)
{
    return &p->heat[(size_t)cell.row * (size_t)p->puzzle->board->cols + (size_t)cell.col];
}

/* A plug-in may report any cell. */
static void count_expansion(void *data, hdx_cell head)
{
    const picture *p = data;
    if (hdx_board_contains(p->puzzle->board, head) && *heat_of(p, head) < UINT32_MAX)
        ++*heat_of(p, head);
}

static bool lay_trail(picture *p, hdx_error *error)
{
    const hdx_puzzle *puzzle = p->puzzle;
    const size_t count = strlen(p->moves);
    p->trail = calloc(count + puzzle->length, sizeof *p->trail);
    if (!p->trail)
        return HDX_FAIL_MEMORY(error);
    memcpy(p->trail + count, puzzle->snake, puzzle->length * sizeof *p->trail);
    for (size_t i = 0; i < count; i++) {
        const size_t direction = strcspn(HDX_MOVE_LETTERS, (char[]){p->moves[i], '\0'});
        p->trail[count - i - 1] = hdx_cell_step(p->trail[count - i], (uint32_t)direction);
    }
    p->move_count = (uint32_t)count;
    return true;
}

bool picture_solve(picture *p, hdx_solver *solver, const char *name, bool with_heat,
                   hdx_error *error)
{
    if (with_heat && !(p->heat = calloc(cell_count(p->puzzle->board), sizeof *p->heat)))
        return HDX_FAIL_MEMORY(error);
    hdx_solver_observe(solver, with_heat ? count_expansion : NULL, p);
    const hdx_record *record = hdx_solver_run(solver, p->puzzle);
    hdx_solver_observe(solver, NULL, NULL);
    p->solver = name;
    p->stop = record->stop;
    p->expanded = record->metrics[HDX_METRIC_EXPANDED];
    if (record->stop != HDX_STOP_SOLVED && (record->upper == HDX_INFINITE || !*record->moves))
        return true;
    p->shortest =
        record->lower >= record->upper ||
        (record->stop == HDX_STOP_SOLVED && hdx_solver_promise(solver) == HDX_PROMISE_EXACT);
    if (!(p->moves = strdup(record->moves)))
        return HDX_FAIL_MEMORY(error);
    hdx_error illegal;
    return !hdx_replay(p->puzzle, p->moves, &illegal) || lay_trail(p, error);
}

void picture_free(picture *p)
{
    free(p->moves);
    free(p->trail);
    free(p->heat);
}

void pictures_share_scale(picture *pictures, size_t count)
{
    uint32_t hottest = 0;
    for (const picture *p = pictures; p < pictures + count; p++)
        for (size_t cell = 0; p->heat && cell < cell_count(p->puzzle->board); cell++)
            hottest = HDX_MAX(hottest, p->heat[cell]);

    heat_scale scale = {.hottest = hottest};
    for (double least = 1; scale.levels < HEAT_LEVELS && least <= hottest;) {
        scale.least[scale.levels++] = (uint32_t)least;
        least = fmax(least + 1, round(pow(hottest, (double)scale.levels / HEAT_LEVELS)));
    }
    for (size_t i = 0; i < count; i++)
        pictures[i].scale = scale;
}

scene picture_scene(const picture *p, uint32_t moves_made)
{
    scene shown = scene_of(p->puzzle);
    if (p->trail)
        shown.snake = p->trail + (p->move_count - moves_made);
    return shown;
}

caption describe_puzzle(const hdx_puzzle *puzzle)
{
    caption words;
    (void)snprintf(words.text, sizeof words.text, "%dx%d, length %" PRIu32 ", %s rule",
                   puzzle->board->rows, puzzle->board->cols, puzzle->length,
                   hdx_rule_name(puzzle->rule));
    return words;
}

caption describe_search(const picture *p)
{
    static const char *const outcomes[] = {
        [HDX_STOP_GAVE_UP] = "gave up",
        [HDX_STOP_SOLVED] = "illegal moves",
        [HDX_STOP_UNSOLVABLE] = "unsolvable",
        [HDX_STOP_TIME_LIMIT] = "out of time",
        [HDX_STOP_MEMORY_LIMIT] = "out of memory",
        [HDX_STOP_EXPANSION_LIMIT] = "stopped at the limit",
    };
    const bool stopped = p->stop != HDX_STOP_SOLVED;
    char moves[64];
    (void)snprintf(moves, sizeof moves, "%s%s%" PRIu32 " move%s", stopped ? outcomes[p->stop] : "",
                   stopped ? " with " : "", p->move_count, plural(p->move_count));
    caption words;
    (void)snprintf(words.text, sizeof words.text, "%s, %" PRIu64 " state%s expanded%s",
                   p->trail ? moves : outcomes[p->stop], p->expanded, plural(p->expanded),
                   p->trail && !p->shortest ? "; may not be the shortest" : "");
    return words;
}

block picture_block(const picture *p, hdx_cell at, int32_t side)
{
    const hdx_board *board = p->puzzle->board;
    const hdx_cell first = {at.row * side, at.col * side};
    const hdx_cell end = {HDX_MIN(first.row + side, board->rows),
                          HDX_MIN(first.col + side, board->cols)};
    uint32_t stones = 0;
    uint32_t hottest = 0;
    for (hdx_cell cell = first; cell.row < end.row; cell.row++) {
        for (cell.col = first.col; cell.col < end.col; cell.col++) {
            stones += hdx_board_has_stone(board, cell);
            if (p->heat)
                hottest = HDX_MAX(hottest, *heat_of(p, cell));
        }
    }
    block found = {.stones = (double)stones / ((end.row - first.row) * (end.col - first.col)),
                   .expansions = hottest};
    while (found.heat < p->scale.levels && hottest >= p->scale.least[found.heat])
        found.heat++;
    return found;
}

int32_t block_side(const hdx_board *board, int32_t rows, int32_t cols)
{
    return HDX_MAX(divide_up(board->rows, HDX_MAX(rows, 1)),
                   divide_up(board->cols, HDX_MAX(cols, 1)));
}
