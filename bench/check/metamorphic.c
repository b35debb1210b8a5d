#include "bench/check/metamorphic.h"

#include <inttypes.h>

#include "bench/validate/conduct.h"
#include "generators/builder/reshape.h"
#include "generators/builder/snake.h"
#include "support/array.h"

typedef struct {
    const char *change;
    void (*edit)(puzzle_builder *); /* NULL where it is only reshaped */
    reshaping reshape;
    bool follows;  /* it is asked under the follow rule */
    bool may_help; /* otherwise the answer must stay as it is */
} relation;

static void remove_nearest_stone(puzzle_builder *builder)
{
    hdx_cell nearest = builder->snake[0];
    uint32_t least = UINT32_MAX;
    for (hdx_cell cell = {0, 0}; cell.row < builder->board->rows; cell.row++) {
        for (cell.col = 0; cell.col < builder->board->cols; cell.col++) {
            const uint32_t distance = hdx_cell_distance(cell, builder->snake[0]);
            if (distance < least && hdx_board_has_stone(builder->board, cell)) {
                least = distance;
                nearest = cell;
            }
        }
    }
    builder_set_stone(builder, nearest, false);
}

static void remove_tail(puzzle_builder *builder)
{
    builder->length--;
}

static const relation relations[] = {
    {"mirrored in the diagonal", .reshape = {.transpose = true}},
    {"mirrored left to right", .reshape = {.flip_cols = true}},
    {"rotated by a quarter turn", .reshape = {.flip_rows = true, .transpose = true}},
    {"without the stone nearest the head", .may_help = true, .edit = remove_nearest_stone},
    {"with the snake one shorter", .may_help = true, .edit = remove_tail},
    {"under the follow rule", .may_help = true, .follows = true},
};

/* The answer is HDX_ANSWER_UNKNOWN where the builder holds no other puzzle that it may be asked. */
static bool ask_about(const relation_subject *subject, const hdx_puzzle *original,
                      puzzle_builder *builder, hdx_rule rule, int64_t *answer, hdx_error *error)
{
    puzzle_domain domain = subject->domains[rule];
    domain.rule = rule;
    hdx_puzzle *relative;
    *answer = HDX_ANSWER_UNKNOWN;
    if (!domain_finish(&domain, builder, &relative, error))
        return false;
    const bool ok = !relative || hdx_puzzle_equal(relative, original) ||
                    subject->ask(subject->data, relative, answer, error);
    hdx_puzzle_free(relative);
    return ok;
}

static bool ask_relative(const relation_subject *subject, const hdx_puzzle *puzzle,
                         const relation *kin, int64_t *answer, hdx_error *error)
{
    puzzle_builder builder = {0};
    bool ok = builder_start_from(&builder, puzzle, error) &&
              builder_reshape(&builder, kin->reshape, error);
    if (ok && kin->edit)
        kin->edit(&builder);
    ok = ok && ask_about(subject, puzzle, &builder, kin->follows ? HDX_RULE_FOLLOW : puzzle->rule,
                         answer, error);
    builder_free(&builder);
    return ok;
}

static bool ask_after_move(const relation_subject *subject, const hdx_puzzle *puzzle, hdx_cell head,
                           int64_t *answer, hdx_error *error)
{
    puzzle_builder builder = {0};
    bool ok = builder_start_from(&builder, puzzle, error);
    if (ok)
        snake_advance(&builder, head);
    ok = ok && ask_about(subject, puzzle, &builder, puzzle->rule, answer, error);
    builder_free(&builder);
    return ok;
}

/* The least of its answers after each legal move, or HDX_ANSWER_UNKNOWN if one is missing. */
static bool ask_after_best_move(const relation_subject *subject, const hdx_puzzle *puzzle,
                                int64_t *best, hdx_error *error)
{
    *best = HDX_ANSWER_UNSOLVABLE;
    for (uint32_t direction = 0; direction < HDX_DIRECTIONS; direction++) {
        const hdx_cell head = hdx_cell_step(puzzle->snake[0], direction);
        if (!hdx_may_enter(puzzle, puzzle->snake, head))
            continue;
        int64_t answer = 0;
        if (!hdx_cell_equal(head, puzzle->exit) &&
            !ask_after_move(subject, puzzle, head, &answer, error))
            return false;
        if (answer == HDX_ANSWER_UNKNOWN ||
            hdx_distance_of_answer(answer) < hdx_distance_of_answer(*best))
            *best = answer;
        if (answer == HDX_ANSWER_UNKNOWN)
            break;
    }
    return true;
}

static bool is_broken(cost_relation expected, int64_t answer, int64_t changed)
{
    return changed != HDX_ANSWER_UNKNOWN &&
           answers_break_relation(problem_default(), expected, cost_of_answer(answer),
                                  cost_of_answer(changed));
}

bool check_relations(const relation_subject *subject, const hdx_puzzle *puzzle, int64_t answer,
                     char *broken, size_t size, hdx_error *error)
{
    broken[0] = '\0';
    int64_t other;
    for (const relation *kin = relations; kin < relations + HDX_COUNT_OF(relations); kin++) {
        if (!ask_relative(subject, puzzle, kin, &other, error))
            return false;
        if (!is_broken(kin->may_help ? COST_DOES_NOT_RISE : COST_STAYS, answer, other))
            continue;
        (void)snprintf(broken, size, "%s it answers %" PRId64 ", but that %s", kin->change, other,
                       kin->may_help ? "never makes the answer worse" : "changes nothing");
        return true;
    }
    if (hdx_cell_equal(puzzle->snake[0], puzzle->exit))
        return true;
    if (!ask_after_best_move(subject, puzzle, &other, error))
        return false;
    if (is_broken(COST_FALLS_BY_ONE, answer, other))
        (void)snprintf(broken, size,
                       "after the best first move it answers %" PRId64
                       ", but an optimal move lowers the answer by one",
                       other);
    return true;
}
