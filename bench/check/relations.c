#include "bench/check/relations.h"

#include <inttypes.h>

#include "bench/check/oracle.h"
#include "bench/check/sketch.h"
#include "support/array.h"

typedef struct {
    const char *change;
    void (*edit)(sketch *); /* NULL where it is only reshaped */
    reshaping reshape;
    bool may_help; /* otherwise the answer must stay as it is */
} relation;

static void remove_nearest_stone(sketch *draft)
{
    hdx_cell nearest = draft->snake[0];
    uint32_t least = UINT32_MAX;
    for (hdx_cell cell = {0, 0}; cell.row < draft->board->rows; cell.row++) {
        for (cell.col = 0; cell.col < draft->board->cols; cell.col++) {
            const uint32_t distance = hdx_cell_distance(cell, draft->snake[0]);
            if (distance < least && hdx_board_has_stone(draft->board, cell)) {
                least = distance;
                nearest = cell;
            }
        }
    }
    sketch_set_stone(draft, nearest, false);
}

static void remove_tail(sketch *draft)
{
    draft->length--;
}

static void allow_following(sketch *draft)
{
    draft->rule = HDX_RULE_FOLLOW;
}

static const relation relations[] = {
    {"mirrored in the diagonal", .reshape = {.transpose = true}},
    {"mirrored left to right", .reshape = {.flip_cols = true}},
    {"rotated by a quarter turn", .reshape = {.flip_rows = true, .transpose = true}},
    {"without the stone nearest the head", .may_help = true, .edit = remove_nearest_stone},
    {"with the snake one shorter", .may_help = true, .edit = remove_tail},
    {"under the follow rule", .may_help = true, .edit = allow_following},
};

/* Finishes the sketch. `exists` is false where that gives no other puzzle that it may be asked. */
static bool ask_about(const relation_subject *subject, const test_case *original, sketch *draft,
                      bool *exists, int64_t *answer, hdx_error *error)
{
    test_case relative;
    *answer = HDX_ANSWER_UNKNOWN;
    if (!sketch_finish(draft, &subject->ranges[draft->rule], &relative, error))
        return false;
    *exists = relative.puzzle && !hdx_puzzle_equal(relative.puzzle, original->puzzle);
    const bool ok = !*exists || subject->ask(subject->data, &relative, answer, error);
    case_free(&relative);
    return ok;
}

static bool ask_relative(const relation_subject *subject, const test_case *item,
                         const relation *kin, int64_t *answer, hdx_error *error)
{
    sketch draft;
    if (!sketch_of(&draft, item, error))
        return false;
    if (kin->edit) {
        kin->edit(&draft);
    } else if (!sketch_reshape(&draft, kin->reshape, error)) {
        sketch_discard(&draft);
        return false;
    }
    bool exists;
    return ask_about(subject, item, &draft, &exists, answer, error);
}

static bool is_legal(const hdx_puzzle *puzzle, uint32_t direction)
{
    const hdx_cell target = hdx_cell_step(puzzle->snake[0], direction);
    for (uint32_t i = 0; i < hdx_puzzle_window(puzzle); i++)
        if (hdx_cell_equal(puzzle->snake[i], target))
            return false;
    return hdx_board_is_open(puzzle->board, target);
}

/* The least of its answers after each legal move, or HDX_ANSWER_UNKNOWN if one is missing. */
static bool ask_after_best_move(const relation_subject *subject, const test_case *item,
                                int64_t *best, hdx_error *error)
{
    *best = HDX_ANSWER_UNSOLVABLE;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        if (!is_legal(item->puzzle, direction))
            continue;
        sketch draft;
        if (!sketch_of(&draft, item, error))
            return false;
        sketch_advance(&draft, direction);
        bool exists;
        int64_t answer = 0;
        if (hdx_cell_equal(draft.snake[0], draft.exit))
            sketch_discard(&draft);
        else if (!ask_about(subject, item, &draft, &exists, &answer, error))
            return false;
        if (answer == HDX_ANSWER_UNKNOWN || distance_of_answer(answer) < distance_of_answer(*best))
            *best = answer;
        if (answer == HDX_ANSWER_UNKNOWN)
            break;
    }
    return true;
}

bool check_relations(const relation_subject *subject, const test_case *item, int64_t answer,
                     char *broken, size_t size, hdx_error *error)
{
    broken[0] = '\0';
    int64_t other;
    for (const relation *kin = relations; kin < relations + HDX_COUNT_OF(relations); kin++) {
        if (!ask_relative(subject, item, kin, &other, error))
            return false;
        if (other == HDX_ANSWER_UNKNOWN || other == answer ||
            (kin->may_help && distance_of_answer(other) < distance_of_answer(answer)))
            continue;
        (void)snprintf(broken, size, "%s it answers %" PRId64 ", but that %s", kin->change, other,
                       kin->may_help ? "never makes the answer worse" : "changes nothing");
        return true;
    }
    if (hdx_cell_equal(item->puzzle->snake[0], item->puzzle->exit))
        return true;
    if (!ask_after_best_move(subject, item, &other, error))
        return false;
    const int64_t implied = other == HDX_ANSWER_UNSOLVABLE ? other : other + 1;
    if (other != HDX_ANSWER_UNKNOWN && implied != answer)
        (void)snprintf(broken, size,
                       "after the best first move it answers %" PRId64
                       ", but an optimal move lowers the answer by one",
                       other);
    return true;
}
